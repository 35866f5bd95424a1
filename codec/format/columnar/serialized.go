package columnar

import (
	"github.com/kryoscope/kryoscope/codec/format/internal/catalyst"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/wire"
)

// Serialized returns the way to start a block that holds the batches as a serializer writes them.
// It fails where Format does not compile.
func Serialized(spec wire.Spec, serializer wire.Format) (newEncoder func() wire.Encoder, err error) {
	c, err := compile(spec)
	if err != nil {
		return nil, err
	}
	newSerializer := serializer.Batches(spec)
	return func() wire.Encoder { return &serializing{builder: c.newBuilder(), serializer: newSerializer()} }, nil
}

type serializing struct {
	*builder
	serializer wire.BatchEncoder
	// watched holds the same batches as objects, for each width of references.
	watched []*held
}

// Watch has a new encoder of Serialized count its batches. Once it is closed, the function that
// Watch returns tells what cache() would have held.
func Watch(e wire.Encoder) func() *Tally {
	s := e.(*serializing)
	s.tally, s.watched = s.newTally(), []*held{{meter: s.newMeter(true)}, {meter: s.newMeter(false)}}
	return func() *Tally { return s.tally.closed(s.watched...) }
}

func (s *serializing) Encode(out *wire.Output, b *record.Batch, v record.Value) error {
	full, err := s.add(b, v)
	if err == nil && full {
		s.EndBatch(out)
	}
	return err
}

// EndBatch writes the rows that are in no batch yet.
func (s *serializing) EndBatch(out *wire.Output) {
	if s.rows > 0 {
		if s.serializer.Encode(out, s.build()); s.tally != nil {
			s.hold(s.watched...)
		}
		s.reset()
	}
}

func (s *serializing) Close(out *wire.Output) {
	s.EndBatch(out)
	s.serializer.Close(out)
}

// Specimen returns a batch that holds an object of every class that these columns can bring in.
func Specimen(spec wire.Spec) (*wire.CachedBatch, error) {
	c, err := compile(spec)
	if err != nil {
		return nil, err
	}
	specimen := new(wire.CachedBatch)
	for _, f := range c.table.Columns {
		stat := wire.Stat{Kind: statKinds[f.Type.Kind]}
		if f.Type.Kind == catalyst.LargeDecimal {
			stat.Bytes = []byte{0}
		}
		specimen.Stats = append(specimen.Stats, stat)
	}
	return specimen, nil
}
