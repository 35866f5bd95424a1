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
	meter   *meter
	batches []batchObjects
}

// NewPartition starts an empty partition. It fails where Format does not compile.
func NewPartition(spec wire.Spec, compressedOops bool) (*Partition, error) {
	c, err := compile(spec)
	if err != nil {
		return nil, err
	}
	return &Partition{builder: c.newBuilder(), meter: c.newMeter(compressedOops)}, nil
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
	var objects batchObjects
	p.meter.describe(&objects, p.builder.build())
	p.builder.reset()
	p.batches = append(p.batches, objects)
	return true
}

// Batches returns the number of complete batches.
func (p *Partition) Batches() int { return len(p.batches) }

// Estimate returns SizeEstimator's figure for an array of so many slots that holds the batches.
// With one slot for each, that is the size of the cached block.
func (p *Partition) Estimate(slots int) int64 {
	clear(p.meter.visited)
	return p.meter.array(slots) + sampling.Elements(slots, func(i int) int64 {
		if i >= len(p.batches) {
			return 0
		}
		return p.meter.visit(&p.batches[i])
	})
}
