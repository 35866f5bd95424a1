package eventlog

import (
	"slices"
	"strings"

	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/runlog"
)

// mostCaches bounds the persisted RDDs, of which a streaming job makes one for each batch.
const mostCaches = 20_000

// cache is a persisted RDD, and what the stages that computed or read it tell of it.
type cache struct {
	rddInfo
	// first is the stage that first named it.
	first *stage
	// computed says that a whole stage has been through it, since it was last released.
	computed, everComputed bool
	// input is what was read to compute it, and rows how many records it is known to have.
	input report.Load
	rows  int64
	// readBack is the most that a later stage, readBy, took in from it. That is its blocks, if
	// none had to be computed again, which complete says.
	readBack report.Load
	readBy   int
	complete bool
}

// cacheUse is how a stage's figures bear on the caches in it.
type cacheUse struct {
	all []*cache
	// The stage's input is that of each cache that it computes, and all of the one that it reads.
	computes []computed
	reads    *cache
	// scans is the cache of a query that it scans. scan has the rows of that, unless there are several.
	scans   *cache
	scan    update
	several bool
}

type computed struct {
	*cache
	// keepsRows says that no step between the stage's input and the cache adds or drops records.
	keepsRows bool
}

func (u *cacheUse) scanned(rows update) {
	u.several = u.several || u.scan.accumulator != 0 && u.scan.accumulator != rows.accumulator
	u.scan = update{rows.accumulator, sum(u.scan.amount, rows.amount)}
}

func (r *run) findCaches(s *stage, info *stageInfo) error {
	use := &s.open.use
	for _, rdd := range info.rdds {
		if !rdd.cached() {
			continue
		}
		c := r.caches[rdd.id]
		if c == nil && len(r.caches) >= mostCaches {
			r.moreCaches = true
			continue
		} else if c == nil {
			c = &cache{first: s}
			r.caches[rdd.id] = c
		}
		if use.all = append(use.all, c); c.level == rdd.level {
			continue
		}
		c.rddInfo, c.parents = rdd, nil
		described := runlog.RDDDescribed{ID: c.id, Name: c.title(), Level: c.level.Description(), Partitions: c.partitions, Copies: c.level.Copies}
		if err := r.history.Add(described); err != nil {
			return err
		}
	}
	if use.all != nil {
		r.follow(use, info)
	}
	return nil
}

// follow goes down a stage's chain of RDDs, from its input.
func (r *run) follow(use *cacheUse, info *stageInfo) {
	chain := info.chain(func(rdd *rddInfo) bool { return rdd.cached() && r.caches[rdd.id] != nil && r.caches[rdd.id].computed })
	keepsRows := true
	for i, rdd := range slices.Backward(chain) {
		c := r.caches[rdd.id]
		if rdd.cached() && c != nil && c.computed {
			use.reads, keepsRows = c, !c.ofQuery // A query's records are batches.
		} else if keepsRows = keepsRows && rdd.keepsRows(); rdd.cached() && c != nil {
			use.computes = append(use.computes, computed{c, keepsRows})
		}
		if c != nil && i > 0 && chain[i-1].operation == cacheScanStep {
			use.scans, c.ofQuery = c, true
		}
	}
}

// learn takes the figures of a whole stage.
func (r *run) learn(s *stage, use *cacheUse) {
	input := s.Input
	addLoad(&input, s.Read.Load)
	for _, c := range use.computes {
		if use.reads == nil || !use.reads.ofQuery {
			c.input.Records = max(c.input.Records, input.Records)
		}
		if c.input.Bytes = max(c.input.Bytes, input.Bytes); c.keepsRows {
			c.rows = max(c.rows, input.Records)
		}
	}
	if c := use.scans; c != nil && !use.several && s.Done == c.partitions {
		c.rows = max(c.rows, use.scan.amount)
	}
	// A level with a disk drops nothing.
	if c := use.reads; c != nil && s.Read.Bytes == 0 && !c.complete && s.Input.Bytes >= c.readBack.Bytes {
		c.readBack, c.readBy, c.complete = s.Input, s.ID, c.level.Disk && !r.cluster.lost
	}
	for _, c := range use.all {
		c.computed, c.everComputed = true, true
	}
}

func (r *run) unpersisted(e *event) error {
	if c := r.caches[e.rdd]; c != nil {
		c.computed = false
	}
	return r.history.Add(runlog.Unpersisted{RDD: e.rdd})
}

// title is the name that the job gave it, or else the call that made it. A path or a plan, which
// Spark also uses as names, may hold a password.
func (c *cache) title() string {
	const longest = 60
	if len(c.name) > longest || strings.ContainsAny(c.name, `/\:[(#`) || strings.HasSuffix(c.name, "RDD") {
		return c.call
	}
	return c.name
}
