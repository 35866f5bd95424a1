package kryo

import (
	"math"

	"github.com/kryoscope/kryoscope/codec/jvm"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/wire"
)

func (d *decoder) scalar(c *class, n *jvm.Node) record.Value {
	switch k := c.Kind; k {
	case schema.String:
		return d.string()
	case schema.Enum:
		return d.enum(c)
	case schema.JavaBigInteger:
		return d.bigInteger()
	case schema.JavaBigDecimal:
		if unscaled := d.bigInteger(); unscaled != record.Null {
			return d.b.Add(unscaled, record.Int(d.number(scaleTerms, 4)))
		}
		return record.Null
	case schema.UUID:
		return d.b.Add(record.Int(d.number(halfTerms, 8)), record.Int(d.number(halfTerms, 8)))
	case schema.UtilDate, schema.SQLDate:
		return d.b.Add(jvm.Seconds(k, d.number(millisTerms, 8)))
	case schema.Timestamp:
		seconds, _ := jvm.Seconds(k, d.number(millisTerms, 8))
		return d.b.Add(seconds, d.nanos())
	case schema.Instant, schema.LocalDate, schema.LocalDateTime, schema.Temporal:
		return jvm.ReadTime(d, d.c, c.time, k, &d.b)
	}
	v := d.primitive(c.Kind)
	if n == nil {
		return v
	}
	return n.Box(&d.b, v)
}

func (d *decoder) enum(c *class) record.Value {
	ordinal := d.varint() - 1
	switch {
	case ordinal == -1:
		d.c.NoteText(nullTerm, "null")
		return record.Null
	case ordinal < 0 || ordinal >= len(c.User.Constants):
		d.c.Fail("Kryo throws \"Invalid ordinal for enum\": %s has no constant number %d", c.name, ordinal)
		return record.Null
	}
	d.c.NoteText(ordinalTerm, c.User.Constants[ordinal])
	return d.b.Add(record.Int(int64(ordinal)))
}

func (d *decoder) bigInteger() record.Value {
	size := d.length()
	if size == 0 {
		d.c.Fail("Kryo throws \"Zero length BigInteger\"")
	}
	if size <= 0 {
		return record.Null
	}
	v := d.b.AddBytes(jvm.Shortest(d.c.Take(size)))
	d.c.NoteValue(bigIntegerTerm, &d.b, jvm.TypeOf(schema.JavaBigInteger), v)
	return v
}

func (d *decoder) scalaNumber(c *class, n *jvm.Node) record.Value {
	var inner *jvm.Node
	if n != nil {
		inner = n.Inner
	}
	v := d.classAndObject(inner)
	if c.Kind == schema.ScalaBigInt && !d.model.Scala212 {
		if long := d.number(longTerms, 8); long != math.MinInt64 {
			d.scratch = jvm.AppendInt64(d.scratch[:0], long)
			return d.b.AddBytes(d.scratch)
		}
	}
	return v
}

func (d *decoder) nanos() record.Value {
	nanos := d.number(nanosTerms, 4)
	if nanos < 0 || nanos >= 1e9 {
		d.c.Fail("%d nanoseconds do not lie within a second", nanos)
	}
	return record.Int(nanos)
}

// Quantity implements jvm.TimeReader.
func (d *decoder) Quantity(i int) int64 {
	q, terms := &jvm.Quantities[i], quantityTerms[i]
	if q.Compact {
		return d.number(terms, q.Width)
	}
	n := int64(d.fixed(q.Width)) << (64 - 8*q.Width) >> (64 - 8*q.Width)
	d.c.NoteInt(terms.safe, n)
	return n
}

// Text implements jvm.TimeReader.
func (d *decoder) Text(term *wire.Term) []byte { return d.b.Bytes(d.text(charCountTerm, term, term)) }
