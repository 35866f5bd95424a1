package cache

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/vugu/vugu"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/wasm/ui/choose"
	"github.com/kryoscope/kryoscope/wasm/ui/dom"
	"github.com/kryoscope/kryoscope/wasm/ui/state"
)

// Controls edits the job.
type Controls struct {
	state.Wired
	answer report.Cache
	draft  draft
}

// draft is what the user last typed. It stays as typed while its knob has the value that it left.
type draft struct {
	knob, text, left string
	problem          *experiment.Problem
}

func (c *Controls) drafting(k knob) bool {
	return c.draft.knob == k.id && c.draft.left == k.get(c.App.Experiment())
}

func (c *Controls) text(k knob) string {
	if c.drafting(k) {
		return c.draft.text
	}
	return k.get(c.App.Experiment())
}

// value is what a knob's slider stands for.
func (c *Controls) value(k knob) string {
	if text := k.get(c.App.Experiment()); text != "" || k.stops[0] == "" {
		return text
	}
	return k.usual(c.answer)
}

func (c *Controls) problem() *experiment.Problem {
	if slices.ContainsFunc(knobs, c.drafting) {
		return c.draft.problem
	}
	return nil
}

func (c *Controls) typeInto(k knob, event vugu.DOMEvent) {
	c.draft = draft{knob: k.id, text: dom.Value(event)}
	c.App.Type(func(e *experiment.Experiment) { errors.As(k.set(e, strings.TrimSpace(c.draft.text)), &c.draft.problem) })
	c.draft.left = k.get(c.App.Experiment())
}

func (c *Controls) slide(k knob, event vugu.DOMEvent) {
	stop, _ := strconv.Atoi(dom.Value(event))
	c.draft = draft{}
	c.App.Change(func(e *experiment.Experiment) { _ = k.set(e, k.stops[min(max(stop, 0), len(k.stops)-1)]) }) // every stop is valid
}

// knobs lists those that the job's level has a use for.
func (c *Controls) knobs() []knob {
	return slices.DeleteFunc(slices.Clone(knobs), func(k knob) bool { return k.pool != "" && (k.pool == offHeap) != c.App.Level().OffHeap })
}

// choices lists those that the job has a use for. Spark SQL cuts a file by its own settings.
func (c *Controls) choices() []choose.Choice {
	choices := []choose.Choice{choose.Level, choose.Serializer, choose.Collector}
	if !c.App.API().SQL || c.App.Experiment().Cache.Partitions > 0 {
		choices = append(choices, choose.BlockSize)
	}
	return choices
}
