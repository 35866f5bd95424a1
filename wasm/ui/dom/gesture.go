package dom

import (
	"strconv"

	"github.com/vugu/vugu"
)

// IndexAt returns the data-index of the element that an event happened in, or -1. A list has
// one handler, since hundreds would each be set again at every render.
func IndexAt(event vugu.DOMEvent) int {
	if element := event.JSEventTarget().Call("closest", "[data-index]"); element.Truthy() {
		if index, err := strconv.Atoi(element.Call("getAttribute", "data-index").String()); err == nil {
			return index
		}
	}
	return -1
}

// Slid takes the keys of a slider with so many stops, and returns where one leads. That may be past an end.
func Slid(event vugu.DOMEvent, from, count int) (to int, ok bool) {
	page := max(count/20, 2)
	to, ok = map[string]int{
		"ArrowLeft": from - 1, "ArrowDown": from - 1, "ArrowRight": from + 1, "ArrowUp": from + 1,
		"PageDown": from - page, "PageUp": from + page, "Home": 0, "End": count - 1,
	}[event.PropString("key")]
	if ok = ok && !event.PropBool("altKey") && !event.PropBool("metaKey"); ok {
		event.PreventDefault()
	}
	return to, ok
}
