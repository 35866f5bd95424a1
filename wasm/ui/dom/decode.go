package dom

import (
	"io"
	"strings"

	"github.com/vugu/vugu/js"

	"github.com/kryoscope/kryoscope/codec/source/plain"
	"github.com/kryoscope/kryoscope/wasm/ui/state"
)

// MaxTextBytes is the largest file that becomes part of the experiment. A larger one stays on
// disk, where the engine reads it in slices.
const MaxTextBytes = 4 << 20

// wrappingBytes is enough of a file to tell how it is wrapped.
const wrappingBytes = 64 << 10

// Decode blocks, as Wait does, to read a file as package plain would. The result has the text if
// that is within maxBytes. It is a Blob if it is longer, or if only the engine can judge it.
func Decode(file *state.File, encoding string, maxBytes int) (*state.File, error) {
	start, err := Read(file, wrappingBytes)
	if err != nil {
		return nil, err
	}
	_, wrapping, err := plain.Open(strings.NewReader(start), encoding, func(_ string, r io.Reader) (io.Reader, error) { return r, nil })
	if err != nil {
		return nil, err
	}
	blob := blobOf(file)
	if wrapping.Encoding != plain.UTF8 {
		if blob, err = Wait(glue().Call("transcode", blob, wrapping.Gzipped, wrapping.Encoding)); err != nil {
			return nil, err
		}
		wrapping.Gzipped = false
	}
	return readText(NewFile(file.Name, blob), wrapping.Gzipped, maxBytes), nil
}

// readText leaves a file to the engine if it is gzipped, which Spark cannot split, or has a bad
// byte, whose line the engine names.
func readText(file *state.File, gzipped bool, maxBytes int) *state.File {
	whole := !gzipped && file.Size <= int64(maxBytes)
	if text, err := Wait(glue().Call("readText", Content(file), gzipped, whole)); err == nil && whole {
		return state.NewText(file.Name, unmarked(text), false)
	} else if err == nil {
		file.Preview = unmarked(text)
	}
	return file
}

// unmarked takes text into the page.
func unmarked(text js.Value) string { return strings.TrimPrefix(text.String(), plain.Mark) }
