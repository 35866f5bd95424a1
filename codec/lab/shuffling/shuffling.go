// Package shuffling predicts a shuffle: exactly, by running its map tasks over the whole source, or
// by projecting from a sample.
package shuffling

import (
	"context"
	"slices"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/job"
	"github.com/kryoscope/kryoscope/codec/job/api"
	"github.com/kryoscope/kryoscope/codec/job/shuffle"
	"github.com/kryoscope/kryoscope/codec/lab/forecast"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/words"
)

// Memo keeps what was measured of one measure.Data, so that another heap or row count is answered
// without reading again.
type Memo struct {
	forecasts *forecast.Memo
	// extent is the ID of the one that the rest was measured on.
	extent any
	whole  map[shuffle.ID]*outcome
	// cells counts the tasks and reducers in whole.
	cells int
	// inputNotes are the reader's, on the whole source.
	inputNotes []string
	samples    map[shuffle.RouteID]*keyedSample
}

// A Memo's tables are emptied when they pass these.
const mostCells, mostSamples = 1 << 20, 8

// NewMemo returns an empty Memo, which cuts the data as these forecasts do.
func NewMemo(forecasts *forecast.Memo) *Memo { return &Memo{forecasts: forecasts} }

// outcome is the shuffle of one plan.
type outcome struct {
	// err says why Spark would throw. The rest is then void.
	err error
	// rows counts the records that were read.
	rows int64
	// reducers has what each reads, and tasks what each writes. A projection has one task, which stands for all.
	reducers, tasks      []load
	blocks, largestBlock int64
	inRuns               bool
	keys                 []report.FrequentKey
	nullKeys             int64
	projection           *report.ShuffleProjection
	doubts               report.Notes
}

// load is some blocks together.
type load struct {
	report.Load
	raw int64
}

func (l *load) add(other load) {
	l.Records, l.Bytes, l.raw = l.Records+other.Records, l.Bytes+other.Bytes, l.raw+other.raw
}

func sum(loads []load) (all load) {
	for _, l := range loads {
		all.add(l)
	}
	return all
}

func loadOf(b shuffle.Block) load {
	return load{report.Load{Records: b.Records, Bytes: b.Bytes}, b.Raw}
}

// Shuffle predicts the job's shuffle, and the same in each other chosen codec that it could shuffle with.
func (m *Memo) Shuffle(ctx context.Context, w job.Work) (*report.Shuffle, error) {
	works, leftOut := shuffle.Alternatives(w)
	answer, err := m.Predict(ctx, works...)
	if err != nil {
		return nil, err
	}
	if leftOut != nil {
		answer.Notes.Add(report.OfJob, "A "+w.Subject()+" cannot be shuffled with "+words.List(leftOut)+".")
	}
	answer.Verdict = verdict(answer, w.Caveats())
	w.Caveats().Shuffle(answer)
	return answer, nil
}

// Predict gives a row for each work, in one pass and with no verdict. They share the records, the
// map tasks and the cluster of the first; their settings and Experiment.Shuffle may differ. A fault
// in the inputs is an *experiment.Problem.
func (m *Memo) Predict(ctx context.Context, works ...job.Work) (*report.Shuffle, error) {
	own := works[0]
	scale, err := own.Scale()
	if err != nil {
		return nil, err
	}
	extent, err := m.forecasts.Cut(own.Data, scale)
	if err != nil {
		return nil, err
	}
	plans := make([]*shuffle.Plan, len(works))
	for i, w := range works {
		if plans[i], err = shuffle.NewPlan(w, extent.Tasks); err != nil {
			return nil, err
		}
	}
	if m.extent != extent.ID || m.cells > mostCells || len(m.samples) > mostSamples {
		*m = Memo{forecasts: m.forecasts, extent: extent.ID, whole: map[shuffle.ID]*outcome{}, samples: map[shuffle.RouteID]*keyedSample{}}
	}
	cluster := scale.Shape(api.Storage{})
	answer := &report.Shuffle{
		Job: describe(plans[0]), Fields: shuffle.Fields(own.Data.Schema().Root, own.API.SQL), Basis: report.Projected,
		Inputs: experiment.ShuffleInputs{Key: plans[0].Key.Names(), Combine: plans[0].Combine, Reducers: plans[0].Reducers, Salt: plans[0].Salt},
		Notes:  slices.Clone(extent.Notes), Records: extent.Rows, Tasks: extent.Tasks, TaskMemory: cluster.Limit / int64(cluster.Cores),
	}
	var outcomes []*outcome
	if extent.Whole == nil {
		if outcomes, err = m.project(ctx, extent, plans); extent.Sample.Records > mostKeyed && !plans[0].RoundRobin() {
			answer.Notes.Add(report.Extent, "Keys were counted in "+words.Number(mostKeyed)+" of the sample's rows.")
		}
	} else {
		outcomes, err = m.run(ctx, extent.Whole, plans)
		answer.Basis = report.Exact
		answer.Notes.Add(report.OfInput, m.inputNotes...)
		answer.Notes.Add(report.OfJob, extent.Whole.Notes()...)
	}
	if err != nil {
		return nil, err
	}
	for i, p := range plans {
		answer.Records = max(answer.Records, outcomes[i].rows)
		answer.Codecs = append(answer.Codecs, judge{p, outcomes[i], answer, cluster.Executors * cluster.Cores}.row())
	}
	answer.Warnings = answer.Codecs[0].Warnings
	answer.Notes.Merge(jobNotes(plans[0], &answer.Codecs[0]))
	return answer, nil
}
