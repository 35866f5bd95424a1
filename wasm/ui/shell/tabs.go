package shell

import (
	"github.com/vugu/vugu"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/wasm/ui/dom"
	"github.com/kryoscope/kryoscope/wasm/ui/realjob"
	"github.com/kryoscope/kryoscope/wasm/ui/state"
)

// Tabs shows one of the views.
type Tabs struct {
	state.Wired
	run realjob.Run
}

func (t *Tabs) shown() int { return openView(t.App) }

// showsRun reports whether the open view is the one that predicts a real run.
func (t *Tabs) showsRun() bool {
	run := t.App.Work().Run
	return run != nil && run.Tab() == views[t.shown()].id
}

func (t *Tabs) show(i int) {
	t.App.Change(func(e *experiment.Experiment) { e.View.Tab = views[i].id })
}

func (t *Tabs) key(event vugu.DOMEvent) {
	n := len(views)
	moves := map[string]int{"ArrowLeft": t.shown() + n - 1, "ArrowRight": t.shown() + 1, "Home": 0, "End": n - 1}
	if to, ok := moves[event.PropString("key")]; ok && !event.PropBool("altKey") && !event.PropBool("metaKey") {
		event.PreventDefault()
		t.show(to % n)
		t.focus()
	}
}

func (t *Tabs) focus() { dom.Focus("tab-" + views[t.shown()].id) }

// tabIndex leaves only the chosen tab in the order of the Tab key.
func (t *Tabs) tabIndex(i int) int {
	if i == t.shown() {
		return 0
	}
	return -1
}

// caveats labels every view of the records' own figures.
func (t *Tabs) caveats() string {
	w, c := t.App.Work(), t.App.Caveats()
	switch open := state.Input(views[t.shown()].id); {
	case c.Notes() == nil, t.App.Empty(), open == state.Bytes && w.Bytes != nil, open == state.Log && w.Log == nil:
		return ""
	case c.MadeUp:
		return c.Head("these figures say nothing of the size of real ones.")
	case c.LeftOut == nil:
		return c.Notes()[0].Text
	default:
		return c.Head("whole records take at least these sizes.")
	}
}
