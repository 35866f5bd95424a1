// Package json writes records as JSON Lines: one object a record, with no white space.
package json

import (
	"github.com/kryoscope/kryoscope/codec/format/internal/neutral"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/wire"
)

// Format is JSON Lines.
var Format = wire.Format{
	ID:      "json",
	Title:   "JSON",
	About:   "One JSON object a line: readable anywhere, with every field's name in every record.",
	Role:    wire.Comparison,
	Compile: compile,
}

func compile(spec wire.Spec) (wire.Codec, error) {
	root := neutral.PlanSchemaless(spec)
	return &neutral.Codec{
		Spec:            spec,
		Write:           func(w *neutral.Writer, v record.Value) { encoder{w}.line(root, v) },
		Read:            func(r *neutral.Reader) record.Value { return decoder{r}.line(root) },
		KeepsSurrogates: true,
	}, nil
}

// keysAreNames reports whether a map can be an object. Any other is an array of pairs.
func keysAreNames(n *neutral.Node) bool { return n.Key.Form.IsScalar() && !n.Key.Nullable }

func isNumber(f neutral.Form) bool {
	switch f {
	case neutral.Int, neutral.Long, neutral.Float, neutral.Double, neutral.BigInt, neutral.Decimal:
		return true
	default:
		return false
	}
}

// The names are those of RFC 8259.
var (
	beginObject    = &wire.Term{Name: "begin-object", Kind: wire.Marker, Why: "A brace opens a set of named values."}
	endObject      = &wire.Term{Name: "end-object", Kind: wire.Marker, Why: "JSON writes no lengths, so a brace has to mark where the object ends."}
	beginArray     = &wire.Term{Name: "begin-array", Kind: wire.Marker, Why: "A bracket opens a list of values."}
	endArray       = &wire.Term{Name: "end-array", Kind: wire.Marker, Why: "JSON writes no lengths, so a bracket has to mark where the list ends."}
	nameSeparator  = &wire.Term{Name: "name-separator", Kind: wire.Marker, Why: "A colon stands between a name and its value."}
	valueSeparator = &wire.Term{Name: "value-separator", Kind: wire.Marker, Why: "A comma says that another value follows."}
	quotationMark  = &wire.Term{Name: "quotation-mark", Kind: wire.Marker, Why: "Quotation marks show where a string starts and ends."}
	memberName     = &wire.Term{Name: "name", Kind: wire.Name, Why: "The reader has no schema, so every record spells out the name of every field."}
	className      = &wire.Term{Name: "class name", Kind: wire.Name, Why: "This value has one of several classes, so the object's first member names it."}
	stringChars    = &wire.Term{Name: "string", Kind: wire.Value, Why: "The value as UTF-8 text, in which a backslash escapes quotation marks and control characters."}
	base64Chars    = &wire.Term{Name: "string (Base64)", Kind: wire.Value, Why: "JSON has no type for raw bytes, so every three are spelled as four characters."}
	number         = &wire.Term{Name: "number", Kind: wire.Value, Why: "A number is written in decimal, at one byte a digit."}
	boolean        = &wire.Term{Name: "true or false", Kind: wire.Value, Why: "One bit of information, spelled as a word."}
	null           = &wire.Term{Name: "null", Kind: wire.Marker, Why: "This word says that there is no value."}
	whiteSpace     = &wire.Term{Name: "ws", Kind: wire.Marker, Why: "White space is for people, and means nothing to the reader."}
	lineSeparator  = &wire.Term{Name: "line separator", Kind: wire.Marker, Why: "A line break ends each record, so that a file can be split without parsing it."}
)
