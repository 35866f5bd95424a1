package jvm

import (
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// holder is a row in the table of the classes that are made of Parts.
type holder struct {
	// plan adds the classes that a place needs, and returns the runtime class and its builder.
	plan func(m *Model, n *Node) (*Class, composer)
	// arrange lays out a set or map.
	arrange arranger
	// recover returns the scalar that a field with the role Identity tells, if there is one.
	recover func(n *Node, b *record.Batch, number int64) (record.Value, bool)
}

type (
	composer func(k *maker) *Part
	arranger func(in *Inspector, n *Node, b *record.Batch, v record.Value) Layout
)

// holders has the rows by Runtime. It is filled late because a row can lead back to it.
var holders map[string]*holder

var moduleHolder, enumerationHolder, rowHolder holder

func init() {
	moduleHolder = holder{plan: planModule}
	enumerationHolder = holder{plan: planEnumeration, recover: enumerationValue}
	rowHolder = holder{plan: planRow}
	joda := &holder{plan: planJoda, recover: jodaValue}
	holders = map[string]*holder{
		"java.util.ArrayList":     {plan: planArrayList},
		"java.util.LinkedList":    {plan: planLinkedList},
		arrayDeque:                {plan: planArrayDeque},
		"java.util.HashSet":       {plan: planJavaTable, arrange: arrangeJavaTable},
		"java.util.HashMap":       {plan: planJavaTable, arrange: arrangeJavaTable},
		"java.util.LinkedHashSet": {plan: planJavaTable, arrange: linked(arrangeJavaTable)},
		"java.util.LinkedHashMap": {plan: planJavaTable, arrange: linked(arrangeJavaTable)},
		"java.util.TreeSet":       {plan: planJavaTree, arrange: arrangeMutableTree},
		"java.util.TreeMap":       {plan: planJavaTree, arrange: arrangeMutableTree},

		mutable + "ArrayBuffer":   {plan: planArrayBuffer},
		mutable + "ListBuffer":    {plan: planListBuffer},
		mutable + "HashSet":       {plan: planScalaTable, arrange: byVersion(arrangeChains213, arrangeFlat212)},
		mutable + "HashMap":       {plan: planScalaTable, arrange: byVersion(arrangeChains213, arrangeChains212)},
		mutable + "LinkedHashSet": {plan: planScalaTable, arrange: linked(byVersion(arrangeChains213, arrangeChains212))},
		mutable + "LinkedHashMap": {plan: planScalaTable, arrange: linked(byVersion(arrangeChains213, arrangeChains212))},
		mutable + "TreeSet":       {plan: planScalaTree, arrange: arrangeMutableTree},
		mutable + "TreeMap":       {plan: planScalaTree, arrange: arrangeMutableTree},
		Immutable + "TreeSet":     {plan: planScalaTree, arrange: arrangeImmutableTree},
		Immutable + "TreeMap":     {plan: planScalaTree, arrange: arrangeImmutableTree},

		schema.Grouped:  {plan: planGrouped},
		schema.RowArray: {plan: planRowArray},

		"org.joda.time.DateTime": joda, "org.joda.time.Instant": joda, "org.joda.time.LocalDate": joda, "org.joda.time.LocalDateTime": joda,
	}
}

func byVersion(scala213, scala212 arranger) arranger {
	return func(in *Inspector, n *Node, b *record.Batch, v record.Value) Layout {
		if in.scala212 {
			return scala212(in, n, b, v)
		}
		return scala213(in, n, b, v)
	}
}

// holderOf returns nil for a type that the formats have code of their own for.
func holderOf(t *schema.Type) *holder {
	switch {
	case t.Class == nil || t.Kind == schema.Union:
		return holders[t.Runtime]
	case t.Class.Flavor == schema.Module:
		return &moduleHolder
	case t.Class.Flavor == schema.Enumeration:
		return &enumerationHolder
	case t.Class.Flavor == schema.Row:
		return &rowHolder
	}
	return nil
}

// View says who looks at a value's Parts, so that no more are built than it follows.
type View uint8

// The views.
const (
	AllFields View = iota
	JavaSteps      // the Part may be a proxy
	KryoSteps
)

// Compose builds the object of a value that is not null, at a place that is Composed. With hashed set,
// a set or map has taken its hash code. The Parts stay valid until Dispose is given the Frame; values
// inside may be composed and disposed of meanwhile.
func (in *Inspector) Compose(n *Node, b *record.Batch, v record.Value, view View, hashed bool) (*Part, Frame) {
	frame := Frame{in.arena.used, len(in.arena.slots)}
	k := &in.maker
	*k = maker{arena: &in.arena, node: n, batch: b, value: v, view: view, hashed: hashed}
	if n.holder.arrange != nil {
		k.layout = in.Arrange(n, b, v)
	}
	p := n.compose(k)
	in.Release(k.layout)
	return p, frame
}

// Frame marks where the Parts of a value start.
type Frame struct{ parts, slots int }

// Dispose frees the latest Parts that are still in use.
func (in *Inspector) Dispose(f Frame) {
	in.arena.used, in.arena.slots = f.parts, in.arena.slots[:f.slots]
}

// arena is a stack of Parts and their slots. Once warm it does not allocate.
type arena struct {
	parts []*Part
	used  int
	slots []Slot
}

func (a *arena) newSlots(n int) []Slot {
	a.slots = append(a.slots, make([]Slot, n)...)
	return a.slots[len(a.slots)-n:]
}

func (a *arena) array(c *Class, length int) *Part {
	if a.used == len(a.parts) {
		a.parts = append(a.parts, new(Part))
	}
	p := a.parts[a.used]
	a.used++
	*p = Part{Class: c, Slots: a.newSlots(length), Constant: -1}
	return p
}

func (a *arena) object(c *Class) *Part { return a.array(c, len(c.Fields)) }

// maker is what a composer works from.
type maker struct {
	*arena
	node   *Node
	batch  *record.Batch
	value  record.Value
	view   View
	hashed bool
	layout Layout
}

func (k *maker) size() int { return k.node.Size(k.value) }

// item returns the value's i-th item, as Node.Item counts them.
func (k *maker) item(i int) Slot {
	isKey := k.layout.Hashed && i%len(k.node.Items) == 0
	return Slot{Node: k.node.Item(i), Value: k.batch.Item(k.value, i), Hashed: isKey || k.hashed && k.node.HashTakesIn(i)}
}

// collection returns an object with the value's entries.
func (k *maker) collection(c *Class) *Part {
	p, width := k.object(c), len(k.node.Items)
	p.Entries, p.Count = k.newSlots(k.value.Len()), k.size()
	for i := range p.Entries {
		if k.layout.Entries == nil {
			p.Entries[i] = k.item(i)
		} else {
			p.Entries[i] = k.item(k.layout.Entries[i/width].Index*width + i%width)
		}
	}
	return p
}

// items returns an array of so many slots that starts with the value's items from the first on.
func (k *maker) items(c *Class, length, first int) *Part {
	p := k.array(c, length)
	for i := first; i < k.value.Len(); i++ {
		s := k.item(i)
		if c.Component.Form == Primitive {
			s = Slot{Value: s.Node.Bits(k.batch, s.Value)}
		}
		p.Slots[i-first] = s
	}
	return p
}

// nodes returns an object for each entry of a set or map, by Entry.Index. Those of a set have filler
// for their value.
func (k *maker) nodes(filler *Part, class func(Entry) *Class) []Slot {
	nodes, width := k.newSlots(k.size()), len(k.node.Items)
	for _, e := range k.layout.Entries {
		value := Slot{Part: filler}
		if width == 2 {
			value = k.item(2*e.Index + 1)
		}
		nodes[e.Index].Part = k.object(class(e)).put("key", k.item(e.Index*width)).put("value", value).set("hash", int(int32(e.Hash)))
	}
	return nodes
}

func nodeAt(nodes []Slot, x link) *Part {
	if x == 0 {
		return nil
	}
	return nodes[x-1].Part
}

// table returns a hash table's array of chains.
func (k *maker) table(c *Class, nodes []Slot) *Part {
	table, before := k.array(c, k.layout.Buckets), k.newSlots(len(nodes)+1)
	for _, e := range k.layout.Entries {
		before[e.next] = nodes[e.Index]
		nodes[e.Index].Part.link("next", nodeAt(nodes, e.next))
	}
	for _, e := range k.layout.Entries {
		if before[e.Index+1].Part == nil {
			table.Slots[e.bucket] = nodes[e.Index]
		}
	}
	return table
}

// chain links nodes both ways, and gives the ends to their owner. The names are those of the fields.
func chain(owner *Part, nodes []Slot, first, last, before, after string) {
	for i := 1; i < len(nodes); i++ {
		nodes[i].Part.put(before, nodes[i-1])
		nodes[i-1].Part.put(after, nodes[i])
	}
	if len(nodes) > 0 {
		owner.put(first, nodes[0]).put(last, nodes[len(nodes)-1])
	}
}

// tree links the nodes of a sorted collection, and returns its root.
func (k *maker) tree(nodes []Slot) *Part {
	for _, e := range k.layout.Entries {
		p := nodes[e.Index].Part.put("red", Slot{Value: record.Bool(e.red)})
		for side, name := range [...]string{"left", "right"} {
			if child := nodeAt(nodes, e.children[side]); child != nil {
				p.link(name, child.link("parent", p))
			}
		}
	}
	return nodeAt(nodes, k.layout.root)
}

// composed returns a library's class as one whose objects are Parts, with the classes of its fields.
func (m *Model) composed(name string) *Class {
	c := m.Library(name)
	if c.Form == Abstract {
		c.Form = Composed
	}
	for _, f := range c.Fields {
		if f.Primitive == 0 && !f.Transient {
			m.Library(f.Type)
		}
	}
	return c
}

// entryClass is composed for the node that holds an entry.
func (m *Model) entryClass(name string) *Class {
	c := m.composed(name).with(Item, "key").with(Mapped, "value")
	return c.with(Inside, "left", "right", "parent", "next", "earlier", "later")
}

// Specimen composes a value with enough null items to have a Part of every class that this place can have.
func (in *Inspector) Specimen(n *Node, view View) *Part {
	const entries = 3
	var b record.Batch
	size := max(entries*len(n.Items), entries)
	if n.Kind == schema.Object {
		size = len(n.Items)
	}
	p, _ := in.Compose(n, &b, b.New(size), view, false)
	return p
}
