package forecast

import (
	"github.com/kryoscope/kryoscope/codec/format/columnar"
	"github.com/kryoscope/kryoscope/codec/measure"
	"github.com/kryoscope/kryoscope/codec/measure/trend"
	"github.com/kryoscope/kryoscope/codec/wire"
)

// unstitch corrects a fit of batches for a table's sample. There a batch is stitched together from
// runs that lie far apart, so it has more distinct values than a real one may, and compresses worse.
func (s *sample) unstitch(r *fit) {
	const seamRows = 25 // what a compressor loses at the start of a run
	spec := r.scale.form.Spec
	shrink, known := s.unstitched[spec.Conf]
	if !known {
		shrink = s.runsAgainstBatches(spec, int(r.perElement))
		s.unstitched[spec.Conf] = shrink
	}
	if r.scale.form.Compression != "" {
		shrink.low *= 1 - min(seamRows*trend.Groups/float64(s.Records), 0.5)
	}
	stitched := r.block
	r.block = func(records int64) estimate {
		size := stitched(records)
		return estimate{min(size.low, size.likely*shrink.low), size.likely * shrink.likely, size.high}
	}
}

// runsAgainstBatches returns how large a batch of so many rows is by each run alone, as a factor of its stitched size.
func (s *sample) runsAgainstBatches(spec wire.Spec, rows int) estimate {
	mean := func(parts []measure.Sample) (bytes estimate) {
		for _, part := range parts {
			if o, err := columnar.NewOutlook(spec, part.Batches); err == nil { // The fit has met any error.
				bytes = bytes.plus(estimate{o.Buffers(rows, -1), o.Buffers(rows, 0), 0}.times(1 / float64(len(parts))))
			}
		}
		return bytes
	}
	alone, stitched := mean(s.Split(trend.Groups)), max(mean(s.Split(max(s.Records/rows, 1))).likely, 1)
	return estimate{min(alone.low/stitched, 1), min(alone.likely/stitched, 1), 1}
}
