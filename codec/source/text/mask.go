package text

import (
	"bytes"
	"errors"
	"io"
	"math"

	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/source/plain"
)

// ErrTooLongToMask lies behind the Error of Masked for a text that is past its limit.
var ErrTooLongToMask = errors.New("the text is too long to mask")

// Masked returns all the text, in UTF-8, with filler of the same length in place of what the schema
// does not use: columns and keys' values that are left out, and lines that are no records. Names of
// columns and keys stay. With f's Options, less the encoding, the result gives the same records at
// the same offsets. changed is false if there was nothing to mask.
func (f *File) Masked(s *schema.Schema, maxBytes int64) (text string, changed bool, err error) {
	whole, err := f.wholeText(maxBytes)
	if err != nil {
		return "", false, err
	}
	// The readers know what they leave out, and overwrite it once they have passed it.
	m, masked := f.newMasker(), bytes.Clone(whole)
	w := &window{buf: masked, pos: min(int(f.body), len(masked)), end: len(masked), complete: true, mask: m}
	r, err := f.readerOn(w, s.Root, extent{last: math.MaxInt64})
	for b := new(record.Batch); err == nil; {
		err = r.Next(b)
	}
	if !errors.Is(err, io.EOF) {
		return "", false, err
	}
	for line := range bytes.FieldsFuncSeq(plain.TrimMark(masked[:f.top]), func(r rune) bool { return r == '\n' || r == '\r' }) {
		m.line(line)
	}
	return string(masked), !bytes.Equal(masked, whole), nil
}

// UsesEveryColumn reports, once a reader has started, whether the text is a bare table that has a
// field of the schema for each column. That holds of the rows after a fault too.
func (f *File) UsesEveryColumn(s *schema.Schema) bool {
	return f.isTable() && f.top <= int64(len(plain.Mark)) && f.width <= declaredWidth(s.Root) && !f.Misfit() && len(s.LeftOut) == 0
}

func (f *File) wholeText(maxBytes int64) ([]byte, error) {
	tooLong := &Error{Message: "the records are too long to mask what is left out of them; keep fewer", cause: ErrTooLongToMask}
	if f.text.None() && f.text.src.Size() > maxBytes {
		return nil, tooLong
	}
	w, err := f.text.open(0)
	var whole []byte
	for err == nil && !w.complete {
		err = w.more()
		if whole, w.pos = append(whole, w.rest()...), w.end; int64(len(whole)) > maxBytes {
			return nil, tooLong
		}
	}
	return whole, err
}
