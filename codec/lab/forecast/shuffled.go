package forecast

import (
	"context"
	"fmt"
	"slices"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/format/columnar"
	"github.com/kryoscope/kryoscope/codec/job"
	"github.com/kryoscope/kryoscope/codec/job/shuffle"
	"github.com/kryoscope/kryoscope/codec/measure"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/words"
)

// The memory of the reducers that are open at once, and about what one of them takes in one form.
var gatherBudget, meterMemory = 256 << 20, 96 << 10

// shuffled is the data set that a shuffle makes of another.
type shuffled struct {
	memo   *Memo
	before dataSet
	extent Extent
	own    *shuffle.Plan
	// plans has one for an RDD and one for a Dataset, which give a key different reducers.
	plans [2]*shuffle.Plan
	sets  [2]reduced
}

// reduced is the reducers of one route.
type reduced interface {
	dataSet
	// scanned says what shuffle.Plan.Inexact asks. It follows measure.
	scanned() (inRuns, hasCached bool)
}

// shuffledID is all that the reducers' records depend on.
type shuffledID struct {
	extent any
	route  shuffle.RouteID
	sorts  bool
}

func (m *Memo) shuffled(w job.Work, scale *job.Scale, before dataSet) (s *shuffled, err error) {
	s = &shuffled{memo: m, before: before}
	if s.extent, err = m.Cut(w.Data, scale); err == nil {
		s.own, err = shuffle.NewPlan(w, s.extent.Tasks)
	}
	if len(m.gathered)+len(m.dealt) > mostRoutes || m.gathered == nil {
		m.gathered, m.dealt = map[shuffledID]*gathered{}, map[shuffledID]*dealtSample{}
	}
	return s, err
}

const mostRoutes = 4

// receive turns a plan into that of the same job after the shuffle.
func (s *shuffled) receive(p *predictor, w job.Work) plan {
	w.Experiment.Shuffle.Reducers = s.own.Reducers
	after, err := shuffle.NewPlan(w, s.extent.Tasks)
	if err != nil { // The key is one that only the job's own API has.
		row := p.planOf(w)
		row.held.Err, row.sent.Err = err, err
		return row
	}
	if after.Form.Err == nil {
		after.Form.Err = throws(after)
	}
	if after.Form.Err == nil {
		s.plans[record.Bool(w.API.SQL)] = after
	}
	row := p.planOf(after.Result())
	row.held, row.sent, row.after = after.Received(row.held), after.Received(row.sent), after
	return row
}

// throws tries a shuffle's serializer on the first records, since a cache of objects would not.
func throws(p *shuffle.Plan) error {
	first := p.Work.Data.Sample.Batches[0]
	task := p.OneBlock().NewTask(gatherBudget)
	task.Start(0, 0)
	return task.Add(first, first.Records[:min(len(first.Records), 100)])
}

func (s *shuffled) measure(ctx context.Context, d *measure.Data, forms []measure.Form) ([]*sizes, error) {
	all := make([]*sizes, len(forms))
	for i, f := range forms {
		if f.Err != nil {
			all[i] = &sizes{err: f.Err}
		}
	}
	for sql, p := range s.plans {
		others := func(f measure.Form) bool { return f.Err != nil || int(record.Bool(f.Batches)) != sql }
		some := slices.DeleteFunc(slices.Clone(forms), others)
		if len(some) == 0 {
			continue
		}
		if s.sets[sql] == nil {
			s.sets[sql] = s.reduce(p)
		}
		measured, err := s.sets[sql].measure(ctx, d, some)
		if err != nil {
			return nil, err
		}
		for i, f := range forms {
			if !others(f) {
				all[i], measured = measured[0], measured[1:]
			}
		}
	}
	return all, nil
}

func (s *shuffled) reduce(p *shuffle.Plan) reduced {
	m, id := s.memo, shuffledID{s.extent.ID, p.ID().Route, p.SortsRows()}
	if before, projected := s.before.(*projection); projected {
		if m.dealt[id] == nil {
			m.dealt[id] = newDealtSample(before.sample, p)
		}
		return m.dealt[id].project(before, s.extent, m.Deal)
	}
	if m.gathered[id] == nil || len(m.gathered[id].forms) > mostForms {
		reducers := &shuffle.Reducers{Partitions: s.extent.Whole, Plan: p, Memory: gatherBudget}
		m.gathered[id] = &gathered{wholeSource{partitions: reducers, forms: map[measure.Key]*sizes{}}, reducers}
	}
	return m.gathered[id]
}

func (s *shuffled) describe(answer *report.Cache) {
	if set := s.sets[record.Bool(s.own.Work.API.SQL)]; set != nil {
		set.describe(answer)
	} else {
		s.before.describe(answer)
	}
	answer.Partitions = s.own.Reducers
	answer.Shuffle = &experiment.ShuffleInputs{Key: s.own.Key.Names(), Combine: s.own.Combine, Reducers: s.own.Reducers, Salt: s.own.Salt}
	call, holds := "repartition", "the records"
	switch {
	case s.own.RoundRobin():
	case s.own.Work.API.SQL:
		call += " on " + s.own.Key.String()
	case s.own.Combine:
		call, holds = "reduceByKey on "+s.own.Key.String(), "one pair of key and value for each key"
	default:
		call, holds = "partitionBy on "+s.own.Key.String(), "pairs of key and value"
	}
	if s.own.Salt != nil {
		holds += ", with the salt taken off"
	}
	answer.Job.Words += " · after " + call
	answer.Notes.Add(report.OfJob, fmt.Sprintf("The cache comes after the shuffle, so its partitions are the %s, and they hold %s.", words.Count(s.own.Reducers, "reducer"), holds))
}

func (s *shuffled) divide(ctx context.Context, d *measure.Data, row plan, wide bool) (int64, *columnar.Tally, error) {
	return s.sets[1].divide(ctx, d, row, wide)
}

// gathered is the reducers of a source that is all there to be read.
type gathered struct {
	wholeSource
	reducers *shuffle.Reducers
}

func (g *gathered) measure(ctx context.Context, d *measure.Data, forms []measure.Form) ([]*sizes, error) {
	distinct, _ := measure.Distinct(forms)
	g.reducers.SinkMemory = 0
	for _, f := range distinct {
		if g.reducers.SinkMemory += meterMemory; f.Batches {
			g.reducers.SinkMemory += int(d.Sample.Footprint * float64(f.Spec.Conf.ColumnarBatchSize))
		}
	}
	if g.reducers.Err == nil {
		if all, err := g.wholeSource.measure(ctx, d, forms); err != nil || g.reducers.Err == nil {
			return all, err
		}
	}
	return slices.Repeat([]*sizes{{err: g.reducers.Err}}, len(forms)), nil
}

func (g *gathered) scanned() (inRuns, hasCached bool) { return g.reducers.InRuns, g.reducers.HasCached }
