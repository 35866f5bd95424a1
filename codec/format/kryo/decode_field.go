package kryo

import (
	"encoding/binary"

	"github.com/kryoscope/kryoscope/codec/jvm"
	"github.com/kryoscope/kryoscope/codec/record"
)

// fields is FieldSerializer, from the field f of an object on.
func (d *decoder) fields(f *field, n *jvm.Node, object record.Value) {
	for ; f != nil && !d.c.Failed(); f = f.next {
		if f.way != longWay && !d.c.Noting() {
			if f = d.run(f, n, object); f == nil {
				return
			}
		}
		if f.item == jvm.Unused {
			d.partField(f, nil)
			continue
		}
		var v record.Value
		item := n.Items[f.item]
		switch d.c.OpenField(item.Field); {
		case f.primitive != 0:
			v = d.primitive(f.primitive)
		case f.way == freshString:
			v = d.stringOrNull(item)
		case f.final != nil:
			v = d.objectOrNull(f.final, item)
		default:
			v = d.classAndObject(item)
		}
		d.b.Set(object, f.item, v)
		d.c.Close()
	}
}

// run reads fields for as long as each has a short way, and returns the first that it leaves. It takes
// no notes and finds no fault: it stops near the stream's end, and at whatever an encoder's run would not write.
func (d *decoder) run(f *field, n *jvm.Node, object record.Value) *field {
	for ; f != nil && f.way != longWay && d.c.Has(shortField); f = f.next {
		next := (*[shortField]byte)(d.c.Ahead(shortField))
		switch {
		case f.way == asInMemory:
			d.b.Set(object, f.item, jvm.FromBits(f.primitive, binary.LittleEndian.Uint64(next[:])&f.mask))
			d.c.Skip(f.width)
			continue
		case next[0] == d.nullString():
			d.c.Skip(1)
			continue
		case d.references && next[0] != notNull:
			return f
		}
		var v record.Value
		start := d.referenceSize()
		if text := (*record.Short)(next[start:]); text[0] < utf8Flag {
			last := jvm.Words{First: binary.LittleEndian.Uint64(text[:]), Second: binary.LittleEndian.Uint64(text[8:])}.LeadingASCII()
			if last >= record.MaxShort {
				return f
			}
			var added *record.Short
			v, added = d.b.AddShort(text, last+1)
			added[last] = text[last] &^ lastFlag
		} else {
			units := int(text[0]&^utf8Flag) - 1
			start++
			text = (*record.Short)(next[start:])
			size, plain := jvm.PlainUnits(text[:], units)
			if plain != units {
				return f
			}
			v, _ = d.b.AddShort(text, size)
		}
		if d.b.Set(object, f.item, v); d.references {
			d.addString(d.c.Offset(), n.Items[f.item], v)
		}
		d.c.Skip(start + v.Len())
	}
	return f
}

// stringOrNull is objectOrNull for the commonest field.
func (d *decoder) stringOrNull(n *jvm.Node) record.Value {
	if !d.references {
		return d.string()
	}
	offset := d.c.Offset()
	if d.c.Peek() != notNull {
		return d.earlier(d.varint(), n, offset)
	}
	d.c.Skip(1)
	d.c.Note(notNullTerm)
	v := d.string()
	d.addString(offset, n, v)
	return v
}

// addString numbers a String that has been read.
func (d *decoder) addString(offset int64, n *jvm.Node, v record.Value) {
	d.objects = append(d.objects, object{offset, v, v.Len(), ids{int32(n.ID), absent}})
}
