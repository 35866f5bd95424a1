// Package jvm says how the JVM holds a value: its runtime class under each Spark version, its
// hash code, the order in which a set or map gives up its entries, and whether it is a fresh
// object or one that is shared. Java serialization, Kryo and the heap size all ask it.
//
// The objects are those that ordinary parsing code builds on Java 17, in UTC. See
// docs/serializers.md.
package jvm

import (
	"encoding/binary"
	"slices"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// Model is a schema as one Spark version's JVM holds it. It is safe for concurrent use.
type Model struct {
	Root *Node
	// Nodes lists every place in the schema, by Node.ID.
	Nodes []*Node
	// Classes lists the library's classes and all that the schema brings in, by Class.ID.
	Classes []*Class
	// Scala212 is true of Spark 3.5; Spark 4.1 runs on Scala 2.13.
	Scala212 bool

	byName    map[string]*Class
	fields    map[instances][]*Node
	types     map[string]uint32
	constants constantRanges
}

// Node is a place in the schema. A class of the user's has one Node for each of its fields, and
// a second one if it also occurs inside a shared field.
type Node struct {
	ID   int
	Type *schema.Type
	Kind schema.Kind
	// Field is the nearest field around this place, or nil outside any class of the user's.
	Field *schema.Field
	// Raw marks a primitive proper. The JVM boxes it, except in a field, an array or a
	// specialised tuple.
	Raw bool
	// Shared says that equal values here are one object.
	Shared bool
	// Declared is the erased type, as a field or an array of these values is declared.
	Declared *Class
	// Classes lists the runtime classes that a value here can have. Inspector.Class chooses.
	Classes []*Class
	// Items has a Node for each field of an Object, or for each of Type.Args.
	Items []*Node
	// Inner is the Java number inside a big number: a Scala BigDecimal's java.math.BigDecimal,
	// and the BigInteger of a java.math.BigDecimal or a BigInt.
	Inner *Node

	typeID   uint32
	constant int // the first of this type's constants, or -1
}

// instances keys the field nodes of a class.
type instances struct {
	class  *schema.Class
	shared bool
}

// New builds the model of a schema.
func New(s *schema.Schema, version conf.Version) *Model {
	m := &Model{
		Scala212:  version == conf.Spark35,
		byName:    map[string]*Class{},
		fields:    map[instances][]*Node{},
		types:     map[string]uint32{},
		constants: constantRanges{first: map[*Class]int{}},
	}
	m.addLibrary()
	m.Root = m.node(s.Root, nil, false)
	return m
}

func (m *Model) node(t *schema.Type, field *schema.Field, shared bool) *Node {
	n := &Node{ID: len(m.Nodes), Type: t, Kind: oldKind(t), Field: field, Raw: t.IsRaw(), Shared: shared}
	m.Nodes = append(m.Nodes, n)
	for _, arg := range t.Args {
		n.Items = append(n.Items, m.node(arg, field, shared))
	}
	n.Declared, n.Classes = m.classesOf(n)
	n.typeID, n.constant = m.typeID(n), m.firstConstant(n)

	switch t.Kind {
	case schema.Object:
		n.Items = m.fieldNodes(t.Class, shared)
	case schema.ScalaBigDecimal:
		n.Inner = m.node(&schema.Type{Kind: schema.JavaBigDecimal}, field, false)
	case schema.JavaBigDecimal, schema.ScalaBigInt:
		n.Inner = m.node(&schema.Type{Kind: schema.JavaBigInteger}, field, false)
	}
	return n
}

func (m *Model) fieldNodes(class *schema.Class, shared bool) []*Node {
	key := instances{class, shared}
	nodes, known := m.fields[key]
	if !known {
		// The slice is listed before it is filled, so that a recursive class finds it.
		nodes = make([]*Node, len(class.Fields))
		m.fields[key] = nodes
		for i, f := range class.Fields {
			nodes[i] = m.node(f.Type, f, shared || f.Shared)
		}
	}
	return nodes
}

// typeID numbers types so that two places have the same number just when one object can stand
// at both.
func (m *Model) typeID(n *Node) uint32 {
	key := binary.AppendUvarint(nil, uint64(n.Classes[0].ID))
	for _, arg := range n.Items {
		key = binary.AppendUvarint(key, uint64(arg.typeID)<<1|uint64(record.Bool(arg.Raw)))
	}
	id, known := m.types[string(key)]
	if !known {
		id = uint32(len(m.types))
		m.types[string(key)] = id
	}
	return id
}

// Item returns the place of the i-th item of a composite value, as Type.Item counts them.
func (n *Node) Item(i int) *Node {
	switch n.Kind {
	case schema.Object, schema.Tuple:
		return n.Items[i]
	case schema.Map, schema.JavaMap:
		return n.Items[i&1]
	default:
		return n.Items[0]
	}
}

// IsNull reports whether v is the null reference, and not a primitive with the same bits.
func (n *Node) IsNull(v record.Value) bool { return v == record.Null && !n.Raw }

// Bits returns the primitive or the ordinal behind a value that is not null.
func (n *Node) Bits(b *record.Batch, v record.Value) record.Value {
	if n.Raw {
		return v
	}
	return b.Item(v, 0)
}

// Box is the inverse of Bits.
func (n *Node) Box(b *record.Batch, bits record.Value) record.Value {
	if n.Raw {
		return bits
	}
	return b.Add(bits)
}

// Admits reports whether an object of class c in a stream can be read as a value here. A job
// may build a Seq or a tuple otherwise than Inspector.Class has it.
func (n *Node) Admits(c *Class) bool {
	switch {
	case slices.Contains(n.Classes, c):
		return true
	case c.Kind == schema.Tuple && n.Kind == schema.Tuple:
		return c == n.Declared || slices.EqualFunc(n.Items, c.Members, func(member *Node, k schema.Kind) bool { return member.Kind == k })
	default:
		return c.Kind == schema.Vector && c.Form != Abstract && n.Kind == schema.Seq
	}
}

// Where names the place for a message: "field Order.items", or "the record".
func (n *Node) Where() string {
	if n.Field == nil {
		return "the record"
	}
	return "field " + n.Field.ID()
}

// Containing returns, by Node.ID, whether each place matches or has a place inside it that does.
func (m *Model) Containing(matches func(*Node) bool) []bool {
	found := make([]bool, len(m.Nodes))
	parents := make([][]*Node, len(m.Nodes))
	var pending []*Node
	for _, n := range m.Nodes {
		for _, item := range n.Items {
			parents[item.ID] = append(parents[item.ID], n)
		}
		if matches(n) {
			pending = append(pending, n)
		}
	}
	for len(pending) > 0 {
		n := pending[len(pending)-1]
		if pending = pending[:len(pending)-1]; !found[n.ID] {
			found[n.ID] = true
			pending = append(pending, parents[n.ID]...)
		}
	}
	return found
}

func oldKind(t *schema.Type) schema.Kind {
	switch {
	case t.IsJava():
		return t.Kind - schema.Seq + schema.JavaList
	case t.Runtime == schema.ScalaVector:
		return schema.Vector
	case t.Name == "List":
		return schema.List
	}
	return t.Kind
}
