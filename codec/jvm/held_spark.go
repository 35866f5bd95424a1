package jvm

import (
	"github.com/kryoscope/kryoscope/codec/schema"
)

// This file has the collections that Spark itself makes, for groupByKey and df.rdd.

// planGrouped plans a CompactBuffer, which keeps two elements in fields and the rest in an array.
func planGrouped(m *Model, n *Node) (*Class, composer) {
	const inFields, firstCapacity = 2, 8
	c := m.composed(schema.Grouped).with(Item, "element0", "element1").with(Items, "otherElements").with(Size, "curSize")
	tag, array := m.classTag(n.Items[0].Type, n.Items[0].Declared), m.ArrayOf(n.Items[0].Declared)
	return c, func(k *maker) *Part {
		p := k.object(c).link("evidence$1", tag).set("curSize", k.size())
		for i, name := range [inFields]string{"element0", "element1"} {
			if i < k.size() {
				p.put(name, k.item(i))
			}
		}
		if k.size() > inFields {
			p.link("otherElements", k.items(array, doubled(firstCapacity, k.size()-inFields), inFields))
		}
		return p
	}
}

// planRowArray plans a wrapper around an array of references, whose class is that of the elements in a Row.
func planRowArray(m *Model, n *Node) (*Class, composer) {
	wrapper, component := mutable+"ArraySeq", n.Items[0].Declared
	if m.Scala212 {
		wrapper = mutable + "WrappedArray"
	}
	switch n.Items[0].Kind {
	case schema.Seq:
		component = m.Library(wrapper)
	case schema.Map:
		component = m.Library("scala.collection.Map")
	}
	c, array, class := m.composed(wrapper+"$ofRef").with(Items, "array"), m.ArrayOf(component), m.classObject(component)
	c.Kryo = byDefault(Step{Op: Bare, Class: class.Class}, c.writes("array"))
	none := m.static("empty "+array.Name, array, nil)
	return c, func(k *maker) *Part {
		p := k.object(c).link("array", none)
		if p.Extra = class; k.size() > 0 || !m.Scala212 { // whose ClassTags keep an empty array each
			p.link("array", k.items(array, k.size(), 0))
		}
		return p
	}
}
