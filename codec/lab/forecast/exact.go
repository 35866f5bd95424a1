package forecast

import (
	"context"
	"slices"

	"github.com/kryoscope/kryoscope/codec/job/cache"
	"github.com/kryoscope/kryoscope/codec/measure"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/source"
)

// wholeSource is a data set that is all there to be read, in one cut.
type wholeSource struct {
	cut        source.Cut
	partitions source.Partitions
	forms      map[measure.Key]*sizes
	// records and notes are known after the first pass.
	records int64
	notes   []string
}

func (w *wholeSource) measure(ctx context.Context, d *measure.Data, forms []measure.Form) ([]*sizes, error) {
	missing, _ := measure.Distinct(slices.DeleteFunc(slices.Clone(forms), func(f measure.Form) bool { return w.forms[f.Key()] != nil }))
	if len(missing) > 0 {
		if err := w.scan(ctx, d, missing); err != nil {
			return nil, err
		}
	}
	all := make([]*sizes, len(forms))
	for i, f := range forms {
		all[i] = w.forms[f.Key()]
	}
	return all, nil
}

func (w *wholeSource) scan(ctx context.Context, d *measure.Data, forms []measure.Form) error {
	outcomes, records := make([][]outcome, len(forms)), make([]int64, w.partitions.Count())
	for i := range outcomes {
		outcomes[i] = make([]outcome, len(records))
	}
	size, _ := d.Source.Bytes()
	notes, err := w.partitions.Scan(ctx,
		func() source.Sink { return newSink(forms, outcomes, records) },
		func(done int64) { d.Progress("Encoding the partitions", done, size) })
	if err != nil {
		return err
	}
	w.records, w.notes = 0, notes
	for _, n := range records {
		w.records += n
	}
	for i, f := range forms {
		w.forms[f.Key()] = w.sum(f, outcomes[i])
	}
	return nil
}

func (w *wholeSource) sum(f measure.Form, outcomes []outcome) *sizes {
	s := &sizes{profiles: make([]*cache.Profile, len(outcomes)), records: w.records, curve: newCurve(f)}
	for i := range outcomes {
		if outcomes[i].err != nil {
			return &sizes{err: outcomes[i].err}
		}
		s.profiles[i] = &outcomes[i].Profile
		s.bytes += outcomes[i].Bytes
		s.tally.AddPacked(outcomes[i].tally)
		outcomes[i].tally = nil
	}
	s.curve.block = line(0, float64(s.bytes)/float64(max(w.records, 1)))
	return s
}

func (w *wholeSource) describe(answer *report.Cache) {
	answer.Basis, answer.Records, answer.Partitions = report.Exact, w.records, w.partitions.Count()
	answer.Notes.Add(report.OfInput, w.notes...)
	answer.Notes.Add(report.OfJob, w.partitions.Notes()...)
}

// outcome is one partition in one form.
type outcome struct {
	cache.Profile
	// tally is packed, since there may be thousands of partitions and of columns.
	tally []byte
	err   error
}

// sink profiles partitions in several forms. It gives a form up at its first error, and the others
// go on.
type sink struct {
	meters []meter
	errs   []error
	// outcomes is by form and partition, and records by partition. All sinks share them.
	outcomes  [][]outcome
	records   []int64
	partition int
}

func newSink(forms []measure.Form, outcomes [][]outcome, records []int64) *sink {
	s := &sink{meters: make([]meter, len(forms)), errs: make([]error, len(forms)), outcomes: outcomes, records: records}
	for i, f := range forms {
		s.meters[i], s.errs[i] = newMeter(f)
	}
	return s
}

func (s *sink) Start(partition int) {
	s.partition, s.records[partition] = partition, 0
	for i, m := range s.meters {
		if s.errs[i] == nil {
			m.start()
		}
	}
}

func (s *sink) Add(b *record.Batch, records []record.Value) {
	s.records[s.partition] += int64(len(records))
	for i, m := range s.meters {
		if s.errs[i] == nil {
			s.errs[i] = m.add(b, records)
		}
	}
}

func (s *sink) Finish() {
	for i, m := range s.meters {
		o := &s.outcomes[i][s.partition]
		if s.errs[i] == nil {
			o.Profile, s.errs[i] = m.finish()
		}
		if o.err = s.errs[i]; o.err == nil {
			o.tally = m.tally().Pack()
		}
	}
}
