// Package broadcasting sizes the broadcast that could take the place of a shuffle: from the whole
// source, or by projecting from a sample.
package broadcasting

import (
	"context"
	"math"

	"github.com/kryoscope/kryoscope/codec/job"
	"github.com/kryoscope/kryoscope/codec/job/broadcast"
	"github.com/kryoscope/kryoscope/codec/jvm"
	"github.com/kryoscope/kryoscope/codec/lab/forecast"
	"github.com/kryoscope/kryoscope/codec/measure"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/words"
)

// A broadcast is written in order, on one core. A source past these is projected from its sample.
const mostRows, mostBytes = 10_000_000, 1 << 30

// Memo keeps the last broadcast that was measured. The zero value is empty.
type Memo struct {
	id   measuredID
	last outcome
}

// measuredID is all that the outcome of a whole source depends on.
type measuredID struct {
	extent       any
	form         measure.Key
	pageSize     int64
	compression  string
	wide, byJava bool
}

// outcome is a broadcast's sizes, without their limits.
type outcome struct {
	// err says why Spark would throw. The rest is then void.
	err  error
	rows int64
	// sent is an RDD's blocks, or a Dataset's data size.
	results, sent, heap report.BroadcastSize
	relation            broadcast.Relation
	// doubts say why the sample cannot tell.
	notes, doubts report.Notes
}

// subject is a broadcast in a cluster.
type subject struct {
	*broadcast.Plan
	scale    *job.Scale
	pageSize int64
}

// Broadcast answers for a job whose source has so many records, or 0 if they have not been counted.
// A fault in the inputs is an *experiment.Problem.
func (m *Memo) Broadcast(ctx context.Context, forecasts *forecast.Memo, w job.Work, rows int64) (*report.Broadcast, error) {
	scale, err := w.Scale()
	if err != nil {
		return nil, err
	}
	plan, err := broadcast.NewPlan(w)
	if err != nil {
		return nil, err
	}
	s, o := subject{Plan: plan, scale: scale}, outcome{err: plan.Result.Err}
	if w.API.SQL {
		s.pageSize = broadcast.PageSize(w, scale)
	}
	if o.err == nil {
		if o, err = m.measure(ctx, forecasts, s, rows); err != nil {
			return nil, err
		}
	}
	return s.report(o), nil
}

func (m *Memo) measure(ctx context.Context, forecasts *forecast.Memo, s subject, rows int64) (o outcome, err error) {
	extent, err := forecasts.Cut(s.Data, s.scale)
	if err != nil {
		return o, err
	}
	if size, _ := s.Data.Source.Bytes(); extent.Whole != nil && (rows == 0 || rows > mostRows || size > mostBytes) {
		if s.scale.Inputs.Rows = rows; rows == 0 {
			s.scale.Inputs.FileBytes = size
		}
		if extent, err = forecasts.Cut(s.Data, s.scale); err != nil {
			return o, err
		}
		o, err = s.project(ctx, forecasts, extent)
		o.notes.Merge(extent.Notes)
		o.notes.Add(report.Extent, "A broadcast is measured whole up to "+words.Count(mostRows, "row")+" and "+report.Amount(mostBytes)+" of files.")
		return o, err
	}
	if extent.Whole == nil {
		return s.project(ctx, forecasts, extent)
	}
	id := measuredID{extent.ID, s.Result.Key(), s.pageSize, s.Settings.CompressionCodec, s.scale.WideReferences, s.ByJava}
	if id != m.id {
		if o, err = s.run(ctx, extent.Whole, rows); err != nil {
			return o, err
		}
		m.id, m.last = id, o
	}
	return m.last, nil
}

// The errors of the estimates, which the conformance tests hold.
const (
	// resultError is in bytes, for what a task writes around its records. The others are fractions.
	resultError = 600
	// The driver broadcasts objects that a deserializer made, and an executor holds such.
	blocksError, heapError = 0.2, 0.5
	// SizeEstimator looks at only a sample of an array of rows.
	rowsError = 0.05
)

func exactly(bytes int64) report.BroadcastSize {
	return report.BroadcastSize{Basis: report.Exact, Bytes: bytes, Low: bytes, High: bytes}
}

// loosened moves the ends of a size out by a fraction of it, and by some bytes.
func loosened(s report.BroadcastSize, fraction float64, bytes int64) report.BroadcastSize {
	if bytes += int64(math.Ceil(fraction * float64(s.Bytes))); bytes > 0 && s.Basis == report.Exact {
		s.Basis = report.Estimated
	}
	s.Low, s.High = max(min(s.Low, s.Bytes)-bytes, 0), max(s.High, s.Bytes)+bytes
	return s
}

// loosen adds the model's own errors.
func (s subject) loosen(o *outcome, inexactTasks int64) {
	var ofSent, ofHeap float64
	switch {
	case o.relation == broadcast.PlainRows:
		ofHeap = rowsError
	case s.Route != nil:
	case !jvm.New(s.Data.Schema(), s.Settings.Spark).ComesBackAlike():
		ofSent, ofHeap = blocksError, heapError
	}
	if s.Route == nil {
		ofSent = max(ofSent, s.Blocks().ErrorBound())
	}
	o.results, o.sent, o.heap = loosened(o.results, s.Result.ErrorBound(), inexactTasks*resultError), loosened(o.sent, ofSent, 0), loosened(o.heap, ofHeap, 0)
}
