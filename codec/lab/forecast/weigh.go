package forecast

import (
	"context"
	"math"

	"github.com/kryoscope/kryoscope/codec/job"
	"github.com/kryoscope/kryoscope/codec/measure"
	"github.com/kryoscope/kryoscope/codec/report"
)

// Weight is a projected data set in one form.
type Weight struct {
	// Err says why Spark would throw. The rest is then zero.
	Err              error
	Low, Bytes, High int64
	Doubts           report.Notes
}

// Weigh sizes a data set whose Extent is projected: in its partitions, or as one block.
func (m *Memo) Weigh(ctx context.Context, d *measure.Data, scale *job.Scale, asOne bool, f measure.Form) (Weight, error) {
	p, err := project(m.sampleOf(d), scale)
	if err != nil {
		return Weight{}, blameCut(err)
	}
	if asOne {
		p.spread(p.rows, 1)
	}
	measured, err := p.measure(ctx, d, []measure.Form{f})
	if err != nil {
		return Weight{}, err
	}
	s := measured[0]
	if s.err != nil {
		return Weight{Err: s.err}, nil //nolint:nilerr // that Spark would throw is an answer
	}
	bytes := float64(s.bytes)
	return Weight{Low: int64(bytes * s.margin.low), Bytes: s.bytes, High: int64(math.Ceil(bytes * s.margin.high)), Doubts: s.margin.doubts}, nil
}
