package forecast

import (
	"github.com/kryoscope/kryoscope/codec/format/columnar"
	"github.com/kryoscope/kryoscope/codec/job/cache"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/wire"
)

// batchMeter profiles a Dataset, whose partitions unroll batch by batch, as objects.
type batchMeter struct {
	spec wire.Spec
	oops bool

	batches  *columnar.Partition
	err      error
	rows     int64
	vector   *cache.Vector
	unroller cache.Unroller
}

func (m *batchMeter) start() {
	if m.batches, m.err = columnar.NewPartition(m.spec, m.oops); m.err == nil {
		m.vector = cache.NewVector(m.spec.Conf.Spark, m.oops, m.batches.Estimate)
	}
	m.rows, m.unroller = 0, cache.NewUnroller(m.spec.Conf)
}

func (m *batchMeter) add(b *record.Batch, records []record.Value) error {
	for i := 0; i < len(records) && m.err == nil; i++ {
		m.vector.MakeRoom()
		var full bool
		if full, m.err = m.batches.Add(b, records[i]); full {
			m.unrollBatch()
		}
	}
	m.rows += int64(len(records))
	return m.err
}

func (m *batchMeter) unrollBatch() {
	m.vector.Added()
	if m.unroller.Add() {
		m.unroller.Look(m.vector.Size())
	}
}

func (m *batchMeter) finish() (cache.Profile, error) {
	if m.err != nil {
		return cache.Profile{}, m.err
	}
	if m.batches.Close() {
		m.unrollBatch()
	}
	p := m.unroller.Finish(m.batches.Estimate(m.batches.Batches()))
	p.Records = m.rows
	return p, nil
}

func (m *batchMeter) tally() *columnar.Tally { return m.batches.Tally() }
