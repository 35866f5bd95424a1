package measure

import (
	"io"

	"github.com/kryoscope/kryoscope/codec/jvm/heap"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/wire"
)

// Weight is some records as one block in a form.
type Weight struct {
	// Err says why Spark would throw. The rest is then zero.
	Err error
	// Plain is a stream's Bytes before compression.
	Bytes, Plain int64
	// Notes divide the uncompressed bytes, and Lost has the places that a round trip changes. Both
	// are nil where nothing reads the form back.
	Notes *wire.Notes
	Lost  map[record.Place]wire.Loss
}

// Weigh makes one pass for all the forms, and decodes what they write. One that fails leaves the others running.
func Weigh(pass Pass, forms ...Form) ([]Weight, error) {
	s := newScales(forms, Form.Checked)
	if err := s.take(pass); err != nil {
		return nil, err
	}
	return s.finish(), nil
}

// scales weighs the same records in several forms.
type scales struct {
	each    []scale
	places  []int
	records int
}

func newScales(forms []Form, start func(Form, io.Writer) (*Stream, error)) *scales {
	distinct, places := Distinct(forms)
	s := &scales{each: make([]scale, len(distinct)), places: places}
	for i, f := range distinct {
		if f.IsObjects() {
			s.each[i].objects = f.Heap().NewPartition()
		} else {
			s.each[i].stream, s.each[i].Err = start(f, io.Discard)
		}
	}
	return s
}

func (s *scales) take(pass Pass) error {
	return pass(func(b *record.Batch) error {
		s.add(b)
		return nil
	})
}

func (s *scales) add(b *record.Batch) {
	s.records += len(b.Records)
	for i := range s.each {
		s.each[i].add(b)
	}
}

func (s *scales) finish() []Weight {
	for i := range s.each {
		s.each[i].finish(s.records)
	}
	weights := make([]Weight, len(s.places))
	for i, place := range s.places {
		weights[i] = s.each[place].Weight
	}
	return weights
}

// scale has either objects or a stream, and ignores the records after an error.
type scale struct {
	Weight
	objects *heap.Partition
	stream  *Stream
}

func (s *scale) add(b *record.Batch) {
	switch {
	case s.objects != nil:
		for _, v := range b.Records {
			s.objects.Add(b, v)
		}
	case s.Err == nil:
		s.Err = s.stream.Add(b)
	}
}

func (s *scale) finish(records int) {
	switch {
	case s.objects != nil:
		s.Bytes = s.objects.Estimate(records)
	case s.Err == nil:
		if s.Bytes, s.Err = s.stream.Close(); s.Err != nil {
			s.Bytes = 0
			return
		}
		if s.Plain = s.stream.out.Len(); s.stream.Trip != nil {
			s.Notes, s.Lost = &s.stream.Notes, s.stream.Trip.Lost
		}
	}
}
