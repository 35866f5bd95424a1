package runlog

import (
	"cmp"
	"slices"

	"github.com/kryoscope/kryoscope/codec/job/cache"
	"github.com/kryoscope/kryoscope/codec/order"
	"github.com/kryoscope/kryoscope/codec/report"
)

// coverage is how much of an RDD, or of one executor's part of it, a log shows.
type coverage struct {
	// partitions is proven, or else one more than the highest block.
	partitions int
	counted    bool
	// whole says that every stored block is named.
	whole bool
}

// report sums the RDD up. held has the memory that all RDDs take on each executor in the end.
func (c *cached) report(job report.RealJob, held map[string]int64) report.LoggedRDD {
	facts := c.said.facts
	rdd := report.LoggedRDD{ID: c.id, Name: facts.Name, Level: facts.Level, Job: job, Unpersisted: c.life.isOver(), Executors: []report.LoggedExecutor{}}
	cover := c.coverage()
	if cover.counted {
		rdd.Job.Partitions = cover.partitions
	}
	parts := map[string][]replica{}
	for _, r := range c.replicas {
		parts[r.executor] = append(parts[r.executor], r)
	}
	var limit, others int64
	limitIsKnown := true
	for name, replicas := range parts {
		part, beside := cover, int64(0)
		part.whole = c.driverTellsAll() || c.storeTellsAll(name) && c.storesSpeak()
		if !rdd.Unpersisted {
			beside = held[name] - memoryOf(replicas)
		}
		own := c.limitOf(name)
		if own == 0 && len(parts) == 1 { // as in local mode, where the driver repeats what its unnamed store said
			own = c.limitOf("")
		}
		e := report.LoggedExecutor{Name: name, Gone: c.finalLoss(name) > 0, Placement: place(replicas, part, own, beside)}
		e.Judge()
		rdd.Executors = append(rdd.Executors, e)
		limit, others, limitIsKnown = limit+e.Limit, others+beside, limitIsKnown && e.Limit > 0
	}
	// By length first, so that executor 10 follows executor 9.
	order.Sort(rdd.Executors, func(a, b report.LoggedExecutor) int {
		return cmp.Or(cmp.Compare(len(a.Name), len(b.Name)), cmp.Compare(a.Name, b.Name))
	})
	if !limitIsKnown {
		limit = 0
	}
	rdd.Placement, rdd.Setbacks = place(c.replicas, cover, limit, others), c.setbacks()
	rdd.Judge(cover.whole || allTold(c.replicas) || !c.lacksAStore && !c.tangled && len(c.unended) == 0)
	return rdd
}

func (c *cached) coverage() coverage {
	named := 0
	if len(c.replicas) > 0 {
		named = c.replicas[len(c.replicas)-1].index + 1
	}
	partitions := cmp.Or(c.said.facts.Partitions, c.partitionsOf(c.id, named))
	storesTellAll := c.storesSpeak() && (c.started > 0 || c.stores[driverID] != nil) && len(c.executors) > 0 &&
		!c.lacksAStore && !slices.ContainsFunc(c.unended, func(id string) bool { return !c.storeTellsAll(id) })
	return coverage{partitions: max(partitions, named), counted: partitions > 0 && partitions >= named, whole: c.driverTellsAll() || storesTellAll}
}

// driverTellsAll asks for a word on this very RDD, since a job may lower its log's level as it runs.
func (c *cached) driverTellsAll() bool {
	return c.started > 0 && c.updatesLogged && (c.said.last > 0 || c.said.facts.Partitions > 0)
}

// storesSpeak reports whether they name this RDD's blocks as they store them: at INFO, and in memory.
func (c *cached) storesSpeak() bool {
	return slices.ContainsFunc(c.replicas, func(r replica) bool { return r.own && r.memoryBytes > 0 })
}

// storeTellsAll reports whether an executor's log runs from its start for as long as this RDD matters.
func (c *cached) storeTellsAll(executor string) bool {
	s, said := c.stores[executor], cmp.Or(c.stored[executor], &storedRDD{})
	switch {
	case s == nil || s.limit == 0:
		return false
	case s.hasEnded() || executor == driverID || c.finalLoss(executor).within(0, c.end) > 0:
		return true
	case c.life.isOver():
		_, release := said.releases()
		return release > 0
	default:
		return s.last().second() >= c.last.second()
	}
}

func allTold(replicas []replica) bool {
	return !slices.ContainsFunc(replicas, func(r replica) bool { return !r.told })
}

func memoryOf(replicas []replica) (bytes int64) {
	for _, r := range replicas {
		if r.inMemory && !r.lost {
			bytes += r.memoryBytes
		}
	}
	return bytes
}

// setbacks counts the blocks that were not always in memory with all their copies. A text log does
// not give the level, so there the block with the most copies sets the number.
func (c *cached) setbacks() (blocks int) {
	wanted := c.said.facts.Copies
	for copies := range byBlock(c.replicas) {
		if c.said.facts.Copies == 0 && !slices.ContainsFunc(copies, replica.hadSetback) {
			wanted = max(wanted, len(copies))
		}
	}
	for copies := range byBlock(c.replicas) {
		if len(copies) < wanted || slices.ContainsFunc(copies, replica.hadSetback) {
			blocks++
		}
	}
	return blocks
}

// place sums up replicas. beside is the memory that other RDDs take.
func place(replicas []replica, cover coverage, limit, beside int64) report.Placement {
	most := min(len(replicas), cover.partitions)
	blocks, usage := make([]report.Block, 0, most), make([]int64, 0, most)
	for copies := range byBlock(replicas) {
		beside += memoryOf(copies)
		blocks, usage = append(blocks, bestOf(copies)), append(usage, beside)
	}
	p := cache.Summarize(cover.partitions, blocks, usage, limit)
	p.Known = cover.know(&p, replicas)
	return p
}

var bestFirst = []report.Where{report.Memory, report.Disk, report.Lost, report.Dropped}

// bestOf returns a block's best copy, with the others as its replicas.
func bestOf(copies []replica) report.Block {
	if len(copies) == 1 {
		return copies[0].block()
	}
	blocks := make([]report.Block, len(copies))
	for i, r := range copies {
		blocks[i] = r.block()
	}
	order.Sort(blocks, func(a, b report.Block) int {
		return slices.Index(bestFirst, a.Where) - slices.Index(bestFirst, b.Where)
	})
	best := blocks[0]
	best.Replicas = &report.Replicas{}
	for _, b := range blocks[1:] {
		best.Replicas.Add(b)
		best.Replicas.DiskBytes += b.DiskCopy
		best.Warned = best.Warned || b.Warned
	}
	return best
}

func (r replica) block() report.Block {
	b := report.Block{Index: r.index, Bytes: r.memoryBytes, Where: report.Dropped, Reason: r.reason(), Warned: r.warned}
	switch {
	case r.lost:
		b.Where, b.Bytes = report.Lost, cmp.Or(r.memoryBytes, r.diskBytes)
	case r.inMemory:
		b.Where, b.DiskCopy, b.Recomputed = report.Memory, r.diskBytes, !r.onDisk && (r.hadSetback() || r.replaces)
	case r.onDisk:
		b.Where, b.Bytes = report.Disk, r.diskBytes
	}
	return b
}

// know says which of a placement's figures the log proves.
func (cover coverage) know(p *report.Placement, replicas []replica) *report.Known {
	inDoubt := slices.ContainsFunc(replicas, func(r replica) bool { return r.inDoubt })
	sizeless := slices.ContainsFunc(replicas, func(r replica) bool { return r.isHeld() && r.onDisk && !r.diskIsSized })
	certainty := func(isProven bool, figure int64) report.Certainty {
		switch {
		case inDoubt || !isProven && figure == 0:
			return report.Unknown
		case isProven:
			return report.Proven
		default:
			return report.Floor
		}
	}
	cached := p.InMemory + p.OnDisk
	hasAll := cover.counted && cached == cover.partitions
	sized := cover.whole || hasAll && allTold(replicas)
	known := &report.Known{
		Partitions: report.Floor, Cached: certainty(cover.whole || hasAll, int64(cached)), Fraction: report.Unknown,
		SizeInMemory: certainty(sized, p.SizeInMemory), SizeOnDisk: certainty(sized && !sizeless, p.SizeOnDisk),
	}
	if cover.counted {
		known.Partitions, known.Fraction = report.Proven, known.Cached
	}
	return known
}
