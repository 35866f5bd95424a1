package jvm

import (
	"strconv"
	"strings"

	"github.com/kryoscope/kryoscope/codec/schema"
)

// Form tells apart the classes of one schema.Kind.
type Form uint8

// The forms of a class.
const (
	Plain       Form = iota
	Primitive        // int itself, where Plain is its box
	Abstract         // only ever declared, such as Option or java.util.List
	Empty            // a Scala object, such as None or Nil
	Small            // Set1 to Set4 and Map1 to Map4
	Trie             // a Scala hash set or map
	Collision        // Scala 2.12's root for five keys or more that all have one hash code
	Specialised      // a tuple that holds its members unboxed
)

// Class is a class on the JVM.
type Class struct {
	ID int
	// Name is what Class.getName returns.
	Name string
	// Kind is the kind of the values that have this class, or 0 for java.lang.Object. A Seq's
	// classes have the kind List.
	Kind schema.Kind
	Form Form
	// Arity is the size of a Small collection or a tuple, or the depth of a Scala 2.13 Vector.
	Arity int
	// Final is the JVM's flag. Every array class has it.
	Final bool
	// User is set for a class or enum of the user's.
	User *schema.Class
	// Component is set for an array.
	Component *Class
	// Members has the primitives of a Specialised tuple.
	Members []schema.Kind
}

// Element returns the class inside all of an array's dimensions, or c if it is no array.
func (c *Class) Element() *Class {
	for c.Component != nil {
		c = c.Component
	}
	return c
}

// Signature returns the class as a field's descriptor spells it: I, [J or Ljava/lang/String;.
func (c *Class) Signature() string { return strings.ReplaceAll(c.insideArray(), ".", "/") }

func (c *Class) insideArray() string {
	switch {
	case c.Form == Primitive:
		return string(Code(c.Kind))
	case c.Component != nil:
		return c.Name
	default:
		return "L" + c.Name + ";"
	}
}

// ShortName turns a name from Class.getName into one for people, such as Item[] or Map$Map3.
func ShortName(name string) string {
	element := strings.TrimLeft(name, "[")
	dimensions := len(name) - len(element)
	if dimensions > 0 && len(element) == 1 && KindOf(element[0]) != 0 {
		element = primitives[KindOf(element[0])].name
	} else if dimensions > 0 {
		element = strings.TrimSuffix(strings.TrimPrefix(element, "L"), ";")
	}
	return element[strings.LastIndexByte(element, '.')+1:] + strings.Repeat("[]", dimensions)
}

// Class returns the class of this name, or nil if neither the library nor the schema has it.
func (m *Model) Class(name string) *Class { return m.byName[name] }

func (m *Model) add(c Class) *Class {
	if known := m.byName[c.Name]; known != nil && known.User == c.User {
		return known
	}
	c.ID = len(m.Classes)
	m.Classes = append(m.Classes, &c)
	if m.byName[c.Name] == nil {
		m.byName[c.Name] = &c
	}
	return &c
}

// ArrayOf returns the class of an array. It adds one that the schema does not bring in, so the model
// must not be shared yet.
func (m *Model) ArrayOf(component *Class) *Class {
	return m.add(Class{Name: "[" + component.insideArray(), Kind: schema.Array, Final: true, Component: component})
}

// classesOf returns the declared class of a place, and the runtime classes of its values.
func (m *Model) classesOf(n *Node) (declared *Class, runtime []*Class) {
	switch t := n.Type; t.Kind {
	case schema.Object, schema.Enum:
		declared = m.add(Class{Name: t.Class.Name, Kind: t.Kind, Final: t.Class.Final, User: t.Class})
	case schema.Array:
		declared = m.ArrayOf(n.Items[0].Declared)
	case schema.Tuple:
		declared = m.Class("scala.Tuple" + strconv.Itoa(len(t.Args)))
		if specialised := m.specialisation(n); specialised != nil {
			return declared, []*Class{specialised}
		}
	default:
		return m.libraryClassesOf(t)
	}
	return declared, []*Class{declared}
}

// specialisation returns the class that the compiler gives a tuple of primitives, as in
// rdd.map(x => (x.id, x.score)). A tuple inside a class of the user's is taken to be built
// generically, which leaves it plain.
func (m *Model) specialisation(n *Node) *Class {
	if n.Field != nil {
		return nil
	}
	var members []schema.Kind
	for _, member := range n.Items {
		if !member.Raw {
			return nil
		}
		members = append(members, member.Kind)
	}
	return m.Class(specialisedName(members))
}

func specialisedName(members []schema.Kind) string {
	var codes []byte
	for _, k := range members {
		codes = append(codes, Code(k))
	}
	return "scala.Tuple" + strconv.Itoa(len(members)) + "$mc" + string(codes) + "$sp"
}
