package parquet

import (
	"context"
	"errors"
	"io"
	"slices"
	"sync"

	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/source"
)

// typedTable is a table as records of a schema. It is its own Index.
type typedTable struct {
	*table
	schema *schema.Schema
	plan   *place
}

func (t *typedTable) Schema() *schema.Schema { return t.schema }

func (t *typedTable) Bytes() (all, headers int64) { return t.bytes, 0 }

func (t *typedTable) Index() source.Index { return t }

func (t *typedTable) Rows() int64 { return t.rows }

func (t *typedTable) Layouts() []source.Layout {
	layouts := make([]source.Layout, len(t.files))
	for i, f := range t.files {
		layouts[i].Size = f.Size
		for _, g := range f.groups {
			layouts[i].Groups = append(layouts[i].Groups, source.RowGroup{Middle: g.middle, Rows: g.rows})
		}
	}
	return layouts
}

func (t *typedTable) Records() (source.Reader, error) {
	return t.newReader().start(t.everyGroup(), t.bytes), nil
}

func (t *table) everyGroup() (all []stretch) {
	for i, f := range t.files {
		all = t.appendGroups(all, source.Piece{File: i, Length: f.Size})
	}
	return all
}

// appendGroups appends the row groups whose middle lies in a piece.
func (t *table) appendGroups(dst []stretch, p source.Piece) []stretch {
	for i, g := range t.files[p.File].groups {
		if p.Holds(g.middle) {
			dst = append(dst, stretch{file: p.File, group: i, to: g.rows, continues: true})
		}
	}
	return dst
}

type partitions struct {
	*typedTable
	packing source.Packing
}

func (t *typedTable) Partitions(c source.Cut) (source.Partitions, error) {
	packing, err := c.Pack(t.folder.Sizes(), nil)
	if err != nil {
		return nil, err
	}
	return &partitions{t, packing}, nil
}

func (p *partitions) Count() int { return len(p.packing.Partitions) }

func (p *partitions) Notes() []string { return p.packing.Notes }

func (p *partitions) at(i int) (stretches []stretch, bytes int64) {
	for _, piece := range p.packing.Partitions[i] {
		stretches, bytes = p.appendGroups(stretches, piece), bytes+piece.Length
	}
	return stretches, bytes
}

func (p *partitions) Scan(ctx context.Context, newSink func() source.Sink, progress func(int64)) (notes []string, err error) {
	var (
		mu      sync.Mutex
		done    int64
		readers []*reader
	)
	advance := func(bytes int64) {
		mu.Lock()
		defer mu.Unlock()
		done += bytes
		progress(done)
	}
	err = inParallel(p.Count(), min(p.mostReaders(), source.Cores(ctx)), func() func(int) error {
		r, sink, batch := p.newReader(), newSink(), new(record.Batch)
		readers = append(readers, r)
		return func(i int) error {
			r.start(p.at(i))
			sink.Start(i)
			return r.pour(ctx, sink, batch, advance)
		}
	})
	for _, r := range readers {
		notes = append(notes, r.Notes()...)
	}
	slices.Sort(notes)
	return slices.Compact(notes), err
}

// pour passes all the reader's records to a sink that has been started, and finishes it.
func (r *reader) pour(ctx context.Context, sink source.Sink, b *record.Batch, advance func(bytes int64)) error {
	defer r.Close()
	for offset := int64(0); ctx.Err() == nil; offset = r.Offset() {
		err := r.Next(b)
		if err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		if advance(r.Offset() - offset); len(b.Records) == 0 {
			sink.Finish()
			return nil
		}
		sink.Add(b, b.Records)
	}
	return ctx.Err()
}
