package runlog

import (
	"fmt"
	"slices"

	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/words"
)

// NoCacheLines says what to do about a text log that tells of no block.
var NoCacheLines = report.Say("This log has no cache lines.", "Spark writes them at level INFO: set org.apache.spark.storage "+
	"to INFO, and read an executor's log. For a driver's log in Spark 4.1, set "+
	"org.apache.spark.storage.BlockManagerInfo to DEBUG.")

func (r *reader) report() *report.Log {
	apps := applicationsOf(r.processes)
	log := reportOf(apps)
	log.Lines, log.CacheLines = r.lines, r.cacheLines
	if len(log.RDDs) == 0 {
		log.Verdict = NoCacheLines
	}
	log.Notes = slices.Concat(r.damage, log.Notes, r.gaps(log.RDDs, apps))
	for i, a := range apps {
		if a.started == 0 || a.ending() > 0 {
			continue
		}
		log.Notes = append(log.Notes, inApplication([]string{r.whereItEnds(a)}, i, apps)...)
		if stage := a.unfinishedStage(); stage != noStage && len(apps) == 1 && len(log.RDDs) > 0 {
			log.Verdict = report.Say(log.Lead, log.Rest(), fmt.Sprintf("The log ends while stage %d is running.", stage))
		}
	}
	return log
}

func (r *reader) whereItEnds(a *application) string {
	line, last := "", ""
	if len(r.processes) == 1 {
		line = " at line " + words.Number(r.lines) + ","
	}
	if s := a.last.second(); s > 0 {
		last = " The driver's last event is at " + s.String() + "."
	}
	return "The log ends" + line + " before the application does, and the blocks are as they were then." + last
}

// unfinishedStage returns the last stage, if it has not ended.
func (a *application) unfinishedStage() int {
	last := noStage
	for id := range a.stages {
		last = max(last, id)
	}
	if a.stages[last].hasEnded {
		return noStage
	}
	return last
}

// gaps says what the log leaves open, and which log would tell.
func (r *reader) gaps(rdds []report.LoggedRDD, apps []*application) (notes []string) {
	note := func(applies bool, text string) {
		if applies {
			notes = append(notes, text)
		}
	}
	some := func(is func(rdd *report.LoggedRDD) bool) bool {
		return slices.ContainsFunc(rdds, func(rdd report.LoggedRDD) bool { return is(&rdd) })
	}
	open := some(func(rdd *report.LoggedRDD) bool { return rdd.Known.Cached != report.Proven })
	hasOwn := slices.ContainsFunc(apps, func(a *application) bool { return a.worked > 0 })
	note(slices.ContainsFunc(apps, func(a *application) bool { return a.tangled }), "The lines of several executors are mixed, with nothing to tell them apart. "+
		"Give their logs one after another, or with a prefix as kubectl's --prefix adds it.")
	note(open && !r.sawStored, "The log shows no block being stored. If it is at level WARN, set INFO to see those that fit. "+
		"The driver of Spark 4.1 needs DEBUG for org.apache.spark.storage.BlockManagerInfo.")
	note(open && r.sawStored, "Blocks that are not in this log may be cached all the same. Give the driver's log and every executor's, from their start.")
	note(!hasOwn && some(func(rdd *report.LoggedRDD) bool {
		return rdd.Known.Cached == report.Proven && len(rdd.Blocks) < rdd.Partitions
	}),
		"A driver hears only of stored blocks, so those that are not cached were dropped or never computed. An executor's log says which.")
	note(some(func(rdd *report.LoggedRDD) bool { return rdd.Known.Partitions != report.Proven }),
		"A text log gives an RDD's number of partitions only through the driver's stages, and not for every job. An event log always has it.")
	note(!hasOwn && some(func(rdd *report.LoggedRDD) bool { return rdd.OnDisk > 0 }),
		"A driver is not told when a block returns from disk to memory. An executor's log shows that.")
	note(some(func(rdd *report.LoggedRDD) bool {
		return rdd.Known.SizeOnDisk != report.Proven && (rdd.OnDisk > 0 || rdd.Known.SizeInMemory == report.Proven)
	}), "The log gives no size for blocks on disk. Only BlockManagerInfo does, on the driver: at INFO up to Spark 3.5, and at DEBUG in 4.1.")
	return notes
}
