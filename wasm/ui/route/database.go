package route

import (
	"github.com/vugu/vugu/js"

	"github.com/kryoscope/kryoscope/wasm/ui/dom"
	"github.com/kryoscope/kryoscope/wasm/ui/state"
)

// database is the real Store: IndexedDB, through site/static/drafts.js.
type database struct{}

func call(method string, args ...any) js.Value {
	return js.Global().Get("kryoscopeDrafts").Call(method, args...)
}

func (database) Save(id, label, settings string, parts Parts) func() (bool, error) {
	contents := js.Global().Get("Array").New()
	for _, name := range PartNames {
		switch f, changed := parts[name]; {
		case !changed:
			contents.Call("push", js.Undefined())
		case f == nil:
			contents.Call("push", js.Null())
		default:
			contents.Call("push", dom.Content(f))
		}
	}
	saving := call("save", id, label, settings, contents)
	return func() (bool, error) {
		hasRecords, err := dom.Wait(saving)
		return hasRecords.Truthy(), err
	}
}

func (database) Load(id string) (label, settings string, parts Parts, err error) {
	stored, err := dom.Wait(call("load", id))
	if err != nil {
		return "", "", nil, err
	}
	parts = Parts{}
	for i, name := range PartNames {
		if content := stored.Index(2 + i); content.InstanceOf(js.Global().Get("Blob")) {
			parts[name] = dom.NewFile("", content)
		} else if content.Truthy() {
			parts[name] = state.NewText("", dom.Text(content), false)
		}
	}
	return stored.Index(0).String(), stored.Index(1).String(), parts, nil
}

func (database) Labels() (labels []string, err error) {
	texts, err := dom.Wait(call("list"))
	for i := 0; err == nil && i < texts.Length(); i++ {
		labels = append(labels, texts.Index(i).String())
	}
	return labels, err
}

func (database) Remove(ids []string) error {
	list := js.Global().Get("Array").New()
	for _, id := range ids {
		list.Call("push", id)
	}
	_, err := dom.Wait(call("remove", list))
	return err
}

func (database) Clear() error {
	_, err := dom.Wait(call("clear"))
	return err
}
