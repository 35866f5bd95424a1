// Package forecast predicts Spark's cache for a data set: exactly, by streaming the whole source
// through the real encoders, or by projecting from a sample. It turns records into the sizes
// that package cache asks for.
package forecast

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/format/columnar"
	"github.com/kryoscope/kryoscope/codec/job"
	"github.com/kryoscope/kryoscope/codec/job/api"
	"github.com/kryoscope/kryoscope/codec/job/cache"
	"github.com/kryoscope/kryoscope/codec/measure"
	"github.com/kryoscope/kryoscope/codec/measure/trend"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/source"
	"github.com/kryoscope/kryoscope/codec/words"
)

// Memo keeps what was measured of one measure.Data, so that another heap, level or row count is
// answered without reading again.
type Memo struct {
	// Deal is given, since the package that knows a sample's keys builds on this one.
	Deal Dealer

	whole    *wholeSource
	sample   *sample
	gathered map[shuffledID]*gathered
	dealt    map[shuffledID]*dealtSample
}

// mostForms bounds each of a Memo's tables, which is emptied when it is full.
const mostForms = 64

// dataSet is the whole data set, cut into partitions.
type dataSet interface {
	// measure sizes every partition in each of the forms.
	measure(ctx context.Context, d *measure.Data, forms []measure.Form) ([]*sizes, error)
	// describe fills in what the report says of the data set as a whole. It follows measure.
	describe(*report.Cache)
	// divide returns what a Dataset's cache() takes, and a tally of its batches or of some like them.
	divide(context.Context, *measure.Data, plan, bool) (bytes int64, t *columnar.Tally, err error)
}

// sizes is a data set in one form.
type sizes struct {
	// profiles has one for each partition. Err says instead why Spark would throw.
	profiles []*cache.Profile
	err      error
	// records and bytes sum them.
	records, bytes int64
	// curve scales the data to another row count.
	curve curve
	// margin is nil where the sizes were measured.
	margin *margin
	// tally is empty but for a Dataset's batches that were measured.
	tally columnar.Tally
}

// Cache predicts where each partition goes: for the job, for the same job in each of the other
// chosen codecs that it could cache with, and for plain objects.
func (m *Memo) Cache(ctx context.Context, w job.Work) (*report.Cache, error) {
	works, leftOut := alternatives(w)
	objects, hasObjects := asObjects(works)
	if hasObjects {
		works = append(works, objects)
	}
	answer, err := m.Predict(ctx, works...)
	if err != nil {
		return nil, err
	}
	if last := len(works) - 1; hasObjects {
		answer.Codecs, answer.Objects = answer.Codecs[:last], &answer.Codecs[last]
		answer.Objects.ID, answer.Objects.Title = report.Objects, "plain objects"
	}
	if leftOut != nil {
		answer.Notes.Add(report.OfJob, "A "+w.Subject()+" cannot be cached with "+words.List(leftOut)+".")
	}
	answer.Verdict = verdict(answer, w)
	answer.Verdict = report.Say(answer.Lead, unevenness(answer), answer.Rest())
	w.Caveats().Cache(answer)
	return answer, nil
}

// alternatives returns the job, and then its variants. Unless the user chose them, those of a
// Dataset are no RDDs.
func alternatives(w job.Work) (works []job.Work, leftOut []string) {
	works = []job.Work{w}
	for _, f := range w.Codecs {
		switch variant, possible := w.With(f); {
		case f.ID == w.Own().ID, w.API.SQL && w.Experiment.Codecs == nil:
		case possible:
			works = append(works, variant)
		default:
			leftOut = append(leftOut, f.ID)
		}
	}
	return works, leftOut
}

// asObjects returns the first RDD among the works, at its level without serialization. What it
// spills goes through the first serializer that can write it, and is dropped if none can.
func asObjects(works []job.Work) (objects job.Work, found bool) {
	rdds := slices.DeleteFunc(slices.Clone(works), func(w job.Work) bool { return w.API.SQL })
	if len(rdds) == 0 || !rdds[0].Level.Memory {
		return objects, false
	}
	spiller := slices.IndexFunc(rdds, func(w job.Work) bool { return w.Serialized().Err == nil })
	objects = rdds[max(spiller, 0)]
	objects.Level, found = objects.API.LevelFor(api.Storage{Memory: true, Disk: objects.Level.Disk && spiller >= 0, Copies: objects.Level.Copies})
	return objects, found
}

// Predict gives a row for each work, in one pass and with no verdict. They share the records, the
// partitions and the cluster of the first. A fault in the cache inputs is an *experiment.Problem.
func (m *Memo) Predict(ctx context.Context, works ...job.Work) (*report.Cache, error) {
	own := works[0]
	scale, err := own.Scale()
	if err != nil {
		return nil, err
	}
	p := &predictor{data: own.Data, scale: scale}
	if p.set, err = m.dataSet(own.Data, scale); err != nil {
		return nil, blameCut(err)
	}
	if scale.Inputs.AfterShuffle {
		if p.after, err = m.shuffled(own, scale, p.set); err != nil {
			return nil, err
		}
		p.set = p.after
	}
	answer := &report.Cache{
		Job: own.Report(), Inputs: p.scale.Inputs,
		StorageBytes: scale.Shape(own.Level.Storage).Limit, Memory: scale.Memory(own.Level.Storage),
	}
	answer.Container = p.planOf(own).container(scale.HeapBytes)
	if answer.Codecs, err = p.rows(ctx, works); err != nil {
		return nil, err
	}
	p.set.describe(answer)
	if answer.ByColumn, err = p.byColumn(ctx, own, answer); err != nil {
		return nil, err
	}
	for _, row := range answer.Codecs {
		if row.Projection != nil {
			answer.Warnings.Merge(row.Projection.Doubts)
		}
	}
	addJobNotes(&answer.Notes, works, scale)
	return answer, nil
}

func (m *Memo) dataSet(d *measure.Data, scale *job.Scale) (dataSet, error) {
	first := d.Limit > 0 && d.Partial
	if in := &scale.Inputs; first && !in.Projects() && d.Source.Index() == nil {
		in.FileBytes, _ = d.Source.Bytes()
	}
	if first || scale.Inputs.Projects() {
		return project(m.sampleOf(d), scale)
	}
	if m.whole == nil || m.whole.cut != scale.Cut || len(m.whole.forms) > mostForms {
		partitions, err := d.Source.Partitions(scale.Cut)
		if err != nil {
			return nil, err
		}
		m.whole = &wholeSource{cut: scale.Cut, partitions: partitions, forms: map[measure.Key]*sizes{}}
	}
	return m.whole, nil
}

// Extent returns the rows and partitions that Predict would give, and measures nothing. The
// records must not be only the first of their source.
func (m *Memo) Extent(w job.Work) (rows int64, partitions int, err error) {
	scale, err := w.Scale()
	if err != nil {
		return 0, 0, err
	}
	set, err := m.dataSet(w.Data, scale)
	if err != nil {
		return 0, 0, err
	}
	var answer report.Cache
	set.describe(&answer)
	return cmp.Or(answer.Records, w.Data.Records), answer.Partitions, nil
}

// Trends returns what the records say of the rest of their data set.
func (m *Memo) Trends(d *measure.Data) *trend.Trends { return m.sampleOf(d).trends }

func blameCut(err error) error {
	if errors.As(err, new(*source.TooManyError)) {
		return experiment.Problemf(experiment.InCache, "%v", err)
	}
	return err
}
