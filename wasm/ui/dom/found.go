package dom

import (
	"github.com/vugu/vugu/js"

	"github.com/kryoscope/kryoscope/wasm/ui/state"
)

// Found is a list of files that the browser holds. All that makes or uses one blocks, as Wait does.
type Found struct {
	Files int
	Bytes int64
	// Unread is the path of a file or a folder that the browser would not open, if there is one.
	Unread string
	list   js.Value
}

// Find lists the given files, and those that it takes in the given folders. It asks about each
// subfolder too, with a final slash, and stops once it has more than the most.
func Find(given []*state.File, takes func(path string) bool, most int) (Found, error) {
	filter := js.FuncOf(func(_ js.Value, args []js.Value) any { return takes(args[0].String()) })
	defer filter.Release()
	items := js.Global().Get("Array").New()
	for _, f := range given {
		items.Call("push", Content(f))
	}
	list, err := Wait(glue().Call("find", items, filter, most))
	if err != nil {
		return Found{}, err
	}
	return Found{list.Get("files").Length(), int64(list.Get("bytes").Float()), list.Get("unread").String(), list}, nil
}

// File returns one of them.
func (f Found) File(i int) *state.File { return named(f.list.Get("files").Index(i).Index(1)) }

// Pack copies the files into the memory of one Blob, as protocol.Derive reads it.
func (f Found) Pack(name string) (*state.File, error) {
	packed, err := Wait(glue().Call("pack", f.list))
	if err != nil {
		return nil, err
	}
	return NewFile(name, packed), nil
}

// Join makes one File of them all, which stay on disk. There must be one; it also returns the largest.
func (f Found) Join(name string) (all, largest *state.File, err error) {
	joined, err := Wait(glue().Call("join", f.list))
	if err != nil {
		return nil, nil, err
	}
	all = NewFile(name, joined.Get("blob"))
	all.Parts = &state.Parts{ListBytes: all.Size - f.Bytes}
	return all, named(joined.Get("largest")), nil
}
