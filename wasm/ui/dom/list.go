package dom

import "github.com/vugu/vugu/js"

// FillList gives a select more options than Vugu could render each time, unless it has those of this
// revision, which is never 0. The function adds them, and returns the chosen value.
func FillList(list js.Value, revision int, options func(add func(text, value string)) (chosen string)) {
	if filled := list.Get("revision"); filled.Truthy() && filled.Int() == revision {
		return
	}
	list.Set("revision", revision)
	list.Set("length", 0)
	list.Set("value", options(func(text, value string) { list.Call("add", js.Global().Get("Option").New(text, value)) }))
}
