package inspect

import (
	"strings"

	"github.com/vugu/vugu/js"

	"github.com/kryoscope/kryoscope/wasm/protocol"
	"github.com/kryoscope/kryoscope/wasm/ui/dom"
	"github.com/kryoscope/kryoscope/wasm/ui/state"
)

// Given takes bytes from elsewhere, to be explained in place of the experiment's own.
type Given struct {
	view *View
	box  dom.TextBox
	text string

	// file is nil unless such bytes are on show. It is text that spells them, if pasted.
	file   *state.File
	pasted bool
	// count tells each file from those before it.
	count int
}

func (g *Given) serial() int {
	if g.file == nil {
		return 0
	}
	return g.count
}

func (g *Given) take(file *state.File, pasted bool) {
	if file != nil {
		g.file, g.pasted = file, pasted
		g.count++
	}
}

// open takes a file, and brings the panes into sight.
func (g *Given) open(file *state.File) {
	g.take(file, false)
	dom.Focus("bytes-codec")
}

func (g *Given) leave() {
	g.file, g.pasted = nil, false
	dom.Focus("bytes-codec")
}

func (g *Given) show(element js.Value) {
	g.box.Overflowed = func(file *state.File) { g.take(file, true) }
	g.box.Edited = func(text string) bool {
		g.text, g.file, g.pasted = text, nil, false
		if strings.TrimSpace(text) != "" {
			g.take(dom.NewFile("the pasted bytes", dom.Blob(text)), true)
		}
		return true
	}
	g.box.Show(element, g.text)
	dom.OnDrop(element, g.open)
}

// keep holds on to the block on show, so that later changes alter only how it is read.
func (g *Given) keep() {
	side := g.view.sides[0]
	name := "the bytes that " + side.stream().Title + " wrote"
	state.Do(g.view.App, protocol.CopyBlock, side.opened.Value.Handle, func(answer state.Answer[protocol.None], download any) {
		if answer.Problem == nil {
			g.open(dom.NewFile(name, js.Global().Get("Blob").New(download)))
		}
	})
}

func (g *Given) canKeep() bool {
	return g.file == nil && len(g.view.sides) > 0 && g.view.sides[0].ready()
}

func (g *Given) caveat() string {
	if g.view.both[0].stream().Untyped {
		return "Showing " + g.file.Name + ". A Java stream describes itself, so no types are used."
	}
	return "Showing " + g.file.Name + ", read with the types, registrations and settings as they now are."
}

func (g *Given) codecLabel() string {
	if g.file == nil {
		return "Codec"
	}
	return "Read as"
}
