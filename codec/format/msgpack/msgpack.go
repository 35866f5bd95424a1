// Package msgpack writes records as MessagePack: one map a record, each value in its smallest
// standard encoding.
package msgpack

import (
	"github.com/kryoscope/kryoscope/codec/format/internal/neutral"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/wire"
)

// Format is MessagePack.
var Format = wire.Format{
	ID:      "msgpack",
	Title:   "MessagePack",
	About:   "JSON's maps and arrays in binary: no schema, so every field's name is in every record.",
	Role:    wire.Comparison,
	Compile: compile,
}

func compile(spec wire.Spec) (wire.Codec, error) {
	root := neutral.PlanSchemaless(spec)
	return &neutral.Codec{
		Spec:  spec,
		Write: func(w *neutral.Writer, v record.Value) { encoder{w}.value(root, v) },
		Read:  func(r *neutral.Reader) record.Value { return decoder{r}.value(root) },
		Loses: loses,
	}, nil
}

func loses(t *schema.Type) string {
	if neutral.IsAny(t) {
		return "MessagePack has no integer of more than 64 bits, so a larger one comes back as a String"
	}
	return ""
}
