package kryo

import (
	"github.com/kryoscope/kryoscope/codec/jvm"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// The place that these methods take is that of the whole value, for the census.

func (e *encoder) composed(c *class, n *jvm.Node, v record.Value) {
	p, frame := e.inspector.Compose(n, e.b, v, c.view(), false)
	e.contents(c, n, p)
	e.inspector.Dispose(frame)
}

func (c *class) view() jvm.View {
	if c.steps == nil {
		return jvm.AllFields
	}
	return jvm.KryoSteps
}

// slot writes a reference with its class, or without it where that is known to be final.
func (e *encoder) slot(final *class, n *jvm.Node, s jvm.Slot) {
	switch {
	case s.Part != nil:
		e.part(final, n, s.Part)
	case s.Node != nil:
		e.leaf(final, s)
	case final != nil:
		e.objectOrNull(final, n, record.Null)
	default:
		e.byte(null)
	}
}

func (e *encoder) leaf(final *class, s jvm.Slot) {
	b, next := e.b, e.objects
	if s.Node.Fixed {
		e.b = &e.model.Fixed
	}
	switch {
	case s.Number != nil && *s.Number > 0:
		n, v := s.Node.Open(e.b, s.Value)
		e.class(e.classOf(n, v), n)
		e.varint(*s.Number - 1 + firstID)
	case final != nil:
		e.objectOrNull(final, s.Node, s.Value)
	default:
		e.classAndObject(s.Node, s.Value)
	}
	if e.b = b; s.Number != nil && e.objects > next {
		*s.Number = next + 1
	}
}

func (e *encoder) part(final *class, n *jvm.Node, p *jvm.Part) {
	c := e.classes[p.Class.ID]
	if final == nil {
		e.class(c, n)
	} else if !e.references && !c.writesNull {
		e.byte(notNull)
	}
	e.bare(c, n, p)
}

// bare is writeObject: the reference, and the contents if they are new.
func (e *encoder) bare(c *class, n *jvm.Node, p *jvm.Part) {
	mark := &p.Mark
	if p.Constant >= 0 {
		mark = e.seen.Constant(p.Constant)
	}
	switch {
	case e.references && !e.isFirst(mark):
	case e.references || p.Constant >= 0:
		e.contents(c, n, p)
	case p.Open:
		e.cyclic = c
	case e.cyclic == nil:
		p.Open = true
		e.contents(c, n, p)
		p.Open = false
	}
}

func (e *encoder) contents(c *class, n *jvm.Node, p *jvm.Part) {
	switch {
	case c.component != nil:
		e.partArray(c.component, n, p.Slots)
	case c.steps != nil:
		for i := range c.steps.Steps {
			e.step(&c.steps.Steps[i], n, p)
		}
	default:
		for f := c.fields; f != nil; f = f.next {
			e.partField(f, n, p.Slots[f.index])
		}
	}
}

func (e *encoder) partField(f *field, n *jvm.Node, s jvm.Slot) {
	if f.primitive != 0 {
		e.primitive(f.primitive, s.Value)
		return
	}
	if f.final != nil && f.final.watched {
		e.meet(f.final, n, false)
	}
	e.slot(f.final, n, s)
}

func (e *encoder) partArray(component *class, n *jvm.Node, slots []jvm.Slot) {
	e.varint(len(slots) + 1)
	if k := component.Primitive(); k != 0 {
		e.numbers = e.numbers[:0]
		for _, s := range slots {
			e.numbers = append(e.numbers, s.Value)
		}
		e.primitives(k, e.numbers)
		return
	}
	if !component.Final {
		component = nil
	} else if component.watched {
		e.meet(component, n, false)
	}
	for _, s := range slots {
		e.slot(component, n, s)
	}
}

func (e *encoder) step(s *jvm.Step, n *jvm.Node, p *jvm.Part) {
	switch s.Op {
	case jvm.Number:
		e.fixed(uint64(p.Operand(s).Value), jvm.Width(s.Kind))
	case jvm.Positive:
		e.positive(s.Value.Int(), 4)
	case jvm.Count:
		e.positive(int64(p.Count), 4)
	case jvm.VarCount:
		e.varint(p.Count)
	case jvm.Object:
		e.slot(nil, n, p.Operand(s))
	case jvm.Bare:
		tag := e.classes[p.Extra.Class.ID]
		if tag.watched {
			e.meet(tag, n, false)
		}
		e.bare(tag, n, p.Extra)
	case jvm.ClassName:
		e.class(e.classes[p.Names.ID], n)
		e.byte(byte(record.Bool(p.Names.Form == jvm.Primitive)))
	default:
		for i, entry := range p.Entries {
			if s.Op == jvm.Elements && n.Kind == schema.Map && i%2 == 0 {
				e.private(e.pair, n)
			}
			if e.leaf(nil, entry); s.Op == jvm.Elements {
				e.flush()
			}
		}
	}
}
