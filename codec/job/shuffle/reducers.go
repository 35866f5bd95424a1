package shuffle

import (
	"context"

	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/source"
)

// Reducers is the partitions that a shuffle makes of its map tasks. A Scan reads those in order, on
// one core, and has a Sink open for each reducer that has much to read. Where they outgrow Memory,
// it leaves the later reducers to another pass.
type Reducers struct {
	source.Partitions
	Plan *Plan
	// SinkMemory is about what a Sink takes.
	Memory, SinkMemory int

	// A Scan sets the rest. Err says why Spark would throw, and InRuns is as in Written.
	Err    error
	InRuns bool
	// HasCached says that a record or its key holds a small box.
	HasCached bool
}

// Count implements source.Partitions.
func (r *Reducers) Count() int { return r.Plan.Reducers }

// heldFootprint is how much of a reducer's records is gathered before a Sink gets them.
const heldFootprint = 64 << 10

// reader is a reducer that is being filled.
type reader struct {
	held   record.Batch
	sink   source.Sink
	memory int
}

// gathering is one pass, for the reducers from one on.
type gathering struct {
	*Reducers
	*Dealer
	newSink      func() source.Sink
	from, memory int
	readers      []reader
	pair         record.Batch
}

// Scan implements source.Partitions.
func (r *Reducers) Scan(ctx context.Context, newSink func() source.Sink, progress func(int64)) (notes []string, err error) {
	for g := (gathering{Reducers: r, newSink: newSink}); g.from < r.Count() && r.Err == nil; g.from += len(g.readers) {
		g.Start(0) // There may be no task.
		if notes, err = r.Partitions.Scan(source.InOrder(ctx), func() source.Sink { return &g }, progress); err != nil {
			return nil, err
		}
		r.Err, r.InRuns = g.Dealer.Err, g.Dealer.InRuns
		spare := newSink()
		g.newSink = func() source.Sink { return spare }
		for i := range g.readers {
			g.pour(i).Finish()
			g.readers[i] = reader{}
		}
		g.newSink = newSink
	}
	return notes, nil
}

func (g *gathering) Start(task int) {
	if task == 0 {
		g.Dealer, g.readers, g.memory = g.Plan.NewDealer(g.take), make([]reader, g.Count()-g.from), 0
	}
	g.Dealer.Start(task)
}

func (g *gathering) take(reducer int, b *record.Batch, v record.Value) {
	i := reducer - g.from
	if i < 0 || i >= len(g.readers) {
		return
	}
	r, before := &g.readers[i], g.readers[i].memory
	g.HasCached = g.HasCached || g.Plan.hasCached(&g.pair, b, v)
	r.held.Records = append(r.held.Records, r.held.Copy(b, g.Plan.Root, v))
	if r.sink == nil {
		r.memory = 2 * r.held.Footprint() // with the room that it has grown ahead
	}
	if r.held.Footprint() >= heldFootprint {
		if r.sink == nil {
			r.memory += g.SinkMemory
		}
		g.pour(i)
	}
	for g.memory += r.memory - before; g.memory > g.Memory && len(g.readers) > 1; {
		last := len(g.readers) - 1
		g.memory -= g.readers[last].memory
		g.readers[last], g.readers = reader{}, g.readers[:last]
	}
}

// pour passes what a reader holds to its Sink.
func (g *gathering) pour(i int) source.Sink {
	r := &g.readers[i]
	if r.sink == nil {
		r.sink = g.newSink()
		r.sink.Start(g.from + i)
	}
	r.sink.Add(&r.held, r.held.Records)
	r.held.Reset()
	return r.sink
}

// hasCached looks at an RDD's key and value. The key of a round robin is thrown away.
func (r *Route) hasCached(scratch, b *record.Batch, v record.Value) bool {
	if r.Key.sql {
		return false
	}
	place := r.model.Root.Items[1]
	if r.RoundRobin() {
		return place.HasCached(b, v)
	}
	scratch.Reset()
	key, value := r.keyAndValue(scratch, b, v)
	return r.plainKey().HasCached(scratch, key) || place.HasCached(scratch, value)
}
