package wire

import (
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// CachedBatch is Spark's DefaultCachedBatch: some rows of a cached Dataset. At a serialized level
// and on disk, it is what goes through spark.serializer.
type CachedBatch struct {
	Rows    int
	Buffers [][]byte
	// Stats has five for each column: the lower and upper bound, the null count, the row count and
	// the size.
	Stats []Stat
}

// Stat is one object among a batch's statistics. The zero value is a null.
type Stat struct {
	// Kind is a primitive for its box, String for a UTF8String, or JavaBigDecimal for a Decimal.
	Kind schema.Kind
	// Bits holds a primitive, or the unscaled value of a Decimal that has no Bytes.
	Bits record.Value
	// Bytes holds the text, or the unscaled value of a Decimal of over 18 digits.
	Bytes            []byte
	Precision, Scale int
	// Again marks the very object that stands before it.
	Again bool
}

// BatchEncoder writes one block of a Dataset. It never fails: the classes of a batch follow from
// its columns, so a missing registration is known beforehand.
type BatchEncoder interface {
	Encode(out *Output, batch *CachedBatch)
	Close(out *Output)
}
