package text

import (
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// Maker does for another source what the code of a class or a collection does with the values given to it.
type Maker struct{ builder *builder }

// NewMaker returns a Maker for one goroutine.
func NewMaker() Maker { return Maker{newBuilder(spelling{mark: '.'})} }

// Collect adds a collection of these items, without the repeats that a set or a map drops.
func (m Maker) Collect(batch *record.Batch, t *schema.Type, items []record.Value) (record.Value, *Error) {
	m.builder.batch, m.builder.pending = batch, append(m.builder.pending[:0], items...)
	return m.builder.collect(t, 0)
}

// Complete fills the fields of an object that are not given: initial values, copies and the flags of lazy vals.
func (m Maker) Complete(batch *record.Batch, t *schema.Type, v record.Value, given []bool) *Error {
	b := m.builder
	b.batch, b.matches = batch, append(b.matches[:0], make([]matchQuality, len(given))...)
	for i := range given {
		if given[i] {
			b.matches[i] = matchedExactly
		}
	}
	return b.complete(t, v, b.matches)
}

// Notes says what has been dropped or assumed so far.
func (m Maker) Notes() []string { return m.builder.notes.list() }
