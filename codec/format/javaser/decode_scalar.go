package javaser

import (
	"math"
	"slices"

	"github.com/kryoscope/kryoscope/codec/jvm"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/wire"
)

// scalar reads the data of an object that is no String.
func (d *decoder) scalar(class *descriptor, n *jvm.Node) record.Value {
	switch k := n.Kind; k {
	case schema.Enum:
		name := d.constantName()
		ordinal, known := class.ordinals[string(name)]
		if !known {
			d.c.Fail("%s has no constant %.200q", class.name, name)
		}
		return d.b.Add(record.Int(int64(ordinal)))
	case schema.JavaBigInteger:
		return d.bigInteger()
	case schema.JavaBigDecimal:
		scale, unscaled := d.number(scaleTerm, 4), d.inner(n)
		d.endBlockData(endTerm)
		return d.b.Add(unscaled, record.Int(scale))
	case schema.ScalaBigDecimal:
		d.number(hashTerm, 4)
		v := d.inner(n)
		d.library(mathTerm)
		return v
	case schema.ScalaBigInt:
		return d.bigInt(n)
	case schema.UUID:
		least, most := d.number(leastTerm, 8), d.number(mostTerm, 8)
		return d.b.Add(record.Int(most), record.Int(least))
	case schema.UtilDate, schema.SQLDate, schema.Timestamp:
		return d.date(k)
	default:
		return n.Box(&d.b, d.primitive(k, primitiveTerms[k]))
	}
}

// library reads an object that holds nothing of the record.
func (d *decoder) library(group *wire.Term) {
	d.c.Open(group, "")
	d.anyObject()
	d.c.Close()
}

// inner reads the Java number inside a big number.
func (d *decoder) inner(n *jvm.Node) record.Value {
	v := d.value(n.Inner)
	if v == record.Null {
		d.stranger(n, "one whose digits are null")
	}
	return v
}

func (d *decoder) bigInteger() record.Value {
	const caches = 16
	d.opaque(cachesTerm, caches)
	sign := d.number(signumTerm, 4)
	if d.c.Byte() != tcArray {
		d.c.Fail("a BigInteger's magnitude should come here as a new array")
	} else if class, _ := d.start(tcArray, arrayTerm); class != nil && class.planned != d.bytes {
		d.c.Fail("a BigInteger's magnitude should be an array of bytes, and is a %.200s", class.name)
	}
	d.scratch = jvm.AppendSigned(d.scratch[:0], d.opaque(magnitudeTerm, d.count(sizeTerm, 4, 1)), int(sign))
	d.endBlockData(endTerm)
	return d.b.AddBytes(d.scratch)
}

func (d *decoder) bigInt(n *jvm.Node) record.Value {
	if d.model.Scala212 {
		return d.inner(n)
	}
	long := d.number(longTerm, 8)
	if long == math.MinInt64 {
		return d.inner(n)
	}
	d.value(n.Inner)
	d.scratch = jvm.AppendInt64(d.scratch[:0], long)
	return d.b.AddBytes(d.scratch)
}

// blockData reads the start of block data, and returns the offset of its end.
func (d *decoder) blockData() int64 {
	term, width := blockDataTerm, 1
	switch tag := d.c.Byte(); tag {
	case tcBlockData:
	case tcBlockDataLong:
		term, width = blockDataLongTerm, 4
	default:
		d.c.Fail("TC_BLOCKDATA (0x%02X) should come here, and the stream has 0x%02X", tcBlockData, tag)
	}
	size := d.count(term, width, 1)
	return d.c.Offset() + int64(size)
}

func (d *decoder) blockDataEnds(end int64) {
	if d.c.Offset() != end {
		d.c.Fail("the block data should end here, and its length says byte %d", end)
	}
}

func (d *decoder) nanos() record.Value {
	nanos := d.number(nanosTerm, 4)
	if nanos < 0 || nanos >= 1e9 {
		d.c.Fail("%d nanoseconds do not lie within a second", nanos)
	}
	return record.Int(nanos)
}

func (d *decoder) date(k schema.Kind) record.Value {
	end := d.blockData()
	seconds, nanos := jvm.Seconds(k, d.number(millisTerm, 8))
	d.blockDataEnds(end)
	if d.endBlockData(endTerm); k == schema.Timestamp {
		nanos = d.nanos()
	}
	return d.b.Add(seconds, nanos)
}

func (d *decoder) time(n *jvm.Node) (v record.Value) {
	end, tag := d.blockData(), d.c.Byte()
	i := slices.IndexFunc(n.Classes, func(c *jvm.Class) bool { return d.classes[c.ID].time.Tag == tag })
	if i < 0 {
		d.stranger(n, "another type of java.time")
		return record.Null
	}
	d.c.NoteText(timeTypeTerm, n.Classes[i].Name)
	v = jvm.ReadTime(d, d.c, d.classes[n.Classes[i].ID].time, n.Kind, &d.b)
	d.blockDataEnds(end)
	d.endBlockData(endTerm)
	return v
}

// Quantity implements jvm.TimeReader.
func (d *decoder) Quantity(i int) int64 { return d.number(quantityTerms[i], jvm.Quantities[i].Width) }

// Text implements jvm.TimeReader.
func (d *decoder) Text(term *wire.Term) []byte {
	text := d.c.Take(d.count(lengthTerm, 2, 1))
	if d.c.Note(term); d.c.Last() != nil {
		d.c.Last().Text = string(text)
	}
	return text
}
