// Package lab runs an Experiment. Open reads it once, which fixes its types and registrations;
// the Lab then passes each query to the package below this one that answers it.
package lab

import (
	"cmp"
	"context"
	"io"
	"slices"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/job"
	"github.com/kryoscope/kryoscope/codec/lab/broadcasting"
	"github.com/kryoscope/kryoscope/codec/lab/forecast"
	"github.com/kryoscope/kryoscope/codec/lab/shuffling"
	"github.com/kryoscope/kryoscope/codec/lab/sizes"
	"github.com/kryoscope/kryoscope/codec/measure"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/source"
	"github.com/kryoscope/kryoscope/codec/source/folder"
	"github.com/kryoscope/kryoscope/codec/source/plain"
)

// Options says where an experiment's records come from, and how much of them to read.
type Options struct {
	// Source or Folder holds the records. With neither, Experiment.Records does. Name is the Source's.
	Source *io.SectionReader
	Name   string
	Folder *source.Folder
	// Parquet reads such files. It is too heavy for the page's first load, so its caller brings it.
	Parquet func(*folder.Folder) (source.Table, error)
	// Decode reads an encoding other than UTF-8. The page and the command line each bring their own.
	Decode plain.Decoder
	// Limit, if set, reads only about that many records, for a first answer on a large file.
	Limit int64
	// CacheOnly lets Open stop reading once further records cannot change the types or the
	// registrations. Cache reads the whole file itself; no other query may be asked.
	CacheOnly bool
	// ForSizes says that Sizes will be asked, so that Open weighs a large source as it reads it.
	ForSizes bool
	// Progress is called between small steps of work.
	Progress func(experiment.Progress)
	// Helpers, if there are any, share the reading of a large text.
	Helpers Helpers

	files *files
}

// projectedFrom is the number of a table's rows that a projection needs.
const projectedFrom = 160_000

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
	forecasts  *forecast.Memo
	shuffles   *shuffling.Memo
	broadcasts broadcasting.Memo
	// whole is the lab that a sample is taken from, where that is not this one.
	whole *Lab
}

// Open reads an experiment. With types and no records, the lab lists and exports registrations,
// and refuses what would measure. A fault in the user's input is an *experiment.Problem.
func Open(ctx context.Context, e experiment.Experiment, o Options) (*Lab, error) {
	l, err := prepare(e, o)
	if err != nil {
		return nil, err
	}
	o = l.options
	if l.schema != nil && len(l.schema.Roots) > 1 && !l.schema.Table {
		l.rivals = o.rivals(e, l.schema)
	}
	if o.files.table == nil && (l.schema == nil || o.hasRecords(e)) {
		if l.input, err = openInput(ctx, e, reading(l.work.Job), l.schema, o); err != nil {
			return nil, err
		}
	}
	if err = l.survey(ctx); err != nil {
		return nil, err
	}
	l.options.ForSizes = false // The labs that this one opens serve other queries.
	return l, nil
}

// prepare returns a lab with its job and any declared types.
func prepare(e experiment.Experiment, o Options) (l *Lab, err error) {
	if o, err = o.opened(); err != nil {
		return nil, err
	}
	l = &Lab{options: o, forecasts: &forecast.Memo{Deal: shuffling.Deal}}
	typed := o.withStatedTypes(e)
	declared, origin, err := declaredTypes(typed, o)
	if err != nil {
		return nil, err
	}
	if origin == job.Classes && o.files.table != nil {
		origin = job.TableClasses
	}
	if l.work.Job, err = job.Parse(e, origin); err != nil {
		return nil, err
	}
	l.input = input{types: typed.Types, schema: declared}
	return l, nil
}

// survey makes the first pass, over the columns that the job selects.
func (l *Lab) survey(ctx context.Context) error {
	w, o, e := &l.work, l.options, l.work.Experiment
	selected, err := selection(w.Job, l.schema)
	if err != nil {
		return err
	}
	w.Columns = selected.Columns
	how := measure.Options{Limit: o.Limit, Progress: o.progress}
	how.StartOnly = o.CacheOnly && !e.Cache.Projects() && !w.NeedsCensus(selected.Schema.Root)
	if o.ForSizes {
		how.Early = func(soFar *measure.Data) []measure.Form {
			w.Data = soFar
			return sizes.Early(*w)
		}
	}
	var records source.Source
	switch table := o.files.table; {
	case table != nil:
		if records, err = table.Source(selected.Read); err != nil {
			return problem(experiment.InTypes, err)
		}
		w.Stored, w.StoredRows = map[string]int64{}, records.Index().Rows()
		for _, c := range table.Columns() {
			w.Stored[c.Name] = c.Bytes
		}
		if o.CacheOnly && e.Cache.Projects() {
			how.Limit = cmp.Or(o.Limit, projectedFrom)
		}
	case l.file != nil:
		if records = l.file.Source(l.schema, o.help(e, l.inferred)); e.Table != nil && e.Table.Rows > 0 && e.Table.Bytes > 0 {
			w.Stored, w.StoredRows, how.SampleOf = e.Table.ColumnBytes, e.Table.Rows, &measure.Whole{Rows: e.Table.Rows, Bytes: e.Table.Bytes}
		}
	}
	if w.Census = job.NewCensus(selected.Schema, w.Settings); records == nil {
		w.Data = measure.Empty(selected.Schema, how)
		return nil
	}
	w.Data, err = measure.Survey(ctx, selected.Apply(records), how, w.Census.Add)
	return problem(experiment.InRecords, err)
}

// Reopen is Open for a later version of l's experiment. It reads again only what the change
// affects, and leaves l as it is.
func (l *Lab) Reopen(ctx context.Context, e experiment.Experiment, o Options) (*Lab, error) {
	was := l.work.Experiment
	if o.Source == l.options.Source && o.Folder == l.options.Folder {
		o.files = l.options.files
	}
	sameRecords := o.files != nil && e.Records == was.Records && o.Limit == l.options.Limit && !l.options.CacheOnly && e.Table.Equal(was.Table)
	sameTypes := e.Types == was.Types && e.Root == was.Root && e.RootByTypes == was.RootByTypes && (e.API == was.API || !l.schema.Table)
	if !sameRecords || !sameTypes || !slices.Equal(e.Shared, was.Shared) || !slices.Equal(e.LeftOut, was.LeftOut) ||
		!slices.Equal(e.Dropped, was.Dropped) || !slices.Equal(e.Flattened, was.Flattened) {
		return Open(ctx, e, o)
	}
	next, data := *l, *l.work.Data
	next.options, next.work.Data, data.Progress, next.whole = o, &data, o.progress, nil
	var err error
	if next.work.Job, err = job.Parse(e, l.work.Types); err != nil {
		return nil, err
	}
	if reading(next.work.Job) != reading(l.work.Job) || next.work.DataFrame != l.work.DataFrame {
		return Open(ctx, e, o)
	}
	if !l.work.Census.Serves(next.work.Settings) {
		next.work.Census = job.NewCensus(data.Schema(), next.work.Settings)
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
