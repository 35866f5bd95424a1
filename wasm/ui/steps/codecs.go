package steps

import (
	"slices"

	"github.com/vugu/vugu"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/wasm/ui/dom"
	"github.com/kryoscope/kryoscope/wasm/ui/state"
)

// Codecs is the third step.
type Codecs struct {
	state.Wired
	registration Registration
	settings     Settings
	answered     bool
}

type codecGroup struct {
	title  string
	caches bool
}

var codecGroups = []codecGroup{{"Spark can cache with", true}, {"For comparison", false}}

func (c *Codecs) chosen() []string {
	if chosen := c.App.Experiment().Codecs; chosen != nil {
		return chosen
	}
	if measured := c.App.Measured().Value; measured != nil {
		return measured.Summary.Codecs // The default depends on the types.
	}
	return c.App.API().Codecs
}

// laidOut reports whether the first answers, which fill the steps above, have come.
func (c *Codecs) laidOut() bool {
	c.answered = c.answered || len(c.App.Codecs()) > 0 && !c.App.Measured().Pending
	return c.answered
}

func (c *Codecs) isChosen(id string) bool { return slices.Contains(c.chosen(), id) }

func (c *Codecs) registers() bool {
	return c.App.TypesOnly() || c.App.Work().Registrator != "" ||
		slices.ContainsFunc(c.chosen(), func(id string) bool { return c.App.Codec(id).Registers })
}

// choose keeps the codecs in the order in which they are offered.
func (c *Codecs) choose(id string, event vugu.DOMEvent) {
	wanted, chosen := toggled(c.chosen(), id, dom.Checked(event)), []string{}
	for _, codec := range c.App.Codecs() {
		if slices.Contains(wanted, codec.ID) {
			chosen = append(chosen, codec.ID)
		}
	}
	c.App.Change(func(e *experiment.Experiment) { e.Codecs = chosen })
}
