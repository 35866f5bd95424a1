package record

import "github.com/kryoscope/kryoscope/codec/schema"

// Nulls is the set of places in a schema at which some record holds a null.
type Nulls map[*schema.Type]bool

// Observe adds the places at which v, of type t, holds a null.
func (n Nulls) Observe(b *Batch, t *schema.Type, v Value) {
	switch {
	case t.IsRaw():
	case v == Null:
		n[t] = true
	case t.Kind == schema.Union:
		variant, v := b.Open(t, v)
		n.Observe(b, variant, v)
	case !t.Kind.IsScalar():
		for i, item := range b.Items(v) {
			n.Observe(b, t.Item(i), item)
		}
	}
}
