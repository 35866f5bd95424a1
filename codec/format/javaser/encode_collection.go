package javaser

import (
	"github.com/kryoscope/kryoscope/codec/jvm"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
)

const unknownSize = -1

// size writes the int that a collection's own writeObject adds to its fields.
func (e *encoder) size(n int) {
	e.buf = append(e.buf, tcBlockData, 4)
	e.int(int32(n))
}

// collection writes the data of a collection, or of its proxy.
func (e *encoder) collection(c *class, n *jvm.Node, v record.Value, hashed bool) {
	switch items := e.b.Items(v); {
	case c.shape == vectorFields:
		e.vector(n.Items[0], items, hashed)
		return
	case n.Kind.IsSet() || n.Kind.IsMap():
		e.hashedEntries(c, n, v, hashed)
	default:
		e.elements(c, n, items, hashed)
	}
	e.byte(tcEndBlockData)
}

func (e *encoder) elements(c *class, n *jvm.Node, items []record.Value, hashed bool) {
	size := len(items)
	if c.shape == listProxy || n.Type.Runtime == schema.ScalaList && size > 0 {
		size = unknownSize
	}
	if c.shape == factoryProxy {
		e.factory(e.seqFactory, c.module)
		e.size(size)
	}
	for _, item := range items {
		e.object(n.Items[0], item, hashed)
	}
	if size == unknownSize {
		e.part(e.end)
	}
}

func (e *encoder) hashedEntries(c *class, n *jvm.Node, v record.Value, hashed bool) {
	layout := e.inspector.Arrange(n, e.b, v)
	switch {
	case c.shape == hashProxy:
	case n.Kind == schema.Map:
		e.factory(e.mapFactory, c.module)
	default:
		e.factory(e.seqFactory, c.module)
	}
	e.size(len(layout.Entries))
	for _, entry := range layout.Entries {
		if c.shape == factoryProxy && n.Kind == schema.Map {
			e.start(tcObject, e.pair, nil)
		}
		for i, part := range n.Items {
			e.object(part, e.b.Item(v, entry.Index*len(n.Items)+i), hashed || i == 0)
		}
	}
	e.inspector.Release(layout)
}

// factory writes what a Scala 2.13 proxy rebuilds its collection with: a new wrapper each time,
// around the collection's companion object.
func (e *encoder) factory(wrapper *descriptor, companion *jvm.Part) {
	e.start(tcObject, wrapper, nil)
	e.part(companion)
}

// vector writes a Scala 2.12 Vector's fields. Each display is the first array at its level of the
// tree, so it starts with the display below it, which has been written by then.
func (e *encoder) vector(element *jvm.Node, items []record.Value, hashed bool) {
	depth := jvm.VectorDepth(len(items))
	e.int(int32(depth))
	e.byte(0) // dirty
	e.int(int32(len(items)))
	e.long(0) // focus and startIndex
	var displays [jvm.MaxVectorDepth + 1]jvm.Mark
	for level := range jvm.MaxVectorDepth {
		if level >= depth {
			e.byte(tcNull)
			continue
		}
		e.start(tcArray, e.objects, &displays[level+1])
		e.int(jvm.VectorWidth)
		first := 0
		if e.refers(&displays[level]) {
			first = 1
		}
		e.vectorSlots(element, items, level, first, hashed)
	}
}

// vectorSlots writes an array's slots from first on. Its elements are those that items starts with.
func (e *encoder) vectorSlots(element *jvm.Node, items []record.Value, level, first int, hashed bool) {
	for slot := first; slot < jvm.VectorWidth; slot++ {
		switch start := slot << (level * jvm.VectorBits); {
		case start >= len(items):
			e.byte(tcNull)
		case level == 0:
			e.object(element, items[start], hashed)
		default:
			e.start(tcArray, e.objects, nil)
			e.int(jvm.VectorWidth)
			e.vectorSlots(element, items[start:], level-1, 0, hashed)
		}
	}
}
