package sharing

import (
	"github.com/vugu/vugu/js"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/wasm/protocol"
	"github.com/kryoscope/kryoscope/wasm/ui/dom"
	"github.com/kryoscope/kryoscope/wasm/ui/route"
	"github.com/kryoscope/kryoscope/wasm/ui/state"
)

// Embed is the header of the embedded view.
type Embed struct {
	state.Wired
	editing, edited bool
	inLesson        bool
	made            protocol.MadeLink
}

// Init is called before the first render.
func (e *Embed) Init() { e.App.Observe(func(state.Edit) { e.edited = true }) }

// Compute keeps a link to the reader's changes, since the embedded view stores nothing.
func (e *Embed) Compute() {
	if name, _ := route.Page.Aside(); name != "" && !e.inLesson {
		if e.inLesson = true; !e.editing {
			e.toggle() // A lesson names the controls.
		}
	}
	if e.edited {
		w, given := wanted(e.App, true) // It leads the reader to their own work, so it masks nothing.
		e.made = state.AskFile(e.App, protocol.Link, w, given).Get()
	}
}

func (e *Embed) link() string {
	if e.made.Length == 0 || e.made.Length > experiment.MaxBrowserLink {
		return route.Home() + js.Global().Get("location").Get("hash").String()
	}
	return route.Home() + "#" + e.made.Fragment
}

func (e *Embed) toggle() {
	e.editing = dom.Document().Get("documentElement").Get("classList").Call("toggle", "editing").Bool()
}
