// Package plain turns the bytes of a file into UTF-8 text. Whatever reads a user's file as text
// goes through it, so that all of them take gzip and byte order marks alike.
package plain

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"io"
	"strings"
	"unicode/utf16"

	"compress/gzip"
)

// UTF8 names the encoding that needs no Decoder.
const UTF8 = "utf-8"

// MarkRune is the byte order mark, and Mark is that in UTF-8.
const (
	MarkRune = '\ufeff'
	Mark     = string(MarkRune)
)

const littleEndianMark, bigEndianMark, gzipMagic = "\xff\xfe", "\xfe\xff", "\x1f\x8b"

var encodingsByMark = map[string]string{Mark: UTF8, littleEndianMark: "utf-16le", bigEndianMark: "utf-16be"}

// Decoder turns text in an encoding that the WHATWG standard names into UTF-8, with U+FFFD for
// what is invalid. It fails if it does not know the name.
type Decoder func(encoding string, r io.Reader) (io.Reader, error)

// Wrapping is what lies between a file's bytes and its text.
type Wrapping struct {
	Gzipped  bool
	Encoding string
}

// None reports whether the bytes are the text.
func (w Wrapping) None() bool { return w == Wrapping{Encoding: UTF8} }

// EncodingError names an encoding that the Decoder does not know, or that needs one.
type EncodingError struct{ Encoding string }

func (e *EncodingError) Error() string {
	return fmt.Sprintf("%q is not a known encoding here; save the text as UTF-8, or use a name such as gbk, shift_jis or windows-1252", e.Encoding)
}

// Open returns the text of r, which keeps its Mark so that offsets hold. A mark overrules the
// encoding, and an empty one is UTF-8. Any error but an *EncodingError is of a damaged gzip file.
func Open(r io.Reader, encoding string, decode Decoder) (io.Reader, Wrapping, error) {
	w := Wrapping{Encoding: cmp.Or(strings.ToLower(strings.TrimSpace(encoding)), UTF8)}
	if w.Encoding == "utf8" {
		w.Encoding = UTF8
	}
	content := bufio.NewReader(r)
	if w.Gzipped = startsWith(content, gzipMagic); w.Gzipped {
		unpacked, err := gzip.NewReader(content)
		if err != nil {
			return nil, w, err
		}
		content = bufio.NewReader(unpacked)
	}
	for mark, name := range encodingsByMark {
		if startsWith(content, mark) {
			w.Encoding = name
		}
	}
	if w.Encoding == UTF8 {
		return content, w, nil
	}
	if decode != nil {
		if text, err := decode(w.Encoding, content); err == nil {
			return text, w, nil
		}
	}
	return nil, w, &EncodingError{w.Encoding}
}

// startsWith leaves a failure to read for the caller's own reading to meet.
func startsWith(r *bufio.Reader, prefix string) bool {
	start, _ := r.Peek(len(prefix))
	return string(start) == prefix
}

// TrimMark returns text without the Mark at its start.
func TrimMark(text []byte) []byte { return bytes.TrimPrefix(text, []byte(Mark)) }

// IsUTF16 reports whether a mark at the start of text says so.
func IsUTF16(text string) bool {
	return strings.HasPrefix(text, littleEndianMark) || strings.HasPrefix(text, bigEndianMark)
}

// FromUTF16 returns a text that IsUTF16 as UTF-8, with its Mark, and any other text as it is.
func FromUTF16(text string) string {
	if !IsUTF16(text) {
		return text
	}
	low := 0
	if strings.HasPrefix(text, bigEndianMark) {
		low = 1
	}
	units := make([]uint16, len(text)/2)
	for i := range units {
		units[i] = uint16(text[2*i+low]) | uint16(text[2*i+1-low])<<8
	}
	return string(utf16.Decode(units))
}
