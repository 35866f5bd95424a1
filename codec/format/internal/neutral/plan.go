// Package neutral is what the language-neutral formats (Avro, Protobuf, MessagePack and JSON)
// have in common. They know nothing of boxes, Options or collection classes, so a plan reduces
// a schema to the few forms of data that they do know.
package neutral

import (
	"strconv"

	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/wire"
)

// Form is what a value is, once the JVM's ways of holding it are set aside.
type Form uint8

// The forms. Those before Bytes are scalars, and have a text.
const (
	Bool Form = iota
	Int       // Byte, Short or Int
	Long
	Char
	Float
	Double
	String
	BigInt
	Decimal
	UUID
	Date
	Instant
	LocalDateTime
	Enum

	Bytes // an array of Byte
	Object
	Tuple
	List
	Map
)

var forms = [...]Form{
	schema.Boolean: Bool, schema.Byte: Int, schema.Short: Int, schema.Char: Char, schema.Int: Int,
	schema.Long: Long, schema.Float: Float, schema.Double: Double, schema.String: String,
	schema.JavaBigDecimal: Decimal, schema.ScalaBigDecimal: Decimal,
	schema.JavaBigInteger: BigInt, schema.ScalaBigInt: BigInt, schema.UUID: UUID,
	schema.SQLDate: Date, schema.LocalDate: Date, schema.LocalDateTime: LocalDateTime,
	schema.UtilDate: Instant, schema.Timestamp: Instant, schema.Instant: Instant,
	schema.Enum: Enum, schema.Object: Object, schema.Tuple: Tuple,
	schema.Array: List, schema.Seq: List, schema.Set: List, schema.Map: Map,
}

// IsScalar reports whether a value of this form has a text.
func (f Form) IsScalar() bool { return f < Bytes }

// Node is the plan for one place in a schema.
type Node struct {
	Form Form
	// Type is the declared type, without the Options around it.
	Type *schema.Type
	// Field is the nearest field around the place, or nil in a root that is no class.
	Field *schema.Field
	// Nullable is set for an Option, and where the records hold a null.
	Nullable bool
	// Column marks a place in a DataFrame's row.
	Column bool

	Struct    *Struct // of an Object or a Tuple
	Key, Elem *Node   // a Map has both, and a List has Elem

	options  int
	raw      bool // a primitive proper, outside any Option
	boxed    bool
	ordinals map[string]int
}

// Struct is the members of a class or tuple. All places of one class share one Struct.
type Struct struct {
	// Members leaves out transient fields, as the JVM's libraries for these formats do.
	Members []Member
	// Width is the number of items in a value, transient ones included.
	Width int

	byName map[string]int
}

// Member is a field of a class, or a member of a tuple.
type Member struct {
	*Node
	// Name differs from that of every other member, even where a field hides an inherited one.
	Name string
	// Item is the member's place among the items of a value, and Index its place in Members.
	Item, Index int

	inTuple bool
}

// Plan returns the plan for one record.
func Plan(spec wire.Spec) *Node { return plan(spec, false) }

// PlanColumns is Plan for a DataFrame's row, in which the schema says what can be null.
func PlanColumns(spec wire.Spec) *Node { return plan(spec, true) }

func plan(spec wire.Spec, columns bool) *Node {
	p := planner{spec.Nulls, columns, map[*schema.Class]*Struct{}, map[*schema.Class]map[string]int{}}
	root := p.node(spec.Schema.Root, nil)
	if columns && root.Struct != nil {
		root.Nullable = spec.Nulls[root.Type]
	}
	return root
}

type planner struct {
	nulls   record.Nulls
	columns bool
	classes map[*schema.Class]*Struct
	enums   map[*schema.Class]map[string]int
}

func (p planner) node(t *schema.Type, f *schema.Field) *Node {
	n := &Node{Field: f, raw: t.IsRaw()}
	for ; t.Kind == schema.Option; t = t.Args[0] {
		n.options++
	}
	n.Form, n.Type, n.Nullable = forms[t.Kind], t, n.options > 0 || p.nulls[t] || p.columns && !t.NotNull
	n.Column = p.columns
	n.boxed = t.Boxed || t.Kind == schema.Enum
	switch {
	case n.Form == Enum:
		n.ordinals = p.enum(t.Class)
	case n.Form == Object:
		n.Struct = p.class(t.Class)
	case n.Form == Tuple:
		n.Struct = p.tuple(t, f)
	case n.Form == Map:
		n.Key, n.Elem = p.node(t.Args[0], f), p.node(t.Args[1], f)
		n.Key.Nullable = n.Key.options > 0 || p.nulls[n.Key.Type]
	case t.Kind == schema.Array && t.Args[0].Kind == schema.Byte && t.Args[0].IsRaw():
		n.Form = Bytes
	case n.Form == List:
		n.Elem = p.node(t.Args[0], f)
	}
	return n
}

func (p planner) enum(c *schema.Class) map[string]int {
	if p.enums[c] == nil {
		p.enums[c] = make(map[string]int, len(c.Constants))
		for ordinal, name := range c.Constants {
			p.enums[c][name] = ordinal
		}
	}
	return p.enums[c]
}

func (p planner) class(c *schema.Class) *Struct {
	if s := p.classes[c]; s != nil {
		return s
	}
	s := &Struct{Width: len(c.Fields), byName: map[string]int{}}
	p.classes[c] = s
	for i, f := range c.Fields {
		if !f.Transient {
			s.Members = append(s.Members, Member{Node: p.node(f.Type, f), Name: f.Name, Item: i, Index: len(s.Members)})
		}
	}
	scope := Scope{Separator: "_"}
	for i, name := range scope.ClaimAll(s.Names(), func(name string) string { return name }) {
		s.Members[i].Name, s.byName[name] = name, i
	}
	return s
}

func (p planner) tuple(t *schema.Type, f *schema.Field) *Struct {
	s := &Struct{Width: len(t.Args)}
	for i, arg := range t.Args {
		s.Members = append(s.Members, Member{Node: p.node(arg, f), Name: "_" + strconv.Itoa(i+1), Item: i, Index: i, inTuple: true})
	}
	return s
}

// Names returns the names of the members.
func (s *Struct) Names() []string {
	names := make([]string, len(s.Members))
	for i, m := range s.Members {
		names[i] = m.Name
	}
	return names
}

// Required returns the plan for a value of n that is known to be there, already out of its Options.
func (n *Node) Required() *Node {
	inner := *n
	inner.Nullable, inner.options = false, 0
	return &inner
}

// Open takes v out of its Options and its box, and reports whether anything is there. An enum
// opens to its ordinal.
func (n *Node) Open(b *record.Batch, v record.Value) (record.Value, bool) {
	if n.raw {
		return v, true
	}
	return n.open(b, v)
}

func (n *Node) open(b *record.Batch, v record.Value) (record.Value, bool) {
	for range n.options {
		if v.Len() == 0 {
			return record.Null, false
		}
		v = b.Item(v, 0)
	}
	if n.boxed && v != record.Null {
		return b.Item(v, 0), true
	}
	return v, v != record.Null || n.Type.IsRaw()
}

// Place names n for a message.
func (n *Node) Place() string {
	if n.Field == nil {
		return "the record"
	}
	return "field " + n.Field.ID()
}

// Hint is a word from which to name a type that a format has to invent for n.
func (n *Node) Hint() string {
	if n.Field == nil {
		return "Record"
	}
	return n.Field.Name
}

// Item returns the plan for the i-th item of a Tuple, List or Map. A map's items alternate
// between key and value.
func (n *Node) Item(i int) *Node {
	switch {
	case n.Form == Tuple:
		return n.Struct.Members[i].Node
	case n.Form == Map && i%2 == 0:
		return n.Key
	default:
		return n.Elem
	}
}
