package javaser

import (
	"encoding/binary"

	"github.com/kryoscope/kryoscope/codec/jvm"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
)

func (d *decoder) itemFields(class *descriptor, n *jvm.Node) record.Value {
	size := len(class.values)
	if n.Kind == schema.Object || n.Kind == schema.Tuple {
		size = len(n.Items)
	}
	v := d.b.New(size)
	for i := 0; i < len(class.values); i++ {
		if class.values[i].inRun && n.Kind == schema.Object && !d.c.Noting() {
			if i += d.run(class.values[i:], n, v); i == len(class.values) {
				break
			}
		}
		f := &class.values[i]
		if f.item == jvm.Unused {
			d.anyValue(f.primitive)
			continue
		}
		item := n.Item(f.item)
		switch n.Kind {
		case schema.Object:
			d.c.OpenField(item.Field)
		case schema.Option:
			d.b.Set(v, 0, d.value(item))
			return v
		case schema.Map:
			d.c.OpenItem(f.item / 2)
		default:
			d.c.OpenItem(f.item)
		}
		if f.primitive != 0 {
			d.b.Set(v, f.item, item.Box(&d.b, d.primitive(f.primitive, primitiveTerms[f.primitive])))
		} else {
			d.b.Set(v, f.item, d.value(item))
		}
		if d.c.Close(); d.c.Failed() {
			break
		}
	}
	return v
}

// run reads an Object's first values for as long as each has a short way, and returns how many. It takes
// no notes and finds no fault: it stops near the stream's end, and at whatever an encoder's run would not write.
func (d *decoder) run(values []value, n *jvm.Node, object record.Value) int {
	for i := range values {
		f := &values[i]
		if !f.inRun || !d.c.Has(shortField) {
			return i
		}
		switch next := (*[shortField]byte)(d.c.Ahead(shortField)); {
		case f.primitive != 0:
			width := jvm.Width(f.primitive)
			d.b.Set(object, f.item, jvm.FromBits(f.primitive, binary.BigEndian.Uint64(next[:])>>((64-8*width)&63)))
			d.c.Skip(width)
		case next[0] == tcString && next[1] == 0 && next[2] <= record.MaxShort:
			text, size := (*record.Short)(next[3:]), int(next[2])
			if !jvm.WordsOf(binary.LittleEndian.Uint64(text[:]), binary.LittleEndian.Uint64(text[8:]), size).IsASCII() {
				if plain, _ := jvm.PlainUnits(text[:size], size); plain != size {
					return i
				}
			}
			index := d.add(tcString, nil, d.c.Offset())
			h := &d.recent[index]
			h.value, _ = d.b.AddShort(text, size)
			h.node, h.footprint = n.Items[f.item], int32(size)
			d.b.Set(object, f.item, h.value)
			d.c.Skip(3 + size)
		case next[0] == tcNull:
			d.c.Skip(1)
		default:
			return i
		}
	}
	return len(values)
}
