package forecast

import (
	"context"
	"sort"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/job/api"
	"github.com/kryoscope/kryoscope/codec/job/cache"
	"github.com/kryoscope/kryoscope/codec/measure"
	"github.com/kryoscope/kryoscope/codec/report"
)

// sizeMemory finds the least memory that holds every block, and the least that keeps them through
// a shuffle. It minds that objects grow in a heap so large that references take 8 bytes.
func (p *predictor) sizeMemory(ctx context.Context, plan plan, row *report.CacheRow) error {
	var pool cache.Pool = p.scale.Heap
	if plan.Level.OffHeap {
		pool = cache.OffHeap{}
	}
	var least report.Interval
	var safe int64
	for _, wide := range []bool{false, true} {
		measured, err := p.set.measure(ctx, p.data, []measure.Form{plan.held.Widened(wide)})
		if err != nil {
			return err
		}
		ends := p.ends(plan, measured[0], measured[0])
		need := plan.fill.Need(ends[len(ends)-1])
		grow := func(size *int64, storage int64) {
			if p.scale.Heap.WideReferences(*size) == wide {
				*size = max(*size, pool.SizeFor(min(storage, cache.MaxStorage)))
			}
		}
		if grow(&least.High, need.Storage); row.Range != nil {
			grow(&least.Low, plan.fill.LeastNeed(ends[0]))
		}
		if storage := plan.fill.Protected(need); storage > 0 {
			safe = max(safe, pool.SizeFor(min(storage, cache.MaxStorage)))
		}
		if !plan.held.OnHeap || !p.scale.Heap.WideReferences(max(least.High, safe)) {
			break
		}
	}
	p.reportMemory(plan, least, safe, row)
	return nil
}

func (p *predictor) reportMemory(plan plan, least report.Interval, safe int64, row *report.CacheRow) {
	if least.High >= cache.MaxStorage {
		return
	}
	if safe >= cache.MaxStorage {
		safe = 0
	}
	if plan.Level.OffHeap {
		if row.SmallestOffHeap, row.ProtectedOffHeap = sizeText(least.High), sizeText(safe); row.Range != nil {
			row.Range.SmallestOffHeap = least
		}
		return
	}
	row.SmallestHeap, row.SmallestContainer = sizeText(least.High), plan.container(least.High)
	row.ProtectedHeap, row.ProtectedContainer = sizeText(safe), plan.container(safe)
	if row.Range != nil {
		row.Range.SmallestHeap, row.Range.LowContainer = least, plan.container(least.Low)
	}
}

func sizeText(size int64) string {
	if size == 0 {
		return ""
	}
	return conf.SizeText(size)
}

// container returns the one around a heap, or nil for none.
func (p plan) container(heap int64) *conf.Container {
	if heap == 0 {
		return nil
	}
	return new(p.Settings.Container(heap, p.API.Language == api.InPython))
}

// holds reports whether the blocks surely end in memory.
func (p plan) holds(l cache.Load) bool { return p.fill.Need(l).Storage <= p.fill.Limit }

// holdsAlike is holds for so many blocks like one.
func (p plan) holdsAlike(block *cache.Profile, count int) bool {
	// The first test keeps the sums of the second from overflowing.
	return block.Bytes <= p.fill.Limit*int64(p.fill.Executors)/int64(count) && p.holds(cache.Load{}.Add(cache.Partition{Profile: block}, count))
}

// mostRows finds the most rows that surely fit, spread evenly over as many partitions.
func mostRows(plan plan, s *sizes, fits bool) int64 {
	count, curve := len(s.profiles), plan.worstCurve(s)
	_, perRecord := curve.slope()
	each := float64(max(count/plan.fill.Executors, 1))
	ceiling := min(2*float64(plan.fill.Limit)/each/perRecord+1, float64(experiment.MaxRows/int64(count)))
	perBlock := sort.Search(int(ceiling), func(n int) bool { return !plan.holdsAlike(curve.profile(int64(n)+1), count) })
	return s.witnessed(int64(perBlock)*int64(count), fits)
}

// witnessed corrects a count of rows by the row's own outcome, since real partitions are not quite
// as they were taken to be.
func (s *sizes) witnessed(mostRows int64, fits bool) int64 {
	if fits {
		return max(mostRows, s.records)
	}
	return min(mostRows, s.records-1)
}
