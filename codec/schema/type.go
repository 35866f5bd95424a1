// Package schema describes record types, and reads and writes their declarations.
package schema

// Kind says what a Type is.
type Kind uint8

// The supported kinds. The eight primitives come first.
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
	UtilDate // java.util.Date
	SQLDate  // java.sql.Date
	Timestamp
	Instant
	LocalDate
	LocalDateTime
	Enum

	Object // a class of the user's
	Tuple
	Option
	Array
	Seq
	List
	Vector
	Set
	Map
	JavaList
	JavaSet
	JavaMap
)

// IsPrimitive reports whether k is one of the JVM's eight primitives.
func (k Kind) IsPrimitive() bool { return k >= Boolean && k <= Double }

// IsScalar reports whether a value of kind k holds no other values.
func (k Kind) IsScalar() bool { return k < Object }

// IsSequence reports whether k is an array, list or set: any number of Args[0].
func (k Kind) IsSequence() bool { return k >= Array && k <= Set || k == JavaList || k == JavaSet }

// IsSet reports whether k is a Scala or Java set.
func (k Kind) IsSet() bool { return k == Set || k == JavaSet }

// IsMap reports whether k is a Scala or Java map, from Args[0] to Args[1].
func (k Kind) IsMap() bool { return k == Map || k == JavaMap }

// Type is the declared type of a field or of the root. Each place in a declaration has a Type
// of its own, so a *Type can key facts about that place. Types recur only through Class.
type Type struct {
	Kind Kind
	// Boxed marks java.lang.Integer and its kin. Scala's Int is never Boxed, even in List[Int]:
	// the JVM boxes it there, but it cannot be null.
	Boxed bool
	// Concrete marks a Java collection declared as ArrayList, HashSet or HashMap rather than by
	// its interface.
	Concrete bool
	// Erasure is the declared class where the source overrides the one that Kind implies, as
	// scala.collection.Map does. It changes the field's descriptor, not the class at run time.
	Erasure string
	// Args holds the element type; the key and value types; or a tuple's members.
	Args []*Type
	// Class is set for Object and Enum.
	Class *Class
	// NotNull marks a column that Spark SQL declared so. It changes no bytes.
	NotNull bool
	// Precision and Scale are set for a decimal that Spark SQL declared.
	Precision, Scale int
}

// IsRaw reports whether t is a primitive proper, which cannot be null.
func (t *Type) IsRaw() bool { return t.Kind.IsPrimitive() && !t.Boxed }

// Item returns the type of the i-th item of a composite value. A map's items alternate between
// key and value.
func (t *Type) Item(i int) *Type {
	switch t.Kind {
	case Object:
		return t.Class.Fields[i].Type
	case Tuple:
		return t.Args[i]
	case Map, JavaMap:
		return t.Args[i&1]
	default:
		return t.Args[0]
	}
}

// Digits returns the precision and scale of a decimal's column: those declared, or else the ones
// that Spark SQL gives a BigDecimal.
func (t *Type) Digits() (precision, scale int) {
	if t.Precision == 0 {
		return maxPrecision, 18
	}
	return t.Precision, t.Scale
}
