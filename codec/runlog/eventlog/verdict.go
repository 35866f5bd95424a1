package eventlog

import (
	"fmt"

	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/words"
)

const blockUpdatesNote = "The log does not say where blocks went. Run the job with spark.eventLog.logBlockUpdates.enabled=true to see what each RDD cached and lost."

// verdict leads with where to look first, and goes on with the history's on the caches.
func (r *run) verdict(log *report.Log) report.Verdict {
	app := log.Application
	if len(app.Leads) == 0 && len(log.RDDs) == 0 {
		return report.Say("The log shows no cache and no shuffle in its "+words.Count(len(app.Stages), "stage")+".", app.Ending.Text)
	} else if len(app.Leads) == 0 {
		return report.Say(log.Lead, log.Rest(), app.Ending.Text)
	}
	first, caches := &app.Leads[0], ""
	if r.blockUpdates && len(log.RDDs) > 1 || r.blockUpdates && len(log.RDDs) == 1 && first.Kind != report.CacheLead {
		caches = log.Text
	}
	return report.Say("Look first at "+first.Subject()+".", first.Text, caches, app.Ending.Text)
}

func (r *run) notes() (notes []string) {
	add := func(when bool, text string) {
		if when {
			notes = append(notes, text)
		}
	}
	uncounted, rough := 0, false
	for _, s := range r.stages {
		uncounted, rough = uncounted+s.Uncounted, rough || s.rough
	}
	add(!r.blockUpdates && len(r.caches) > 0, blockUpdatesNote)
	add(uncounted > 0, fmt.Sprintf("The stages' figures count each partition once. They leave out %s, as failed, killed or repeated, which Spark's UI adds in.",
		words.Count(uncounted, "task")))
	add(r.cluster.uneven(), "The executors differ in cores or memory. The job has the commonest of each.")
	add(r.forgotten > 0, fmt.Sprintf("The %s that shuffled least are left out.", words.Count(r.forgotten, "stage")))
	add(r.moreCaches, fmt.Sprintf("Only the first %s persisted RDDs are ranked.", words.Number(mostCaches)))
	add(rough, fmt.Sprintf("Over %s tasks were in unfinished stages at once, so some medians are of a stage's first tasks.", words.Number(mostSizes)))
	return notes
}

// doubt withdraws the figures of the caches, since the events that are missing may have removed any block.
func doubt(log *report.Log) {
	withdraw := func(p *report.Placement) {
		p.Fits, p.Outcome = false, "The log has "+words.Count(len(p.Blocks), "block")+" of it, but lacks events that may have moved them."
		p.Known = &report.Known{Partitions: p.Known.Partitions, Cached: report.Unknown, Fraction: report.Unknown, SizeInMemory: report.Unknown, SizeOnDisk: report.Unknown}
	}
	for i := range log.RDDs {
		withdraw(&log.RDDs[i].Placement)
		for j := range log.RDDs[i].Executors {
			withdraw(&log.RDDs[i].Executors[j].Placement)
		}
		log.Verdict = report.Say("What stayed cached is unknown, since the log lacks events.")
	}
}
