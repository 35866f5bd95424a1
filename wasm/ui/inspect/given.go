package inspect

import (
	"github.com/vugu/vugu/js"

	"github.com/kryoscope/kryoscope/wasm/protocol"
	"github.com/kryoscope/kryoscope/wasm/ui/dom"
	"github.com/kryoscope/kryoscope/wasm/ui/intake"
	"github.com/kryoscope/kryoscope/wasm/ui/present"
	"github.com/kryoscope/kryoscope/wasm/ui/state"
)

// Given takes bytes from elsewhere, to be explained in place of the experiment's own.
type Given struct {
	view *View
	box  dom.TextBox
}

// file is nil unless such bytes are on show.
func (g *Given) file() *state.File { return g.view.App.Work().Bytes }

// name says which bytes a side is to explain.
func (g *Given) name(side int, codec string) protocol.BlockName {
	name := protocol.BlockName{Side: side, Codec: codec}
	if file := g.file(); file != nil {
		name.Given, name.Pasted = g.view.App.Attachments(), file.Pasted
	} else if g.view.shuffled() {
		name.Shuffled, name.Reducer = true, g.view.reducer()
	}
	return name
}

// attach also brings the panes into sight.
func (g *Given) attach(file *state.File, origin state.Origin) {
	g.view.App.Attach(state.Bytes, file, origin)
	dom.Focus("bytes-codec")
}

func (g *Given) open(files []*state.File) {
	intake.Open(g.view.App, files, state.Bytes)
	dom.Focus("bytes-codec")
}

// pasted is the text of the box, or nil.
func (g *Given) pasted() *state.File {
	if file := g.file(); file != nil && file.Pasted && !dom.Previewed(file) {
		return file
	}
	return nil
}

func (g *Given) show(element js.Value) {
	g.box.Overflowed = func(file *state.File) { intake.Paste(g.view.App, file, state.Bytes) }
	g.box.Edited = func(t state.Typing) bool {
		g.view.App.Attach(state.Bytes, t.File("the pasted bytes"), state.Chosen)
		return true
	}
	g.box.ShowFile(element, g.pasted())
	dom.OnDrop(element, g.open)
}

// keep holds on to the block on show, so that later changes alter only how it is read.
func (g *Given) keep() {
	side := g.view.sides[0]
	name := "the bytes that " + side.stream().Title + " wrote"
	state.Do(g.view.App, protocol.CopyBlock, side.opened.Value.Handle, nil, func(answer state.Answer[protocol.None], download any) {
		if answer.Problem == nil {
			g.attach(dom.NewFile(name, js.Global().Get("Blob").New(download)), state.Detected)
		}
	})
}

func (g *Given) canKeep() bool {
	return g.file() == nil && !g.view.shuffled() && len(g.view.sides) > 0 && g.view.sides[0].ready()
}

func (g *Given) caveat() string {
	if g.view.both[0].stream().Untyped {
		return "Showing " + g.file().Name + ". A Java stream describes itself, so no types are used."
	}
	return "Showing " + g.file().Name + ", read with the types, registrations and settings as they now are."
}

func (g *Given) codecLabel() string {
	if g.file() == nil {
		return "Codec"
	}
	return "Read as"
}

// qualified marks a size of the records' own bytes, which may lack fields or be made up.
func (v *View) qualified(size string) string {
	if v.given.file() != nil {
		return size
	}
	return present.Qualified(v.App.Caveats(), size)
}
