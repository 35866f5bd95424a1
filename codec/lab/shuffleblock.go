package lab

import (
	"cmp"
	"context"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/job"
	"github.com/kryoscope/kryoscope/codec/job/shuffle"
	"github.com/kryoscope/kryoscope/codec/lab/explain"
	"github.com/kryoscope/kryoscope/codec/wire"
)

// ExplainShuffle indexes the uncompressed block that one map task, or explain.AnyTask, writes for
// one reducer. The ID is that of a row of Shuffle, and empty for the job's own. It may be asked
// under Options.CacheOnly.
func (l *Lab) ExplainShuffle(ctx context.Context, id string, task, reducer int) (*explain.Block, error) {
	f, err := job.Format(cmp.Or(id, shuffle.Own(l.work.Job).ID))
	if err = cmp.Or(err, l.needsRecords()); err != nil {
		return nil, err
	}
	w := l.work
	w.Codecs, w.Experiment.Codecs = []wire.Format{f}, []string{f.ID}
	works, leftOut := shuffle.Alternatives(w)
	if leftOut != nil {
		return nil, experiment.Problemf(experiment.InShuffle, "a %s cannot be shuffled with %s; choose another codec", w.Subject(), id)
	}
	scale, err := w.Scale()
	if err != nil {
		return nil, err
	}
	extent, err := l.forecasts.Cut(w.Data, scale)
	if err != nil {
		return nil, err
	}
	plan, err := shuffle.NewPlan(works[len(works)-1], extent.Tasks)
	switch {
	case err != nil:
		return nil, err
	case task < explain.AnyTask || task >= extent.Tasks:
		return nil, experiment.Problemf(experiment.InShuffle, "there is no map task %d; choose from 0 to %d", task, extent.Tasks-1)
	case reducer < 0 || reducer >= plan.Reducers:
		return nil, experiment.Problemf(experiment.InShuffle, "there is no reducer %d; choose from 0 to %d", reducer, plan.Reducers-1)
	}
	block, err := explain.Shuffled(ctx, plan, extent.Whole, task, reducer)
	if err == nil {
		block.Report.Notes = append(w.Caveats().Notes().Texts(), block.Report.Notes...)
	}
	return blamed(block, err)
}
