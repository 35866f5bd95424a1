package kryo

import (
	"encoding/binary"
	"slices"

	"github.com/kryoscope/kryoscope/codec/jvm"
	"github.com/kryoscope/kryoscope/codec/record"
)

const (
	// shortField is the most that a field of a run touches: a reference, a length and a short text.
	shortField = 2 + record.MaxShort
	// runRoom is what a run reserves. A fixed size spares its fields their bounds checks, and a small
	// one seldom reaches the buffer's end.
	runRoom = 64
)

// fields is FieldSerializer, from the field f on.
func (e *encoder) fields(f *field, n *jvm.Node, values []record.Value) {
	if cap(e.buf)-len(e.buf) < runRoom {
		e.buf = slices.Grow(e.buf, runRoom)
	}
	for f != nil {
		if f.item == jvm.Unused {
			e.partField(f, n, jvm.Slot{})
			f = f.next
			continue
		}
		item, v := n.Items[f.item], values[f.item]
		if f.way == asInMemory || f.way == freshString && v.Len() <= record.MaxShort {
			if rest := e.run(f, values); rest != f {
				f = rest
				continue
			}
		}
		if f.final != nil && f.final.watched {
			e.meet(f.final, item, false)
		}
		switch {
		case f.primitive != 0:
			e.primitive(f.primitive, v)
		case f.final == nil:
			e.classAndObject(item, v)
		case item.IsFreshString(v):
			e.fresh()
			e.string(e.b.Bytes(v))
		default:
			e.objectOrNull(f.final, item, v)
		}
		f = f.next
	}
}

// run writes fields for as long as each has a short way, and returns the first that it leaves. It
// stays clear of the buffer's end, so it has nothing to flush or to grow, and makes no call.
func (e *encoder) run(f *field, values []record.Value) *field {
	if e.stringUnmet || !e.hasRoom(runRoom) {
		return f
	}
	room, end := (*[runRoom]byte)(e.buf[len(e.buf):len(e.buf)+runRoom]), uint(0)
	for ; f != nil && f.way != longWay && end <= runRoom-shortField; f = f.next {
		v := values[f.item]
		if f.way == asInMemory {
			binary.LittleEndian.PutUint64(room[end:end+8], jvm.CanonicalBits(f.primitive, v))
			end += uint(f.width)
			continue
		}
		if v == record.Null {
			room[end] = e.nullString()
			end++
			continue
		}
		if !e.b.IsShort(v) {
			break
		}
		text, size, reference := e.b.Short(v), v.Len(), e.referenceSize()
		words := jvm.WordsOf(binary.LittleEndian.Uint64(text[:]), binary.LittleEndian.Uint64(text[8:]), size)
		next := (*[shortField]byte)(room[end : end+shortField])
		next[0] = notNull // which the text overwrites if there are no references
		if words.IsASCII() && hasASCIIForm(size) {
			*(*record.Short)(next[reference:]) = *text
			next[reference+size-1] = text[size-1] | lastFlag
		} else {
			if words.HasPair() {
				break
			}
			next[reference] = shortLength(size - words.Continuations())
			*(*record.Short)(next[reference+1:]) = *text
			end++
		}
		end += uint(reference + size)
		e.objects += reference
	}
	e.buf = e.buf[:len(e.buf)+int(end)]
	return f
}
