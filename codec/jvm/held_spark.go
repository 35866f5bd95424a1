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

func planRowArray(m *Model, n *Node) (*Class, composer) {
	element, wrapper, variant := n.Items[0], mutable+"ArraySeq", "$ofRef"
	if m.Scala212 {
		wrapper = mutable + "WrappedArray"
	}
	component := element.Declared
	switch k := element.Kind; {
	case k == schema.Seq:
		component = m.Library(wrapper)
	case k == schema.Map:
		component = m.Library("scala.collection.Map")
	case k.IsPrimitive() && element.Type.NotNull:
		component, variant = m.Library(primitives[k].name), "$of"+TypeOf(k).String()
	}
	c, array, tag := m.composed(wrapper+variant).with(Items, "array"), m.ArrayOf(component), m.classTag(element.Type, component)
	c.Kryo = byDefault(Step{Op: Bare, Class: tag.Class}, c.writes("array"))
	return c, func(k *maker) *Part {
		p := k.object(c).link("array", k.items(array, k.size(), 0))
		p.Extra = tag
		return p
	}
}
