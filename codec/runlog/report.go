package runlog

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/words"
)

// mostNamed bounds the applications or executors that a note names.
const mostNamed = 10

func reportOf(apps []*application) *report.Log {
	log := &report.Log{RDDs: []report.LoggedRDD{}}
	var titles []string
	for i, a := range apps {
		rdds, held, job := a.cachedRDDs(), map[string]int64{}, a.job()
		for _, c := range rdds {
			for j, r := range c.replicas {
				if !c.life.isOver() {
					held[r.executor] += memoryOf(c.replicas[j : j+1])
				}
			}
		}
		for _, c := range rdds {
			rdd := c.report(job, held)
			if len(apps) > 1 {
				rdd.App = i + 1
			}
			log.RDDs = append(log.RDDs, rdd)
		}
		log.Spark = cmp.Or(a.app.Spark, log.Spark)
		log.Notes = append(log.Notes, inApplication(a.losses(rdds), i, apps)...)
		titles = append(titles, fmt.Sprintf("%d (%s)", i+1, cmp.Or(words.Clip(a.app.Name, 40), "unnamed")))
	}
	if len(apps) > 1 {
		log.Notes = slices.Insert(log.Notes, 0, fmt.Sprintf("The log holds %s, numbered by their start: %s.", words.Count(len(apps), "application"), words.Few(titles, mostNamed)))
	}
	log.Verdict = report.JudgeLog(log.RDDs)
	return log
}

// losses names the executors whose blocks were lost, or may have been.
func (a *application) losses(rdds []*cached) (notes []string) {
	lost, gone, inDoubt := map[string]bool{}, map[string]bool{}, map[string]bool{}
	for _, c := range rdds {
		for _, r := range c.replicas {
			if r.lost && r.executor != "" {
				lost[r.executor] = true
			} else if r.inDoubt {
				inDoubt[r.executor] = true
			}
		}
	}
	for id := range a.members {
		if a.finalLoss(id) > 0 && !lost[id] && !a.updatesLogged && a.stores[id] == nil {
			gone[id] = true
		}
	}
	note := func(executors map[string]bool, format string) {
		var titles []string
		for _, name := range slices.Sorted(maps.Keys(executors)) {
			titles = append(titles, (&report.LoggedExecutor{Name: name}).Title())
		}
		if titles != nil {
			notes = append(notes, fmt.Sprintf(format, words.Few(titles, mostNamed)))
		}
	}
	note(lost, "The run lost %s, and the blocks there.")
	note(gone, "The run lost or gave up %s, and any blocks there.")
	note(inDoubt, "The blocks of %s may have been lost: the log ends without the driver's call to stop. The driver's own log would tell.")
	return notes
}

// inApplication says which application notes are about, where there are several.
func inApplication(notes []string, i int, apps []*application) []string {
	for j := range notes {
		if len(apps) > 1 {
			notes[j] = fmt.Sprintf("Application %d: %s", i+1, notes[j])
		}
	}
	return notes
}
