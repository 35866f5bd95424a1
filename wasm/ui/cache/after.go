package cache

import (
	"github.com/vugu/vugu"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/words"
	"github.com/kryoscope/kryoscope/wasm/ui/dom"
	"github.com/kryoscope/kryoscope/wasm/ui/state"
)

// After is the folded choice to cache the result of the shuffle.
type After struct {
	state.Wired
	open     bool
	controls Controls
}

// Init opens the fold where the choice is made.
func (a *After) Init() { a.open, a.controls.Use = a.open || a.chosen(), ToDeal }

func (a *After) chosen() bool { return a.App.Experiment().Cache.AfterShuffle }

func (a *After) choose(event vugu.DOMEvent) {
	a.App.Change(func(e *experiment.Experiment) { e.Cache.AfterShuffle = dom.Checked(event) })
}

func (a *After) hint() string {
	switch key := a.App.Experiment().Shuffle.Key; {
	case !a.chosen():
		return "no, as it is read"
	case len(key) == 0:
		return "round robin"
	default:
		return "by " + words.List(key)
	}
}
