package broadcasting

import (
	"cmp"
	"context"
	"math"

	"github.com/kryoscope/kryoscope/codec/job/broadcast"
	"github.com/kryoscope/kryoscope/codec/lab/forecast"
	"github.com/kryoscope/kryoscope/codec/measure"
	"github.com/kryoscope/kryoscope/codec/report"
)

func (s subject) project(ctx context.Context, forecasts *forecast.Memo, e forecast.Extent) (o outcome, err error) {
	weigh := func(f measure.Form, asOne bool) report.BroadcastSize {
		weight, failure := forecasts.Weigh(ctx, s.Data, s.scale, asOne, f)
		err, o.err = cmp.Or(err, failure), cmp.Or(o.err, weight.Err)
		o.doubts.Merge(weight.Doubts)
		return report.BroadcastSize{Basis: report.Projected, Low: weight.Low, Bytes: weight.Bytes, High: weight.High}
	}
	tasks := int64(e.Tasks)
	o.rows, o.results = e.Rows, weigh(s.Result, false)
	for _, size := range []*int64{&o.results.Low, &o.results.Bytes, &o.results.High} {
		counted, _ := s.Counted(e.Rows/tasks, *size/tasks)
		*size = counted * tasks
	}
	if s.Route == nil {
		o.sent, o.heap = weigh(s.Blocks(), true), weigh(s.Heap(s.scale.WideReferences, false), true)
		o.heap.High = max(o.heap.High, weigh(s.Heap(s.scale.WideReferences, true), true).High)
	} else if used := weigh(s.Entries(), true); err == nil && o.err == nil {
		s.projectRelation(&o, forecasts.Deal, e, used)
	}
	s.loosen(&o, tasks)
	return o, err
}

// projectRelation builds the sample's, and scales that up to the least, the likeliest and the largest
// that it allows. Whether whole numbers lie close enough together for a dense table, it can only guess.
func (s subject) projectRelation(o *outcome, deal forecast.Dealer, e forecast.Extent, used report.BroadcastSize) {
	builder := s.NewBuilder(s.pageSize)
	for _, b := range e.Sample.Batches {
		for _, v := range b.Records {
			o.err = cmp.Or(o.err, builder.Add(b, v))
		}
	}
	seen, combining := builder.Table(), *s.Route
	combining.Combine = true
	dealt, _ := deal(e, &combining) // The builder has met any fault.
	o.doubts.Merge(dealt.Doubts)
	share := float64(seen.Rows) / float64(e.Sample.Records)
	doubt := 3 * math.Sqrt(share*(1-share)/float64(e.Sample.Records))
	sizes := func(rows, keys float64, used int64, span uint64) (built, held int64) {
		t := broadcast.Table{Relation: seen.Relation, Rows: int64(rows * float64(e.Rows)), Used: used}
		t.Keys = min(max(int64(keys), seen.Keys), t.Rows)
		t.Span = max(span, uint64(max(t.Keys-1, 0)))
		return t.Paged(s.pageSize).Sizes(s.scale.WideReferences)
	}
	o.rows, o.relation, o.sent.Basis, o.heap.Basis = int64(share*float64(e.Rows)), seen.Relation, report.Projected, report.Projected
	o.sent.Low, o.heap.Low = sizes(max(share-doubt, 0)*e.Low, dealt.All.Low*e.Low, used.Low, seen.Span)
	o.sent.Bytes, o.heap.Bytes = sizes(share, dealt.All.Likely, used.Bytes, seen.Span)
	o.sent.High, o.heap.High = sizes(min(share+doubt, 1)*e.High, dealt.All.High*e.High, used.High, math.MaxUint64)
}
