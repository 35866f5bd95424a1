package kryo

import (
	"github.com/kryoscope/kryoscope/codec/jvm"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
)

func (e *encoder) scalar(n *jvm.Node, v record.Value) {
	switch b, k := e.b, n.Kind; k {
	case schema.String:
		e.string(b.Bytes(v))
	case schema.Enum:
		e.varint(int(b.Item(v, 0)) + 1)
	case schema.JavaBigInteger:
		e.varint(v.Len() + 1)
		e.bytes(b.Bytes(v))
	case schema.JavaBigDecimal:
		e.scalar(n.Inner, b.Item(v, 0))
		e.signed(b.Item(v, 1).Int(), 4)
	case schema.ScalaBigDecimal:
		e.inner(n, v)
	case schema.ScalaBigInt:
		e.bigInt(n, v)
	case schema.UUID:
		e.signed(b.Item(v, 0).Int(), 8)
		e.signed(b.Item(v, 1).Int(), 8)
	case schema.UtilDate, schema.SQLDate:
		e.positive(jvm.Millis(k, b, v), 8)
	case schema.Timestamp:
		e.positive(jvm.Millis(k, b, v), 8)
		e.positive(b.Item(v, 1).Int(), 4)
	default:
		e.primitive(k, n.Bits(b, v))
	}
}

// inner writes the Java number inside a Scala one.
func (e *encoder) inner(n *jvm.Node, v record.Value) {
	e.private(e.classes[n.Inner.Declared.ID], n)
	e.scalar(n.Inner, v)
}

func (e *encoder) bigInt(n *jvm.Node, v record.Value) {
	if e.model.Scala212 {
		e.inner(n, v)
		return
	}
	long, holdsBigInteger := jvm.BigIntFields(e.b.Bytes(v))
	if holdsBigInteger {
		e.inner(n, v)
	} else {
		e.byte(null)
	}
	e.signed(long, 8)
}
