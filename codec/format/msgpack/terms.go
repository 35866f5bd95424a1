package msgpack

import (
	"strconv"

	"github.com/kryoscope/kryoscope/codec/wire"
)

var (
	nilTerm        = &wire.Term{Name: "nil", Kind: wire.Marker, Why: "This byte says that there is no value."}
	boolTerm       = &wire.Term{Name: "bool", Kind: wire.Value, Why: "One byte gives both the type and the value: c2 is false, and c3 is true."}
	positiveFixint = &wire.Term{Name: "positive fixint", Kind: wire.Value, Why: "A number from 0 to 127 is its own byte, with no marker before it."}
	negativeFixint = &wire.Term{Name: "negative fixint", Kind: wire.Value, Why: "A number from -32 to -1 is its own byte, with no marker before it."}
	integerData    = &wire.Term{Name: "integer", Kind: wire.Value, Why: "The number, with its highest byte first."}
	float32Term    = &wire.Term{Name: "float 32", Kind: wire.Marker, Why: "The reader has no schema, so this byte announces a 4-byte floating-point number."}
	float64Term    = &wire.Term{Name: "float 64", Kind: wire.Marker, Why: "The reader has no schema, so this byte announces an 8-byte floating-point number."}
	floatData      = &wire.Term{Name: "float", Kind: wire.Value, Why: "The number's IEEE 754 bits, with the highest byte first."}
	strData        = &wire.Term{Name: "str data", Kind: wire.Value, Why: "The value as UTF-8 text."}
	binData        = &wire.Term{Name: "bin data", Kind: wire.Value, Why: "The array's bytes, just as they are."}
	keyData        = &wire.Term{Name: "key", Kind: wire.Name, Why: "The reader has no schema, so every record spells out the name of every field."}
	className      = &wire.Term{Name: "class name", Kind: wire.Name, Why: "This value has one of several classes, so the map's first entry names it."}

	extHeader   = &wire.Term{Name: "ext", Kind: wire.Marker, Why: "This announces a type outside the basic set, and says how many bytes it takes."}
	extType     = &wire.Term{Name: "ext type", Kind: wire.Name, Why: "The specification keeps type -1 for timestamps."}
	timestamp32 = &wire.Term{Name: "timestamp 32", Kind: wire.Value, Why: "Whole seconds since 1970, which fit into 4 bytes until 2106."}
	timestamp64 = &wire.Term{Name: "timestamp 64", Kind: wire.Value, Why: "30 bits of nanoseconds, then 34 bits of seconds since 1970."}
	timestamp96 = &wire.Term{Name: "timestamp 96", Kind: wire.Value, Why: "A time before 1970 or after 2514 needs 4 bytes of nanoseconds and 8 of seconds."}

	// integerTerms runs from uint 8 to int 64, as their first bytes do.
	integerTerms = func() (terms [8]*wire.Term) {
		for i := range terms {
			size := strconv.Itoa(8 << (i % 4))
			terms[i] = &wire.Term{Name: [...]string{"uint ", "int "}[i/4] + size, Kind: wire.Marker,
				Why: "A writer picks the narrowest width that holds the number, and this byte announces " + size + " bits."}
		}
		return terms
	}()
)
