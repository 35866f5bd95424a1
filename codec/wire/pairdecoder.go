package wire

import (
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// PairDecoder reads what a PairEncoder wrote. Its Fork is one too.
type PairDecoder interface {
	Decoder
	// DecodeItem is Decode for a key, which is item 0, or a value. It notes the object as a field.
	DecodeItem(c *Cursor, item int, as *schema.Field) (*record.Batch, error)
}
