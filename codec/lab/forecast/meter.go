package forecast

import (
	"io"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/format/columnar"
	"github.com/kryoscope/kryoscope/codec/job/cache"
	"github.com/kryoscope/kryoscope/codec/jvm/heap"
	"github.com/kryoscope/kryoscope/codec/measure"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/wire"
)

// meter profiles one partition after another in one form, and keeps none of their bytes.
type meter interface {
	start()
	add(b *record.Batch, records []record.Value) error
	finish() (cache.Profile, error)
	// tally follows finish. It is nil for a form that has no batches.
	tally() *columnar.Tally
}

func newMeter(f measure.Form) (meter, error) {
	switch {
	case f.Err != nil:
		return nil, f.Err
	case f.Make != nil:
		m := &makingMeter{make: f.Make}
		var err error
		f.Make = nil
		m.meter, err = newMeter(f)
		return m, err
	case f.IsObjects():
		return &objectMeter{settings: f.Spec.Conf, oops: !f.Wide, model: f.Heap()}, nil
	case f.OnHeap:
		return &batchMeter{spec: f.Spec, oops: !f.Wide}, nil
	}
	m := &streamMeter{settings: f.Spec.Conf, batches: f.Batches}
	if unwatched := f.NewEncoder; f.Batches {
		f.NewEncoder = func() wire.Encoder {
			e := unwatched()
			m.watched = columnar.Watch(e)
			return e
		}
	}
	var err error
	m.stream, err = f.NewStream(io.Discard)
	return m, err
}

// streamMeter profiles a serialized block.
type streamMeter struct {
	stream   *measure.Stream
	settings conf.Settings
	// batches says that what unrolls is not records, but whole batches of them.
	batches  bool
	watched  func() *columnar.Tally
	records  int64
	unroller cache.Unroller
}

func (m *streamMeter) start() {
	m.stream.Restart()
	m.records, m.unroller = 0, cache.NewUnroller(m.settings)
}

func (m *streamMeter) add(b *record.Batch, records []record.Value) error {
	m.records += int64(len(records))
	for _, v := range records {
		if err := m.stream.Encode(b, v); err != nil {
			return err
		}
		if m.batches && !m.stream.Pending() {
			continue
		}
		if looks := m.unroller.Add(); looks || m.batches {
			size, err := m.stream.Drain()
			if err != nil {
				return err
			}
			if looks {
				m.unroller.Look(size)
			}
		}
	}
	_, err := m.stream.Drain()
	return err
}

func (m *streamMeter) finish() (cache.Profile, error) {
	// Spark unrolls a Dataset's last batch like any other, before it closes the stream.
	if m.batches && m.stream.EndBatch() && m.unroller.Add() {
		size, err := m.stream.Drain()
		if err != nil {
			return cache.Profile{}, err
		}
		m.unroller.Look(size)
	}
	size, err := m.stream.Close()
	p := m.unroller.Finish(size)
	p.Records = m.records
	return p, err
}

func (m *streamMeter) tally() *columnar.Tally {
	if !m.batches {
		return nil
	}
	return m.watched()
}

// objectMeter profiles plain objects.
type objectMeter struct {
	settings conf.Settings
	oops     bool
	model    *heap.Model

	objects  *heap.Partition
	count    int
	vector   *cache.Vector
	unroller cache.Unroller
}

func (m *objectMeter) start() {
	m.objects, m.count = m.model.NewPartition(), 0
	m.vector = cache.NewVector(m.settings.Spark, m.oops, m.objects.Estimate)
	m.unroller = cache.NewUnroller(m.settings)
}

func (m *objectMeter) add(b *record.Batch, records []record.Value) error {
	for _, v := range records {
		m.vector.MakeRoom()
		m.objects.Add(b, v)
		m.vector.Added()
		if m.unroller.Add() {
			m.unroller.Look(m.vector.Size())
		}
	}
	m.count += len(records)
	return nil
}

// weigh gives only a block's final size, which costs far less than the looks of its unrolling.
func (m *objectMeter) weigh(batches []*record.Batch) int64 {
	objects, count := m.model.NewPartition(), 0
	for _, b := range batches {
		for _, v := range b.Records {
			objects.Add(b, v)
		}
		count += len(b.Records)
	}
	return objects.Estimate(count)
}

func (*objectMeter) tally() *columnar.Tally { return nil }

func (m *objectMeter) finish() (cache.Profile, error) {
	return m.unroller.Finish(m.objects.Estimate(m.count)), nil
}

// makingMeter measures what a form makes of the records.
type makingMeter struct {
	meter
	make func(to, from *record.Batch, v record.Value) record.Value
	made record.Batch
}

func (m *makingMeter) add(b *record.Batch, records []record.Value) error {
	const atOnce = 32
	for ; len(records) > 0; records = records[len(m.made.Records):] {
		m.made.Reset()
		for _, v := range records[:min(len(records), atOnce)] {
			m.made.Records = append(m.made.Records, m.make(&m.made, b, v))
		}
		if err := m.meter.add(&m.made, m.made.Records); err != nil {
			return err
		}
	}
	return nil
}
