package avro

import "github.com/kryoscope/kryoscope/codec/wire"

func zigzag(name string, kind wire.Kind, why string) *wire.Term {
	return &wire.Term{Name: name, Kind: kind, Why: why, Bits: wire.ZigzagVarint}
}

var (
	unionIndex   = zigzag("union index", wire.Marker, "This value may be null, so a number says which branch of the union follows, counted from 0 in the schema's order.")
	variantIndex = zigzag("union index", wire.Name, "This value has one of several types, so a number says which branch of the union follows, counted from 0 in the schema's order.")
	length       = zigzag("length", wire.Marker, "The number of bytes that follow. Zigzag coding doubles it, so 3 is written as 06.")
	blockCount   = zigzag("block count", wire.Marker, "Arrays and maps come in blocks, and this counts the items of the next one.")
	blockSize    = zigzag("block size", wire.Marker, "After a negative count, the block's size in bytes lets a reader skip it.")
	blockEnd     = zigzag("end of blocks", wire.Marker, "A block of no items ends the array or map.")

	intTerm   = zigzag("int", wire.Value, "A zigzag varint: the nearer the number is to zero, the fewer bytes it takes.")
	longTerm  = zigzag("long", wire.Value, "A zigzag varint: a long near zero takes no more bytes than an int would.")
	charTerm  = zigzag("int (character)", wire.Value, "Avro has no type for a character, so this is its UTF-16 code.")
	enumTerm  = zigzag("enum", wire.Value, "The symbol's position in the schema's list, counted from 0.")
	dateTerm  = zigzag("int (date)", wire.Value, "The days since 1 January 1970.")
	millis    = zigzag("long (timestamp-millis)", wire.Value, "The milliseconds since the start of 1970.")
	micros    = zigzag("long (timestamp-micros)", wire.Value, "The microseconds since the start of 1970.")
	localTime = zigzag("long (local-timestamp-micros)", wire.Value, "The microseconds since the start of 1970, in no particular time zone.")

	booleanTerm = &wire.Term{Name: "boolean", Kind: wire.Value, Why: "One byte: 0 is false, and 1 is true."}
	floatTerm   = &wire.Term{Name: "float", Kind: wire.Value, Why: "The number's 32 IEEE 754 bits, with the lowest byte first."}
	doubleTerm  = &wire.Term{Name: "double", Kind: wire.Value, Why: "The number's 64 IEEE 754 bits, with the lowest byte first."}
	stringTerm  = &wire.Term{Name: "string", Kind: wire.Value, Why: "The value as UTF-8 text."}
	bytesTerm   = &wire.Term{Name: "bytes", Kind: wire.Value, Why: "The array's bytes, just as they are."}
	decimalTerm = &wire.Term{Name: "fixed (decimal)", Kind: wire.Value, Why: "The digits as one two's-complement number; the schema says how wide it is, and where the point goes."}
)
