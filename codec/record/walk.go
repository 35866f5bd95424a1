package record

import "github.com/kryoscope/kryoscope/codec/schema"

// Rewrite calls visit for each scalar and each null in v, which stands at this place, and puts what
// it returns there. It writes to the batch only where that differs.
func (b *Batch) Rewrite(at Place, v Value, visit func(Place, Value) Value) Value {
	if at.Type.Kind.IsScalar() || v == Null {
		return visit(at, v)
	}
	if at.Type.Kind == schema.Union {
		i, item := b.Variant(v)
		if rewritten := b.Rewrite(Place{at.Field, at.Type.Args[i]}, item, visit); rewritten != item {
			return b.AddVariant(i, rewritten)
		}
		return v
	}
	for i := range v.Len() {
		item := b.Item(v, i)
		if rewritten := b.Rewrite(at.item(i), item, visit); rewritten != item {
			b.Set(v, i, rewritten)
		}
	}
	return v
}

// Copy adds a value of another batch, with all that is behind it.
func (b *Batch) Copy(from *Batch, t *schema.Type, v Value) Value {
	switch {
	case t.IsRaw() || v == Null:
		return v
	case holdsBytes(t.Kind):
		return b.AddBytes(from.Bytes(v))
	case isDecimal(t.Kind):
		return b.Add(b.AddBytes(from.Bytes(from.Item(v, 0))), from.Item(v, 1))
	case t.Kind.IsScalar():
		return b.Add(from.Items(v)...)
	case t.Kind == schema.Union:
		i, v := from.Variant(v)
		return b.AddVariant(i, b.Copy(from, t.Args[i], v))
	}
	copied := b.New(v.Len())
	for i, item := range from.Items(v) {
		b.Set(copied, i, b.Copy(from, t.Item(i), item))
	}
	return copied
}
