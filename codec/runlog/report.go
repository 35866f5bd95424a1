package runlog

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/kryoscope/kryoscope/codec/job/cache"
	"github.com/kryoscope/kryoscope/codec/order"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/words"
)

// NoCacheLines says what to do about a log that tells of no block.
var NoCacheLines = report.Say("This log has no cache lines.", "Spark writes them at level INFO: set org.apache.spark.storage "+
	"to INFO, and read an executor's log. For a driver's log in Spark 4.1, set "+
	"org.apache.spark.storage.BlockManagerInfo to DEBUG.")

func (r *reader) report(lines int64) *report.Log {
	log := &report.Log{Spark: r.spark, Lines: lines, CacheLines: r.ownLines + r.driverLines, RDDs: []report.LoggedRDD{}}
	for _, id := range slices.Sorted(maps.Keys(r.rdds)) {
		log.RDDs = append(log.RDDs, r.rdds[id].report(id))
	}
	log.Verdict, log.Notes = verdict(log.RDDs), r.notes(log.RDDs)
	return log
}

func (h *rddHistory) report(id int) report.LoggedRDD {
	rdd := report.LoggedRDD{ID: id, Unpersisted: len(h.live) == 0}
	var executors []*executor
	parts := map[*executor][]*replica{}
	for _, r := range h.replicas {
		if parts[r.executor] == nil {
			executors = append(executors, r.executor)
		}
		parts[r.executor] = append(parts[r.executor], r)
	}
	var limit int64
	limitIsKnown := true
	for _, e := range executors {
		part := h.place(parts[e], e.storageLimit(), func(r *replica) int64 { return r.usedAfter })
		rdd.Executors = append(rdd.Executors, report.LoggedExecutor{Name: e.name(), Placement: part})
		limit, limitIsKnown = limit+part.Limit, limitIsKnown && part.Limit > 0
	}
	// By length first, so that executor 10 follows executor 9.
	order.Sort(rdd.Executors, func(a, b report.LoggedExecutor) int {
		return cmp.Or(cmp.Compare(len(a.Name), len(b.Name)), cmp.Compare(a.Name, b.Name))
	})
	if !limitIsKnown {
		limit = 0
	}
	rdd.Placement = h.place(h.replicas, limit, func(r *replica) int64 { return r.totalAfter })
	if missing := rdd.Partitions - len(rdd.Blocks); missing > 0 {
		if rdd.Fits {
			rdd.Fits, rdd.Outcome = false, words.Count(len(rdd.Blocks), "block")+" in memory"
		}
		rdd.Outcome += ", " + words.Number(missing) + " not in this log"
	}
	return rdd
}

// place sums up replicas, taking the best of each block.
func (h *rddHistory) place(replicas []*replica, limit int64, used func(*replica) int64) report.Placement {
	blocks, usage := make([]report.Block, len(replicas)), make([]int64, len(replicas))
	for i, r := range replicas {
		blocks[i], usage[i] = r.report(), used(r)
	}
	best := []report.Where{report.Memory, report.Disk, report.Dropped}
	order.Sort(blocks, func(a, b report.Block) int {
		return cmp.Or(cmp.Compare(a.Index, b.Index), slices.Index(best, a.Where)-slices.Index(best, b.Where))
	})
	blocks = slices.CompactFunc(blocks, func(a, b report.Block) bool { return a.Index == b.Index })
	return cache.Summarize(h.partitions, blocks, usage, limit)
}

func verdict(rdds []report.LoggedRDD) report.Verdict {
	if len(rdds) == 0 {
		return NoCacheLines
	}
	short := slices.DeleteFunc(slices.Clone(rdds), func(r report.LoggedRDD) bool { return r.FirstShortage == nil })
	blocks := 0
	for _, r := range rdds {
		blocks += len(r.Blocks)
	}
	if len(short) == 0 {
		return report.Say(fmt.Sprintf("Every block in this log ended in memory: %s of %s.", words.Count(blocks, "block"), words.Count(len(rdds), "RDD")))
	}
	r := short[0]
	among := "its " + words.Count(r.Partitions, "partition")
	if len(r.Blocks) < r.Partitions { // the others may well be in memory
		among = "its " + words.Count(len(r.Blocks), "logged partition")
	}
	sentence := fmt.Sprintf("RDD %d has %s of %s in memory; the first outside it is block %d.", r.ID, words.Number(r.InMemory), among, *r.FirstShortage)
	others := ""
	if len(short) > 1 {
		others = words.Count(len(short)-1, "other RDD") + " fell short too."
	}
	return report.Say(sentence, others)
}

func (r *reader) notes(rdds []report.LoggedRDD) (notes []string) {
	var sizeless, gaps, onDisk bool
	for _, rdd := range rdds {
		sizeless = sizeless || slices.ContainsFunc(rdd.Blocks, func(b report.Block) bool { return b.Where == report.Disk && b.Bytes == 0 })
		gaps, onDisk = gaps || len(rdd.Blocks) < rdd.Partitions, onDisk || rdd.OnDisk > 0
	}
	note := func(applies bool, text string) {
		if applies {
			notes = append(notes, text)
		}
	}
	note(r.applications > 1, fmt.Sprintf("The log holds %d applications, whose RDDs share their numbers. Cut it to one to tell them apart.", r.applications))
	note(gaps && !r.sawStored, "The log shows no block being stored. If it is at level WARN, set INFO to see those that fit.")
	note(gaps && r.sawStored && r.ownLines == 0, "A driver hears only of stored blocks, so those not in this log were dropped or never computed.")
	note(gaps && r.sawStored && r.ownLines > 0, "Blocks that are not in this log ran on other executors, or were never computed.")
	note(onDisk && r.ownLines == 0, "A driver is not told when a block returns from disk to memory. An executor's log shows that.")
	note(sizeless, "The log gives no size for blocks on disk. Only BlockManagerInfo does, on the driver: at INFO up to Spark 3.5, and at DEBUG in 4.1.")
	return notes
}
