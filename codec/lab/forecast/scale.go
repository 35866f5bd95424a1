package forecast

import (
	"cmp"

	"github.com/kryoscope/kryoscope/codec/jvm/heap/sampling"
	"github.com/kryoscope/kryoscope/codec/measure"
	"github.com/kryoscope/kryoscope/codec/record"
)

// scale sizes parts of the sample in one form, and keeps the first error.
type scale struct {
	form  measure.Form
	meter meter
	err   error
}

func newScale(f measure.Form) *scale {
	s := &scale{form: f}
	s.meter, s.err = newMeter(f)
	return s
}

// weigh returns the size of these batches as one block.
func (s *scale) weigh(batches []*record.Batch) float64 {
	if s.err != nil {
		return 0
	}
	if m, isObjects := s.meter.(*objectMeter); isObjects {
		return float64(m.weigh(batches))
	}
	s.meter.start()
	for i := 0; i < len(batches) && s.err == nil; i++ {
		s.err = s.meter.add(batches[i], batches[i].Records)
	}
	p, err := s.meter.finish()
	s.err = cmp.Or(s.err, err)
	return float64(p.Bytes)
}

// inBlocksOf returns the size of the records when they are cut into blocks of about this length.
func (s *scale) inBlocksOf(part measure.Sample, length int) (bytes float64) {
	for _, block := range part.Split((part.Records + length - 1) / length) {
		bytes += s.weigh(block.Batches)
	}
	return bytes
}

// longestWhole returns the most of these records that make a block whose size counts each of them.
func (s *scale) longestWhole(part measure.Sample) int {
	if s.form.IsObjects() {
		return sampling.Whole
	}
	return part.Records
}
