package inspect

import (
	"strconv"

	"github.com/vugu/vugu"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/wasm/ui/dom"
)

// shuffled reports whether the bytes are a block of the shuffle.
func (v *View) shuffled() bool {
	return v.App.Experiment().View.Reducer != nil && v.given.file() == nil && !v.App.Empty()
}

func (v *View) reducer() int { return *v.App.Experiment().View.Reducer }

func (v *View) typeReducer(event vugu.DOMEvent) {
	if reducer, err := strconv.Atoi(dom.Value(event)); err == nil {
		v.App.Change(func(e *experiment.Experiment) { e.View.Reducer = &reducer })
	}
}

func (v *View) leaveShuffle() {
	v.App.Change(func(e *experiment.Experiment) { e.View = experiment.View{Tab: e.View.Tab} })
	dom.Focus("bytes-codec")
}
