package jvm

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/kryoscope/kryoscope/codec/schema"
)

// Immutable is the package of Scala's immutable collections, ready for a name to be added.
const Immutable = "scala.collection.immutable."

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

var scalarTypes = func() (types [schema.Enum]schema.Type) {
	for k := range types {
		types[k].Kind = schema.Kind(k)
	}
	return types
}()

// library has, for each kind with one runtime class, that class. A Java collection also has the
// interface that it is usually declared by.
var library = [...]struct {
	name, declared string
	final          bool
}{
	schema.String:          {name: "java.lang.String", final: true},
	schema.JavaBigDecimal:  {name: "java.math.BigDecimal"},
	schema.ScalaBigDecimal: {name: "scala.math.BigDecimal", final: true},
	schema.JavaBigInteger:  {name: "java.math.BigInteger"},
	schema.ScalaBigInt:     {name: "scala.math.BigInt", final: true},
	schema.UUID:            {name: "java.util.UUID", final: true},
	schema.UtilDate:        {name: "java.util.Date"},
	schema.SQLDate:         {name: "java.sql.Date"},
	schema.Timestamp:       {name: "java.sql.Timestamp"},
	schema.Instant:         {name: "java.time.Instant", final: true},
	schema.LocalDate:       {name: "java.time.LocalDate", final: true},
	schema.LocalDateTime:   {name: "java.time.LocalDateTime", final: true},
	schema.JavaList:        {name: "java.util.ArrayList", declared: "java.util.List"},
	schema.JavaSet:         {name: "java.util.HashSet", declared: "java.util.Set"},
	schema.JavaMap:         {name: "java.util.HashMap", declared: "java.util.Map"},
}

// addLibrary adds every class that a value of a library type can have. A stream may name any of
// them, whatever the schema is.
func (m *Model) addLibrary() {
	for k := schema.Boolean; k <= schema.Double; k++ {
		m.add(Class{Name: primitives[k].box, Kind: k, Final: true})
		m.ArrayOf(m.add(Class{Name: primitives[k].name, Kind: k, Form: Primitive, Final: true}))
	}
	for k, c := range library {
		if c.name != "" {
			m.add(Class{Name: c.name, Kind: schema.Kind(k), Final: c.final})
		}
	}
	m.ArrayOf(m.ArrayOf(m.Class(library[schema.String].name)))
	nodes := m.add(Class{Name: "java.lang.Object", Form: Abstract})
	for range MaxVectorDepth {
		nodes = m.ArrayOf(nodes)
	}
	for _, k := range []schema.Kind{schema.Option, schema.List, schema.Vector, schema.Set, schema.Map} {
		m.scalaClasses(k)
	}
	m.addTuples()
}

func (m *Model) addTuples() {
	for arity := 1; arity <= maxTuple; arity++ {
		// A class with specialised subclasses cannot be final.
		m.add(Class{Name: "scala.Tuple" + strconv.Itoa(arity), Kind: schema.Tuple, Arity: arity, Final: arity > 2})
	}
	specialise := func(members ...schema.Kind) {
		m.add(Class{Name: specialisedName(members), Kind: schema.Tuple, Form: Specialised, Arity: len(members), Final: true, Members: members})
	}
	kinds := []schema.Kind{schema.Int, schema.Long, schema.Double, schema.Char, schema.Boolean}
	for _, first := range kinds {
		if first != schema.Char && first != schema.Boolean {
			specialise(first)
		}
		for _, second := range kinds {
			specialise(first, second)
		}
	}
}

func (m *Model) libraryClassesOf(t *schema.Type) (declared *Class, runtime []*Class) {
	erasure := ""
	if strings.HasPrefix(t.Name, "scala.") {
		erasure = t.Name
	}
	switch k := oldKind(t); k {
	case schema.Option, schema.Seq, schema.List, schema.Vector, schema.Set, schema.Map:
		return m.add(Class{Name: cmp.Or(erasure, m.scalaTrait(k)), Kind: k, Form: Abstract}), m.scalaClasses(k)
	case schema.JavaList, schema.JavaSet, schema.JavaMap:
		if t.Name != t.Runtime {
			return m.add(Class{Name: library[k].declared, Kind: k, Form: Abstract}), []*Class{m.Class(library[k].name)}
		}
	}
	switch {
	case t.IsRaw():
		return m.Class(primitives[t.Kind].name), []*Class{m.Class(primitives[t.Kind].box)}
	case t.Kind.IsPrimitive():
		declared = m.Class(primitives[t.Kind].box)
	default:
		declared = m.Class(library[oldKind(t)].name)
	}
	return declared, []*Class{declared}
}

func (m *Model) scalaTrait(k schema.Kind) string {
	switch {
	case k == schema.Option:
		return "scala.Option"
	case k == schema.Seq && m.Scala212:
		return "scala.collection.Seq"
	}
	return Immutable + [...]string{schema.Seq: "Seq", schema.List: "List", schema.Vector: "Vector", schema.Set: "Set", schema.Map: "Map"}[k]
}

// scalaClasses returns the classes of a Scala option or collection, in the order of their sizes.
func (m *Model) scalaClasses(k schema.Kind) (classes []*Class) {
	add := func(name string, form Form, arity int) {
		classes = append(classes, m.add(Class{Name: name, Kind: k, Form: form, Arity: arity, Final: true}))
	}
	switch {
	case k == schema.Option:
		add("scala.None$", Empty, 0)
		add("scala.Some", Plain, 0)
	case k == schema.Seq || k == schema.List:
		k = schema.List
		add(Immutable+"Nil$", Empty, 0)
		add(Immutable+"$colon$colon", Plain, 0)
	case k == schema.Vector && m.Scala212:
		add(Immutable+"Vector", Plain, 0)
	case k == schema.Vector:
		add(Immutable+"Vector0$", Empty, 0)
		for depth := 1; depth <= MaxVectorDepth; depth++ {
			add(Immutable+"Vector"+strconv.Itoa(depth), Plain, depth)
		}
	default:
		trait := m.scalaTrait(k)
		name := trait[len(Immutable):]
		add(trait+"$Empty"+name+"$", Empty, 0)
		for size := 1; size <= maxSmall; size++ {
			add(trait+"$"+name+strconv.Itoa(size), Small, size)
		}
		if hashed := Immutable + "Hash" + name; m.Scala212 {
			add(hashed+"$HashTrie"+name, Trie, 0)
			add(hashed+"$Hash"+name+"Collision1", Collision, 0)
		} else {
			add(hashed, Trie, 0)
		}
	}
	return classes
}
