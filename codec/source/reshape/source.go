package reshape

import (
	"context"

	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/source"
)

// Apply returns the selection of a source, whose schema is the one given to Select, or Read. It
// adds a row's new list of items to its batch, and copies no value.
func (s Selection) Apply(from source.Source) source.Source {
	r, changes := s.over(from.Schema())
	if r.Source = from; !changes {
		return from
	}
	return r
}

// Copies is Apply for batches of a schema's records, which it leaves as they are.
func (s Selection) Copies(of *schema.Schema, batches []*record.Batch) (copies []*record.Batch) {
	r, changes := s.over(of)
	if !changes {
		return batches
	}
	for _, b := range batches {
		b = b.Clone()
		r.reshape(b)
		copies = append(copies, b)
	}
	return copies
}

func (s Selection) over(from *schema.Schema) (r *reshaped, changes bool) {
	r, byName := &reshaped{schema: s.Schema}, map[string]member{}
	for _, m := range fieldsOf(from.Root) {
		byName[m.Name] = m
	}
	for _, c := range s.Columns {
		m, isRead := byName[c.Name]
		if changes = changes || c.Flattened || c.Dropped && isRead; c.Dropped {
			continue
		}
		p := pick{item: m.item}
		if c.Flattened {
			_, p.options = unwrapped(m.Type)
			for _, inner := range fieldsOf(m.Type) {
				p.fields = append(p.fields, field{inner.item, inner.Type.IsRaw(), inner.Type.Kind == schema.Option || inner.Type.IsRaw() && !s.Schema.Table})
			}
		}
		r.picks = append(r.picks, p)
	}
	return r, changes
}

// pick takes an item of a row as it is, or else the fields of the struct inside so many Options.
type pick struct {
	item, options int
	fields        []field
}

type field struct {
	item int
	// raw says that the value gets a box or a Some, and optional that its column's null is None.
	raw, optional bool
}

type reshaped struct {
	source.Source
	schema *schema.Schema
	picks  []pick
}

func (r *reshaped) reshape(b *record.Batch) {
	for i, from := range b.Records {
		b.Records[i] = r.row(b, from)
	}
}

func (r *reshaped) row(b *record.Batch, from record.Value) record.Value {
	if from == record.Null {
		return from
	}
	row, next := b.New(len(r.schema.Root.Class.Fields)), 0
	for _, p := range r.picks {
		v := b.Item(from, p.item)
		if p.fields == nil {
			b.Set(row, next, v)
			next++
			continue
		}
		for i := 0; i < p.options && v.Len() > 0; i++ {
			v = b.Item(v, 0)
		}
		for _, f := range p.fields {
			b.Set(row, next, f.of(b, v))
			next++
		}
	}
	return row
}

// of takes a struct, or null or None, which have no items.
func (f field) of(b *record.Batch, parent record.Value) record.Value {
	switch {
	case parent.Len() == 0 && f.optional:
		return b.New(0)
	case parent.Len() == 0:
		return record.Null
	case f.raw:
		return b.Add(b.Item(parent, f.item))
	default:
		return b.Item(parent, f.item)
	}
}

func (r *reshaped) Schema() *schema.Schema { return r.schema }

func (r *reshaped) Records() (source.Reader, error) { return r.reader(r.Source.Records()) }

func (r *reshaped) reader(from source.Reader, err error) (source.Reader, error) {
	if err != nil {
		return nil, err
	}
	return reader{from, r}, nil
}

func (r *reshaped) Partitions(cut source.Cut) (source.Partitions, error) {
	from, err := r.Source.Partitions(cut)
	if err != nil {
		return nil, err
	}
	return partitions{from, r}, nil
}

func (r *reshaped) Index() source.Index {
	if from := r.Source.Index(); from != nil {
		return index{from, r}
	}
	return nil
}

type index struct {
	source.Index
	shape *reshaped
}

func (x index) Draw(records int64) (source.Reader, error) {
	return x.shape.reader(x.Index.Draw(records))
}

type reader struct {
	source.Reader
	shape *reshaped
}

func (r reader) Next(b *record.Batch) error {
	if err := r.Reader.Next(b); err != nil {
		return err
	}
	r.shape.reshape(b)
	return nil
}

type partitions struct {
	source.Partitions
	shape *reshaped
}

func (p partitions) Scan(ctx context.Context, newSink func() source.Sink, progress func(int64)) ([]string, error) {
	return p.Partitions.Scan(ctx, func() source.Sink { return &sink{Sink: newSink(), shape: p.shape} }, progress)
}

type sink struct {
	source.Sink
	shape *reshaped
	rows  []record.Value
}

func (s *sink) Add(b *record.Batch, records []record.Value) {
	s.rows = s.rows[:0]
	for _, from := range records {
		s.rows = append(s.rows, s.shape.row(b, from))
	}
	s.Sink.Add(b, s.rows)
}
