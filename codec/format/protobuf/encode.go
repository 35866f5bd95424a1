package protobuf

import (
	"google.golang.org/protobuf/encoding/protowire"

	"github.com/kryoscope/kryoscope/codec/format/internal/neutral"
	"github.com/kryoscope/kryoscope/codec/record"
)

// The fields of google.protobuf.Timestamp.
const (
	secondsField protowire.Number = 1
	nanosField   protowire.Number = 2
)

type encoder struct{ *neutral.Writer }

func (e encoder) tag(number protowire.Number, t protowire.Type) {
	e.Out = protowire.AppendTag(e.Out, number, t)
}

// begin leaves one byte for a length, which is enough for most, and returns where the body starts.
func (e encoder) begin() int {
	e.Out = append(e.Out, 0)
	return len(e.Out)
}

func (e encoder) end(start int) {
	size := len(e.Out) - start
	if extra := protowire.SizeVarint(uint64(size)) - 1; extra > 0 {
		e.Out = append(e.Out, make([]byte, extra)...)
		copy(e.Out[start+extra:], e.Out[start:])
	}
	protowire.AppendVarint(e.Out[:start-1], uint64(size))
}

// element writes a value that has to be there, unless its wrapper can say that it is not.
func (e encoder) element(el *element, v record.Value) {
	if !el.wrapsNull() {
		var present bool
		if v, present = el.node.Open(e.Batch, v); !present {
			e.FailNull(el.node)
			return
		}
	}
	e.opened(el, v)
}

func (e encoder) opened(el *element, v record.Value) {
	switch n := el.node; {
	case el.message != nil:
		e.message(el.message, v)
	case el.wireType == protowire.VarintType:
		e.Out = protowire.AppendVarint(e.Out, e.varint(n, v))
	case n.Form == neutral.Float:
		e.Out = protowire.AppendFixed32(e.Out, uint32(v))
	case n.Form == neutral.Double:
		e.Out = protowire.AppendFixed64(e.Out, uint64(v))
	case n.Form == neutral.Bytes:
		e.Out = protowire.AppendBytes(e.Out, e.Bytes(v))
	case n.Form == neutral.Instant, n.Form == neutral.LocalDateTime:
		e.timestamp(v)
	default:
		e.Out = protowire.AppendBytes(e.Out, e.UTF8(n, v))
	}
}

func (e encoder) varint(n *neutral.Node, v record.Value) uint64 {
	switch n.Form {
	case neutral.Date:
		return uint64(e.Days(v))
	case neutral.Enum:
		return uint64(v) + 1
	default:
		return uint64(v)
	}
}

func (e encoder) timestamp(v record.Value) {
	start := e.begin()
	for i, number := range [...]protowire.Number{secondsField, nanosField} {
		if part := e.Batch.Item(v, i); part != 0 {
			e.tag(number, protowire.VarintType)
			e.Out = protowire.AppendVarint(e.Out, uint64(part))
		}
	}
	e.end(start)
}

func (e encoder) message(m *message, v record.Value) {
	start := e.begin()
	switch m.role {
	case wrapper:
		e.field(&m.fields[0], v)
	case choice:
		i, v := e.Batch.Variant(v)
		e.field(&m.fields[i], v)
	default:
		for i := range m.fields {
			e.field(&m.fields[i], e.Batch.Item(v, m.fields[i].member.Item))
		}
	}
	e.end(start)
}

func (e encoder) field(f *field, v record.Value) {
	if f.element.wrapsNull() && f.label == explicit {
		e.tag(f.number, protowire.BytesType)
		e.message(f.element.message, v)
		return
	}
	v, present := f.node.Open(e.Batch, v)
	switch {
	case !present && !f.node.Nullable:
		e.FailNull(f.node)
	case !present, f.label == implicit && e.isZero(&f.element, v):
	case f.label == repeated:
		e.repeated(f, e.Batch.Items(v))
	case f.label == mapped, f.label == paired:
		e.entries(f, e.Batch.Items(v))
	default:
		e.tag(f.number, f.element.wireType)
		e.opened(&f.element, v)
	}
}

// isZero goes by a float's bits, since proto3 does write a negative zero.
func (e encoder) isZero(el *element, v record.Value) bool {
	switch el.wireType {
	case protowire.VarintType:
		return e.varint(el.node, v) == 0
	case protowire.BytesType:
		return v.Len() == 0
	default:
		return v == 0
	}
}

func (e encoder) repeated(f *field, items []record.Value) {
	if f.element.wireType == protowire.BytesType {
		for _, item := range items {
			e.tag(f.number, protowire.BytesType)
			e.element(&f.element, item)
		}
	} else if len(items) > 0 {
		e.tag(f.number, protowire.BytesType)
		start := e.begin()
		for _, item := range items {
			e.element(&f.element, item)
		}
		e.end(start)
	}
}

func (e encoder) entries(f *field, items []record.Value) {
	fields := f.element.message.fields
	for i := 0; i < len(items); i += 2 {
		e.tag(f.number, protowire.BytesType)
		start := e.begin()
		e.field(&fields[0], items[i])
		e.field(&fields[1], items[i+1])
		e.end(start)
	}
}
