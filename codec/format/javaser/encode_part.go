package javaser

import (
	"math"
	"slices"

	"github.com/kryoscope/kryoscope/codec/jvm"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
)

func (e *encoder) slot(s jvm.Slot) {
	switch b := e.b; {
	case s.Part != nil:
		e.part(s.Part)
	case s.Node == nil:
		e.byte(tcNull)
	default:
		if s.Node.Fixed {
			e.b = &e.model.Fixed
		}
		e.object(s.Node, s.Value, s.Hashed)
		e.b = b
	}
}

func (e *encoder) part(p *jvm.Part) {
	mark := &p.Mark
	if p.Constant >= 0 {
		mark = e.seen.Constant(p.Constant)
	}
	if !e.refers(mark) {
		e.newPart(p, mark)
	}
}

func (e *encoder) newPart(p *jvm.Part, mark *jvm.Mark) {
	if p.Replacement != nil {
		p = p.Replacement
	}
	switch d := e.classes[p.Class.ID].descriptor; {
	case p.Names != nil:
		e.start(tcClass, e.descriptors[p.Names], mark)
	case p.Class.Component != nil:
		e.start(tcArray, d, mark)
		e.int(int32(len(p.Slots)))
		for _, s := range p.Slots {
			e.primitiveOrSlot(p.Class.Component.Primitive(), s)
		}
	default:
		e.start(tcObject, d, mark)
		e.partData(d, p)
	}
}

func (e *encoder) primitiveOrSlot(k schema.Kind, s jvm.Slot) {
	if k != 0 {
		e.primitive(k, s.Value)
	} else {
		e.slot(s)
	}
}

// partData writes what one class of a Part's hierarchy has, after its superclasses.
func (e *encoder) partData(level *descriptor, p *jvm.Part) {
	if level.super != nil {
		e.partData(level.super, p)
	}
	own := level.class.Java
	if own == nil || !own.OmitsFields {
		for _, f := range level.fields {
			e.primitiveOrSlot(p.Class.Fields[f.index].Primitive, p.Slots[f.index])
		}
	}
	if own != nil {
		e.steps(own.Steps, p)
	}
	if level.flags&scWriteMethod != 0 {
		e.byte(tcEndBlockData)
	}
}

func (e *encoder) steps(steps []jvm.Step, p *jvm.Part) {
	block := len(e.buf)
	for i := range steps {
		switch s := &steps[i]; s.Op {
		case jvm.Number:
			e.primitive(s.Kind, p.Operand(s).Value)
		case jvm.Count:
			e.primitive(schema.Int, record.Int(int64(p.Count)))
		case jvm.Capacity:
			e.primitive(schema.Int, record.Int(int64(p.Capacity)))
		case jvm.Text:
			e.scratch = append(e.scratch[:0], s.Name...)
			e.Text(e.scratch)
		default:
			if e.endBlock(block); s.Op == jvm.Object {
				e.slot(p.Operand(s))
			} else {
				e.entries(p, s.Op == jvm.Elements && len(p.Entries) == 2*p.Count)
			}
			block = len(e.buf)
		}
	}
	e.endBlock(block)
}

func (e *encoder) entries(p *jvm.Part, inPairs bool) {
	for i, entry := range p.Entries {
		if inPairs && i%2 == 0 {
			e.start(tcObject, e.pair, nil)
		}
		e.slot(entry)
	}
	if p.Count == unknownSize {
		e.part(e.end)
	}
}

// endBlock makes block data of the bytes from start on, as a class's own bytes reach the stream: a
// bufferful at a time, each behind its length.
func (e *encoder) endBlock(start int) {
	const bufferSize = 1024
	e.scratch, e.buf = append(e.scratch[:0], e.buf[start:]...), e.buf[:start]
	for block := range slices.Chunk(e.scratch, bufferSize) {
		if len(block) > math.MaxUint8 {
			e.byte(tcBlockDataLong)
			e.int(int32(len(block)))
		} else {
			e.buf = append(e.buf, tcBlockData, byte(len(block)))
		}
		e.buf = append(e.buf, block...)
	}
}
