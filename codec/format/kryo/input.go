package kryo

import (
	"bytes"
	"encoding/binary"
	"math"
	"strconv"

	"github.com/kryoscope/kryoscope/codec/jvm"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/wire"
)

// variable reads a varint that holds so many bytes. Its last possible byte is taken whole.
func (d *decoder) variable(width int) (n uint64) {
	for shift := 0; ; shift += 7 {
		b := uint64(d.c.Byte())
		if b < 0x80 || shift == 7*width {
			return (n | b<<shift) << (64 - 8*width) >> (64 - 8*width)
		}
		n |= b & 0x7f << shift
	}
}

// varint is readVarInt.
func (d *decoder) varint() int {
	switch rest := d.c.Rest(); {
	case len(rest) > 0 && rest[0] < 0x80:
		d.c.Skip(1)
		return int(rest[0])
	case len(rest) > 1 && rest[1] < 0x80: // as most of Spark's own class IDs are
		d.c.Skip(2)
		return int(rest[0]&0x7f) | int(rest[1])<<7
	}
	return int(int32(d.variable(4)))
}

func (d *decoder) fixed(width int) uint64 {
	if d.unsafeIO {
		return d.c.LittleEndian(width)
	}
	return d.c.BigEndian(width)
}

// number reads and notes an int or a long, which the terms say how to read.
func (d *decoder) number(terms *number, width int) int64 {
	term, bits := terms.safe, uint64(0)
	if d.unsafeIO {
		term, bits = terms.unsafe, d.c.LittleEndian(width)
	} else if bits = d.variable(width); term.Bits == wire.ZigzagVarint {
		bits = bits>>1 ^ -(bits & 1)
	}
	n := int64(bits) << (64 - 8*width) >> (64 - 8*width)
	d.c.NoteInt(term, n)
	return n
}

func (d *decoder) primitive(k schema.Kind) record.Value {
	if isVariable(k) {
		return record.Int(d.number(primitiveTerms[k], jvm.Width(k)))
	}
	return d.fullWidth(k, primitiveTerms[k].safe)
}

func (d *decoder) fullWidth(k schema.Kind, term *wire.Term) record.Value {
	v := jvm.FromBits(k, d.fixed(jvm.Width(k)))
	d.c.NoteValue(term, &d.b, jvm.TypeOf(k), v)
	return v
}

// length reads a length plus one, and returns -1 for null.
func (d *decoder) length() int {
	n := d.varint()
	if n == null {
		d.c.NoteText(nullTerm, "null")
		return -1
	}
	n = d.c.Count(int64(n)-1, 1)
	d.c.NoteInt(lengthTerm, int64(n))
	return n
}

// string is readString.
func (d *decoder) string() record.Value { return d.text(charCountTerm, asciiTerm, utf8Term) }

// text reads a string, and notes its length and its characters in either form by these terms.
func (d *decoder) text(count, ascii, utf8 *wire.Term) record.Value {
	if rest := d.c.Rest(); len(rest) > 0 && rest[0] < utf8Flag {
		last := 1
		for last+8 <= len(rest) && (jvm.Words{First: binary.LittleEndian.Uint64(rest[last:])}).IsASCII() {
			last += 8
		}
		for last < len(rest) && rest[last] < lastFlag {
			last++
		}
		if d.c.Take(last+1) == nil {
			return record.Null
		}
		v := d.b.AddBytes(rest[:last+1])
		d.b.Bytes(v)[last] &^= lastFlag
		d.c.NoteValue(ascii, &d.b, stringType, v)
		return v
	}
	first := d.c.Byte()
	units := int64(first&(moreFlag-1)) - 1
	if first&moreFlag != 0 {
		units += int64(d.variable(4)) << 6
	}
	if units < 0 {
		d.c.NoteText(nullTerm, "null")
		return record.Null
	}
	d.c.NoteInt(count, units)
	v := d.b.AddBytes(d.units(int(min(units, math.MaxInt32))))
	d.c.NoteValue(utf8, &d.b, stringType, v)
	return v
}

var stringType = jvm.TypeOf(schema.String)

// units reads so many UTF-16 units. Kryo takes any bytes for them, and so gets rubbish.
func (d *decoder) units(count int) []byte {
	rest := d.c.Rest()
	size, plain := jvm.PlainUnits(rest, count)
	if plain == count {
		d.c.Skip(size)
		return rest[:size]
	}
	for count -= plain; count > 0 && size < len(rest); count-- {
		size += max(jvm.UnitWidth(rest[size]), 1)
	}
	units := d.c.Take(size + count)
	text, ok := jvm.DecodeUnits(units, &d.scratch)
	if !ok {
		d.misread(d.c.Offset()-int64(len(units)), "the "+strconv.Itoa(len(units))+" bytes that Kryo takes for a string are no text")
		return bytes.ToValidUTF8(units, []byte("\uFFFD"))
	}
	return text
}
