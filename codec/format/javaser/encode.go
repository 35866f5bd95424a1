package javaser

import (
	"cmp"
	"encoding/binary"
	"math"

	"github.com/kryoscope/kryoscope/codec/jvm"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/wire"
)

type encoder struct {
	*plan
	buf       []byte
	b         *record.Batch
	inspector *jvm.Inspector

	started    bool
	sinceReset int
	handles    int
	seen       *jvm.Seen
	marks      []jvm.Mark // by slot
	fault      error
	scratch    []byte
}

// NewEncoder implements wire.Codec.
func (p *plan) NewEncoder() wire.Encoder { return p.newEncoder() }

func (p *plan) newEncoder() *encoder {
	return &encoder{plan: p, inspector: p.model.NewInspector(), seen: p.model.NewSeen(), marks: make([]jvm.Mark, p.slots)}
}

func (e *encoder) Encode(out *wire.Output, b *record.Batch, v record.Value) error {
	e.begin(out)
	e.b = b
	e.seen.NextRecord()
	e.object(e.model.Root, v, false)
	e.written(out)
	return e.fault
}

// written follows each object that Spark writes to the stream.
func (e *encoder) written(out *wire.Output) {
	if e.sinceReset++; e.sinceReset == e.resetEvery {
		e.byte(tcReset)
		e.seen.Reset()
		e.sinceReset, e.handles = 0, 0
	}
	out.Bytes = e.buf
}

// Close flushes, which ObjectOutputStream does nowhere else.
func (e *encoder) Close(out *wire.Output) {
	e.begin(out)
	out.Bytes = e.buf
	out.Flushes = append(out.Flushes, out.Len())
}

func (e *encoder) begin(out *wire.Output) {
	if e.buf = out.Bytes; !e.started {
		e.started = true
		e.buf = append(e.buf, streamMagic>>8, streamMagic&0xff, 0, streamVersion)
	}
}

func (e *encoder) byte(b byte) { e.buf = append(e.buf, b) }

func (e *encoder) int(n int32) { e.buf = binary.BigEndian.AppendUint32(e.buf, uint32(n)) }

func (e *encoder) long(n int64) { e.buf = binary.BigEndian.AppendUint64(e.buf, uint64(n)) }

func (e *encoder) primitive(k schema.Kind, v record.Value) {
	width := jvm.Width(k)
	e.buf = binary.BigEndian.AppendUint64(e.buf, jvm.CanonicalBits(k, v)<<(64-8*width))[:len(e.buf)+width]
}

// refers writes a back-reference if the thing with this mark was written before. A fresh object
// has no mark.
func (e *encoder) refers(mark *jvm.Mark) bool {
	if mark == nil {
		return false
	}
	handle, written := e.seen.Number(*mark)
	if written {
		e.reference(handle)
	}
	return written
}

func (e *encoder) reference(handle int) {
	handle += baseHandle
	e.buf = append(e.buf, tcReference, byte(handle>>24), byte(handle>>16), byte(handle>>8), byte(handle))
}

// newHandle gives the next handle to the thing with this mark.
func (e *encoder) newHandle(mark *jvm.Mark) {
	if mark != nil {
		e.seen.Set(mark, e.handles)
	}
	e.handles++
}

// start writes all of a new object, array, enum or class that comes before its data.
func (e *encoder) start(tag byte, d *descriptor, mark *jvm.Mark) {
	e.byte(tag)
	if !e.refers(&e.marks[d.slot]) {
		e.classDesc(d)
	}
	e.newHandle(mark)
}

func (e *encoder) classDesc(d *descriptor) {
	for ; d != nil; d = d.super {
		if e.refers(&e.marks[d.slot]) {
			return
		}
		e.buf = append(e.buf, d.head...)
		e.newHandle(&e.marks[d.slot])
		for _, f := range d.fields {
			e.buf = append(e.buf, f.head...)
			if s := f.signature; s != nil && !e.refers(&e.marks[s.slot]) {
				e.string(s.text, &e.marks[s.slot])
			}
		}
		e.byte(tcEndBlockData)
	}
	e.byte(tcNull)
}

func (e *encoder) string(text []byte, mark *jvm.Mark) {
	e.newHandle(mark)
	start := len(e.buf)
	e.buf = jvm.AppendUnits(append(e.buf, tcString, 0, 0), text, true)
	size := len(e.buf) - start - 3
	if size <= math.MaxUint16 {
		e.buf[start+1], e.buf[start+2] = byte(size>>8), byte(size)
		return
	}
	e.buf = append(e.buf[:start], tcLongString)
	e.long(int64(size))
	e.buf = jvm.AppendUnits(e.buf, text, true)
}

// object is writeObject. With hashed set, a set or map has taken the value's hash code.
func (e *encoder) object(n *jvm.Node, v record.Value, hashed bool) {
	if d := e.plain[n.ID]; d != nil && v != record.Null {
		e.start(tcObject, d, nil)
		if done := e.run(d.values, e.b.Items(v)); done < len(d.values) {
			e.fields(d.values[done:], n, e.b.Items(v), hashed)
		}
		return
	}
	if n.IsNull(v) {
		e.byte(tcNull)
		return
	}
	n, v = n.Open(e.b, v)
	var mark *jvm.Mark
	if n.MayRepeat(v) {
		if mark = e.seen.Find(n, e.b, v); e.refers(mark) {
			return
		}
	}
	if n.Kind == schema.String {
		e.string(e.b.Bytes(v), mark)
		return
	}
	switch c := &e.classes[e.inspector.Class(n, e.b, v).ID]; {
	case c.fault != nil:
		e.fault = cmp.Or(e.fault, c.fault)
	case c.shape == itemFields:
		e.start(tcObject, c.descriptor, mark)
		e.fields(c.values, n, e.b.Items(v), hashed)
	case c.time.Tag != 0:
		e.time(c, n, v, mark)
	case c.shape == scalar:
		e.scalar(n, v, mark, hashed)
	case c.shape == array:
		e.array(c.descriptor, n.Items[0], e.b.Items(v), mark)
	case c.shape == moduleProxy:
		e.start(tcObject, c.descriptor, mark)
		e.start(tcClass, e.descriptors[n.Family], nil)
	case c.shape == composed:
		p, frame := e.inspector.Compose(n, e.b, v, jvm.JavaSteps, hashed)
		e.newPart(p, mark)
		e.inspector.Dispose(frame)
	default:
		e.start(tcObject, c.descriptor, mark)
		e.collection(c, n, v, hashed)
	}
}

func (e *encoder) array(d *descriptor, element *jvm.Node, items []record.Value, mark *jvm.Mark) {
	e.start(tcArray, d, mark)
	e.int(int32(len(items)))
	for _, v := range items {
		if element.Raw {
			e.primitive(element.Kind, v)
		} else {
			e.object(element, v, false)
		}
	}
}
