package forecast

import (
	"github.com/kryoscope/kryoscope/codec/compress"
	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/job/cache"
	"github.com/kryoscope/kryoscope/codec/jvm/heap"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/wire"
)

// meter profiles one partition after another in one form, and keeps none of their bytes.
type meter interface {
	start()
	add(b *record.Batch, records []record.Value) error
	finish() (cache.Profile, error)
}

func newMeter(d *Data, f form) (meter, error) {
	switch {
	case f.isObjects():
		return &objectMeter{settings: d.Settings, oops: f.compressedOops, model: heap.New(d.Schema, d.Settings.Spark, f.compressedOops)}, nil
	case f.codec.Err != nil:
		return nil, f.codec.Err
	case f.isDataset() && f.onHeap:
		return &batchMeter{spec: wire.Spec{Schema: d.Schema, Conf: d.Settings}, oops: f.compressedOops}, nil
	}
	s, err := newStream(d.Settings, f)
	if f.isDataset() {
		return &batchStreamMeter{streamMeter: streamMeter{stream: s, settings: d.Settings}}, err
	}
	return &streamMeter{stream: s, settings: d.Settings}, err
}

// stream is an encoder, and the compressor behind it if there is one.
type stream struct {
	codec      wire.Codec
	encoder    wire.Encoder
	out        wire.Output
	compressor compress.Writer
	compressed compress.Counter
}

func newStream(settings conf.Settings, f form) (s *stream, err error) {
	s = &stream{codec: f.codec.Wire}
	if f.isCompressed(settings) {
		s.compressor, err = compress.NewWriter(&s.compressed, settings.CompressionCodec, settings)
	}
	return s, err
}

func (s *stream) restart() {
	s.encoder, s.compressed = s.codec.NewEncoder(), 0
	s.out.Reset()
	if s.compressor != nil {
		s.compressor.Reset(&s.compressed)
	}
}

// drain returns the bytes that have reached the store: not those still in a buffer on the way.
func (s *stream) drain() (size int64, err error) {
	size = s.out.Len() - int64(s.out.Held)
	if s.compressor != nil {
		err = compress.WriteOutput(s.compressor, &s.out)
		size = int64(s.compressed)
	}
	s.out.Drain()
	return size, err
}

// close returns the size of the whole block.
func (s *stream) close() (int64, error) {
	s.encoder.Close(&s.out)
	if _, err := s.drain(); err != nil || s.compressor == nil {
		return s.out.Len(), err
	}
	err := s.compressor.Close()
	return int64(s.compressed), err
}

// streamMeter profiles serialized records.
type streamMeter struct {
	*stream
	settings conf.Settings
	unroller cache.Unroller
}

func (m *streamMeter) start() {
	m.restart()
	m.unroller = cache.NewUnroller(m.settings)
}

func (m *streamMeter) add(b *record.Batch, records []record.Value) error {
	encoder, out := m.encoder, &m.out
	for _, v := range records {
		if err := encoder.Encode(out, b, v); err != nil {
			return err
		}
		if m.unroller.Add() {
			size, err := m.drain()
			if err != nil {
				return err
			}
			m.unroller.Look(size)
		}
	}
	_, err := m.drain()
	return err
}

func (m *streamMeter) finish() (cache.Profile, error) {
	size, err := m.close()
	return m.unroller.Finish(size), err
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

func (m *objectMeter) finish() (cache.Profile, error) {
	return m.unroller.Finish(m.objects.Estimate(m.count)), nil
}

// profileOf runs whole batches through a meter as one partition.
func profileOf(m meter, batches []*record.Batch) (cache.Profile, error) {
	m.start()
	for _, b := range batches {
		if err := m.add(b, b.Records); err != nil {
			return cache.Profile{}, err
		}
	}
	return m.finish()
}
