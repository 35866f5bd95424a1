// Package source is where records come from. Each kind of source lives in a folder below this one.
package source

import (
	"context"

	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// Source is a data set that can be read again and again. It is safe for concurrent use.
type Source interface {
	Schema() *schema.Schema
	// Bytes returns the size as stored, and how much of that is headers and no record's.
	Bytes() (all, headers int64)
	// Records starts reading all the records in order.
	Records() (Reader, error)
	// Partitions divides the records as Spark's reader would.
	Partitions(Cut) (Partitions, error)
	// Index is nil where the records must be read to be counted.
	Index() Index
}

// Reader streams records. Memory does not grow with their number.
type Reader interface {
	// Next resets b and fills it with the next records. At the end it returns io.EOF, with b empty.
	Next(b *record.Batch) error
	// Offset returns how many of the source's bytes have been read.
	Offset() int64
	// Notes says what the reader has skipped or assumed so far.
	Notes() []string
	// Close releases the files that it has open.
	Close()
}

// Partitions is a source in one Cut.
type Partitions interface {
	Count() int
	// Notes explain a count that is not the one asked for.
	Notes() []string
	// Scan passes every partition through a Sink, on all cores. Each goroutine asks newSink for its
	// own. A partition may be started again, and then its last pass counts. Progress is told the
	// bytes read so far, and is never called from two goroutines at once.
	Scan(ctx context.Context, newSink func() Sink, progress func(done int64)) (notes []string, err error)
}

// Sink takes one partition after another. Even an empty one is started and finished.
type Sink interface {
	Start(partition int)
	// Add does not keep b.
	Add(b *record.Batch, records []record.Value)
	Finish()
}
