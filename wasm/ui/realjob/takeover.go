// Package realjob shows a real job on the page: its settings, what taking it changed, and its run
// beside the prediction.
package realjob

import (
	"github.com/kryoscope/kryoscope/codec/words"
	"github.com/kryoscope/kryoscope/wasm/ui/dom"
	"github.com/kryoscope/kryoscope/wasm/ui/state"
)

// Takeover shows what taking a job changed, and what became of each of its settings.
type Takeover struct {
	state.Wired
	Of *state.Takeover
	// Home is the ID of the element that takes the focus after an undo.
	Home string
	// Brief folds the lists, where the settings were not the user's own to paste.
	Brief bool

	shown *state.Takeover
	lists []list
	open  [3]bool
}

// list is one of the three that the settings fall into.
type list struct {
	id, title string
	items     []item
}

type item struct{ code, about string }

// mostListed bounds a list, since each event renders all of it.
const mostListed = 200

// Compute is called before each render.
func (t *Takeover) Compute() {
	if t.shown == t.Of {
		return
	}
	var taken, unmodelled, idle []item
	for _, s := range t.Of.Taken {
		taken = append(taken, item{code: s.Key + "=" + s.Value})
	}
	for _, s := range t.Of.NotModelled {
		unmodelled = append(unmodelled, item{s.Key, words.Capital(s.Effect) + "."})
	}
	for _, key := range t.Of.NoEffect {
		idle = append(idle, item{code: key})
	}
	t.shown, t.lists = t.Of, []list{
		{"taken", "Taken", taken},
		{"no-effect", "Without effect on these figures", idle},
		{"not-modelled", "With an effect that is not modelled", unmodelled},
	}
	const short = 20
	t.open = [3]bool{!t.Brief && len(taken) <= short, !t.Brief && len(idle) <= short, !t.Brief}
}

func (t *Takeover) hasSettings() bool {
	return !t.Brief || len(t.Of.Taken)+len(t.Of.NoEffect)+len(t.Of.NotModelled) > 0
}

func (t *Takeover) heading() string {
	if len(t.Of.Changed) == 0 {
		return "Nothing changed"
	}
	return words.Count(len(t.Of.Changed), "input") + " changed"
}

func (t *Takeover) undo() {
	t.App.Untake(t.Of)
	dom.Focus(t.Home)
}
