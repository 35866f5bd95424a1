package sample

// Feature is a set of things that a case may hold.
type Feature uint64

// The types.
const (
	Boolean Feature = 1 << iota
	Byte
	Short
	Char
	Int
	Long
	Float
	Double
	String
	JavaBigDecimal
	ScalaBigDecimal
	JavaBigInteger
	ScalaBigInt
	UUID
	UtilDate
	SQLDate
	Timestamp
	Instant
	LocalDate
	LocalDateTime
	Enum
	Object // a class inside another; the root may be a class without it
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

	// Scala and Java are the languages. Leave in at least one.
	Scala
	Java

	Boxes           // java.lang.Integer and its kin, where a primitive would do
	Recursion       // a class that reaches itself
	Inheritance     // a Java class with a superclass
	Transient       // transient fields
	JavaRecords     // Kryo throws on them
	PlainClasses    // Scala classes that are no case classes
	EmptyClasses    // classes without fields
	NotSerializable // Java serialization throws on them
	MissingUID      // classes that declare no serialVersionUID
	OddNames        // field names that are keywords, not ASCII, or in need of backticks
	OtherRoots      // a root that is no class
	SharedFields    // fields whose equal values are one object

	Nulls          // nulls wherever a reference stands, but for the root and keys
	NullKeys       // null as a map's key or a set's element
	OtherKeys      // map keys that are not strings
	CompositeKeys  // keys and set elements that hold other values
	IdentityKeys   // keys and set elements that hash by address: enums, arrays, plain classes
	NonFinite      // NaN and the infinities
	LoneSurrogates // UTF-16 that is not Unicode, in strings and chars
	LongStrings    // strings of thousands of characters
	HugeDecimals   // big numbers that do not fit decimal(38,18) or, if whole, decimal(38,0)
	FarDates       // years outside 1901 to 2200
	Nanoseconds    // times finer than a microsecond

	// The kinds that only extras have.
	union  // Either, or a parent in a hierarchy
	opaque // a library's type whose values are not taken apart
)

// Groups of types.
const (
	Primitives = Boolean | Byte | Short | Char | Int | Long | Float | Double
	BigNumbers = JavaBigDecimal | ScalaBigDecimal | JavaBigInteger | ScalaBigInt
	Times      = UtilDate | SQLDate | Timestamp | Instant | LocalDate | LocalDateTime
	Scalars    = Primitives | String | BigNumbers | UUID | Times | Enum
	Sets       = Set | JavaSet
	Maps       = Map | JavaMap
	Sequences  = Array | Seq | List | Vector | JavaList | Sets
	Composites = Object | Tuple | Option | Sequences | Maps

	javaCollections = JavaList | JavaSet | JavaMap
	scalaOnly       = ScalaBigDecimal | ScalaBigInt | Tuple | Option | Seq | List | Vector | Set | Map | PlainClasses
	javaOnly        = Enum | Inheritance | JavaRecords
)

// Any reports whether f and other have a feature in common.
func (f Feature) Any(other Feature) bool { return f&other != 0 }

// each lists the single members of a set.
func each[Set Feature | Extra](f Set) (all []Set) {
	for ; f != 0; f &= f - 1 {
		all = append(all, f&-f)
	}
	return all
}
