package service

import (
	"bytes"
	"context"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/lab"
	"github.com/kryoscope/kryoscope/codec/source/text"
)

// These bound how many records count as the start, where lines are not records: in gzip, or in
// JSON that is printed on one line or on many.
const (
	leastStartRecords = 200
	mostStartRecords  = 20_000
)

// The first answer reads so many records of a folder of text, and draws so many of a table.
const folderStartRecords, drawnRecords = 2000, 10_000

// records is one version of the records, and what has been opened on it.
type records struct {
	id      int
	options lab.Options
	parquet bool
	// labs has the last lab for each Request.Limit.
	labs map[int64]*lab.Lab
	// helper is used instead where this engine helps another.
	helper lab.Helper
}

// options says where the call's records are.
func (c *Call) options() (o lab.Options, err error) {
	s := c.service
	if s.records != nil && s.records.id == c.Source {
		return s.records.options, nil
	}
	o = lab.Options{Parquet: s.reader, Progress: func(p experiment.Progress) { s.running.Progress(p) }}
	o.Helpers = lab.Helpers{Count: c.helpers(), Ask: func(e lab.Errand) func() (text.SegmentRead, error) { return s.running.crew.ask(e) }}
	if c.Folder == nil {
		o.Source = c.Records.Open()
	} else if o.Folder, err = listFolder(*c.Folder, c.Records); err != nil {
		return o, experiment.Problemf(experiment.InRecords, "%v", err)
	}
	parquet := lab.NeedsParquet(o)
	if parquet && s.reader == nil {
		return o, errNeedsReader
	}
	o.ForSizes = !parquet // A table's sizes are asked only by the views that show them.
	s.records = &records{id: c.Source, options: o, parquet: parquet, labs: map[int64]*lab.Lab{}}
	return o, nil
}

// Lab opens the call's experiment. It starts from the last one, which spares most edits a pass
// over the records.
func (c *Call) Lab(ctx context.Context) (*lab.Lab, error) {
	o, err := c.options()
	if err != nil {
		return nil, err
	}
	open, labs := lab.Open, c.service.records.labs
	if last := labs[c.Limit]; last != nil {
		open = last.Reopen
	}
	o.Limit = c.recordsWithinLimit(o)
	opened, err := open(ctx, c.Experiment, o)
	if err == nil {
		labs[c.Limit] = opened
	}
	return opened, err
}

// recordsWithinLimit guesses how many records the first Limit bytes hold. Both are 0 for all.
func (c *Call) recordsWithinLimit(o lab.Options) int64 {
	switch {
	case c.Limit == 0:
		return 0
	case c.service.records.parquet:
		return drawnRecords
	case c.Folder != nil:
		return folderStartRecords
	}
	start := make([]byte, c.Limit)
	n := copy(start, c.Experiment.Records)
	if o.Source != nil {
		n, _ = o.Source.ReadAt(start, 0) // The lab meets any error again, and reports it.
	}
	return int64(min(max(bytes.Count(start[:n], []byte{'\n'}), leastStartRecords), mostStartRecords))
}
