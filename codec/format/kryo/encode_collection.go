package kryo

import (
	"github.com/kryoscope/kryoscope/codec/jvm"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
)

func (e *encoder) array(component *class, n *jvm.Node, items []record.Value) {
	e.varint(len(items) + 1)
	if !component.Final {
		for _, v := range items {
			e.classAndObject(n, v)
		}
		return
	}
	if component.watched {
		e.meet(component, n, false)
	}
	for _, v := range items {
		e.objectOrNull(component, n, v)
	}
}

// members writes a tuple, or a Scala map's entry. Chill flushes after each member.
func (e *encoder) members(n *jvm.Node, items []record.Value) {
	for i, v := range items {
		e.classAndObject(n.Items[i], v)
		e.flush()
	}
}

func (e *encoder) unboxedMembers(c *class, items []record.Value) {
	for i, k := range c.Members {
		if c.serializer == specialisedTuple {
			e.fixed(jvm.CanonicalBits(k, items[i]), jvm.Width(k))
		} else {
			e.byte(null) // the boxed member that the tuple inherits and never uses
			e.primitive(k, items[i])
		}
	}
}

func (e *encoder) collection(n *jvm.Node, v record.Value) {
	e.positive(int64(n.Size(v)), 4)
	items, width := e.b.Items(v), len(n.Items)
	if !n.Kind.IsSet() && !n.Kind.IsMap() {
		for i := range items {
			e.entry(n, items[i:])
		}
		return
	}
	layout := e.inspector.Arrange(n, e.b, v)
	for _, entry := range layout.Entries {
		e.entry(n, items[entry.Index*width:])
	}
	e.inspector.Release(layout)
}

// entry writes the element, or the key and value, that items starts with.
func (e *encoder) entry(n *jvm.Node, items []record.Value) {
	if n.Kind == schema.Map {
		e.private(e.pair, n)
		e.members(n, items[:2])
		return
	}
	e.classAndObject(n.Items[0], items[0])
	e.flush()
}

// cells writes a List as its fields have it: a head, and the rest as another List.
func (e *encoder) cells(n *jvm.Node, v record.Value) {
	for i, head := range e.b.Items(v) {
		if i > 0 {
			e.private(e.cons, n)
		}
		e.classAndObject(n.Items[0], head)
	}
	e.classAndObject(n, jvm.NoItems)
}

// vector writes a Scala 2.13 Vector of more than 32 elements as its fields have it.
func (e *encoder) vector(n *jvm.Node, items []record.Value) {
	var storage [2 * jvm.MaxVectorDepth]jvm.VectorSlice
	for i, slice := range jvm.AppendVectorSlices(storage[:0], len(items)) {
		e.private(e.objectArrays[slice.Dimensions], n)
		e.vectorArray(n.Items[0], slice.Dimensions, items[slice.Start:slice.End])
		if i == 0 { // the lengths sort between data and prefix1
			for level := 1; level < slice.Dimensions; level++ {
				e.signed(1<<(level*jvm.VectorBits), 4)
			}
			e.signed(int64(len(items)), 4)
		}
	}
}

func (e *encoder) vectorArray(element *jvm.Node, dimensions int, items []record.Value) {
	each := 1 << ((dimensions - 1) * jvm.VectorBits)
	e.varint(len(items)/each + 1)
	if dimensions == 1 {
		for _, v := range items {
			e.classAndObject(element, v)
		}
		return
	}
	if component := e.objectArrays[dimensions-1]; component.watched {
		e.meet(component, element, false)
	}
	for ; len(items) > 0; items = items[each:] {
		e.fresh()
		e.vectorArray(element, dimensions-1, items[:each])
	}
}

// collision writes the fields of a Scala 2.12 collision node: the hash, and a list of entries.
func (e *encoder) collision(c *class, n *jvm.Node, v record.Value) {
	layout := e.inspector.Arrange(n, e.b, v)
	e.signed(int64(int32(layout.Entries[0].Hash)), 4)
	e.inspector.Release(layout)
	e.private(e.byName[collisionList(c.Class)], n)
	e.collection(n, v)
	if n.Kind == schema.Set {
		e.signed(int64(v.Len()), 4)
	}
}
