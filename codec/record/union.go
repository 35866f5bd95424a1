package record

import "github.com/kryoscope/kryoscope/codec/schema"

// AddVariant adds a Union's value, given one of its i-th variant. Null stays Null.
func (b *Batch) AddVariant(i int, v Value) Value {
	if v == Null {
		return Null
	}
	return b.Add(Int(int64(i)), v)
}

// Variant is the inverse of AddVariant, for a value that is not Null.
func (b *Batch) Variant(v Value) (i int, _ Value) { return int(b.Item(v, 0)), b.Item(v, 1) }

// Open returns a value of a Union as one of its variant. Any other, and Null, stays as it is.
func (b *Batch) Open(t *schema.Type, v Value) (*schema.Type, Value) {
	if t.Kind != schema.Union || v == Null {
		return t, v
	}
	i, v := b.Variant(v)
	return t.Args[i], v
}
