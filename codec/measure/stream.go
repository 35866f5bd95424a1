package measure

import (
	"fmt"
	"io"

	"github.com/kryoscope/kryoscope/codec/compress"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/wire"
)

// Stream passes records through a form's encoder and compressor, as Spark stores a block. It keeps
// none of the bytes.
type Stream struct {
	form       Form
	encoder    wire.Encoder
	out        wire.Output
	compressor compress.Writer // nil without compression
	held       []byte          // what Spark's serializer has not yet handed to the compressor
	stored     compress.Counter
	to         io.Writer

	// Trip is nil unless the stream is Checked. Notes then divide the uncompressed bytes.
	Trip  *wire.RoundTrip
	Notes wire.Notes
}

// NewStream starts a block of a form that has an encoder, and writes it to w.
func (f Form) NewStream(w io.Writer) (s *Stream, err error) {
	if f.Err != nil {
		return nil, f.Err
	}
	s = &Stream{form: f, encoder: f.NewEncoder()}
	if s.to = io.MultiWriter(&s.stored, w); f.Compression != "" {
		s.compressor, err = compress.NewWriter(s.to, f.Compression, f.Spec.Conf)
	}
	return s, err
}

// Checked is NewStream for a block that is also decoded and compared, where it can be. Its records
// must come through Add.
func (f Form) Checked(w io.Writer) (*Stream, error) {
	s, err := f.NewStream(w)
	if err == nil && f.Codec != nil {
		s.Trip = wire.NewRoundTrip(f.Codec, f.Spec.Schema.Root)
	}
	return s, err
}

// Restart starts another block of a stream that is not Checked.
func (s *Stream) Restart() {
	s.encoder, s.stored, s.held = s.form.NewEncoder(), 0, s.held[:0]
	if s.out.Reset(); s.compressor != nil {
		s.compressor.Reset(s.to)
	}
}

// Encode adds one record. It fails where Spark would throw on it.
func (s *Stream) Encode(b *record.Batch, v record.Value) error { return s.encoder.Encode(&s.out, b, v) }

// Pending reports whether the encoder has written anything since the last Drain.
func (s *Stream) Pending() bool { return len(s.out.Bytes) > 0 }

// EndBatch has an encoder of batches write the rows that it holds, and reports whether it did.
func (s *Stream) EndBatch() bool {
	s.encoder.(interface{ EndBatch(*wire.Output) }).EndBatch(&s.out)
	return s.Pending()
}

// Drain passes the bytes on, and returns how many have reached the store: not those that Spark
// would still have in a buffer on the way.
func (s *Stream) Drain() (size int64, err error) {
	defer s.out.Drain()
	if s.compressor != nil {
		start := s.out.Start - int64(len(s.held))
		s.held = append(s.held, s.out.Bytes...)
		handed := len(s.held) - s.out.Held
		err = compress.WriteOutput(s.compressor, &wire.Output{Bytes: s.held[:handed], Start: start, Flushes: s.out.Flushes})
		s.held = append(s.held[:0], s.held[handed:]...)
		return int64(s.stored), err
	}
	_, err = s.to.Write(s.out.Bytes)
	return s.out.Len() - int64(s.out.Held), err
}

// Add encodes a batch, and drains.
func (s *Stream) Add(b *record.Batch) error {
	if err := wire.EncodeBatch(s.encoder, &s.out, b); err != nil {
		return &Refusal{err}
	}
	return s.checkAndDrain(b)
}

// Close ends the block, and returns its size.
func (s *Stream) Close() (int64, error) {
	s.encoder.Close(&s.out)
	err := s.checkAndDrain(nil)
	if err == nil && s.compressor != nil {
		err = s.compressor.Close()
	}
	return int64(s.stored), err
}

// Block returns the size of these batches as a block of their own.
func (s *Stream) Block(batches []*record.Batch) (int64, error) {
	s.Restart()
	for _, b := range batches {
		if err := s.Add(b); err != nil {
			return 0, err
		}
	}
	return s.Close()
}

func (s *Stream) checkAndDrain(records *record.Batch) error {
	if s.Trip != nil {
		if err := s.Trip.Check(records, wire.NewCursor(s.out.Bytes, s.out.Start, &s.Notes)); err != nil {
			return &Refusal{fmt.Errorf("the bytes fail their own round trip, which is a fault in Kryoscope: %w", err)}
		}
	}
	_, err := s.Drain()
	return err
}

// Refusal is a codec's failure on a record, as against a failure to read or to write.
type Refusal struct{ error }
