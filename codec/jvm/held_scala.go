package jvm

import (
	"math"
	"strings"

	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// This file has Scala's mutable and sorted collections.

var elementsStep = Step{Op: Elements}

// FactoryProxy is what Scala 2.13 writes to a Java stream in place of most collections.
const FactoryProxy = "scala.collection.generic.DefaultSerializationProxy"

// EndMark returns the object that follows the entries of a collection that did not count them. It may
// add it, so the model must not be shared yet.
func (m *Model) EndMark() *Part {
	if m.Scala212 {
		return m.Module(Immutable + "ListSerializeEnd$")
	}
	return m.Module("scala.collection.generic.SerializeEnd$")
}

// scalaCollection returns the builder of a place's class. Factory plans what Scala 2.13's proxy rebuilds
// the collection with, and fill gives the collection itself its fields.
func (m *Model) scalaCollection(c *Class, factory func() composer, fill func(k *maker, p *Part)) composer {
	if c.Kryo == nil {
		c.Kryo = byDefault(countStep, elementsStep)
	}
	var proxy *Class
	var newFactory composer
	if !m.Scala212 {
		proxy, newFactory = m.composed(FactoryProxy), factory()
		proxy.Java = serializer(countStep, elementsStep)
	}
	return func(k *maker) *Part {
		if k.view == JavaSteps && proxy != nil {
			p := k.collection(proxy).link("factory", newFactory(k))
			if c.Name == Immutable+"TreeSet" { // its knownSize is not overridden
				p.Count = -1
			}
			return p
		}
		p := k.collection(c)
		fill(k, p)
		return p
	}
}

// companion plans the factory of most collections: a new wrapper around their companion object, with
// the ordering if they are sorted.
func (m *Model) companion(n *Node, ordering *Part) composer {
	name := "IterableFactory"
	switch {
	case ordering != nil && n.Kind == schema.Map:
		name = "SortedMapFactory"
	case ordering != nil:
		name = "EvidenceIterableFactory"
	case n.Kind == schema.Map:
		name = "MapFactory"
	}
	wrapper, object := m.composed("scala.collection."+name+"$ToFactory"), m.Module(n.Type.Runtime+"$")
	return func(k *maker) *Part {
		p := k.object(wrapper).link("factory", object)
		if ordering != nil {
			p.Slots[len(p.Slots)-1].Part = ordering
		}
		return p
	}
}

func planArrayBuffer(m *Model, n *Node) (*Class, composer) {
	const firstCapacity = 16
	c, array := m.composed(n.Type.Runtime).with(Items, "array").with(Size, "size0"), m.Library(objectArray)
	return c, m.scalaCollection(c, func() composer { return m.companion(n, nil) }, func(k *maker, p *Part) {
		if k.view != KryoSteps {
			p.set("initialSize", firstCapacity).set("size0", p.Count).link("array", k.items(array, doubled(firstCapacity, p.Count), 0))
		}
	})
}

// doubled returns the capacity that an array has doubled to once it holds so many.
func doubled(capacity, size int) int {
	for capacity < size {
		capacity *= 2
	}
	return capacity
}

func planListBuffer(m *Model, n *Node) (*Class, composer) {
	c := m.composed(n.Type.Runtime).with(Inside, "first", "start").with(Last, "last0").with(Size, "len")
	cons, end := m.composed(Immutable+"$colon$colon").with(Item, "head").with(Inside, "next", "tl"), m.empty(schema.Seq, schema.ScalaList)
	if cons.Kryo = byDefault(countStep, elementsStep); m.Scala212 {
		c.Java = &Serializer{OmitsFields: true, Steps: []Step{entriesStep, c.writes("exported"), c.writes("len")}}
	}
	return c, m.scalaCollection(c, func() composer { return m.companion(n, nil) }, func(k *maker, p *Part) {
		if p.set("len", p.Count); k.view == JavaSteps {
			p.Count = -1
		}
		if k.view != AllFields {
			return
		}
		list := end
		for i := p.Count - 1; i >= 0; i-- {
			cell := k.object(cons)
			if cell.Entries, cell.Count = p.Entries[i:], p.Count-i; cell.Count == 1 {
				p.link("last0", cell).Entries[i].Number = &cell.Capacity
			}
			list = Slot{Part: cell.put("head", p.Entries[i]).put("next", list).put("tl", list)}
		}
		p.put("first", list).put("start", list)
	})
}

// tableNodes has the class of the entries in each hash table, in Scala 2.13 and 2.12.
var tableNodes = map[string][2]string{
	"HashMap": {"HashMap$Node", "DefaultEntry"}, "LinkedHashMap": {"LinkedHashMap$LinkedEntry", "LinkedEntry"},
	"HashSet": {"HashSet$Node", ""}, "LinkedHashSet": {"LinkedHashSet$Entry", "LinkedHashSet$Entry"},
}

func planScalaTable(m *Model, n *Node) (*Class, composer) {
	name := strings.TrimPrefix(n.Type.Runtime, mutable)
	c := m.composed(n.Type.Runtime).with(Inside, "firstEntry")
	table, isLinked := m.Library(c.Fields[c.slot("table")].Type), strings.HasPrefix(name, "Linked")
	if !isLinked {
		c.Kryo = serializer(countStep, elementsStep)
	}
	if m.Scala212 {
		c.Java = serializer(c.writes("loadFactor"), countStep, c.writes("seedvalue"), constantStep("isSizeMapDefined", schema.Boolean, 0), entriesStep)
	}
	nodeName := tableNodes[name][record.Bool(m.Scala212)]
	if nodeName == "" {
		return c, m.scalaCollection(c, nil, m.flatTable(table))
	}
	node := m.entryClass(mutable + nodeName)
	factory := func() composer {
		if isLinked {
			return m.companion(n, nil)
		}
		sized := m.composed(c.Name + "$DeserializationFactory")
		return func(k *maker) *Part {
			return k.object(sized).put("loadFactor", Slot{Value: record.Double(loadFactor)}).set("tableLength", k.layout.Buckets)
		}
	}
	return c, m.scalaCollection(c, factory, func(k *maker, p *Part) {
		p.set("loadFactor", chainedLoad).set("seedvalue", seedOf(firstBuckets)).set("threshold", threshold(k.layout.Buckets)).set("contentSize", p.Count)
		if k.view == AllFields {
			nodes := k.nodes(nil, func(Entry) *Class { return node })
			if p.link("table", k.table(table, nodes)); isLinked {
				chain(p, nodes, "firstEntry", "lastEntry", "earlier", "later")
			}
		}
	})
}

// flatTable fills Scala 2.12's HashSet, whose table holds the elements themselves.
func (m *Model) flatTable(table *Class) func(*maker, *Part) {
	null := m.Module(mutable + "FlatHashTable$NullSentinel$")
	return func(k *maker, p *Part) {
		if p.set("loadFactor", flatLoad).set("seedvalue", seedOf(k.layout.Buckets)); k.view != AllFields {
			return
		}
		slots := k.array(table, k.layout.Buckets)
		for i, e := range k.layout.Entries {
			if slots.Slots[e.bucket] = p.Entries[i]; p.Entries[i].Node.IsNull(p.Entries[i].Value) {
				slots.Slots[e.bucket] = Slot{Part: null}
			}
		}
		p.link("table", slots)
	}
}

// ordering returns the natural order of a key, as the compiler finds it.
func (m *Model) ordering(key *Node) *Part {
	name := TypeOf(key.Kind).String()
	if !m.Scala212 && (key.Kind == schema.Float || key.Kind == schema.Double) {
		name = "Deprecated" + name + "Ordering"
	}
	return m.Module("scala.math.Ordering$" + name + "$")
}

func planScalaTree(m *Model, n *Node) (*Class, composer) {
	c, ordering := m.composed(n.Type.Runtime).with(Inside, "tree"), m.ordering(n.Items[0])
	var tree composer
	if strings.HasPrefix(c.Name, mutable) {
		tree = m.mutableTree()
	} else {
		tree, c.Kryo = m.immutableTree(), byDefault(countStep, c.writes("ordering"), elementsStep)
	}
	return c, m.scalaCollection(c, func() composer { return m.companion(n, ordering) }, func(k *maker, p *Part) {
		if p.link("ordering", ordering); k.view != KryoSteps {
			p.link("tree", tree(k))
		}
	})
}

func (m *Model) mutableTree() composer {
	c, node := m.composed(mutable+"RedBlackTree$Tree").with(Inside, "root"), m.entryClass(mutable+"RedBlackTree$Node")
	return func(k *maker) *Part {
		return k.object(c).set("size", k.size()).link("root", k.tree(k.nodes(nil, func(Entry) *Class { return node })))
	}
}

// immutableTree has a class for each colour in a Java stream of Scala 2.12, which keeps an older form.
func (m *Model) immutableTree() composer {
	var filler *Part
	var streamed [2]*Class
	name := "RedBlackTree$Tree"
	if m.Scala212 {
		name, filler = "New"+name, m.static("unit", m.composed("scala.runtime.BoxedUnit"), nil)
		streamed = [2]*Class{m.entryClass(Immutable + "RedBlackTree$BlackTree"), m.entryClass(Immutable + "RedBlackTree$RedTree")}
	}
	node := m.entryClass(Immutable + name)
	return func(k *maker) *Part {
		nodes := k.nodes(filler, func(e Entry) *Class {
			if k.view == JavaSteps {
				return streamed[record.Bool(e.red)]
			}
			return node
		})
		root := k.tree(nodes)
		countNodes(root)
		for _, e := range k.layout.Entries {
			if p := nodes[e.Index].Part; e.red || k.view == JavaSteps {
				p.set("count", p.Count)
			} else { // the sign is the colour
				p.set("count", p.Count+math.MinInt32)
			}
		}
		return root
	}
}

// countNodes sets the Count of each node in a tree to the size of the tree under it.
func countNodes(p *Part) int {
	if p == nil {
		return 0
	}
	p.Count = 1 + countNodes(p.Slots[p.Class.slot("left")].Part) + countNodes(p.Slots[p.Class.slot("right")].Part)
	return p.Count
}
