package shuffling

import (
	"context"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/job/shuffle"
	"github.com/kryoscope/kryoscope/codec/lab/forecast"
)

type keyedSample struct{}

func (m *Memo) project(context.Context, forecast.Extent, []*shuffle.Plan) ([]*outcome, error) {
	return nil, experiment.Problemf(experiment.InShuffle, "a shuffle is not projected from a sample; give all the records")
}
