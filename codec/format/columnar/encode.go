package columnar

import (
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/wire"
)

// headerSize is that of a batch's row count and the length of its zeros.
const headerSize = 2 * intWidth

type encoder struct {
	*builder
	meter *meter
	// current is the batch being written, as objects.
	current batchObjects
	batches int
	// batchBytes is the size as objects of the batches so far, and written their size in the block.
	batchBytes, written int64
}

func (e *encoder) Encode(out *wire.Output, b *record.Batch, v record.Value) error {
	full, err := e.add(b, v)
	if err == nil && full {
		e.flush(out)
	}
	return err
}

// Close gives an empty block the size of an empty array of batches.
func (e *encoder) Close(out *wire.Output) {
	switch {
	case e.rows > 0:
		e.flush(out)
	case e.written == 0:
		e.written = e.meter.array(0)
		out.Bytes = appendZeros(appendInt(out.Bytes, 0), e.written-headerSize)
	}
}

func (e *encoder) flush(out *wire.Output) {
	batch := e.build()
	e.meter.describe(&e.current, batch)
	e.batchBytes += e.meter.visit(&e.current)
	e.batches++

	start := len(out.Bytes)
	needed := int64(headerSize + intWidth*len(batch.Buffers) + len(e.storage))
	out.Bytes = appendInt(out.Bytes, e.rows)
	for _, buffer := range batch.Buffers {
		out.Bytes = append(appendInt(out.Bytes, len(buffer)), buffer...)
	}
	out.Bytes = appendZeros(out.Bytes, max(0, e.meter.array(e.batches)+e.batchBytes-e.written-needed))
	e.written += int64(len(out.Bytes) - start)
	e.reset()
}

func appendZeros(dst []byte, n int64) []byte {
	return append(appendInt(dst, int(n)), make([]byte, n)...)
}
