// Package measure turns records into sizes. It has the one pass over a source, the one sample of
// it, and the one stream through a codec and a compressor.
package measure

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/source"
	"github.com/kryoscope/kryoscope/codec/words"
)

// keptFootprint bounds the records that stay in memory. The others are read again when needed.
const keptFootprint = 24 << 20

// A first answer draws fewer records from a table where they are long in its files.
const (
	mostDrawnBytes = 4 << 20
	leastDrawn     = 160
)

// Options says how much of a source to read.
type Options struct {
	// Limit, if set, reads only about that many records, for a first answer on a large source: from
	// all through it if it has an Index, and otherwise from its start.
	Limit int64
	// StartOnly stops the survey once memory is full, for a caller that reads the source itself.
	StartOnly bool
	// SampleOf is set where the source is itself a sample from all through a table.
	SampleOf *Whole
	// Early, if set, lists forms whose Totals the survey is to find, which spares a large source a
	// second pass. It is shown the data so far, so their bytes must not depend on what is yet to come.
	Early func(*Data) []Form
	// Progress is called between small steps of work.
	Progress func(step string, done, total int64)
}

// Whole is the size of a table.
type Whole struct{ Rows, Bytes int64 }

// Data is a source, and what a first pass over it found.
type Data struct {
	Source source.Source
	Options

	Records int64
	// Partial is set when the source has more than these records.
	Partial bool
	// Span is the number of records that these were taken from all through. It exceeds Records only for a table.
	Span  int64
	Notes []string
	Nulls record.Nulls
	// StoredBytes is the mean size of a record in the source.
	StoredBytes float64
	// Sample has all the records if they fit, and otherwise batches from all through them.
	Sample Sample

	totals map[Key]Weight
}

// ErrEnough is what a visitor returns to end a pass without an error.
var ErrEnough = errors.New("enough records were read")

// Survey reads a source, and shows each batch to observe as well.
func Survey(ctx context.Context, src source.Source, o Options, observe func(*record.Batch)) (*Data, error) {
	d := &Data{Source: src, Options: o, Nulls: record.Nulls{}, totals: map[Key]Weight{}}
	kept, early := keeper{stride: 1}, onTheWay{}
	pass, err := d.read(ctx, "Reading the records", func(b *record.Batch) error {
		d.Records += int64(len(b.Records))
		early.add(d, &kept, b)
		kept.offer(b)
		for _, v := range b.Records {
			d.Nulls.Observe(b, src.Schema().Root, v)
		}
		if observe(b); o.StartOnly && kept.stride > 1 {
			return ErrEnough
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	if d.Records == 0 {
		return nil, ErrNoRecords
	}
	early.finish(d)
	size, headers := src.Bytes()
	d.Partial, d.Span, d.Notes, d.Sample = pass.partial, d.Records, pass.Notes(), kept.sample()
	stored := Whole{pass.records, pass.Offset() - headers}
	if index := src.Index(); index != nil {
		if stored, d.Partial = (Whole{index.Rows(), size}), d.Records < index.Rows(); !pass.partial {
			d.Span = stored.Rows
		}
	} else if o.SampleOf != nil {
		stored, d.Span = *o.SampleOf, max(o.SampleOf.Rows, d.Records)
	}
	d.StoredBytes = float64(stored.Bytes) / float64(stored.Rows)
	return d, nil
}

// IsTable reports whether the records are those of a table's files, or a sample of such.
func (d *Data) IsTable() bool { return d.SampleOf != nil || d.Source.Index() != nil }

// Schema returns the type of the records.
func (d *Data) Schema() *schema.Schema { return d.Source.Schema() }

// pass is a reader that has stopped.
type pass struct {
	source.Reader
	records int64
	partial bool
}

// read visits the source's batches up to the limit.
func (d *Data) read(ctx context.Context, step string, visit func(*record.Batch) error) (p pass, err error) {
	size, _ := d.Source.Bytes()
	limit := d.Limit
	if index := d.Source.Index(); index != nil && limit > 0 {
		p.Reader, err = index.Draw(min(limit, max(leastDrawn, int64(mostDrawnBytes/float64(size)*float64(index.Rows())))))
		limit = 0
	} else {
		p.Reader, err = d.Source.Records()
	}
	if err != nil {
		return p, err
	}
	defer p.Close()
	var b record.Batch
	for !p.partial {
		d.Progress(step, p.Offset(), size)
		if err := ctx.Err(); err != nil {
			return p, err
		}
		if err := p.Next(&b); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return p, err
		}
		if p.records += int64(len(b.Records)); limit > 0 && p.records > limit {
			b.Records, p.partial = b.Records[:int64(len(b.Records))-(p.records-limit)], true
		}
		if err := visit(&b); errors.Is(err, ErrEnough) {
			p.partial = true
		} else if err != nil {
			return p, err
		}
	}
	return p, nil
}

// Pass visits some records in order. A batch is valid only during the call.
type Pass func(visit func(*record.Batch) error) error

// InMemory reports whether the Sample is all the records.
func (d *Data) InMemory() bool { return int64(d.Sample.Records) == d.Records }

// All returns a pass over all the records.
func (d *Data) All(ctx context.Context, step string) Pass {
	if d.InMemory() {
		return d.Over(ctx, step, d.Sample)
	}
	return func(visit func(*record.Batch) error) error {
		_, err := d.read(ctx, step, visit)
		return err
	}
}

// Over returns a pass over a sample.
func (d *Data) Over(ctx context.Context, step string, s Sample) Pass {
	return func(visit func(*record.Batch) error) error {
		for i, b := range s.Batches {
			d.Progress(step, int64(i), int64(len(s.Batches)))
			if err := ctx.Err(); err != nil {
				return err
			}
			if err := visit(b); errors.Is(err, ErrEnough) {
				break
			} else if err != nil {
				return err
			}
		}
		return nil
	}
}

// First returns the first records, up to about this footprint.
func (d *Data) First(ctx context.Context, footprint int) (Sample, error) {
	kept := keeper{stride: 1}
	err := d.All(ctx, "Reading the first records")(func(b *record.Batch) error {
		if kept.offer(b); kept.footprint >= footprint {
			return ErrEnough
		}
		return nil
	})
	return kept.sample(), err
}

// IsStart reports whether the records are only the first of their source.
func (d *Data) IsStart() bool { return d.Partial && d.Span == d.Records }

// Extent says so if a figure comes from a sample and not from all the records, or returns "".
func (d *Data) Extent(records int) string {
	switch {
	case d.IsStart():
		return "Measured on " + words.Count(records, "record") + " from the start."
	case int64(records) < d.Span:
		return fmt.Sprintf("Measured on %s of the %s, from all through them.", words.Number(records), words.Count(d.Span, "record"))
	default:
		return ""
	}
}
