package forecast

import (
	"math"

	"github.com/kryoscope/kryoscope/codec/job/cache"
	"github.com/kryoscope/kryoscope/codec/report"
)

// addRange bounds a row whose outcome depends on the order of its tasks. It fits only if it does
// in the worst.
func (p *predictor) addRange(plan plan, held, sent *sizes, row *report.CacheRow) {
	row.Range = &report.Range{InMemory: report.Only(int64(row.InMemory)), SizeInMemory: report.Only(row.SizeInMemory), SizeOnDisk: report.Only(row.SizeOnDisk)}
	ends := p.ends(plan, held, sent)
	for _, load := range ends {
		row.Range.Cover(plan.fill.Range(load, len(ends) > 1))
	}
	if !plan.holds(ends[len(ends)-1]) && (row.Fits || plan.fill.LeastNeed(ends[0]) <= plan.fill.Limit) {
		row.Fits, row.MayFit, row.Outcome = false, true, "may fit, "+row.Kept()
	}
}

// spansSizes reports whether the row's range takes in that of a projection.
func (p plan) spansSizes(s *sizes) bool { return s.margin != nil && !p.fill.Exact() }

// ends returns the partitions at the low and the high end of their sizes, or only as they are.
func (p *predictor) ends(plan plan, held, sent *sizes) []cache.Load {
	if !plan.spansSizes(held) {
		return []cache.Load{cache.LoadOf(p.pair(held, sent))}
	}
	return []cache.Load{p.loadAt(held, sent, false), p.loadAt(held, sent, true)}
}

func (p *predictor) loadAt(held, sent *sizes, high bool) (l cache.Load) {
	if held.margin.ends != nil {
		return cache.LoadOf(p.pair(held.margin.ends(high), sent.margin.ends(high)))
	}
	inMemory, onDisk := held.curve.scaled(held.margin.factor(high)), sent.curve.scaled(sent.margin.factor(high))
	known := map[int64]cache.Partition{}
	for _, g := range held.margin.groups {
		if known[g.records].Profile == nil {
			known[g.records] = cache.Partition{Profile: inMemory.profile(g.records), DiskBytes: int64(math.Round(onDisk.bytes(g.records)))}
		}
		l = l.Add(known[g.records], int(g.partitions))
	}
	return l
}

func (m *margin) factor(high bool) float64 {
	if high {
		return m.high
	}
	return m.low
}

// worstCurve returns the sizes on which a promise for another count of rows rests. The margin is
// not quite the same for those, and longer blocks may be far less certain.
func (p plan) worstCurve(s *sizes) curve {
	const leeway = 1.01
	c := s.curve
	if p.spansSizes(s) {
		c.block = func(records int64) estimate {
			size := s.curve.block(records)
			return sure(leeway * max(size.likely*s.margin.high, size.high+size.likely*s.margin.chance))
		}
	}
	return c
}
