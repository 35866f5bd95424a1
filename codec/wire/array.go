package wire

import "github.com/kryoscope/kryoscope/codec/schema"

// Arrays plans a serializer for records that are written together, as one array: of Object if it is
// erased. What it returns starts such a block, whose length must be known by then.
type Arrays func(spec Spec, erased bool) (func(length int) Encoder, error)

// ArrayOf returns the schema of an array of these records.
func ArrayOf(records *schema.Schema) *schema.Schema {
	s := *records
	s.Root = &schema.Type{Kind: schema.Array, Args: []*schema.Type{s.Root}}
	return &s
}
