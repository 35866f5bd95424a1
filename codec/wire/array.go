package wire

import "github.com/kryoscope/kryoscope/codec/schema"

// Arrays plans a serializer for records that are written together, as one array: of Object if it is
// erased. What it returns starts such a block, whose length must be known by then.
type Arrays func(spec Spec, erased bool) (func(length int) ArrayEncoder, error)

// ArrayEncoder writes the elements of one array.
type ArrayEncoder interface {
	Encoder
	// NextResult says that the elements from here on were read from another array of this serializer's.
	NextResult()
}

// ArrayOf returns the schema of an array of these records.
func ArrayOf(records *schema.Schema) *schema.Schema {
	s := *records
	s.Root = &schema.Type{Kind: schema.Array, Args: []*schema.Type{s.Root}}
	return &s
}
