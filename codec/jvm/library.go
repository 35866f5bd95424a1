package jvm

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/kryoscope/kryoscope/codec/schema"
)

// Immutable is the package of Scala's immutable collections, ready for a name to be added.
const Immutable = "scala.collection.immutable."

// Nil is the class of the empty List.
const Nil = Immutable + "Nil$"

const mutable = "scala.collection.mutable."

// The bounds of Scala's classes.
const (
	maxSmall = 4
	maxTuple = 22
	// MaxVectorDepth is the most levels of arrays that a Vector has.
	MaxVectorDepth = 6
)

var primitives = [...]struct {
	name, box string
	code      byte
	width     int
}{
	schema.Boolean: {"boolean", "java.lang.Boolean", 'Z', 1},
	schema.Byte:    {"byte", "java.lang.Byte", 'B', 1},
	schema.Short:   {"short", "java.lang.Short", 'S', 2},
	schema.Char:    {"char", "java.lang.Character", 'C', 2},
	schema.Int:     {"int", "java.lang.Integer", 'I', 4},
	schema.Long:    {"long", "java.lang.Long", 'J', 8},
	schema.Float:   {"float", "java.lang.Float", 'F', 4},
	schema.Double:  {"double", "java.lang.Double", 'D', 8},
}

// Code returns the letter that stands for a primitive in a descriptor.
func Code(k schema.Kind) byte { return primitives[k].code }

// BoxName returns the name of a primitive's box.
func BoxName(k schema.Kind) string { return primitives[k].box }

// Width returns the bytes that a primitive takes.
func Width(k schema.Kind) int { return primitives[k].width }

// KindOf returns the primitive that a descriptor's letter stands for, or 0.
func KindOf(code byte) schema.Kind {
	for k := schema.Boolean; k <= schema.Double; k++ {
		if Code(k) == code {
			return k
		}
	}
	return 0
}

// TypeOf returns a type of a kind that needs no arguments and no class, to show a value with.
func TypeOf(k schema.Kind) *schema.Type { return &scalarTypes[k] }

var scalarTypes = func() (types [schema.Temporal]schema.Type) {
	for k := range types {
		types[k].Kind = schema.Kind(k)
	}
	return types
}()

// scalarNames has the class of each scalar kind that is no primitive.
var scalarNames = [schema.Temporal]string{
	schema.String:          "java.lang.String",
	schema.JavaBigDecimal:  "java.math.BigDecimal",
	schema.ScalaBigDecimal: "scala.math.BigDecimal",
	schema.JavaBigInteger:  "java.math.BigInteger",
	schema.ScalaBigInt:     "scala.math.BigInt",
	schema.UUID:            "java.util.UUID",
	schema.UtilDate:        "java.util.Date",
	schema.SQLDate:         "java.sql.Date",
	schema.Timestamp:       "java.sql.Timestamp",
	schema.Instant:         "java.time.Instant",
	schema.LocalDate:       "java.time.LocalDate",
	schema.LocalDateTime:   "java.time.LocalDateTime",
}

// scalarName returns the class of a scalar that has no Name. A primitive's is its box.
func scalarName(k schema.Kind) string {
	if k.IsPrimitive() {
		return primitives[k].box
	}
	return scalarNames[k]
}

// runtime returns a library's class as one that values have. Its own fields, if it has any that the
// formats write as they are, hold the items in order.
func (m *Model) runtime(name string, k schema.Kind, form Form, arity int) *Class {
	c := m.Library(name)
	c.Kind, c.Form, c.Arity = k, form, arity
	if k == schema.Tuple || k == schema.Option || form == Small {
		for i := c.Inherited(); i < len(c.Fields); i++ {
			c.Fields[i].Item = i - c.Inherited()
		}
	}
	return c
}

// addCore adds the classes that every format has code of its own for. A stream may name any of
// them, whatever the schema is.
func (m *Model) addCore() {
	for k := schema.Boolean; k < schema.Temporal; k++ {
		if m.runtime(scalarName(k), k, Plain, 0); k.IsPrimitive() {
			primitive := m.runtime(primitives[k].name, k, Primitive, 0)
			primitive.Final = true
			m.ArrayOf(primitive)
		}
	}
	m.Library("[[Ljava.lang.String;")
	m.Library(strings.Repeat("[", MaxVectorDepth) + "Ljava.lang.Object;")
	m.core = map[string][]*Class{
		"":               {m.runtime("scala.None$", schema.Option, Empty, 0), m.runtime("scala.Some", schema.Option, Plain, 0)},
		schema.ScalaList: {m.runtime(Nil, schema.Seq, Empty, 0), m.runtime(Immutable+"$colon$colon", schema.Seq, Cons, 0)},
		schema.ScalaSet:  m.hashedClasses(schema.Set, "Set"), schema.ScalaMap: m.hashedClasses(schema.Map, "Map"),
		schema.ScalaVector: m.vectorClasses(),
	}
	m.addTuples()
}

func (m *Model) addTuples() {
	kinds := []schema.Kind{schema.Int, schema.Long, schema.Double, schema.Char, schema.Boolean}
	specialise := func(members ...schema.Kind) {
		m.runtime(specialisedName(members), schema.Tuple, Specialised, len(members)).Members = members
	}
	// These come first, so that the fields which they inherit hold no item.
	for _, first := range kinds {
		if first != schema.Char && first != schema.Boolean {
			specialise(first)
		}
		for _, second := range kinds {
			specialise(first, second)
		}
	}
	for arity := 1; arity <= maxTuple; arity++ {
		m.runtime("scala.Tuple"+strconv.Itoa(arity), schema.Tuple, Plain, arity)
	}
}

func specialisedName(members []schema.Kind) string {
	var codes []byte
	for _, k := range members {
		codes = append(codes, Code(k))
	}
	return "scala.Tuple" + strconv.Itoa(len(members)) + "$mc" + string(codes) + "$sp"
}

// tupleClass returns the class that the compiler gives (a, b), which is specialised for most primitives.
func (m *Model) tupleClass(n *Node) *Class {
	var members []schema.Kind
	for _, member := range n.Items {
		if !member.Raw {
			return n.Declared
		}
		members = append(members, member.Kind)
	}
	return cmp.Or(m.library[specialisedName(members)], n.Declared)
}

// The classes of a collection are in the order of their sizes.

func (m *Model) vectorClasses() []*Class {
	if m.Scala212 {
		return []*Class{m.runtime(schema.ScalaVector, schema.Seq, Vector, 0)}
	}
	classes := []*Class{m.runtime(schema.ScalaVector+"0$", schema.Seq, Empty, 0)}
	for depth := 1; depth <= MaxVectorDepth; depth++ {
		classes = append(classes, m.runtime(schema.ScalaVector+strconv.Itoa(depth), schema.Seq, Vector, depth))
	}
	return classes
}

func (m *Model) hashedClasses(k schema.Kind, name string) []*Class {
	classes := []*Class{m.runtime(Immutable+name+"$Empty"+name+"$", k, Empty, 0)}
	for size := 1; size <= maxSmall; size++ {
		classes = append(classes, m.runtime(Immutable+name+"$"+name+strconv.Itoa(size), k, Small, size))
	}
	hashed := Immutable + "Hash" + name
	if !m.Scala212 {
		return append(classes, m.runtime(hashed, k, Trie, 0))
	}
	return append(classes, m.runtime(hashed+"$HashTrie"+name, k, Trie, 0), m.runtime(hashed+"$Hash"+name+"Collision1", k, Collision, 0))
}
