package columnar

import (
	"github.com/kryoscope/kryoscope/codec/jvm/heap/sampling"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/wire"
)

// Partition gives the size that Spark finds for a cached partition as it unrolls. The elements
// that Spark unrolls are batches, held as objects. It keeps some 70 bytes a column for each.
type Partition struct {
	builder *builder
	held
}

// NewPartition starts an empty partition. It fails where Format does not compile.
func NewPartition(spec wire.Spec, compressedOops bool) (*Partition, error) {
	c, err := compile(spec)
	if err != nil {
		return nil, err
	}
	p := &Partition{builder: c.newBuilder(), held: held{meter: c.newMeter(compressedOops)}}
	p.builder.tally = c.newTally()
	return p, nil
}

// Add adds a record, and reports whether that completed a batch.
func (p *Partition) Add(b *record.Batch, v record.Value) (completed bool, err error) {
	full, err := p.builder.add(b, v)
	return err == nil && full && p.Close(), err
}

// Close makes a batch of the records that are in none yet, and reports whether there were any.
func (p *Partition) Close() (completed bool) {
	if p.builder.rows == 0 {
		return false
	}
	p.builder.build()
	p.builder.hold(&p.held)
	p.builder.reset()
	return true
}

// Tally counts the complete batches, in the partition's own width of references.
func (p *Partition) Tally() *Tally { return p.builder.tally.closed(&p.held) }

// held is a block's batches as objects.
type held struct {
	meter   *meter
	batches []batchObjects
}

// hold adds the batch last built to each block, and to the tally.
func (b *builder) hold(blocks ...*held) {
	for _, h := range blocks {
		var objects batchObjects
		h.meter.describe(&objects, &b.built)
		if h.batches = append(h.batches, objects); h == blocks[0] {
			b.tally.Objects += h.meter.whole(&objects) - int64(len(b.storage))
		}
	}
}

// Batches returns the number of complete batches.
func (h *held) Batches() int { return len(h.batches) }

// Estimate returns SizeEstimator's figure for an array of so many slots that holds the batches.
// With one slot for each, that is the size of the cached block.
func (h *held) Estimate(slots int) int64 {
	clear(h.meter.visited)
	return h.meter.array(slots) + sampling.Elements(slots, func(i int) int64 {
		if i >= len(h.batches) {
			return 0
		}
		return h.meter.visit(&h.batches[i])
	})
}
