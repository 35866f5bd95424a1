// Package charset decodes text for native programs. Its tables are too heavy for the browser,
// which has TextDecoder.
package charset

import (
	"io"

	"golang.org/x/text/encoding/htmlindex"
)

// Decode is a plain.Decoder for the encodings of the WHATWG standard.
func Decode(encoding string, r io.Reader) (io.Reader, error) {
	e, err := htmlindex.Get(encoding)
	if err != nil {
		return nil, err
	}
	return e.NewDecoder().Reader(r), nil
}
