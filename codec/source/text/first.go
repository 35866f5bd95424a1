package text

import (
	"bytes"
	"io"
	"strings"

	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// First returns the text up to the end of the first n records, in UTF-8, as a whole file of the
// same layout. It reads at most maxBytes of it. The file must have more than n records.
func (f *File) First(s *schema.Schema, n, maxBytes int64) (string, error) {
	end, err := f.endOfRecords(s, n)
	if err != nil {
		return "", err
	}
	w, err := f.text.open(0)
	if err != nil {
		return "", err
	}
	text, err := io.ReadAll(io.LimitReader(w.r, min(end, maxBytes)))
	switch {
	case f.wrapped && f.options.Format == formatPrinted:
		text = append(bytes.TrimSuffix(text, []byte(",")), closerOf(f.opener[len(f.opener)-1]))
	case f.wrapped:
		text = append(text, "\n]"+strings.Repeat("}", len(f.wrapper))...)
	}
	if !f.isTable() {
		text = append(text, '\n')
	}
	return string(text), err
}

func (f *File) endOfRecords(s *schema.Schema, n int64) (int64, error) {
	r, err := f.Records(s)
	if err != nil {
		return 0, err
	}
	r.builder.batch = new(record.Batch)
	for range n {
		r.builder.batch.Reset()
		if _, _, err := r.read(r.last); err != nil {
			return 0, err
		}
	}
	if !f.isTable() {
		return r.window.offset(), nil
	}
	_, next, err := r.read(r.last) // A table's window stays at the start of its row.
	return next, err
}
