package catalyst

import (
	"encoding/binary"

	"github.com/kryoscope/kryoscope/codec/record"
)

// JoinKey lays out the columns that a hash join looks rows up by. It is not safe for concurrent use.
type JoinKey struct {
	// Packed says that they are whole numbers that fit in one long together.
	Packed bool

	writer *Writer
	keys   []Key
	fields []Field
	items  []record.Value
	row    []byte
}

// NewJoinKey returns one for some of the table's keys.
func (t *Table) NewJoinKey(keys []Key) *JoinKey {
	k := &JoinKey{writer: t.NewWriter(), keys: keys, items: make([]record.Value, len(keys))}
	width, whole := 0, len(keys) > 0
	for i, key := range keys {
		column := key[len(key)-1].Type
		width, whole = width+column.Kind.Width(), whole && column.Kind >= Byte && column.Kind <= Long
		k.fields = append(k.fields, Field{Type: column, index: i})
	}
	k.Packed = whole && width <= word
	return k
}

// Of returns a record's key as an UnsafeRow, which is valid until the next call. It is false where
// a column is null, so that the record matches nothing.
func (k *JoinKey) Of(b *record.Batch, row record.Value) (_ []byte, joins bool) {
	w := k.writer
	if w.Begin(b, row) != nil {
		return nil, true // The row's own encoder has the same error.
	}
	for i, key := range k.keys {
		if k.items[i], joins = w.reach(key, row); !joins {
			return nil, false
		}
	}
	w.out = k.row[:0]
	w.row(k.fields, k.items)
	k.row = w.out
	for _, nulls := range k.row[:bitsetSize(len(k.fields))] {
		if nulls != 0 {
			return nil, false
		}
	}
	return k.row, true
}

// Long packs the last key, with its first column highest.
func (k *JoinKey) Long() (packed int64) {
	for i, f := range k.fields {
		bits, width := binary.LittleEndian.Uint64(k.row[word*(i+1):]), f.Type.Kind.Width()
		if packed = packed<<(8*width) | int64(bits); i == 0 {
			packed = Signed(bits, width)
		}
	}
	return packed
}
