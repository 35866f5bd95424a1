package dom

import (
	"strings"

	"github.com/vugu/vugu"
	"github.com/vugu/vugu/js"

	"github.com/kryoscope/kryoscope/wasm/ui/state"
)

// Bytes copies data into a Uint8Array.
func Bytes(data string) js.Value {
	array := js.Global().Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(array, []byte(data))
	return array
}

// Text is the inverse of Bytes.
func Text(array js.Value) string {
	data := make([]byte, array.Length())
	js.CopyBytesToGo(data, array)
	return string(data)
}

// Content returns a file's Blob, or else the Bytes of its text.
func Content(file *state.File) js.Value {
	if blob, held := file.Blob.(js.Value); held {
		return blob
	}
	return Bytes(file.Text)
}

func blobOf(file *state.File) js.Value {
	if file == nil {
		return js.Undefined()
	}
	return js.Global().Get("Blob").New(js.Global().Get("Array").Call("of", Content(file)))
}

// NewFile wraps a Blob.
func NewFile(name string, blob js.Value) *state.File {
	return &state.File{Name: name, Size: int64(blob.Get("size").Float()), Blob: blob}
}

func named(file js.Value) *state.File { return NewFile(file.Get("name").String(), file) }

// Chosen returns the files of a file input's change event. The same ones can then be chosen again.
func Chosen(event vugu.DOMEvent) []*state.File {
	input := event.JSEventTarget()
	defer input.Set("value", "")
	return filesOf(input.Get("files"))
}

// ChosenFolder is Chosen for an input that takes a folder.
func ChosenFolder(event vugu.DOMEvent) []*state.File {
	input := event.JSEventTarget()
	defer input.Set("value", "")
	files, name := js.Global().Get("Array").Call("from", input.Get("files")), "The folder"
	if files.Length() > 0 {
		name, _, _ = strings.Cut(files.Index(0).Get("webkitRelativePath").String(), "/")
	}
	return []*state.File{{Name: name, Folder: true, Blob: files}}
}

// dropped returns the files and folders of a drop.
func dropped(transfer js.Value) (files []*state.File) { //nolint:unparam // Outside a browser, Call only panics.
	items := transfer.Get("items")
	for i := range items.Length() {
		if entry := items.Index(i).Call("webkitGetAsEntry"); entry.Truthy() && entry.Get("isDirectory").Bool() {
			files = append(files, &state.File{Name: entry.Get("name").String(), Folder: true, Blob: entry})
		} else if file := items.Index(i).Call("getAsFile"); file.Truthy() {
			files = append(files, named(file))
		}
	}
	return files
}

func filesOf(list js.Value) (files []*state.File) {
	for i := 0; list.Truthy() && i < list.Length(); i++ {
		files = append(files, named(list.Index(i)))
	}
	return files
}

// OnDrop calls Update with take for the files that are dropped on target, or on anything in it that
// has no OnDrop of its own. Calling it again for the same target does nothing.
func OnDrop(target js.Value, take func([]*state.File)) {
	if !FirstTime(target, "drop") {
		return
	}
	markOver := func(over bool) { target.Call("toggleAttribute", "data-file-over", over) }
	Listen(target, "dragover", func(event js.Value) {
		if event.Get("dataTransfer").Get("types").Call("includes", "Files").Bool() {
			event.Call("preventDefault")
			event.Call("stopPropagation")
			markOver(true)
		}
	})
	Listen(target, "dragleave", func(js.Value) { markOver(false) })
	Listen(target, "drop", func(event js.Value) {
		markOver(false)
		if files := dropped(event.Get("dataTransfer")); files != nil {
			event.Call("preventDefault")
			event.Call("stopPropagation")
			Update(func() { take(files) })
		}
	})
}

// OnTextDrop calls Update with take for a text that is dropped on target, outside its fields.
func OnTextDrop(target js.Value, take func(text string)) {
	if !FirstTime(target, "text-drop") {
		return
	}
	for _, name := range []string{"dragover", "drop"} {
		Listen(target, name, func(event js.Value) {
			transfer := event.Get("dataTransfer")
			if event.Get("defaultPrevented").Bool() || !transfer.Get("types").Call("includes", "text/plain").Bool() ||
				event.Get("target").Call("closest", "textarea, input").Truthy() {
				return
			}
			if event.Call("preventDefault"); name == "drop" {
				Update(func() { take(transfer.Call("getData", "text/plain").String()) })
			}
		})
	}
}

// FirstTime marks an element for a purpose: Vugu calls vg-js-create at every render.
func FirstTime(element js.Value, purpose string) bool {
	mark := "kryoscope:" + purpose
	defer element.Set(mark, true)
	return !element.Get(mark).Truthy()
}

// Read blocks, as Wait does, for up to so many of a file's first bytes.
func Read(file *state.File, most int64) (string, error) {
	buffer, err := Wait(blobOf(file).Call("slice", 0, most).Call("arrayBuffer"))
	if err != nil {
		return "", err
	}
	return Text(js.Global().Get("Uint8Array").New(buffer)), nil
}

// Save has the browser download content: a Blob, or the download of a state.Do.
func Save(name, mediaType string, content any) {
	AfterRender(func() { glue().Call("save", name, mediaType, content) })
}

// Copy puts text, or the download of a state.Do, on the clipboard, and calls Update with done.
func Copy(content any, done func(copied bool)) {
	copying := glue().Call("copy", content)
	go func() {
		_, err := Wait(copying)
		Update(func() { done(err == nil) })
	}()
}
