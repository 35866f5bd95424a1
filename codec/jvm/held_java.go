package jvm

import (
	"strings"

	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// This file has the collections of java.util.

const (
	arrayDeque  = "java.util.ArrayDeque"
	objectArray = "[Ljava.lang.Object;"
	loadFactor  = 0.75
)

var (
	countStep, entriesStep = Step{Op: Count}, Step{Op: Entries}
	capacityStep, nullStep = Step{Op: Capacity}, Step{Op: Object, Field: Unused}
)

// javaCollection returns a place's class, with Kryo's serializer for it. That of a sorted one starts
// with its comparator.
func (m *Model) javaCollection(n *Node) *Class {
	c, steps := m.composed(n.Type.Runtime), []Step{{Op: VarCount}, entriesStep}
	if n.Kind == schema.Map {
		steps[0] = countStep
	}
	if c.Kryo = serializer(steps...); n.Type.IsSorted() {
		c.Kryo = serializer(nullStep, steps[0], steps[1])
	}
	return c
}

func planArrayList(m *Model, n *Node) (*Class, composer) {
	c, array := m.javaCollection(n).with(Size, "size"), m.Library(objectArray)
	c.Java = serializer(capacityStep, entriesStep)
	none := m.static(c.Name, array, nil)
	return c, func(k *maker) *Part {
		p := k.collection(c).set("size", k.size()).link("elementData", none)
		if p.Capacity = p.Count; k.view == AllFields && p.Count > 0 {
			capacity := 10
			for capacity < p.Count {
				capacity += capacity / 2
			}
			p.link("elementData", k.items(array, capacity, 0))
		}
		return p
	}
}

func planLinkedList(m *Model, n *Node) (*Class, composer) {
	c, node := m.javaCollection(n), m.composed("java.util.LinkedList$Node")
	c.Java = serializer(countStep, entriesStep)
	return c, func(k *maker) *Part {
		p := k.collection(c)
		if k.view == AllFields {
			nodes := k.newSlots(p.Count)
			for i, entry := range p.Entries {
				nodes[i].Part = k.object(node).put("item", entry)
			}
			chain(p, nodes, "first", "last", "prev", "next")
		}
		return p
	}
}

func planArrayDeque(m *Model, n *Node) (*Class, composer) {
	c, array := m.javaCollection(n), m.Library(objectArray)
	c.Java = serializer(countStep, entriesStep)
	return c, func(k *maker) *Part {
		p := k.collection(c)
		if k.view != AllFields {
			return p
		}
		const firstCapacity, doublesBelow = 17, 64
		capacity := firstCapacity
		for capacity <= p.Count {
			if capacity < doublesBelow {
				capacity += capacity + 2
			} else {
				capacity += capacity / 2
			}
		}
		// The first elements move to the end each time that it grows.
		elements := k.array(array, capacity)
		for i, entry := range p.Entries {
			elements.Slots[(capacity-firstCapacity+i)%capacity] = entry
		}
		return p.link("elements", elements)
	}
}

// javaMap is the map that a Java map is, or that a set keeps its elements in.
type javaMap struct {
	class, view *Class
	// present is the value of every key in a set.
	present *Part
}

func (m *Model) javaMap(n *Node, presentIn string) javaMap {
	return javaMap{
		class: m.composed(strings.Replace(n.Type.Runtime, "Set", "Map", 1)), view: m.composed("java.util.HashMap$EntrySet"),
		present: m.static(presentIn, m.Library(objectName), nil),
	}
}

// of returns p itself for a map, and the map in this field of a set.
func (j javaMap) of(k *maker, p *Part, field string) *Part {
	if k.node.Kind == schema.Set {
		inner := k.object(j.class)
		p.link(field, inner)
		p = inner
	}
	if k.hashed { // hashCode iterates over a view, which the map then keeps
		p.link("keySet", k.object(j.view))
	}
	return p
}

func planJavaTable(m *Model, n *Node) (*Class, composer) {
	c, inner, table := m.javaCollection(n), m.javaMap(n, "java.util.HashSet"), m.Library("[Ljava.util.HashMap$Node;")
	plain, inTree := m.composed("java.util.HashMap$Node"), m.composed("java.util.HashMap$TreeNode")
	isLinked := strings.Contains(c.Name, "Linked")
	if isLinked {
		plain = m.composed("java.util.LinkedHashMap$Entry")
	}
	load := Slot{Value: record.Float(loadFactor)}
	m.Library("java.util.HashMap").Java = serializer(capacityStep, countStep, entriesStep)
	m.Library("java.util.HashSet").Java = serializer(capacityStep, constantStep("loadFactor", schema.Float, load.Value), countStep, entriesStep)
	return c, func(k *maker) *Part {
		p := k.collection(c).put("loadFactor", load).set("threshold", threshold(k.layout.Buckets))
		if p.Capacity = max(k.layout.Buckets, firstBuckets); k.view != AllFields {
			return p
		}
		if owner := inner.of(k, p, "map"); p.Count > 0 {
			nodes := k.nodes(inner.present, func(e Entry) *Class {
				if e.InTree {
					return inTree
				}
				return plain
			})
			if owner.link("table", k.table(table, nodes)); isLinked {
				chain(owner, nodes, "head", "tail", "before", "after")
			}
		}
		return p
	}
}

func planJavaTree(m *Model, n *Node) (*Class, composer) {
	c, inner, node := m.javaCollection(n), m.javaMap(n, "java.util.TreeSet"), m.composed("java.util.TreeMap$Entry")
	if c.Java = serializer(countStep, entriesStep); n.Kind == schema.Set {
		c.Java = serializer(nullStep, countStep, entriesStep)
	}
	return c, func(k *maker) *Part {
		p := k.collection(c)
		if k.view == AllFields {
			inner.of(k, p, "m").link("root", k.tree(k.nodes(inner.present, func(Entry) *Class { return node })))
		}
		return p
	}
}
