package catalyst

import "github.com/kryoscope/kryoscope/codec/wire"

var (
	nullBitsTerm = &wire.Term{Name: "null bit set", Kind: wire.Marker,
		Why: "One bit for each field or element says whether it is null, in whole 8-byte words."}
	nullSlotTerm = &wire.Term{Name: "null slot", Kind: wire.Marker,
		Why: "A null keeps its slot, so that every other slot stays at a known offset."}
	offsetTerm = &wire.Term{Name: "offset and size", Kind: wire.Marker,
		Why: "A value of varying length stands after the slots; its slot holds its size, then where it starts."}
	restOfSlotTerm = &wire.Term{Name: "rest of slot", Kind: wire.Marker,
		Why: "Every field of a row has an 8-byte slot, however narrow its type."}
	paddingTerm = &wire.Term{Name: "padding", Kind: wire.Marker,
		Why: "Each part is filled with zeros to a multiple of 8 bytes, so that it can be read and compared a word at a time."}
	roomTerm = &wire.Term{Name: "decimal room", Kind: wire.Marker,
		Why: "A row keeps 16 bytes for a decimal of more than 18 digits, even a null one, so that it can be changed in place."}
	countTerm = &wire.Term{Name: "numElements", Kind: wire.Marker,
		Why: "An array starts with its number of elements, in 8 bytes."}
	keySizeTerm = &wire.Term{Name: "key array size", Kind: wire.Marker,
		Why: "A map is an array of keys and an array of values; the size of the first says where the second starts."}
	keysTerm   = &wire.Term{Name: "keys", Why: "The array of a map's keys."}
	valuesTerm = &wire.Term{Name: "values", Why: "The array of a map's values, in the order of its keys."}
)

var valueTerms = [...]*wire.Term{
	Boolean:      {Name: "boolean", Why: "A boolean is one byte, 1 or 0."},
	Byte:         {Name: "byte", Why: "A byte is stored as it is."},
	Short:        {Name: "short", Why: "A short takes 2 bytes, the lowest first."},
	Int:          {Name: "integer", Why: "An integer takes 4 bytes, the lowest first, however small it is."},
	Long:         {Name: "long", Why: "A long takes 8 bytes, the lowest first, however small it is."},
	Float:        {Name: "float", Why: "A float is its 4 IEEE 754 bytes, the lowest first."},
	Double:       {Name: "double", Why: "A double is its 8 IEEE 754 bytes, the lowest first."},
	Date:         {Name: "date", Why: "A date is the days since 1970, in 4 bytes."},
	Timestamp:    {Name: "timestamp", Why: "A timestamp is the microseconds since 1970, in 8 bytes."},
	TimestampNTZ: {Name: "timestamp_ntz", Why: "A time without a zone is the microseconds since 1970 on its own clock, in 8 bytes."},
	DayTime:      {Name: "interval day to second", Why: "A Duration is its microseconds, in 8 bytes."},
	YearMonth:    {Name: "interval year to month", Why: "A Period is its months, in 4 bytes; its days are not kept."},
	SmallDecimal: {Name: "decimal", Why: "A decimal of up to 18 digits is a long; the schema says where the point goes."},
	LargeDecimal: {Name: "decimal", Why: "A decimal of more than 18 digits is a big integer, the highest byte first; the schema says where the point goes."},
	String:       {Name: "string", Why: "A string, or the name of an enum's constant, is its UTF-8 bytes."},
	Binary:       {Name: "binary", Why: "An array of bytes is stored as it is."},
}
