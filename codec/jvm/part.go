package jvm

import (
	"slices"

	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// Most of the libraries' classes have no code in any format. A holder builds the objects that such a
// value is made of, as Parts, and says what the class's own serializers do, as Steps. Each format, and
// the heap, follows those.

// Part is an object or an array. Parts may refer to each other in cycles.
type Part struct {
	Class *Class
	// Slots has a Slot for each of Class.Fields, or for each element of an array.
	Slots []Slot
	// Entries has a collection's elements, or keys and values, in the order of iteration.
	Entries []Slot
	// Count is the size that the collection writes, or -1 if a mark follows its entries instead.
	Count int
	// Capacity is the length of its table.
	Capacity int
	// Extra is the object that the step Bare writes.
	Extra *Part
	// Replacement is what writeReplace returns.
	Replacement *Part
	// Names is the class that a java.lang.Class stands for.
	Names *Class
	// Opaque is the bytes under fields that are not modelled, with 4-byte and with 8-byte references.
	Opaque [2]int64

	// Constant numbers an object that the whole JVM shares, as Node.Constant does, or is -1. Such a Part
	// never changes. Any other has Mark and Open for a format's own use, zero at first.
	Constant int
	Mark     Mark
	Open     bool
}

// Slot is a primitive in Value, or a reference: to a Part, to the Value of a Node, or else null.
type Slot struct {
	Part  *Part
	Node  *Node
	Value record.Value
	// Hashed says that the value's hash code has been taken.
	Hashed bool
	// Number is set where several slots hold this very value. It is zero, for a format's own use.
	Number *int
}

// Role is what a field of a Composed class tells a decoder about the value.
type Role uint8

// The roles. A field without one holds nothing of the records.
const (
	Inside   Role = iota + 1 // a Part that may hold items
	Item                     // an element or a key
	Mapped                   // the value of the same object's key
	Items                    // an array of items, which may have room for more
	Last                     // a Part that holds the last element, which comes again elsewhere
	Size                     // how many of the elements count
	Identity                 // the number that tells which value this is
)

// Serializer is what a class's own code writes.
type Serializer struct {
	Steps []Step
	// OmitsFields marks a writeObject that does not start with the fields.
	OmitsFields bool
	// ByDefault marks a serializer that chill sets up only as a default, and after the user's
	// registrations. A class that the user registers therefore has its fields written instead.
	ByDefault bool
}

// Step is one thing that a Serializer writes.
type Step struct {
	Op Op
	// Field is the index of the field that is written, or Unused for Value or for null.
	Field int
	Kind  schema.Kind
	Value record.Value
	// Name is the field's or, for Text, the text.
	Name string
	// Class is that of Bare's object.
	Class *Class
}

// Op is the sort of a Step.
type Op uint8

// The steps.
const (
	Number    Op = iota // a primitive of Kind, at its full width
	Positive            // Kryo's writeInt for a number that is likely to be small and positive
	Count               // Part.Count, as Java's writeInt and as Positive
	VarCount            // Part.Count, as Kryo's writeVarInt
	Capacity            // Part.Capacity, as Java's writeInt
	Text                // Java's writeUTF
	Object              // a field's object, with its class
	Bare                // Part.Extra, without its class
	ClassName           // Part.Names, as Kryo writes a class
	Entries             // each of Part.Entries
	Elements            // the same as Scala's foreach gives them: a map's in pairs. Chill flushes after each.
)

func (c *Class) slot(short string) int {
	return slices.IndexFunc(c.Fields, func(f Field) bool { return f.short == short })
}

// with gives a role to the fields of these names. A class need not have them all.
func (c *Class) with(role Role, names ...string) *Class {
	for _, name := range names {
		if i := c.slot(name); i >= 0 {
			c.Fields[i].Role = role
		}
	}
	return c
}

// writes returns the step that writes a field.
func (c *Class) writes(short string) Step {
	i := c.slot(short)
	if k := c.Fields[i].Primitive; k != 0 {
		return Step{Op: Number, Field: i, Kind: k, Name: short}
	}
	return Step{Op: Object, Field: i}
}

func constantStep(name string, k schema.Kind, v record.Value) Step {
	return Step{Op: Number, Field: Unused, Kind: k, Value: v, Name: name}
}

func serializer(steps ...Step) *Serializer { return &Serializer{Steps: steps} }

func byDefault(steps ...Step) *Serializer { return &Serializer{Steps: steps, ByDefault: true} }

// put fills a field. Where the class has none of that name it does nothing, so that one builder
// serves the classes of both Scala versions.
func (p *Part) put(short string, s Slot) *Part {
	for i := range p.Slots {
		if p.Class.Fields[i].short == short {
			p.Slots[i] = s
			break
		}
	}
	return p
}

func (p *Part) link(short string, to *Part) *Part { return p.put(short, Slot{Part: to}) }

func (p *Part) set(short string, n int) *Part { return p.put(short, Slot{Value: record.Int(int64(n))}) }

// Operand returns what a step that takes a field or a constant writes.
func (p *Part) Operand(s *Step) Slot {
	if s.Field == Unused {
		return Slot{Value: s.Value}
	}
	return p.Slots[s.Field]
}
