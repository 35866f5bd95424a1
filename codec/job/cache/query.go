package cache

import (
	"slices"

	"github.com/kryoscope/kryoscope/codec/report"
)

// runQuery fills a Dataset's cache as its count does: one job builds the blocks, a second reads
// them, and a third sums up. Each broadcasts its code, which pushes blocks out of a store that is
// full to the brim. Which ones then depends on the length of that code, which only Spark knows.
func (c *cluster) runQuery(r *rdd) (p report.Placement, brimful bool) {
	c.run(r)
	built, needed := r.placement(), jobBroadcast.peak(c.settings)
	if !slices.ContainsFunc(r.stored, func(bytes int64) bool { return bytes > 0 && bytes+needed > c.shape.Limit }) {
		return built, false
	}
	c.run(r)
	c.broadcast(jobBroadcast)
	p = r.placement()
	if p.Usage = built.Usage; !built.Fits && !p.Fits {
		p.FirstShortage, p.FirstWarning, p.Outcome = built.FirstShortage, built.FirstWarning, built.Outcome
	}
	return p, true
}
