package javaser

import (
	"github.com/kryoscope/kryoscope/codec/jvm"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/wire"
)

func marker(name, why string) *wire.Term { return &wire.Term{Name: name, Kind: wire.Marker, Why: why} }

func naming(name, why string) *wire.Term { return &wire.Term{Name: name, Kind: wire.Name, Why: why} }

func datum(name, why string) *wire.Term { return &wire.Term{Name: name, Kind: wire.Value, Why: why} }

// The stream's grammar.
var (
	magicTerm   = marker("STREAM_MAGIC", "Every Java serialization stream starts with AC ED, so that a reader can recognise it.")
	versionTerm = marker("STREAM_VERSION", "The version of the stream's format, which is always 5.")
	resetTerm   = marker("TC_RESET", "Writer and reader forget all that came before, so that its memory can be freed; every class must then be described again.")

	nullTerm      = marker("TC_NULL", "There is no object here.")
	referenceTerm = marker("TC_REFERENCE", "This very object came earlier in the stream, so its four-byte handle stands for it.")
	objectTerm    = marker("TC_OBJECT", "A new object starts: first its class, then the values of its fields.")
	arrayTerm     = marker("TC_ARRAY", "A new array starts: first its class, then its size and its elements.")
	enumTerm      = marker("TC_ENUM", "An enum constant starts: first its class, then its name.")
	classTerm     = marker("TC_CLASS", "The value here is a class itself, and not an object of it.")
	exceptionTerm = marker("TC_EXCEPTION", "The writer failed here, and wrote what it threw in place of the rest.")
	sizeTerm      = marker("size", "The number of elements that follow.")

	stringTerm     = marker("TC_STRING", "A new string starts.")
	longStringTerm = marker("TC_LONGSTRING", "A new string starts, too long for a two-byte length.")
	lengthTerm     = marker("utf length", "The number of bytes in the string.")
	utfTerm        = datum("utf", "The text in modified UTF-8, where each 16-bit character takes one to three bytes.")

	blockDataTerm     = marker("TC_BLOCKDATA", "The class writes bytes of its own here; their count lets any reader skip them.")
	blockDataLongTerm = marker("TC_BLOCKDATALONG", "The class writes more than 255 bytes of its own here; their count lets any reader skip them.")
	contentsTerm      = datum("block data", "Only the class that wrote these bytes knows what they mean.")
	endTerm           = marker("TC_ENDBLOCKDATA", "The class has its own method of writing, and this marks the end of what it wrote.")
	noFieldsEndTerm   = marker("TC_ENDBLOCKDATA", "The class's writeObject wrote its own data in place of the fields that were described, and this marks the end of it.")
	bytesTerm         = datum("bytes", "An array of bytes is copied as it is.")
)

// Class descriptors.
var (
	descriptorTerm     = naming("newClassDesc", "A class is described the first time that it is used, and again after each reset.")
	classDescTerm      = naming("TC_CLASSDESC", "The description of a class starts.")
	proxyClassDescTerm = naming("TC_PROXYCLASSDESC", "A dynamic proxy class is described by the interfaces that it implements.")
	interfacesTerm     = naming("interface count", "The number of interface names that follow.")
	classReferenceTerm = naming("TC_REFERENCE", "This class was described earlier, so its four-byte handle stands for the whole description.")
	classNameTerm      = naming("className", "The class's full name, behind a two-byte length, so that the reader can load it.")
	uidTerm            = naming("serialVersionUID", "The class's version; the reader refuses a class whose own number differs.")
	flagsTerm          = naming("classDescFlags", "Whether the class is an enum, or writes anything beyond its fields.")
	fieldCountTerm     = naming("field count", "The number of fields described next: primitives first, and each group sorted by name.")
	typeCodeTerm       = naming("typecode", "One letter gives the field's type: L is an object, [ an array, and the rest are primitives.")
	fieldNameTerm      = naming("fieldName", "The field's name, behind a two-byte length, so that the reader can match it even if the class has changed.")
	signatureTerm      = naming("className1", "The declared type of a field that holds an object, as a string.")
	sameSignatureTerm  = naming("TC_REFERENCE", "An earlier field had this same type, so the handle of that string stands for it.")
	annotationEndTerm  = naming("TC_ENDBLOCKDATA", "A writer may add notes on a class here; this marks their end.")
	noSuperTerm        = naming("TC_NULL", "The class has no serializable superclass to describe.")
)

var primitiveTerms = [...]*wire.Term{
	schema.Boolean: datum("boolean", "A boolean takes a whole byte: 1 for true and 0 for false."),
	schema.Byte:    datum("byte", "A byte is written as it is."),
	schema.Short:   datum("short", "A short always takes two bytes, the high one first."),
	schema.Char:    datum("char", "A char is one 16-bit unit of text, in two bytes."),
	schema.Int:     datum("int", "An int always takes four bytes, the highest first, however small it is."),
	schema.Long:    datum("long", "A long always takes eight bytes, the highest first, however small it is."),
	schema.Float:   datum("float", "A float is its four IEEE 754 bytes."),
	schema.Double:  datum("double", "A double is its eight IEEE 754 bytes."),
}

// What library classes write.
var (
	settingTerm  = marker("library field", "A setting that the library keeps in an object of its own.")
	factoryTerm  = marker("factory", "Scala writes a proxy in place of the collection, with the object that can build it again.")
	listEndTerm  = marker("end of list", "A List does not know its size, so Scala writes a special object after its last element.")
	mathTerm     = marker("mc", "Each Scala BigDecimal carries the precision and rounding that arithmetic on it uses.")
	countTerm    = marker("size", "The number of entries that follow, or -1 if they were not counted.")
	capacityTerm = marker("capacity", "How many slots the collection had; the reader chooses its own number.")
	vectorTerm   = marker("Vector field", "Scala 2.12 writes a Vector's inner workings as they are: its depth, its bounds and its 32-slot arrays.")

	cachesTerm    = marker("unused fields", "BigInteger still writes four ints that old versions of Java kept as caches.")
	signumTerm    = datum("signum", "The number's sign: -1, 0 or 1.")
	magnitudeTerm = datum("magnitude", "The number without its sign, in as many bytes as it needs, the highest first.")
	scaleTerm     = datum("scale", "How many of the decimal's digits come after the point.")
	hashTerm      = marker("computedHashCode", "Scala's BigDecimal keeps its hash code in a field, so that is written too.")
	longTerm      = datum("_long", "A BigInt keeps its value as a long, or the lowest long if it does not fit.")
	leastTerm     = datum("leastSigBits", "The second half of the UUID comes first, because fields are sorted by name.")
	mostTerm      = datum("mostSigBits", "The first half of the UUID.")

	millisTerm   = datum("time", "Milliseconds since 1970.")
	nanosTerm    = datum("nanos", "Nanoseconds within the second.")
	timeTypeTerm = naming("type", "All of java.time is written through one class, Ser, and this byte says which type it stands for.")
)

// numberTerms has, by name, the numbers of a library's that have more to say than settingTerm.
var numberTerms = map[string]*wire.Term{
	"loadFactor":       marker("loadFactor", "How full the hash table may get before it grows."),
	"threshold":        marker("threshold", "The size at which the hash table grows next."),
	"seedvalue":        marker("seedvalue", "What the table scrambles its hash codes with."),
	"isSizeMapDefined": marker("isSizeMapDefined", "Whether the table keeps counts for parallel collections."),
	"red":              marker("red", "The colour by which the tree keeps itself balanced."),
	"count":            marker("count", "Each node of the tree counts those under it."),
	"i":                datum("id", "An Enumeration's value is told by its number, and brings its whole Enumeration along."),
	"iMillis":          millisTerm,
	"iLocalMillis":     millisTerm,
}

var quantityTerms = func() (terms [len(jvm.Quantities)]*wire.Term) {
	for i, q := range jvm.Quantities {
		terms[i] = datum(q.Name, q.What+".")
	}
	return terms
}()
