package catalyst

import (
	"strconv"

	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// literal is the value that a constructor gives a val in the body of its class. Such a field is
// no column, and so comes back with it.
type literal struct {
	index int
	field *schema.Field
	bits  record.Value
}

func literals(c *schema.Class) (all []literal) {
	for i, f := range c.Fields {
		if !f.InBody || !f.Literal || f.Flags != nil {
			continue
		}
		if bits, ok := primitive(f.Type.Kind, f.Default); ok || f.Type.Kind == schema.String {
			all = append(all, literal{i, f, bits})
		}
	}
	return all
}

func primitive(k schema.Kind, text string) (_ record.Value, ok bool) {
	switch k {
	case schema.Boolean:
		return record.Bool(text == "true"), true
	case schema.Char:
		r, size := record.DecodeRune([]byte(text))
		return record.Int(int64(r)), size > 0
	case schema.Float:
		f, err := strconv.ParseFloat(text, 32)
		return record.Float(float32(f)), err == nil
	case schema.Double:
		f, err := strconv.ParseFloat(text, 64)
		return record.Double(f), err == nil
	default:
		n, err := strconv.ParseInt(text, 10, 64)
		return record.Int(n), err == nil && k.IsPrimitive()
	}
}

// newStruct returns a struct's value, for its columns to be set.
func (t *Type) newStruct(b *record.Batch) record.Value {
	v := b.New(t.width)
	for _, l := range t.initial {
		switch typ := l.field.Type; {
		case typ.Kind == schema.String:
			b.Set(v, l.index, b.AddString(l.field.Default))
		case typ.Boxed:
			b.Set(v, l.index, b.Add(l.bits))
		default:
			b.Set(v, l.index, l.bits)
		}
	}
	return v
}
