package route

import (
	"strings"

	"github.com/vugu/vugu/js"

	"github.com/kryoscope/kryoscope/wasm/ui/dom"
	"github.com/kryoscope/kryoscope/wasm/ui/state"
)

// Home returns the address of the playground, as a link should give it.
func Home() string {
	return location().Get("origin").String() + strings.TrimSuffix(location().Get("pathname").String(), "index.html")
}

// Local reports whether the page is served from the user's own machine.
func Local() bool {
	host := location().Get("hostname").String()
	return host == "127.0.0.1" || host == "localhost" || host == "[::1]"
}

func location() js.Value { return js.Global().Get("location") }

// StartPage is Start for the page in this browser.
func StartPage(app *state.App, o Options) {
	o.Browser, o.Store = window{}, database{}
	o.Embedded = js.Global().Get("URLSearchParams").New(location().Get("search")).Call("has", "embed").Bool()
	dom.Document().Get("documentElement").Get("classList").Call("toggle", "embed", o.Embedded)
	Page = Start(app, o)
}

// Listen follows the Back and Forward buttons, the address bar, and the keys for undo. It is
// called once the page has its lock.
func Listen() {
	dom.Listen(js.Global(), "popstate", func(js.Value) { go dom.Quietly(Page.Travel) })
	dom.Listen(js.Global(), "keydown", undoByKey)
	if Page.Embedded {
		dom.Listen(js.Global(), "click", followInPlace)
	}
}

// followInPlace follows a link within the page without a step in the history, which a frame
// shares with its host.
func followInPlace(event js.Value) {
	if link := event.Get("target").Call("closest", `a[href^="#"]`); link.Truthy() {
		event.Call("preventDefault")
		location().Call("replace", link.Get("href"))
	}
}

// undoByKey leaves the keys to the text boxes once anything has been edited.
func undoByKey(event js.Value) {
	command := event.Get("ctrlKey").Truthy() != event.Get("metaKey").Truthy()
	if command && !event.Get("shiftKey").Truthy() && !event.Get("altKey").Truthy() && strings.EqualFold(event.Get("key").String(), "z") {
		dom.Update(func() {
			if Page.CanUndo() {
				event.Call("preventDefault")
				Page.Undo()
			}
		})
	}
}

// window is the real Browser.
type window struct{}

func (window) Entry() (fragment, names string, fresh bool) {
	state := js.Global().Get("history").Get("state")
	if fresh = state.Type() != js.TypeString; !fresh {
		names = state.String()
	}
	return strings.TrimPrefix(location().Get("hash").String(), "#"), names, fresh
}

func (window) Write(add bool, fragment, names string) {
	address, _, _ := strings.Cut(location().Get("href").String(), "#")
	if fragment != "" {
		address += "#" + fragment
	}
	js.Global().Get("history").Call(map[bool]string{true: "pushState", false: "replaceState"}[add], names, "", address)
}

func (window) Back()                       { js.Global().Get("history").Call("back") }
func (window) SetTitle(title string)       { dom.Document().Set("title", title) }
func (window) Go(f func())                 { go f() }
func (window) Lock(f func() (render bool)) { dom.UpdateIf(f) }
