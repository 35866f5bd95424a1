// Package shell is the frame of the page: the header, the verdict and the tabs.
package shell

import (
	"github.com/vugu/vugu"
	"github.com/vugu/vugu/js"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/job/api"
	"github.com/kryoscope/kryoscope/wasm/ui/dom"
	"github.com/kryoscope/kryoscope/wasm/ui/intake"
	"github.com/kryoscope/kryoscope/wasm/ui/lessons"
	"github.com/kryoscope/kryoscope/wasm/ui/route"
	"github.com/kryoscope/kryoscope/wasm/ui/sharing"
	"github.com/kryoscope/kryoscope/wasm/ui/state"
	"github.com/kryoscope/kryoscope/wasm/ui/steps"
)

// Page is the root component.
type Page struct {
	state.Wired
	header  Header
	embed   sharing.Embed
	notices sharing.Notices
	lesson  lessons.Panel
	verdict Verdict
	records steps.Records
	types   steps.Types
	codecs  steps.Codecs
	tabs    Tabs
}

func (p *Page) top() vugu.Builder {
	if route.Page.Embedded {
		return &p.embed
	}
	return &p.header
}

// A file that misses the box would otherwise replace the page in the browser's window.
func (p *Page) takeDrops(page js.Value) {
	dom.OnDrop(page, func(files []*state.File) { intake.Open(p.App, files, state.Records) })
	dom.OnTextDrop(page, func(text string) { intake.Divert(p.App, text, "") })
}

// Header has the places to start from, the choice of API and Spark, and Share.
type Header struct {
	state.Wired
	lessons lessons.Menu
	saved   sharing.Saved
	share   sharing.Share
}

func (h *Header) chooseSpark(event vugu.DOMEvent) {
	h.App.Change(func(e *experiment.Experiment) { e.Spark = conf.Version(dom.Value(event)) })
}

func (h *Header) chooseAPI(event vugu.DOMEvent) {
	if chosen, err := api.Find(dom.Value(event)); err == nil {
		h.App.ChooseAPI(chosen)
	}
}
