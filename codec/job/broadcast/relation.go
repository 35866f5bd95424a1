package broadcast

import (
	"hash/maphash"
	"math"
	"math/bits"
	"slices"

	"github.com/kryoscope/kryoscope/codec/format/unsaferow"
	"github.com/kryoscope/kryoscope/codec/job"
	"github.com/kryoscope/kryoscope/codec/job/api"
	"github.com/kryoscope/kryoscope/codec/measure"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/wire"
)

// Spark's limits. It refuses a relation that reaches one.
const (
	MostBytes    = 8 << 30
	MostElements = math.MaxInt32 - 15
	mostRows     = 512_000_000
	mostSlots    = 1 << 29
)

// Relation is the class that holds a Dataset's rows.
type Relation string

// The relations: for a key that packs into a long, for any other, and for a join without one.
const (
	ByLong    Relation = "LongHashedRelation"
	ByRow     Relation = "UnsafeHashedRelation"
	PlainRows Relation = "array of UnsafeRows"
)

const word, pageHeader, leastPage = 8, 4, 1 << 20

// PageSize returns the default of spark.buffer.pageSize, which goes by the memory that execution starts with.
func PageSize(w job.Work, scale *job.Scale) int64 {
	const mostPage, pagesPerCore, arrayHeader = 64 << 20, 16, 16
	memory := scale.Shape(api.Storage{OffHeap: w.Settings.OffHeapEnabled}).Limit
	memory -= int64(float64(memory) * w.Settings.StorageFraction)
	size := min(max(powerOfTwo(memory/int64(scale.Inputs.Cores)/pagesPerCore), leastPage), mostPage)
	if scale.Heap.HasRegions() && !w.Settings.OffHeapEnabled {
		size -= arrayHeader
	}
	return size
}

func powerOfTwo(least int64) int64 { return 1 << bits.Len64(uint64(max(least, 1)-1)) }

// Table is what decides the size of a relation.
type Table struct {
	Relation
	// Rows counts those that have a key, and Keys the different ones. Span is the highest packed key less the lowest.
	Rows, Keys int64
	Span       uint64
	// Used is the bytes of the rows' entries, and pages those of the memory that they lie in.
	Used, pages int64
}

// MostRows returns the number of rows at which Spark refuses the relation.
func (r Relation) MostRows() int64 {
	if r == ByRow {
		return mostSlots * 2 / 3
	}
	return mostRows
}

// Paged returns the table with its Used bytes laid out in pages, were its entries all alike.
func (t Table) Paged(pageSize int64) Table {
	if t.pages = max(powerOfTwo(t.Used), leastPage); t.Relation == ByRow && t.Rows > 0 {
		entry := t.Used/t.Rows + 1
		each := max(float64(pageSize-pageHeader-entry/2), float64(entry))
		t.pages = int64(math.Ceil(float64(t.Used)/each)) * max(pageSize, entry)
	}
	return t
}

// Sizes returns the metric "data size", which is the driver's table, and the size of an executor's.
func (t Table) Sizes(wide bool) (driver, executor int64) {
	const denseBelow, leastSlots, rowObjects, wideRowObjects = 1024, 64, 60, 64
	switch {
	case t.Rows == 0:
		return 0, 0
	case t.Relation == PlainRows && wide:
		return t.Used, t.Used + wideRowObjects*t.Rows
	case t.Relation == PlainRows:
		return t.Used, t.Used + rowObjects*t.Rows
	case t.Relation == ByLong:
		words := max(2*powerOfTwo(t.Rows), powerOfTwo(4*t.Keys))
		if t.Span < uint64(max(words, denseBelow)) {
			words = int64(t.Span) + 1
		}
		return word*words + t.pages, word*words + t.Used
	}
	// A table is made for half as many again as are expected, and doubles once it is half full.
	index := func(expected int64) int64 {
		return 2 * word * max(powerOfTwo(expected*3/2+1), powerOfTwo(2*t.Keys+1), leastSlots)
	}
	return index(t.Rows) + t.pages, index(t.Keys) + t.pages
}

// Builder fills a Table row by row. It keeps 8 bytes for each.
type Builder struct {
	entries
	table          Table
	out            wire.Output
	keys           []int64
	seed           maphash.Seed
	pageSize, free int64
}

// entries writes as many bytes for a row as it takes in its relation.
type entries struct {
	joining
	relation Relation
}

func (p *Plan) newEntries() entries {
	e := entries{joining{p.newRows(), p.Route.NewJoinKey()}, ByRow}
	if p.Route.RoundRobin() {
		e.relation = PlainRows
	} else if e.key.Packed {
		e.relation = ByLong
	}
	return e
}

func (e entries) Encode(out *wire.Output, b *record.Batch, v record.Value) error {
	key, joins := e.key.Of(b, v)
	if !joins {
		return nil
	}
	if err := e.Encoder.Encode(out, b, v); err != nil {
		return err
	}
	// An entry ends with the address of the next one of its key, and a key that is a row has two lengths.
	var zeros [2 * word]byte
	switch out.Bytes = out.Bytes[:len(out.Bytes)-unsaferow.SizeWidth]; e.relation {
	case ByLong:
		out.Bytes = append(out.Bytes, zeros[:word]...)
	case ByRow:
		out.Bytes = append(append(out.Bytes, zeros[:]...), key...)
	}
	return nil
}

func (entries) Close(*wire.Output) {}

// Entries returns a form whose size is a Table's Used.
func (p *Plan) Entries() measure.Form {
	return measure.Form{Name: "entries of " + p.Result.Name, Spec: p.Result.Spec, NewEncoder: func() wire.Encoder { return p.newEntries() }}
}

// NewBuilder starts a Dataset's relation.
func (p *Plan) NewBuilder(pageSize int64) *Builder {
	r := &Builder{entries: p.newEntries(), pageSize: pageSize, seed: maphash.MakeSeed()}
	if r.table.Relation = r.relation; r.relation == ByLong {
		r.table.pages = leastPage
	}
	return r
}

// Add takes the next row. It fails where Spark would throw.
func (r *Builder) Add(b *record.Batch, v record.Value) error {
	r.out.Reset()
	if err := r.Encode(&r.out, b, v); err != nil || len(r.out.Bytes) == 0 {
		return err
	}
	t, entry := &r.table, r.out.Len()
	switch t.Rows, t.Used = t.Rows+1, t.Used+entry; t.Relation {
	case ByLong:
		if r.keys = append(r.keys, r.key.Long()); t.Used > t.pages {
			t.pages = max(t.Used, 2*t.pages)
		}
	case ByRow:
		key, _ := r.key.Of(b, v)
		if r.keys = append(r.keys, int64(maphash.Bytes(r.seed, key))); entry > r.free {
			page := max(r.pageSize, entry+pageHeader)
			t.pages, r.free = t.pages+page, page-pageHeader
		}
		r.free -= entry
	}
	return nil
}

// Table ends the relation.
func (r *Builder) Table() Table {
	if slices.Sort(r.keys); len(r.keys) > 0 {
		r.table.Span = uint64(r.keys[len(r.keys)-1] - r.keys[0])
		r.table.Keys = int64(len(slices.Compact(r.keys)))
	}
	return r.table
}
