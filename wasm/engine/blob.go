//go:build js && wasm

package engine

import (
	"fmt"
	"io"
	"slices"
	"syscall/js"

	"github.com/kryoscope/kryoscope/wasm/engine/service"
)

var uint8Array = js.Global().Get("Uint8Array")

// openBlob reads a Blob a slice at a time. It returns nil for a missing one.
func openBlob(blob js.Value) *service.Blob {
	if !blob.Truthy() {
		return nil
	}
	return &service.Blob{Size: int64(blob.Get("size").Float()), Read: func(buffer []byte, from, to int64) (slice []byte, err error) {
		defer func() {
			if thrown := recover(); thrown != nil {
				err = fmt.Errorf("the file has changed or moved; open it again (%v)", thrown)
			}
		}()
		read := js.Global().Get("FileReaderSync").New().Call("readAsArrayBuffer", blob.Call("slice", from, to))
		return copyBytes(buffer, uint8Array.New(read)), nil
	}}
}

func copyBytes(buffer []byte, array js.Value) []byte {
	buffer = slices.Grow(buffer[:0], array.Length())[:array.Length()]
	js.CopyBytesToGo(buffer, array)
	return buffer
}

// download gathers the parts of a Blob outside Go's memory, which never shrinks.
type download struct{ parts []any }

func (d *download) Write(p []byte) (int, error) {
	part := uint8Array.New(len(p))
	d.parts = append(d.parts, part.Get("buffer"))
	return js.CopyBytesToJS(part, p), nil
}

// received is another engine's download. It is read where it lies, which spares Go's memory a copy.
type received struct {
	parts        js.Value
	part, offset int
}

func (r *received) Read(p []byte) (int, error) {
	if r.part == r.parts.Length() {
		return 0, io.EOF
	}
	rest := uint8Array.New(r.parts.Index(r.part), r.offset)
	n := js.CopyBytesToGo(p, rest)
	if r.offset += n; n == rest.Length() {
		r.part, r.offset = r.part+1, 0
	}
	return n, nil
}
