// Package schema describes record types, and reads their declarations.
package schema

import "strings"

// Kind is the shape of a Type's values. Which class holds them is the Type's Runtime.
type Kind uint8

// The kinds. The eight primitives come first.
const (
	Boolean Kind = iota + 1
	Byte
	Short
	Char
	Int
	Long
	Float
	Double

	String
	JavaBigDecimal  // java.math.BigDecimal
	ScalaBigDecimal // scala.math.BigDecimal
	JavaBigInteger  // java.math.BigInteger
	ScalaBigInt     // scala.math.BigInt
	UUID
	UtilDate // java.util.Date, or another moment to the millisecond
	SQLDate  // java.sql.Date
	Timestamp
	Instant
	LocalDate
	LocalDateTime
	Temporal // the rest of java.time, such as ZonedDateTime or Duration
	Enum

	Object // a class with fields
	Union  // one of Args
	Tuple
	Option
	Array
	Seq
	Set
	Map
)

// IsPrimitive reports whether k is one of the JVM's eight primitives.
func (k Kind) IsPrimitive() bool { return k >= Boolean && k <= Double }

// IsScalar reports whether a value of kind k holds no other values.
func (k Kind) IsScalar() bool { return k < Object }

// IsSequence reports whether k is an array, list or set: any number of Args[0].
func (k Kind) IsSequence() bool { return k >= Array && k <= Set }

// IsSet reports whether k is a set.
func (k Kind) IsSet() bool { return k == Set }

// IsMap reports whether k is a map, from Args[0] to Args[1].
func (k Kind) IsMap() bool { return k == Map }

// Type is the declared type of a field or of the root. Each place in a declaration has a Type
// of its own, so a *Type can key facts about that place. Types recur only through Class.
type Type struct {
	Kind Kind
	// Boxed marks java.lang.Integer and its kin. Scala's Int is never Boxed, even in List[Int]:
	// the JVM boxes it there, but it cannot be null.
	Boxed bool
	// Name is set for a library's type that Kind does not name by itself. It is as Scala spells
	// it without imports: Seq, Any, java.util.List, org.joda.time.DateTime.
	Name string
	// Runtime names the class that holds the values of a type with a Name, such as
	// java.util.ArrayList. A Union has none.
	Runtime string
	// Args holds the element type; the key and value types; a tuple's members; or a Union's
	// variants, each of another class and none a Union or a primitive proper. A Union without
	// variants is always null.
	Args []*Type
	// Class is set for Object and Enum. For a Union without a Name, it is the declared parent.
	Class *Class
	// NotNull marks a column that Spark SQL declared so. It changes no bytes.
	NotNull bool
	// Precision and Scale are set for a decimal that Spark SQL declared.
	Precision, Scale int
	// Column is set by a table's Source, on a scalar that Dataset.as makes of such a column.
	Column *Type
}

// IsJava reports whether t is a collection that compares its items with equals, and not with
// Scala's ==.
func (t *Type) IsJava() bool { return strings.HasPrefix(t.Runtime, "java.util.") }

// IsSorted reports whether t is a set or map that keeps its keys in their natural order, and so
// tells them apart by that order and takes no null.
func (t *Type) IsSorted() bool { return strings.Contains(t.Runtime, ".Tree") }

// IsRaw reports whether t is a primitive proper, which cannot be null.
func (t *Type) IsRaw() bool { return t.Kind.IsPrimitive() && !t.Boxed }

// IsBinary reports whether t is an array of primitive bytes, which is a BINARY column.
func (t *Type) IsBinary() bool { return t.Kind == Array && t.Args[0].Kind == Byte && t.Args[0].IsRaw() }

// Item returns the type of the i-th item of a composite value. A map's items alternate between
// key and value. A Union has no items: see record.Batch.Variant.
func (t *Type) Item(i int) *Type {
	switch t.Kind {
	case Object:
		return t.Class.Fields[i].Type
	case Tuple:
		return t.Args[i]
	case Map:
		return t.Args[i&1]
	default:
		return t.Args[0]
	}
}

// Digits returns the precision and scale of a decimal's column: those declared, or else the ones
// that Spark SQL gives a BigDecimal.
func (t *Type) Digits() (precision, scale int) {
	if t.Precision == 0 {
		return MaxPrecision, 18
	}
	return t.Precision, t.Scale
}
