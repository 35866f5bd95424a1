package shuffling

import (
	"cmp"
	"math"
	"slices"

	"github.com/kryoscope/kryoscope/codec/job/shuffle"
	"github.com/kryoscope/kryoscope/codec/measure"
	"github.com/kryoscope/kryoscope/codec/record"
)

// scale weighs records of the sample under a plan with one reducer, and keeps the first error.
type scale struct {
	task *shuffle.Task
	err  error
}

func newScale(p *shuffle.Plan) *scale { return &scale{task: p.NewTask(math.MaxInt)} }

// weigh returns the block that these batches make.
func (s *scale) weigh(batches []*record.Batch) (block load) {
	s.task.Start(0, 0)
	for _, b := range batches {
		s.err = cmp.Or(s.err, s.task.Add(b, b.Records))
	}
	written, err := s.task.Finish()
	s.err = cmp.Or(s.err, err)
	for _, b := range written.Blocks {
		block.add(loadOf(b))
	}
	return block
}

// inBlocks weighs each part as a block of its own.
func (s *scale) inBlocks(parts []measure.Sample) (all load) {
	for _, part := range parts {
		all.add(s.weigh(part.Batches))
	}
	return all
}

// header returns what a block takes beside its records.
func (s *scale) header(some measure.Sample) (header load) {
	first := some.Slice(0, 1).Batches
	once, twice := s.weigh(first), s.weigh(slices.Repeat(first, 2))
	each := twice.raw - once.raw
	header.Bytes, header.raw = max(once.Bytes-each, 0), max(once.raw-each, 0)
	return header
}
