package wire

import (
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// Pair is the types of what a shuffle writes for one record.
type Pair struct {
	Key, Value *schema.Type
	// Held lists the places in the value whose very objects are the key, or its members. Key is
	// made of these same Types.
	Held []*schema.Type
}

// Schema returns that of the records with a tuple of key and value as its root.
func (p Pair) Schema(records *schema.Schema) *schema.Schema {
	s := *records
	s.Root = &schema.Type{Kind: schema.Tuple, Args: []*schema.Type{p.Key, p.Value}}
	return &s
}

// PairEncoder writes a shuffle's blocks, in which each key and each value is an object of its own.
type PairEncoder interface {
	// Encode is as an Encoder's. The key has had its hash code taken.
	Encode(out *Output, b *record.Batch, key, value record.Value) error
	// Close ends a block that has a pair, and leaves the encoder ready for another.
	Close(out *Output)
}
