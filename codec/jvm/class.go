package jvm

import (
	"slices"
	"strings"

	"github.com/kryoscope/kryoscope/codec/schema"
)

// Form tells apart the classes of one schema.Kind.
type Form uint8

// The forms of a class.
const (
	Plain       Form = iota
	Primitive        // int itself, where Plain is its box
	Abstract         // only ever declared or extended, such as Option or java.util.List
	Composed         // its objects are given as Parts
	Empty            // an empty Scala collection, or None
	Small            // Set1 to Set4 and Map1 to Map4
	Trie             // a Scala hash set or map
	Collision        // Scala 2.12's root for five keys or more that all have one hash code
	Cons             // a List that is not empty
	Vector           // a Vector that is not empty, or any in Scala 2.12
	Specialised      // a tuple that holds its members unboxed
)

// Class is a class on the JVM.
type Class struct {
	ID int
	// Name is what Class.getName returns.
	Name string
	// Kind is the kind of the values that have this class, or 0.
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

	Super *Class
	// Fields lists the instance fields in declared order, inherited ones first.
	Fields []Field

	Serializable, Externalizable, WritesObject bool
	// UID is the serialVersionUID. With DerivesUID, only the compiled class can tell it.
	UID        int64
	DerivesUID bool

	// Java is what a Composed class's writeObject does, and Kryo its serializer. Nil writes the fields.
	Java, Kryo *Serializer
	// HasConstants marks a Composed class of which the whole JVM shares some object.
	HasConstants bool
}

// Field is an instance field.
type Field struct {
	Name string
	// Type is as Class.getName gives it, and a primitive's letter.
	Type      string
	Primitive schema.Kind
	Transient bool
	// Item is the index of the field's value among its object's items, or Unused. It is the same
	// for all the type arguments of a generic class.
	Item int
	Role Role
	// repeats says that in some object of the model, the item is not always fresh.
	repeats bool

	// short is Name without what the compiler puts before a private one.
	short string
}

// Unused marks a field that holds none of a value's items. Unless its class is Composed, it is zero or null.
const Unused = -1

func newField(name, class string, transient bool) Field {
	f := Field{Name: name, Type: class, Transient: transient, Item: Unused, short: name}
	if len(class) == 1 {
		f.Primitive = KindOf(class[0])
	}
	if i := strings.LastIndex(name, "$$"); i >= 0 {
		f.short = name[i+len("$$"):]
	}
	f.short = strings.TrimPrefix(f.short, "_")
	return f
}

// Signature returns the field's type as a descriptor spells it: I, [J or Ljava/lang/String;.
func (f Field) Signature() string {
	if f.Primitive != 0 {
		return f.Type
	}
	return strings.ReplaceAll(insideArray(f.Type), ".", "/")
}

func insideArray(name string) string {
	if name[0] == '[' {
		return name
	}
	return "L" + name + ";"
}

func (c *Class) extend(super *Class) { c.Super, c.Fields = super, slices.Clone(super.Fields) }

// Inherited returns how many of Fields are those of superclasses.
func (c *Class) Inherited() int {
	if c.Super == nil {
		return 0
	}
	return len(c.Super.Fields)
}

// Element returns the class inside all of an array's dimensions, or c if it is no array.
func (c *Class) Element() *Class {
	for c.Component != nil {
		c = c.Component
	}
	return c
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

func (m *Model) add(c *Class) *Class {
	c.ID = len(m.Classes)
	m.Classes = append(m.Classes, c)
	if m.byName[c.Name] == nil || c.User != nil { // a class of the user's hides a library's of its name
		m.byName[c.Name] = c
	}
	return c
}

// ArrayOf returns the class of an array. It adds one that the schema does not bring in, so the model
// must not be shared yet.
func (m *Model) ArrayOf(component *Class) *Class {
	name := "[" + insideArray(component.Name)
	if component.Form == Primitive {
		name = "[" + string(Code(component.Kind))
	}
	if m.library[name] == nil {
		m.library[name] = m.add(&Class{Name: name, Kind: schema.Array, Final: true, Serializable: true, Component: component})
	}
	return m.library[name]
}

// IsList reports whether c is one of the two classes of Scala's List.
func (c *Class) IsList() bool { return c.Form == Cons || c.Name == Nil }

// Primitive returns the kind of a primitive's own class, such as int, and 0 for any other.
func (c *Class) Primitive() schema.Kind {
	if c.Form != Primitive {
		return 0
	}
	return c.Kind
}
