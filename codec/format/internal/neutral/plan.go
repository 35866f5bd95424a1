// Package neutral is what the language-neutral formats (Avro, Protobuf, MessagePack and JSON)
// have in common. They know nothing of boxes, Options or collection classes, so a plan reduces
// a schema to the few forms of data that they do know.
package neutral

import (
	"slices"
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
	Temporal
	Enum
	Module // a Scala object, by its name. A format with a schema has it as an Object without members.

	Bytes // an array of Byte
	Object
	Tuple
	List
	Map
	Union
)

var forms = [...]Form{
	schema.Boolean: Bool, schema.Byte: Int, schema.Short: Int, schema.Char: Char, schema.Int: Int,
	schema.Long: Long, schema.Float: Float, schema.Double: Double, schema.String: String,
	schema.JavaBigDecimal: Decimal, schema.ScalaBigDecimal: Decimal,
	schema.JavaBigInteger: BigInt, schema.ScalaBigInt: BigInt, schema.UUID: UUID,
	schema.SQLDate: Date, schema.LocalDate: Date, schema.LocalDateTime: LocalDateTime,
	schema.UtilDate: Instant, schema.Timestamp: Instant, schema.Instant: Instant,
	schema.Temporal: Temporal, schema.Enum: Enum, schema.Union: Union, schema.Object: Object, schema.Tuple: Tuple,
	schema.Array: List, schema.Seq: List, schema.Set: List, schema.Map: Map,
}

// IsScalar reports whether a value of this form has a text.
func (f Form) IsScalar() bool { return f < Bytes }

// Node is the plan for one place in a schema.
type Node struct {
	Form Form
	// Type is the declared type, without the layers around it.
	Type *schema.Type
	// Field is the nearest field around the place, or nil in a root that is no class.
	Field *schema.Field
	// Nullable is set for an Option, and where the records hold a null.
	Nullable bool
	// Column marks a place in a DataFrame's row.
	Column bool
	// InUnion marks an Object that may have a TagKey before its members, and Tag is what to write there.
	InUnion bool
	Tag     string

	Struct    *Struct // of an Object or a Tuple
	Key, Elem *Node   // a Map has both, and a List has Elem
	Choice    *Choice // of a Union

	raw   bool // a primitive proper, outside any layer
	boxed bool
	layering
	constants
}

// layering is how a place's values are wrapped.
type layering struct {
	layers   int
	wrappers []*schema.Field // of the layers that are classes
	// What is not there reads as None if none is set, or else as null, inside absentDepth layers.
	absentDepth int
	none        bool
}

// constants names the values of an Enum or a Module.
type constants struct {
	symbols  []string
	ordinals map[string]int
}

func newConstants(symbols []string) constants {
	c := constants{symbols, make(map[string]int, len(symbols))}
	for ordinal, symbol := range symbols {
		c.ordinals[symbol] = ordinal
	}
	return c
}

// Struct is the members of a class or tuple. All places of one class share one Struct.
type Struct struct {
	// Members leaves out the fields that omitted gives a reason for.
	Members []Member
	// Width is the number of items in a value, omitted ones included.
	Width int

	byName map[string]*Member
}

// Member is a field of a class, or a member of a tuple.
type Member struct {
	*Node
	// Name differs from that of every other member, even where a field hides an inherited one.
	Name string
	// Item is the member's place among the items of a value, and Index its place in Members.
	Item, Index int

	inTuple bool
	copies  []int
	// flag is the bit that a lazy val sets in the item flags.
	flags int
	flag  int64
}

// IsUnforced reports whether the member is a lazy val that has no value among these items.
func (m *Member) IsUnforced(items []record.Value) bool {
	return m.flag != 0 && items[m.flags].Int()&m.flag == 0
}

// style is what a format needs of a plan.
type style uint8

const (
	withSchema style = iota
	columns
	schemaless
)

// Plan returns the plan for one record, in a format whose reader has a schema.
func Plan(spec wire.Spec) *Node { return plan(spec, withSchema) }

// PlanColumns is Plan for a DataFrame's row, in which the schema says what can be null.
func PlanColumns(spec wire.Spec) *Node { return plan(spec, columns) }

// PlanSchemaless is Plan for a format whose values describe themselves, as JSON records do.
func PlanSchemaless(spec wire.Spec) *Node { return plan(spec, schemaless) }

func plan(spec wire.Spec, s style) *Node {
	p := planner{spec.Nulls, s, spec.Whole, map[*schema.Class]*Struct{}, map[*schema.Class]constants{}, map[choiceKey][]*Choice{}, map[*schema.Class]bool{}}
	root := p.node(spec.Schema.Root, nil)
	if s == columns && root.Struct != nil {
		root.Nullable = spec.Nulls[root.Type]
	}
	return root
}

type planner struct {
	nulls   record.Nulls
	style   style
	whole   bool
	classes map[*schema.Class]*Struct
	enums   map[*schema.Class]constants
	choices map[choiceKey][]*Choice
	// peeled holds the value classes around the place being planned. One inside itself stays a class.
	peeled map[*schema.Class]bool
}

// isBare reports whether a library's class is written as its one field alone.
func (p planner) isBare(c *schema.Class) bool {
	return p.style == schemaless && c.Library && c.SimpleName() == "DenseVector"
}

func (p planner) node(t *schema.Type, f *schema.Field) *Node {
	layers, core := peel(t, func(c *schema.Class) bool { return isValueClass(c) && !p.peeled[c] || p.isBare(c) })
	for _, layer := range layers {
		p.peeled[layer.Class] = true
	}
	n := p.layered(layers, core, f)
	for _, layer := range layers {
		delete(p.peeled, layer.Class)
	}
	return n
}

func (p planner) layered(layers []*schema.Type, t *schema.Type, f *schema.Field) *Node {
	n := &Node{Form: forms[t.Kind], Type: t, Field: f, Column: p.style == columns}
	n.raw, n.boxed = t.IsRaw() && layers == nil, t.Boxed || t.Kind == schema.Enum
	n.setLayers(layers, p.nulls)
	n.Nullable = n.Nullable || n.Column && !t.NotNull || t.Kind == schema.Union && len(t.Args) == 0
	switch {
	case n.Form == Enum:
		if p.enums[t.Class].ordinals == nil {
			p.enums[t.Class] = newConstants(t.Class.Constants)
		}
		n.constants = p.enums[t.Class]
	case n.Form == Union:
		n.Choice = p.choice(t, f)
	case n.Form == Object && t.Class.Flavor == schema.Module && p.style == schemaless:
		n.Form, n.constants = Module, newConstants([]string{t.Class.SimpleName()})
	case n.Form == Object:
		n.Struct = p.class(t.Class)
	case n.Form == Tuple:
		n.Struct = p.tuple(t, f)
	case n.Form == Map:
		n.Key, n.Elem = p.node(t.Args[0], f), p.node(t.Args[1], f)
		n.Key.Nullable = absences(t.Args[0], p.nulls) > 0 || n.Key.Nullable && !n.Column
	case t.Kind == schema.Array && t.Args[0].Kind == schema.Byte && t.Args[0].IsRaw():
		n.Form = Bytes
	case n.Form == List:
		n.Elem = p.node(t.Args[0], f)
	}
	return n
}

// omitted says why a field is not written, as the JVM's libraries for these formats have it, or
// returns "".
func omitted(f *schema.Field) string {
	switch {
	case f.Transient:
		return "it is transient, so it is not written"
	case f.Flags != nil:
		return "it is a lazy val, so it is not written, and the reader computes it again"
	case f.Same != nil:
		return "the constructor gives it the value of " + f.Same.Name + ", so it is not written"
	case f.Synthetic:
		return "the compiler added it, so it is not written"
	case f.LeftOut:
		return "it is left out"
	}
	return ""
}

// Copies returns, for some fields, the items of an object in which its constructor puts their value too.
func Copies(c *schema.Class) map[*schema.Field][]int {
	copies := map[*schema.Field][]int{}
	for i, f := range c.Fields {
		if f.Same != nil {
			copies[f.Same] = append(copies[f.Same], i)
		}
	}
	return copies
}

func (p planner) class(c *schema.Class) *Struct {
	if s := p.classes[c]; s != nil {
		return s
	}
	s := &Struct{Width: len(c.Fields), byName: map[string]*Member{}}
	p.classes[c] = s
	// The Struct ends any recursion, so its members are planned alike wherever it is first met.
	p.peeled = map[*schema.Class]bool{c: true}
	copies := Copies(c)
	for i, f := range c.Fields {
		if omitted(f) == "" || p.whole && f.Same == nil && !f.Synthetic && !f.LeftOut {
			m := Member{Node: p.node(f.Type, f), Name: f.Name, Item: i, Index: len(s.Members), copies: copies[f]}
			if f.Flags != nil {
				m.flags, m.flag = slices.Index(c.Fields, f.Flags), 1<<f.Flag
			}
			s.Members = append(s.Members, m)
		}
	}
	if p.style == schemaless && slices.Contains([]string{"scala.util.Left", "scala.util.Right"}, c.Name) && len(s.Members) == 1 {
		s.Members[0].Name = c.SimpleName()
	}
	scope := Scope{Separator: "_"}
	for i, name := range scope.ClaimAll(s.Names(), func(name string) string { return name }) {
		s.Members[i].Name, s.byName[name] = name, &s.Members[i]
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
