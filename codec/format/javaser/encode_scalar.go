package javaser

import (
	"encoding/binary"

	"github.com/kryoscope/kryoscope/codec/jvm"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
)

const (
	// hashNotComputed is in a Scala BigDecimal until its hash code is first taken.
	hashNotComputed = 1565550863
	// defaultPrecision is that of MathContext.DECIMAL128, which Scala's decimals share.
	defaultPrecision = 34
)

var defaultRounding = []byte("HALF_EVEN")

func (e *encoder) descriptorOf(scalar *jvm.Node) *descriptor {
	return e.classes[scalar.Family.ID].descriptor
}

// scalar writes a new object that is no String.
func (e *encoder) scalar(n *jvm.Node, v record.Value, mark *jvm.Mark, hashed bool) {
	b, k, d := e.b, n.Kind, e.descriptorOf(n)
	if k == schema.Enum {
		e.start(tcEnum, d, mark)
		e.string(d.constants[b.Item(v, 0)], nil)
		return
	}
	e.start(tcObject, d, mark)
	switch k {
	case schema.JavaBigInteger:
		e.bigInteger(b.Bytes(v))
	case schema.JavaBigDecimal:
		e.int(int32(b.Item(v, 1)))
		if mark := e.seen.Constant(n.UnscaledConstant(b, v)); !e.refers(mark) {
			e.scalar(n.Inner, b.Item(v, 0), mark, false)
		}
		e.byte(tcEndBlockData)
	case schema.ScalaBigDecimal:
		e.scalaDecimal(n, v, hashed)
	case schema.ScalaBigInt:
		e.bigInt(n, v)
	case schema.UUID:
		e.long(b.Item(v, 1).Int())
		e.long(b.Item(v, 0).Int())
	case schema.UtilDate, schema.SQLDate:
		e.date(jvm.Millis(k, b, v))
	case schema.Timestamp:
		nanos := b.Item(v, 1).Int()
		e.date(jvm.Millis(k, b, v) - nanos/1e6)
		e.int(int32(nanos))
	default:
		e.primitive(k, n.Bits(b, v))
	}
}

func (e *encoder) bigInteger(twos []byte) {
	var sign int
	e.scratch, sign = jvm.AppendMagnitude(e.scratch[:0], twos)
	// Four fields were caches long ago, and still go out with the values that meant "unknown".
	for _, field := range [...]int32{-1, -1, -2, -2, int32(sign)} {
		e.int(field)
	}
	e.start(tcArray, e.bytes, nil)
	e.int(int32(len(e.scratch)))
	e.buf = append(append(e.buf, e.scratch...), tcEndBlockData)
}

func (e *encoder) scalaDecimal(n *jvm.Node, v record.Value, hashed bool) {
	if hashed {
		e.int(int32(e.inspector.DecimalHash(e.b, v)))
	} else {
		e.int(hashNotComputed)
	}
	e.scalar(n.Inner, v, nil, false)
	e.defaultMathContext()
}

func (e *encoder) defaultMathContext() {
	if mark := &e.marks[e.mathContextSlot]; !e.refers(mark) {
		e.start(tcObject, e.mathContext, mark)
		e.int(defaultPrecision)
		e.start(tcEnum, e.roundingMode, nil)
		e.string(defaultRounding, nil)
	}
}

func (e *encoder) bigInt(n *jvm.Node, v record.Value) {
	if !e.model.Scala212 {
		long, holdsBigInteger := jvm.BigIntFields(e.b.Bytes(v))
		if e.long(long); !holdsBigInteger {
			e.byte(tcNull)
			return
		}
	}
	e.scalar(n.Inner, v, nil, false)
}

func (e *encoder) date(millis int64) {
	e.buf = append(e.buf, tcBlockData, 8)
	e.long(millis)
	e.byte(tcEndBlockData)
}

func (e *encoder) time(c *class, n *jvm.Node, v record.Value, mark *jvm.Mark) {
	e.start(tcObject, c.descriptor, mark)
	start := len(e.buf)
	e.byte(c.time.Tag)
	e.inspector.WriteTime(e, c.time, n, e.b, v)
	e.endBlock(start)
	e.byte(tcEndBlockData)
}

// Fixed implements jvm.TimeWriter.
func (e *encoder) Fixed(n int64, width int) {
	e.buf = binary.BigEndian.AppendUint64(e.buf, uint64(n)<<(64-8*width))[:len(e.buf)+width]
}

// Compact implements jvm.TimeWriter.
func (e *encoder) Compact(n int64, width int) { e.Fixed(n, width) }

// Text implements jvm.TimeWriter. It is writeUTF, for ASCII.
func (e *encoder) Text(text []byte) {
	e.Fixed(int64(len(text)), 2)
	e.buf = append(e.buf, text...)
}
