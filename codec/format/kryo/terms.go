package kryo

import (
	"github.com/kryoscope/kryoscope/codec/jvm"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/wire"
)

var (
	classIDTerm = &wire.Term{Name: "class ID", Kind: wire.Name, Bits: wire.Varint,
		Why: "A registered class is written as its ID plus 2, because 0 means null and 1 means that a name follows."}
	nameTerm = &wire.Term{Name: "NAME", Kind: wire.Name,
		Why: "This class is not registered, so it has no ID and Kryo must name it."}
	nameIDTerm = &wire.Term{Name: "name ID", Kind: wire.Name, Bits: wire.Varint,
		Why: "Names are numbered within one record, so that a class is spelled out only once in each."}
	nameLengthTerm = &wire.Term{Name: "class name length", Kind: wire.Name, Bits: wire.StringLength,
		Why: "A name that is long or not ASCII starts with its number of characters plus 1."}
	classNameTerm = &wire.Term{Name: "class name", Kind: wire.Name,
		Why: "Kryo forgets names after every record, so an unregistered class is spelled out again in each one."}

	nullTerm = &wire.Term{Name: "NULL", Kind: wire.Marker,
		Why: "There is no object here, so nothing follows."}
	notNullTerm = &wire.Term{Name: "NOT_NULL", Kind: wire.Marker,
		Why: "An object follows: it is not null, and not a repeat of an earlier one."}
	referenceTerm = &wire.Term{Name: "reference ID", Kind: wire.Marker, Bits: wire.Varint,
		Why: "This very object came earlier in the record, so its number plus 2 stands for it."}

	asciiTerm = &wire.Term{Name: "ASCII string", Kind: wire.Value,
		Why: "Text of 2 to 63 ASCII characters needs no length: the top bit of its last byte marks the end."}
	charCountTerm = &wire.Term{Name: "character count", Kind: wire.Marker, Bits: wire.StringLength,
		Why: "Text that is not short ASCII starts with its number of characters plus 1, since 0 means null."}
	utf8Term = &wire.Term{Name: "UTF-8 string", Kind: wire.Value,
		Why: "Each 16-bit character takes one to three bytes, so an emoji, which is two of them, takes six."}

	lengthTerm = &wire.Term{Name: "length", Kind: wire.Marker, Bits: wire.Varint,
		Why: "The number of items that follow, plus 1, since 0 means null."}
	countTerm = &wire.Term{Name: "size", Kind: wire.Marker, Bits: wire.Varint,
		Why: "The number of elements that follow."}
	ordinalTerm = &wire.Term{Name: "ordinal", Kind: wire.Value, Bits: wire.Varint,
		Why: "An enum constant is its position in the declaration, plus 1, since 0 means null."}
	bytesTerm = &wire.Term{Name: "bytes", Kind: wire.Value,
		Why: "An array of bytes is copied as it is."}
	bigIntegerTerm = &wire.Term{Name: "two's complement", Kind: wire.Value,
		Why: "A big number takes as many bytes as it needs, the highest first."}

	sizeTerms     = newNumber("size", wire.Marker, wire.Varint, "The number of entries that follow")
	scaleTerms    = newNumber("scale", wire.Value, wire.ZigzagVarint, "How many of the decimal's digits come after the point")
	halfTerms     = newNumber("UUID half", wire.Value, wire.ZigzagVarint, "One of the two longs that make a UUID")
	millisTerms   = newNumber("time", wire.Value, wire.Varint, "Milliseconds since 1970")
	jodaTerms     = newNumber("millis", wire.Value, wire.ZigzagVarint, "Milliseconds since 1970")
	nanosTerms    = newNumber("nanos", wire.Value, wire.Varint, "Nanoseconds within the second")
	longTerms     = newNumber("_long", wire.Value, wire.ZigzagVarint, "A BigInt also keeps its value as a long, or the lowest long if it does not fit")
	scalaTerms    = newNumber("internal field", wire.Marker, wire.ZigzagVarint, "Kryo has no serializer for this class of a library, so it copies even its lengths and hashes")
	manifestTerms = newNumber("ClassTag", wire.Name, wire.Varint, "Which of Scala's own types the elements have")

	primitiveTerms = [...]*number{
		schema.Boolean: newFixed("boolean", "A boolean takes a whole byte: 1 for true and 0 for false."),
		schema.Byte:    newFixed("byte", "A byte is written as it is."),
		schema.Short:   newFixed("short", "A short always takes two bytes."),
		schema.Char:    newFixed("char", "A char is one 16-bit unit of text, in two bytes."),
		schema.Int:     newNumber("int", wire.Value, wire.ZigzagVarint, "A 32-bit whole number"),
		schema.Long:    newNumber("long", wire.Value, wire.ZigzagVarint, "A 64-bit whole number"),
		schema.Float:   newFixed("float", "A float is its four IEEE 754 bytes."),
		schema.Double:  newFixed("double", "A double is its eight IEEE 754 bytes."),
	}
	partTerm = &wire.Term{Name: "internal field", Kind: wire.Marker,
		Why: "Kryo has no serializer for this class of a library, so it copies every field."}
	idTerm = &wire.Term{Name: "id", Kind: wire.Value,
		Why: "A value of an Enumeration is its number, after the object that it belongs to."}
	isPrimitiveTerm = &wire.Term{Name: "is primitive", Kind: wire.Marker,
		Why: "The value here is a class itself, and this byte tells int from Integer."}
	memberTerm = &wire.Term{Name: "unboxed member", Kind: wire.Value,
		Why: "A tuple of numbers has a class of its own, so its members need none, and take their full width."}
)

// number has the terms for a number as the safe and the unsafe Output write it.
type number struct{ safe, unsafe *wire.Term }

func newFixed(name, why string) *number {
	term := &wire.Term{Name: name, Kind: wire.Value, Why: why}
	return &number{term, term}
}

func newNumber(name string, kind wire.Kind, bits wire.Bits, what string) *number {
	how := ", as a varint: seven bits to a byte, so a small number is short."
	if bits == wire.ZigzagVarint {
		how = ", as a zigzag varint, so a number near zero is short whatever its sign."
	}
	return &number{
		safe:   &wire.Term{Name: name, Kind: kind, Bits: bits, Why: what + how},
		unsafe: &wire.Term{Name: name, Kind: kind, Why: what + ", at full width and low byte first, because spark.kryo.unsafe copies it from memory."},
	}
}

var quantityTerms = func() (terms [len(jvm.Quantities)]*number) {
	for i, q := range jvm.Quantities {
		if terms[i] = newFixed(q.Name, q.What+"."); q.Compact {
			terms[i] = newNumber(q.Name, wire.Value, wire.Varint, q.What)
		}
	}
	return terms
}()
