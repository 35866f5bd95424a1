package javaser

import (
	"encoding/binary"
	"slices"

	"github.com/kryoscope/kryoscope/codec/jvm"
	"github.com/kryoscope/kryoscope/codec/record"
)

const (
	// shortField is the most that a field of a run touches: a tag, a length and a short text.
	shortField = 3 + record.MaxShort
	// runRoom is what a run reserves. A fixed size spares its fields their bounds checks.
	runRoom = 256
)

// fields is defaultWriteFields.
func (e *encoder) fields(values []value, n *jvm.Node, items []record.Value, hashed bool) {
	for i := 0; i < len(values); i++ {
		if f := &values[i]; f.inRun && (f.primitive != 0 || items[f.item].Len() <= record.MaxShort) {
			e.buf = slices.Grow(e.buf, runRoom)
			if i += e.run(values[i:], items); i == len(values) {
				return
			}
		}
		switch f := &values[i]; {
		case f.item == jvm.Unused:
			e.primitiveOrSlot(f.primitive, jvm.Slot{})
		case f.primitive != 0:
			e.primitive(f.primitive, items[f.item])
		default:
			if item, v := n.Item(f.item), items[f.item]; item.IsFreshString(v) {
				e.string(e.b.Bytes(v), nil)
			} else {
				e.object(item, v, hashed && n.HashTakesIn(f.item))
			}
		}
	}
}

// run writes the first values for as long as each is a primitive, null or a short text that keeps
// its bytes, and returns how many. It has nothing to grow, and makes no call.
func (e *encoder) run(values []value, items []record.Value) (i int) {
	if len(e.buf)+runRoom > cap(e.buf) {
		return 0
	}
	room, end := (*[runRoom]byte)(e.buf[len(e.buf):len(e.buf)+runRoom]), uint(0)
	for ; uint(i) < uint(len(values)) && values[i].inRun && end <= runRoom-shortField; i++ {
		f, next := &values[i], (*[shortField]byte)(room[end:end+shortField])
		v := items[f.item]
		if f.primitive != 0 {
			width := jvm.Width(f.primitive)
			binary.BigEndian.PutUint64(next[:], jvm.CanonicalBits(f.primitive, v)<<((64-8*width)&63))
			end += uint(width)
			continue
		}
		if v == record.Null {
			next[0] = tcNull
			end++
			continue
		}
		if !e.b.IsShort(v) {
			break
		}
		text, size := e.b.Short(v), v.Len()
		words := jvm.WordsOf(binary.LittleEndian.Uint64(text[:]), binary.LittleEndian.Uint64(text[8:]), size)
		if words.HasNUL(size) || !words.IsASCII() && words.HasPair() {
			break
		}
		next[0], next[1], next[2] = tcString, 0, byte(size)
		*(*record.Short)(next[3:]) = *text
		end += uint(3 + size)
		e.handles++
	}
	e.buf = e.buf[:len(e.buf)+int(end)]
	return i
}
