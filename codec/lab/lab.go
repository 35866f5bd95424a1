// Package lab runs an Experiment. Open reads it once, which fixes its types and registrations;
// the Lab then passes each query to the package below this one that answers it.
package lab

import (
	"context"
	"io"
	"slices"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/job"
	"github.com/kryoscope/kryoscope/codec/lab/forecast"
	"github.com/kryoscope/kryoscope/codec/measure"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/source/plain"
)

// Options says where an experiment's records come from, and how much of them to read.
type Options struct {
	// Source holds the records. Nil means Experiment.Records.
	Source *io.SectionReader
	// Decode reads an encoding other than UTF-8. The page and the command line each bring their own.
	Decode plain.Decoder
	// Limit, if set, reads only that many records, for a first answer on a large file.
	Limit int64
	// CacheOnly lets Open stop reading once further records cannot change the types or the
	// registrations. Cache reads the whole file itself; no other query may be asked.
	CacheOnly bool
	// Progress is called between small steps of work.
	Progress func(experiment.Progress)
}

func (o Options) progress(step string, done, total int64) {
	if o.Progress != nil {
		o.Progress(experiment.Progress{Step: step, Done: done, Total: total})
	}
}

// Lab is an open experiment. It is not safe for concurrent use.
type Lab struct {
	options Options
	input
	rivals []string
	work   job.Work
	// forecasts outlives a change of settings, which are part of its keys.
	forecasts *forecast.Memo
}

// Open reads an experiment. With types and no records, the lab lists and exports registrations,
// and refuses what would measure. A fault in the user's input is an *experiment.Problem.
func Open(ctx context.Context, e experiment.Experiment, o Options) (l *Lab, err error) {
	l = &Lab{options: o, forecasts: new(forecast.Memo)}
	declared, origin, err := declaredTypes(e, o)
	if err != nil {
		return nil, err
	}
	if l.work.Job, err = job.Parse(e, origin); err != nil {
		return nil, err
	}
	if declared != nil && len(declared.Roots) > 1 {
		l.rivals = UnclearRoot(e, o)
	}
	if declared != nil && !o.hasRecords(e) {
		l.input = input{types: e.Types, schema: declared}
		l.work.Census, l.work.Data = job.NewCensus(declared, l.work.Settings), measure.Empty(declared, measure.Options{Progress: o.progress})
		return l, nil
	}
	if l.input, err = openInput(ctx, e, reading(l.work.Job), declared, o); err != nil {
		return nil, err
	}
	l.work.Census = job.NewCensus(l.schema, l.work.Settings)
	l.work.Data, err = measure.Survey(ctx, l.file.Source(l.schema), measure.Options{
		Limit: o.Limit, Progress: o.progress,
		StartOnly: o.CacheOnly && !e.Cache.Projects() && !l.work.NeedsCensus(l.schema.Root),
	}, l.work.Census.Add)
	if err != nil {
		return nil, problem(experiment.InRecords, err)
	}
	return l, nil
}

// Reopen is Open for a later version of l's experiment. It reads again only what the change
// affects, and leaves l as it is.
func (l *Lab) Reopen(ctx context.Context, e experiment.Experiment, o Options) (*Lab, error) {
	was := l.work.Experiment
	sameRecords := e.Records == was.Records && o.Source == l.options.Source && o.Limit == l.options.Limit && !l.options.CacheOnly
	sameTypes := e.Types == was.Types && e.Root == was.Root && e.RootByTypes == was.RootByTypes && (e.API == was.API || !l.schema.Table)
	if !sameRecords || !sameTypes || !slices.Equal(e.Shared, was.Shared) || !slices.Equal(e.LeftOut, was.LeftOut) {
		return Open(ctx, e, o)
	}
	next, data := *l, *l.work.Data
	next.options, next.work.Data, data.Progress = o, &data, o.progress
	var err error
	if next.work.Job, err = job.Parse(e, l.work.Types); err != nil {
		return nil, err
	}
	if reading(next.work.Job) != reading(l.work.Job) {
		return Open(ctx, e, o)
	}
	if !l.work.Census.Serves(next.work.Settings) {
		next.work.Census = job.NewCensus(l.schema, next.work.Settings)
		err = data.All(ctx, "Listing the classes")(func(b *record.Batch) error {
			next.work.Census.Add(b)
			return nil
		})
	}
	return &next, problem(experiment.InRecords, err)
}

// Validate returns the problem that Open or Cache would find in an experiment's job and cache
// inputs, without reading a record. A fault in the types may depend on the records, and is left to Open.
func Validate(e experiment.Experiment) error {
	_, origin, err := declaredTypes(e, Options{})
	if err != nil {
		return nil //nolint:nilerr // see above
	}
	j, err := job.Parse(e, origin)
	if err == nil {
		_, err = j.Scale()
	}
	return err
}
