// Package forecast predicts Spark's cache for a data set: exactly, by streaming the whole file
// through the real encoders, or by projecting from a sample. It turns records into the sizes
// that package cache asks for.
package forecast

import (
	"context"
	"fmt"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/job/cache"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/source/text"
	"github.com/kryoscope/kryoscope/codec/wire"
)

// Data is the records, and the ways to cache them.
type Data struct {
	File      *text.File
	FileBytes int64
	Schema    *schema.Schema
	Settings  conf.Settings
	Codecs    []Codec
	// SampleLimit, if set, is about the most records that a projection reads.
	SampleLimit int64
	// Memo belongs to File. One that is for another Schema is left alone.
	Memo *Memo
	// Progress is never called from two goroutines at once.
	Progress func(step string, done, total int64)
}

// Codec is one way in which Spark can cache the records.
type Codec struct {
	ID, Title string
	// Key tells apart the codecs whose bytes can differ under the same settings.
	Key string
	// Note is a sentence for the rows that use it, if any.
	Note string
	// Dataset marks the batches of Dataset.cache().
	Dataset bool
	// Wire is nil if Err says why Spark would throw.
	Wire wire.Codec
	Err  error
}

// dataSet is the whole data set, cut into partitions.
type dataSet interface {
	// measure sizes every partition in each of the forms.
	measure(ctx context.Context, forms []form) ([]*sizes, error)
	// describe fills in what the report says of the data set as a whole. It follows measure.
	describe(report *experiment.Cache)
}

// sizes is a data set in one form.
type sizes struct {
	// profiles has one for each partition. Err says instead why Spark would throw.
	profiles []*cache.Profile
	err      error
	// records and bytes sum them.
	records, bytes int64
	// cost scales the data to another row count.
	cost cost
	// margin is nil where the sizes were measured.
	margin *margin
}

// Cache predicts where each partition goes. A fault in the inputs is an *experiment.Problem, and
// one in the records an *text.Error.
func Cache(ctx context.Context, d Data, in experiment.CacheInputs) (*experiment.Cache, error) {
	j, err := newJob(in, d.Settings)
	if err != nil {
		return nil, err
	}
	if d.Memo.schema != d.Schema {
		d.Memo = NewMemo(d.Schema)
	}
	var set dataSet
	if in.Rows > 0 || in.FileBytes > 0 {
		set, err = project(ctx, &d, j)
	} else {
		set, err = cutFile(&d, j)
	}
	if err != nil {
		return nil, err
	}
	rows, err := (&predictor{data: &d, job: j, set: set}).rows(ctx)
	if err != nil {
		return nil, err
	}
	report := &experiment.Cache{Inputs: j.inputs, StorageBytes: j.shape.Limit, Codecs: rows[:len(d.Codecs)]}
	if len(rows) > len(d.Codecs) {
		report.Objects = &rows[len(d.Codecs)]
	}
	set.describe(report)
	report.Verdict = verdict(report, j.level)
	report.Notes = append(report.Notes, notes(&d, j)...)
	return report, nil
}

func problemf(format string, args ...any) error {
	return &experiment.Problem{In: experiment.InCache, Message: fmt.Sprintf(format, args...)}
}
