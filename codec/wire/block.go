package wire

import "github.com/kryoscope/kryoscope/codec/record"

// EncodeBatch appends every record of a batch.
func EncodeBatch(encoder Encoder, out *Output, b *record.Batch) error {
	for _, v := range b.Records {
		if err := encoder.Encode(out, b, v); err != nil {
			return err
		}
	}
	return nil
}

// EncodeBlock appends a whole block of these records.
func EncodeBlock(codec Codec, out *Output, batches []*record.Batch) error {
	encoder := codec.NewEncoder()
	for _, b := range batches {
		if err := EncodeBatch(encoder, out, b); err != nil {
			return err
		}
	}
	encoder.Close(out)
	return nil
}

// DecodeBlock reads a whole block to real values. Notes may be nil.
func DecodeBlock(codec Codec, data []byte, notes *Notes) error {
	decoder := codec.NewDecoder()
	for c := NewCursor(data, 0, notes); c.More(); {
		if _, err := decoder.Decode(c); err != nil {
			return err
		}
	}
	return nil
}
