package lab

import (
	"cmp"
	"context"
	"io"
	"slices"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/format"
	"github.com/kryoscope/kryoscope/codec/job"
	"github.com/kryoscope/kryoscope/codec/lab/advice"
	"github.com/kryoscope/kryoscope/codec/lab/check"
	"github.com/kryoscope/kryoscope/codec/lab/explain"
	"github.com/kryoscope/kryoscope/codec/lab/export"
	"github.com/kryoscope/kryoscope/codec/lab/sizes"
	"github.com/kryoscope/kryoscope/codec/measure"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/wire"
)

// Codecs lists every codec that an experiment can choose.
func Codecs() []report.Codec {
	codecs := make([]report.Codec, len(format.All))
	for i, f := range format.All {
		codecs[i] = job.Describe(f)
	}
	return codecs
}

// blamed passes an answer on. A query reads the records again, and so can meet a fault in them.
func blamed[T any](answer T, err error) (T, error) { return answer, problem(experiment.InRecords, err) }

// needsRecords is the problem of a query that measures, where there are only types.
func (l *Lab) needsRecords() error {
	if l.work.Data.Records == 0 {
		return problem(experiment.InRecords, measure.ErrNoRecords)
	}
	return nil
}

// Sizes gives the size of all the records as one block under each chosen codec.
func (l *Lab) Sizes(ctx context.Context) (report.Sizes, error) {
	if err := l.needsRecords(); err != nil {
		return report.Sizes{}, err
	}
	return blamed(sizes.Measure(ctx, l.work))
}

// Timings times this program's own encoders and decoders.
func (l *Lab) Timings(ctx context.Context) (report.Timings, error) {
	if err := l.needsRecords(); err != nil {
		return report.Timings{}, err
	}
	return sizes.Time(ctx, l.work)
}

// Compression measures each chosen codec under each method, and if timed, times each pair too.
func (l *Lab) Compression(ctx context.Context, timed bool) (report.Compression, error) {
	if err := l.needsRecords(); err != nil {
		return report.Compression{}, err
	}
	return sizes.Compress(ctx, l.work, timed)
}

// Registrations lists every class that the records make Kryo write, or that the types can.
func (l *Lab) Registrations() report.Registrations { return l.work.Classes() }

// Cache predicts where Spark's cache puts each partition. Given rows or a file size, it projects
// from the records; otherwise they are the whole data set. What it measures is kept, so a Reopen
// with another heap or level answers at once.
func (l *Lab) Cache(ctx context.Context) (*report.Cache, error) {
	if err := l.needsRecords(); err != nil {
		return nil, err
	}
	return blamed(l.forecasts.Cache(ctx, l.work))
}

// Advise ranks the changes that make the job's cache smaller.
func (l *Lab) Advise(ctx context.Context) (report.Advice, error) {
	if err := l.needsRecords(); err != nil {
		return report.Advice{}, err
	}
	answer, err := advice.Advise(ctx, l.subject(ctx))
	l.work.Caveats().Advice(&answer)
	return blamed(answer, err)
}

// SparkConf lists what the job must set.
func (l *Lab) SparkConf() []conf.Setting { return l.work.Completed().SparkConf() }

// HasShuffle reports whether the experiment describes one.
func (l *Lab) HasShuffle() bool { return l.work.Experiment.HasShuffle() }

// AdviseShuffle ranks the changes that make the job's shuffle move less, or more evenly.
func (l *Lab) AdviseShuffle(ctx context.Context) (report.Advice, error) {
	if err := l.needsRecords(); err != nil {
		return report.Advice{}, err
	}
	answer, err := advice.AdviseShuffle(ctx, l.subject(ctx))
	l.work.Caveats().ShuffleAdvice(&answer)
	return blamed(answer, err)
}

func (l *Lab) subject(ctx context.Context) advice.Subject {
	return advice.Subject{
		Work: l.work, Forecasts: l.forecasts, Shuffles: l.shuffler(), Declarations: l.types,
		Open: func(e experiment.Experiment) (job.Work, error) { return openWork(ctx, e, l.options) },
	}
}

// Check holds the job to its registrations and to these limits, and sees that Spark would not throw.
func (l *Lab) Check(ctx context.Context, limits check.Limits) (report.Check, error) {
	return check.Run(ctx, l.work, limits, func() (job.Work, error) {
		e, err := MakeUp(l.work.Experiment, 0)
		if err != nil {
			return job.Work{}, err
		}
		return openWork(ctx, e, l.options)
	})
}

func openWork(ctx context.Context, e experiment.Experiment, o Options) (job.Work, error) {
	l, err := Open(ctx, e, o)
	if err != nil {
		return job.Work{}, err
	}
	return l.work, nil
}

// ExportsOfTypes lists the IDs of the exports that need no records.
var ExportsOfTypes = []string{"sparkconf", "flags", "defaults", "registrator-scala", "registrator-java"}

// Exports lists the exports on offer, without their content.
func (l *Lab) Exports() []report.Export {
	return slices.DeleteFunc(export.Offers(l.work), func(e report.Export) bool { return l.work.Data.Records == 0 && !slices.Contains(ExportsOfTypes, e.ID) })
}

// Export makes one of the Exports.
func (l *Lab) Export(ctx context.Context, id string) (report.Export, error) {
	if err := l.needsRecords(); err != nil && !slices.Contains(ExportsOfTypes, id) {
		return report.Export{}, err
	}
	return blamed(export.Make(ctx, export.Subject{Work: l.work, Declarations: l.types}, id))
}

// Encode writes the records as one cached block, compressed if spark.rdd.compress is on.
func (l *Lab) Encode(ctx context.Context, id string, w io.Writer) error {
	f, err := job.Format(id)
	if err = cmp.Or(err, l.needsRecords()); err != nil {
		return err
	}
	return export.Block(ctx, l.work, f, w)
}

// Explain encodes the records as one uncompressed block, and indexes it for explanation.
func (l *Lab) Explain(ctx context.Context, id string) (*explain.Block, error) {
	if err := l.needsRecords(); err != nil {
		return nil, err
	}
	block, err := explain.Records(ctx, l.work, id)
	if err == nil {
		block.Report.Notes = append(l.work.Caveats().Notes().Texts(), block.Report.Notes...)
	}
	return blamed(block, err)
}

// ExplainBytes indexes a block that was written elsewhere, as a job with the lab's types,
// registrations and settings would read it.
func (l *Lab) ExplainBytes(ctx context.Context, id string, data []byte) (*explain.Block, error) {
	return explain.Bytes(ctx, id, l.work.Spec(), data)
}

// ExplainBytes is Lab.ExplainBytes for an experiment with no records. Bytes that describe
// themselves need no types either, and id may then be empty.
func ExplainBytes(ctx context.Context, e experiment.Experiment, id string, data []byte) (*explain.Block, error) {
	f, err := explain.FormatOf(id, data)
	if err != nil {
		return nil, err
	}
	spec, origin := wire.Spec{Register: e.Register}, job.Inferred
	if f.Untyped == nil {
		if spec.Schema, origin, err = declaredTypes(e, Options{}); err != nil {
			return nil, err
		}
	}
	e.Cache.Level = "" // It may be of an API that only the types would tell.
	j, err := job.Parse(e, origin)
	if err != nil {
		return nil, err
	}
	if spec.Schema != nil && spec.Register == nil && f.Registration == wire.Registered {
		return nil, experiment.Problemf(experiment.InSettings, "these bytes name their classes by ID; list the registered classes in the writer's order")
	}
	spec.Conf, spec.DataFrame = j.Settings, j.DataFrame
	return explain.Bytes(ctx, f.ID, spec, data)
}
