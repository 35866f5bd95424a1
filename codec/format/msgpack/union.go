package msgpack

import (
	"github.com/kryoscope/kryoscope/codec/format/internal/neutral"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/wire"
)

func (d decoder) union(n *neutral.Node) record.Value {
	i := d.variant(n)
	if i < 0 {
		return record.Null
	}
	return d.Batch.AddVariant(i, d.value(n.Choice.Variants[i]))
}

// variant looks ahead for what tells a value's variant, and consumes nothing.
func (d decoder) variant(n *neutral.Node) int {
	own := *d.Cursor
	*d.Cursor = *wire.NewCursor(own.Rest(), own.Offset(), nil)
	form, text, tagged := d.scout(n)
	*d.Cursor = own // A fault that the scout met is met again, or makes the value no variant's.
	if tagged {
		return d.Tagged(n, text)
	}
	return d.Choose(n, form, text)
}

// scout reads as much of a value as Choose or Tagged needs.
func (d decoder) scout(n *neutral.Node) (_ neutral.Form, text []byte, tagged bool) {
	str := func() []byte { return d.Take(d.length(n, strFamily)) }
	switch code := d.Peek(); {
	case strFamily.starts(code):
		return neutral.String, str(), false
	case arrayFamily.starts(code):
		return neutral.List, nil, false
	case mapFamily.starts(code):
		if d.length(n, mapFamily) > 0 {
			text = str()
		}
		if tagged = string(text) == neutral.TagKey; tagged {
			text = str()
		}
		return neutral.Object, text, tagged
	case code == codeFalse, code == codeTrue:
		return neutral.Bool, nil, false
	case code == codeFloat32, code == codeFloat64:
		return neutral.Double, nil, false
	}
	if i := d.integer(anyLong).Int(); i != int64(int32(i)) {
		return neutral.Long, nil, false
	}
	return neutral.Int, nil, false
}

var anyLong = &neutral.Node{Form: neutral.Long, Type: &schema.Type{Kind: schema.Long}}
