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
	Err   error
	Bytes int64
	// Notes divide the uncompressed bytes, and Lost has the places that a round trip changes. Both
	// are nil where nothing reads the form back.
	Notes *wire.Notes
	Lost  map[record.Place]wire.Loss
}

// Weigh makes one pass for all the forms. One that fails leaves the others running.
func Weigh(pass Pass, forms ...Form) ([]Weight, error) {
	distinct, places := Distinct(forms)
	scales := make([]scale, len(distinct))
	for i, f := range distinct {
		if f.IsObjects() {
			scales[i].objects = f.Heap().NewPartition()
		} else {
			scales[i].stream, scales[i].Err = f.Checked(io.Discard)
		}
	}
	records := 0
	err := pass(func(b *record.Batch) error {
		records += len(b.Records)
		for i := range scales {
			scales[i].add(b)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	for i := range scales {
		scales[i].finish(records)
	}
	weights := make([]Weight, len(forms))
	for i, place := range places {
		weights[i] = scales[place].Weight
	}
	return weights, nil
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
		} else if trip := s.stream.Trip; trip != nil {
			s.Notes, s.Lost = &s.stream.Notes, trip.Lost
		}
	}
}
