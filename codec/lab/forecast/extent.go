package forecast

import (
	"github.com/kryoscope/kryoscope/codec/job"
	"github.com/kryoscope/kryoscope/codec/measure"
	"github.com/kryoscope/kryoscope/codec/measure/trend"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/source"
)

// Extent is a data set as the cache's prediction cuts it, for a prediction of something else.
type Extent struct {
	// ID is the same while the records are, and the cut of those that are read whole.
	ID    any
	Tasks int
	// Whole is nil where the data set is projected. The rest is set only then.
	Whole source.Partitions

	// Rows lies between Low and High times itself.
	Rows      int64
	Low, High float64
	Sample    measure.Sample
	Trends    *trend.Trends
	// Doubts say why the sample cannot tell the size of the other records.
	Notes, Doubts report.Notes
}

// Cut cuts a job's data. A fault in its cache inputs is an *experiment.Problem.
func (m *Memo) Cut(d *measure.Data, scale *job.Scale) (Extent, error) {
	set, err := m.dataSet(d, scale)
	if err != nil {
		return Extent{}, blameCut(err)
	}
	p, projected := set.(*projection)
	if !projected {
		return Extent{ID: m.whole, Tasks: m.whole.partitions.Count(), Whole: m.whole.partitions}, nil
	}
	var described report.Cache
	p.describe(&described)
	described.Notes.Merge(described.Warnings)
	return Extent{
		ID: p.sample, Tasks: described.Partitions, Rows: p.rows, Low: p.rowMargin.low, High: p.rowMargin.high,
		Sample: p.sample.Sample, Trends: p.sample.trends, Notes: described.Notes, Doubts: p.doubts,
	}, nil
}
