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
	"strings"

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

	// Fixed has the values of the Nodes that are Fixed.
	Fixed record.Batch

	version conf.Version
	// byName has every class, library those of the catalog with all arrays, and users the rest.
	byName, library, users map[string]*Class
	unfinished             []*Class
	finished               map[*Class]bool
	// core has the classes of Scala's usual collections by their Runtime, and of Option.
	core      map[string][]*Class
	fields    map[instances][]*Node
	hashed    map[*schema.Class][]int
	types     map[typeKey]uint32
	constants constantRanges
	// statics has the Parts that the whole JVM shares, by a name for each.
	statics     map[string]*Part
	named       []*Class
	columnNames map[*schema.Field]Slot
	dataTypes   map[*schema.Type]*Part
}

// Node is a place in the schema. A class of the user's has one Node for each of its fields, and
// a second one if it also occurs inside a shared field.
type Node struct {
	ID   int
	Type *schema.Type
	Kind schema.Kind
	// Field is the nearest field around this place, or nil outside any class of the user's.
	Field *schema.Field
	// Raw marks a primitive proper. The JVM boxes it, except in a primitive's field or array.
	Raw bool
	// Shared says that equal values here may be one object: see IsShared.
	Shared bool
	// Composed says that an object here is made of Parts: see Inspector.Compose.
	Composed bool
	// Fixed marks a place in a library's own object, whose value is in Model.Fixed.
	Fixed bool
	// Declared is the erased type, as an array of these values is declared.
	Declared *Class
	// Classes lists the runtime classes that a value here can have. Inspector.Class chooses. A Union
	// has none: its variants do.
	Classes []*Class
	// Family is the first of them. It stands for all, as Nil does for every List.
	Family *Class
	// Items has a Node for each field of an Object, or for each of Type.Args.
	Items []*Node
	// Inner is the Java number inside a big number: a Scala BigDecimal's java.math.BigDecimal,
	// and the BigInteger of a java.math.BigDecimal or a BigInt.
	Inner *Node

	holder  *holder
	compose composer
	time    *timeClass
	// inRow says that Spark SQL made the objects here, and not parsing code.
	inRow bool
	// ofBigInt marks the inside of a Scala decimal that Spark SQL made of a BigInt. It is always new,
	// but shares the BigInteger of a cached BigInt.
	ofBigInt bool
	// twin says that another field of the same object may hold this very value.
	twin bool
	// uncounted marks the items of a received object that bring no object of their own.
	uncounted []bool
	// hashed lists the items of an Object that its hash code takes in, in order.
	hashed []int
	// literal is the one value that is shared here, if no other is.
	literal  []byte
	typeID   uint32
	constant int // the first of this type's constants, or -1
}

// setting is what a place takes from those around it.
type setting struct {
	field                *schema.Field
	shared, inRow, fixed bool
}

// instances keys the field nodes of a class.
type instances struct {
	class  *schema.Class
	shared bool
}

// New builds the model of a schema.
func New(s *schema.Schema, version conf.Version) *Model {
	m := &Model{
		Scala212: version.IsSpark3(), version: version,
		byName: map[string]*Class{}, library: map[string]*Class{}, users: map[string]*Class{}, finished: map[*Class]bool{},
		fields: map[instances][]*Node{}, hashed: map[*schema.Class][]int{}, types: map[typeKey]uint32{}, statics: map[string]*Part{},
		columnNames: map[*schema.Field]Slot{}, dataTypes: map[*schema.Type]*Part{},
		constants: constantRanges{first: map[*Class]int{}},
	}
	m.addCore()
	m.Root = m.node(s.Root, setting{})
	for i := 0; i < len(m.unfinished); i++ {
		m.finish(m.unfinished[i])
	}
	if s.Received != nil {
		m.receive(s.Received)
	}
	m.markRepeats()
	return m
}

func (m *Model) node(t *schema.Type, at setting) *Node {
	n := &Node{ID: len(m.Nodes), Type: t, Kind: t.Kind, Field: at.field, Raw: t.IsRaw(), Shared: at.shared, Fixed: at.fixed, inRow: at.inRow || t.Column != nil, constant: -1}
	m.Nodes = append(m.Nodes, n)
	for _, arg := range t.Args {
		n.Items = append(n.Items, m.node(arg, at))
	}
	n.Declared, n.holder = m.declared(t), holderOf(t)
	switch {
	case t.Kind == schema.Union:
		n.Family = n.Declared
	case n.holder != nil:
		n.Composed = true
		n.Family, n.compose = n.holder.plan(m, n)
		n.Family.Kind, n.Classes = t.Kind, []*Class{n.Family}
	default:
		n.Classes = m.classesOf(n)
		n.Family = n.Classes[0]
		n.constant = m.firstConstant(n)
	}
	n.typeID = m.typeID(n)

	switch inner := (setting{field: at.field, inRow: n.inRow}); t.Kind {
	case schema.Object:
		n.Items, n.hashed = m.fieldNodes(t.Class, at.shared), m.hashedItems(t.Class)
	case schema.ScalaBigDecimal:
		n.Inner = m.node(&schema.Type{Kind: schema.JavaBigDecimal, Column: t.Column}, inner)
		if n.Inner.isCompactColumn() {
			n.Inner.ofBigInt, n.Inner.constant = true, -1
		}
	case schema.JavaBigDecimal, schema.ScalaBigInt:
		n.Inner = m.node(TypeOf(schema.JavaBigInteger), inner)
	}
	return n
}

// classesOf returns the runtime classes of a place that is neither a Union nor Composed.
func (m *Model) classesOf(n *Node) []*Class {
	switch t := n.Type; {
	case t.Kind >= schema.Option && t.Kind != schema.Array:
		return m.core[t.Runtime]
	case t.Kind == schema.Object:
		return []*Class{m.objectClass(t.Class)}
	case t.Kind == schema.Tuple:
		return []*Class{m.tupleClass(n)}
	case t.Kind == schema.Enum:
		n.Declared.Form = Plain
	case t.Kind >= schema.Instant && t.Kind <= schema.Temporal:
		return m.timeClasses(n)
	case n.Raw:
		return []*Class{m.Library(BoxName(t.Kind))}
	}
	return []*Class{n.Declared}
}

func (m *Model) fieldNodes(class *schema.Class, shared bool) []*Node {
	key := instances{class, shared}
	nodes, known := m.fields[key]
	if !known {
		// The slice is listed before it is filled, so that a recursive class finds it.
		nodes = make([]*Node, len(class.Fields))
		m.fields[key] = nodes
		for i, f := range class.Fields {
			n := m.node(f.Type, setting{field: f, shared: shared || f.Shared, inRow: class.Flavor == schema.Row})
			if nodes[i] = n; f.InBody && f.Literal && n.Kind == schema.String && !n.Shared {
				n.Shared, n.literal = true, append([]byte{}, f.Default...)
			}
		}
		for i, f := range class.Fields {
			if f.Same != nil {
				nodes[i].markTwin()
				nodes[slices.Index(class.Fields, f.Same)].markTwin()
			}
		}
	}
	return nodes
}

func (n *Node) markTwin() {
	if n.twin = !n.Raw; n.Kind == schema.Union {
		for _, variant := range n.Items {
			variant.markTwin()
		}
	}
}

// hashedItems gives a case class only its constructor's parameters.
func (m *Model) hashedItems(class *schema.Class) []int {
	if m.hashed[class] == nil {
		fields := class.Fields
		if class.Flavor == schema.CaseClass {
			fields = class.Parameters
		}
		items := make([]int, len(fields))
		for i, f := range fields {
			if items[i] = i; class.Fields[i] != f {
				items[i] = slices.Index(class.Fields, f)
			}
		}
		m.hashed[class] = items
	}
	return m.hashed[class]
}

// typeKey has the class too, for the type arguments of a generic one.
type typeKey struct {
	class *schema.Class
	rest  string
}

// typeID numbers types so that two places have the same number just when one object can stand
// at both.
func (m *Model) typeID(n *Node) uint32 {
	rest := binary.AppendUvarint(nil, uint64(n.Family.ID))
	for _, arg := range n.Items {
		rest = binary.AppendUvarint(rest, uint64(arg.typeID)<<1|uint64(record.Bool(arg.Raw)))
	}
	return m.numberType(typeKey{n.Type.Class, string(rest)})
}

func (m *Model) numberType(key typeKey) uint32 {
	id, known := m.types[key]
	if !known {
		id = uint32(len(m.types))
		m.types[key] = id
	}
	return id
}

// Open returns a value that is not null as one of its variant, if this place is a Union.
func (n *Node) Open(b *record.Batch, v record.Value) (*Node, record.Value) {
	if n.Kind != schema.Union {
		return n, v
	}
	i, v := b.Variant(v)
	return n.Items[i], v
}

// VariantOf returns the index of the variant of a Union that has this runtime class, or -1.
func (n *Node) VariantOf(c *Class) int {
	return slices.IndexFunc(n.Items, func(variant *Node) bool { return variant.Admits(c) })
}

// Item returns the place of the i-th item of a composite value, as Type.Item counts them.
func (n *Node) Item(i int) *Node {
	switch n.Kind {
	case schema.Object, schema.Tuple:
		return n.Items[i]
	case schema.Map:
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
		return n.Type.Runtime == schema.ScalaList && n.Declared.Name != schema.ScalaList && strings.HasPrefix(c.Name, schema.ScalaVector) && c.Kind == schema.Seq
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
