package lab

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/job"
	"github.com/kryoscope/kryoscope/codec/measure"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// Unless told, a sample is one whole batch of a Dataset, or as much of one as a browser's address holds.
const (
	usualSampleRecords = 10_000
	usualSampleBytes   = 640 << 10
)

// SharedAsSample reports whether a link holds a Sample of these records. It does so where they are
// no one text, or have columns that the user has dropped.
func SharedAsSample(e experiment.Experiment, o Options) bool {
	return o.Folder != nil || len(e.Dropped) > 0 || NeedsParquet(o)
}

// Sample returns e, the lab's experiment, with n records from all through in place of its own, as
// JSON lines of the selected columns alone, and with the size of the whole. An n of 0 is the usual number.
func (l *Lab) Sample(ctx context.Context, e experiment.Experiment, n int64) (experiment.Experiment, error) {
	if err := l.needsRecords(); err != nil {
		return e, err
	}
	if l.work.Data.IsStart() || slices.ContainsFunc(l.work.Columns, func(c report.Selectable) bool { return c.Flattened }) {
		return l.sampleOfAll(ctx, e, n)
	}
	w := l.work
	w.Experiment.Cache = e.Cache
	text, records, err := sampleText(ctx, w, n)
	if err != nil {
		return e, problem(experiment.InRecords, err)
	}
	e.Records, e.Reading, e.API = text, experiment.Reading{Format: "json"}, w.API.ID
	if e.Types = l.types; slices.ContainsFunc(w.Columns, func(c report.Selectable) bool { return c.Dropped }) {
		e.Types, e.Root, e.Shared = schema.DDL(w.Data.Schema().Root), "", nil
	} else if !l.schema.Table {
		e.Root = l.schema.RootName()
	}
	e.Flattened = slices.DeleteFunc(slices.Clone(e.Flattened), func(name string) bool { return slices.Contains(e.Dropped, name) })
	e.Dropped, e.Table = nil, tableOf(w, records)
	rows, partitions, err := l.forecasts.Extent(w)
	if err != nil { // A fault in the cache inputs is shared with them.
		rows, partitions = cmp.Or(e.Cache.Rows, w.Data.Span), e.Cache.Partitions
	}
	e.Cache.Rows, e.Cache.FileBytes, e.Cache.Partitions = rows, 0, min(partitions, experiment.MaxPartitions)
	if rows == records && partitions == 1 {
		e.Cache.Rows = 0 // They are all there, so the figures stay exact.
	}
	return e, nil
}

// sampleOfAll is Sample for a lab that has read only the start of a text, or has flattened it.
func (l *Lab) sampleOfAll(ctx context.Context, e experiment.Experiment, n int64) (_ experiment.Experiment, err error) {
	if l.whole == nil {
		o, unflattened := l.options, l.work.Experiment
		if unflattened.Flattened = nil; l.work.Data.IsStart() {
			o.Limit = 0
		}
		if l.whole, err = Open(ctx, unflattened, o); err != nil {
			return e, err
		}
	}
	return l.whole.Sample(ctx, e, n)
}

func sampleText(ctx context.Context, w job.Work, n int64) (text string, records int64, err error) {
	form := w.Portable()
	write := func(n int64) {
		var lines strings.Builder
		var stream *measure.Stream
		sample := w.Data.Sample.Take(int(n))
		if stream, err = form.NewStream(&lines); err == nil {
			err = w.Data.Over(ctx, "Writing a sample", sample)(stream.Add)
		}
		// Parquet does not check that a string is text.
		text, records = strings.ToValidUTF8(lines.String(), "?"), int64(sample.Records)
	}
	if write(min(cmp.Or(n, usualSampleRecords), w.Data.Records)); err == nil && n == 0 && len(text) > usualSampleBytes {
		write(max(records*usualSampleBytes/int64(len(text)), 1))
	}
	return text, records, err
}

// tableOf tells nothing of a dropped column, not even its name.
func tableOf(w job.Work, sampled int64) *experiment.Table {
	t := &experiment.Table{Rows: w.Data.Span, Bytes: int64(w.Data.StoredBytes*float64(w.Data.Span) + 0.5), Sampled: sampled}
	for _, c := range w.Columns {
		if bytes, known := w.Stored[c.Name]; known && !c.Dropped {
			if t.ColumnBytes == nil {
				t.ColumnBytes = map[string]int64{}
			}
			t.ColumnBytes[c.Name] = bytes
		}
	}
	return t
}
