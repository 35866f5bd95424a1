package intake

import (
	"github.com/vugu/vugu/js"

	"github.com/kryoscope/kryoscope/wasm/ui/dom"
	"github.com/kryoscope/kryoscope/wasm/ui/state"
)

// FoldedBox is a text box for one of a job's own texts, behind a fold that opens when a text arrives.
type FoldedBox struct {
	Open bool
	// Text is the box's at the last render.
	Text string

	app   *state.App
	input state.Input
	box   dom.TextBox
}

// Wire sends to edited what is typed, unless that belongs to another input.
func (b *FoldedBox) Wire(app *state.App, input state.Input, edited func(state.Typing)) {
	b.app, b.input = app, input
	b.box.Overflowed = func(file *state.File) { Paste(app, file, input) }
	b.box.Edited = func(t state.Typing) bool {
		if !Divert(app, t.Added(b.Text), input) {
			edited(t)
		}
		return true
	}
}

// Follow takes the text before each render.
func (b *FoldedBox) Follow(text string) {
	b.Open, b.Text = b.Open || text != b.Text && text != "", text
}

// Show is for the textarea's vg-js-create.
func (b *FoldedBox) Show(element js.Value) { b.box.Show(element, b.Text) }

// TakeDrops is for that of the element around the fold and the box.
func (b *FoldedBox) TakeDrops(element js.Value) {
	dom.OnDrop(element, func(files []*state.File) { Open(b.app, files, b.input) })
}
