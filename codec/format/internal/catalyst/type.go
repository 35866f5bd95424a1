// Package catalyst holds records as Spark SQL does: the columns that a Dataset's encoder makes of a
// class, and the UnsafeRow layout, which both rows and the nested values of cached columns use.
package catalyst

import (
	"github.com/kryoscope/kryoscope/codec/jvm"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// Kind is a data type of Spark SQL.
type Kind uint8

// The data types that a supported field can have. Those up to SmallDecimal have a fixed width.
const (
	Boolean Kind = iota
	Byte
	Short
	Int
	Long
	Float
	Double
	Date
	Timestamp
	TimestampNTZ
	DayTime      // an interval in microseconds
	YearMonth    // an interval in months
	SmallDecimal // up to 18 digits, held in a long
	LargeDecimal
	String
	Binary
	Struct
	Array
	Map
)

var widths = [Map + 1]int{
	Boolean: 1, Byte: 1, Short: 2, Int: 4, Long: 8, Float: 4, Double: 8, Date: 4, Timestamp: 8, TimestampNTZ: 8,
	DayTime: 8, YearMonth: 4, SmallDecimal: 8,
}

// Width returns the bytes that a value takes, or 0 if that varies.
func (k Kind) Width() int { return widths[k] }

// slotWidth returns what an element takes in an array's fixed region.
func (k Kind) slotWidth() int {
	if k.Width() == 0 {
		return word
	}
	return k.Width()
}

// Type is a place in the schema, as Spark SQL sees it.
type Type struct {
	Kind             Kind
	precision, scale int
	fields           []Field
	// element is an array's, or a map's value.
	key, element *Type

	// node is the declared place inside so many Options, which Spark SQL turns into nulls.
	node    *jvm.Node
	options int
	// throwsAsElement marks what Spark's check of an element's class does not let through.
	throwsAsElement bool
	// inUnion marks a struct that is read as this variant of a union. One that is written may be of
	// any variant: a subclass starts with its parent's fields.
	inUnion bool
	variant int
	// width is the number of items in a struct's value, and initial has those that a constructor sets.
	width   int
	initial []literal
	// vectors has the sparse and the dense struct, as far as a place of MLlib's type can hold them.
	vectors *[2]*Type
	// symbols has what is stored for each constant of an enum, and ordinals is its inverse.
	symbols  []string
	ordinals map[string]int
	// parts and height measure the type as a tree, with each struct written out where it is used.
	parts, height int
}

// Digits returns a decimal's precision and scale.
func (t *Type) Digits() (precision, scale int) { return t.precision, t.scale }

func (t *Type) nullable() bool { return t.options > 0 || !t.node.Raw && !t.node.Type.NotNull }

// asStruct takes a struct's value out of its union, if it is in one. asDeclared is the inverse.
func (t *Type) asStruct(b *record.Batch, v record.Value) record.Value {
	if t.inUnion {
		_, v = b.Variant(v)
	}
	return v
}

func (t *Type) asDeclared(b *record.Batch, v record.Value) record.Value {
	if t.inUnion {
		return b.AddVariant(t.variant, v)
	}
	return v
}

// Field is a column, or a field of a struct.
type Field struct {
	Name string
	Type *Type
	// source is nil for a tuple's member. The index counts the object's or tuple's items.
	source *schema.Field
	index  int
	// copies has the items in which the constructor puts the same value.
	copies []int
}

func (f *Field) set(b *record.Batch, into, v record.Value) {
	b.Set(into, f.index, v)
	for _, i := range f.copies {
		b.Set(into, i, v)
	}
}

// Table is the Dataset of a schema.
type Table struct {
	Columns []Field
	root    *Type
	// wrapped is set for a root that is no struct, and so becomes the one column value.
	wrapped bool
	model   *jvm.Model
	// fromSQL says that the values never were objects of the JVM's.
	fromSQL bool
	// ansi makes a decimal that does not fit an error rather than a null, as from Spark 4.
	ansi  bool
	notes []string
	// dropped says why a field is no column.
	dropped map[*schema.Field]string
}

// Cell returns the value of a column in a record.
func (t *Table) Cell(b *record.Batch, row record.Value, column *Field) record.Value {
	if t.wrapped {
		return row
	}
	return b.Item(t.root.asStruct(b, row), column.index)
}

// NewRow returns a record for SetColumn to fill.
func (t *Table) NewRow(b *record.Batch) record.Value {
	if t.wrapped {
		return record.Null
	}
	return t.root.asDeclared(b, t.root.newStruct(b))
}

// valueColumn names the one column of a root that is no struct.
const valueColumn = "value"

const word = 8

// padded rounds up to whole words.
func padded(n int) int { return (n + word - 1) &^ (word - 1) }

// bitsetSize returns the bytes of the null bits of n fields or elements.
func bitsetSize(n int) int { return (n + 63) / 64 * word }
