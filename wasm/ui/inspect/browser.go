package inspect

import (
	"github.com/vugu/vugu"
	"github.com/vugu/vugu/js"

	"github.com/kryoscope/kryoscope/wasm/ui/dom"
)

func happenedIn(event vugu.DOMEvent, selector string) bool {
	return event.JSEventTarget().Call("closest", selector).Truthy()
}

// plainKey returns the key of an event, or "" for one of the browser's shortcuts.
func plainKey(event vugu.DOMEvent) string {
	if event.PropBool("altKey") || event.PropBool("metaKey") || event.PropBool("ctrlKey") {
		return ""
	}
	return event.PropString("key")
}

func byID(id string) js.Value { return dom.Document().Call("getElementById", id) }

// showMarked scrolls a list, and not the page, until its first marked line is in sight.
func showMarked(id string) {
	dom.AfterRender(func() {
		list := byID(id)
		if !list.Truthy() {
			return
		}
		line := list.Call("querySelector", ".marked")
		if !line.Truthy() {
			return
		}
		top, height := line.Get("offsetTop").Float(), list.Get("clientHeight").Float()
		if seen := top - list.Get("scrollTop").Float(); seen < 0 || seen+line.Get("offsetHeight").Float() > height {
			list.Set("scrollTop", top-height/3)
		}
	})
}
