package forecast

import (
	"math"

	"github.com/kryoscope/kryoscope/codec/measure/trend"
	"github.com/kryoscope/kryoscope/codec/record"
)

// growing returns the counters that may have another length in so many rows than in the sample,
// and those among them that must.
func (s *sample) growing(rows int64) (may, must []*trend.Counter) {
	for _, c := range s.trends.Counters {
		if rows > s.data.Span && math.Abs(c.ExtraDigits(rows)) > 0 {
			if may = append(may, c); c.MustGoOn(rows) {
				must = append(must, c)
			}
		}
	}
	return may, must
}

// growth returns what the counters of so many rows add to something that is measured on them. It
// may be nothing, since a counter can also start again.
func (s *sample) growth(rows int64, added func([]*trend.Counter) float64) estimate {
	const coarseness = 0.15
	may, must := s.growing(rows)
	var likely, most float64
	if len(may) > 0 {
		most = added(may)
	}
	if likely = most; len(must) < len(may) {
		likely = added(must)
	}
	most *= 1 + coarseness
	return estimate{min(likely, most, 0), likely, max(likely, most, 0)}
}

// extraDigits returns how much longer the text of a record is in so many rows than in the sample.
func (s *sample) extraDigits(rows int64) estimate {
	return s.growth(rows, func(counters []*trend.Counter) (digits float64) {
		for _, c := range counters {
			digits += c.ExtraDigits(rows)
		}
		return digits
	})
}

// extraBytes is extraDigits for a form. It weighs a few records with their counters moved on to
// places all through the data set, and all through the sample.
func (s *sample) extraBytes(r *fit, rows int64) estimate {
	const places, probeRecords, probeFootprint = 12, 64, 16 << 10
	probe := s.Slice(0, int(max(min(probeRecords, probeFootprint/s.Footprint), 1))).Batches[0]
	return s.growth(rows, func(counters []*trend.Counter) (bytes float64) {
		weighAt := func(row int64) float64 {
			return r.scale.weigh([]*record.Batch{trend.Advance(probe, s.data.Schema().Root, counters, row)})
		}
		for i := int64(1); i < 2*places && len(counters) > 0; i += 2 {
			bytes += weighAt(rows/(2*places)*i) - weighAt(s.data.Span*i/(2*places))
		}
		return bytes / places / float64(len(probe.Records))
	})
}
