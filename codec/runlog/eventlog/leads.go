package eventlog

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/kryoscope/kryoscope/codec/job/api"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/words"
)

// leads ranks the caches and the shuffles by their cost.
func (r *run) leads(logged []report.LoggedRDD) []report.Lead {
	leads := []report.Lead{}
	byID := make(map[int]*report.LoggedRDD, len(logged))
	for i := range logged {
		byID[logged[i].ID] = &logged[i]
	}
	for _, id := range slices.Sorted(maps.Keys(r.caches)) {
		leads = append(leads, r.cacheLead(r.caches[id], byID[id]))
	}
	for _, s := range r.stagesByID() {
		if s.Write.Bytes > 0 {
			leads = append(leads, r.shuffleLead(s))
		}
	}
	slices.SortStableFunc(leads, func(a, b report.Lead) int { return cmp.Compare(b.Cost, a.Cost) })
	return leads
}

const pickledNote = "A PySpark RDD holds pickled batches, which are not modelled. The prediction is for a DataFrame of the records."

// newLead takes the API and the session's settings from a stage.
func (r *run) newLead(kind report.LeadKind, id int, s *stage, sql, pickled bool) (report.Lead, *api.API) {
	a := api.RDD
	switch {
	case pickled || sql && r.python:
		a = api.PySpark
	case sql:
		a = api.Dataset
	case s.java || r.python: // PySpark's own RDDs in the JVM, such as textFile's, are JavaRDDs.
		a = api.JavaRDD
	}
	lead := report.Lead{Kind: kind, ID: id, Job: report.RealJob{API: a.ID, Settings: s.settings, Executors: cmp.Or(s.executors, r.cluster.peak)}}
	if pickled {
		lead.Notes = append(lead.Notes, pickledNote)
	}
	return lead, a
}

func (r *run) shuffleLead(s *stage) report.Lead {
	pickled := s.pickles && !s.sql
	lead, _ := r.newLead(report.ShuffleLead, s.ID, s, s.sql, pickled)
	lead.Name, lead.Job.Partitions, lead.Job.Reducers = s.Name, s.rdd.partitions, s.reader.reducers
	lead.Cost = s.Write.Bytes + 2*(s.DiskSpill+s.reader.diskSpill/int64(max(s.reader.shares, 1)))
	if s.planned != nil {
		lead.Job.Reducers, lead.Key = cmp.Or(s.planned.reducers, lead.Job.Reducers), s.planned.key
		if s.planned.ranges {
			lead.Notes = append(lead.Notes, "This shuffle sorts into ranges, which is not modelled.")
		}
	}
	switch {
	case !s.whole():
		lead.Notes = append(lead.Notes, fmt.Sprintf("The log has %s of this stage, which is not the whole shuffle, so its rows are not known.", words.Count(s.Done, "finished task")))
	case pickled:
		lead.Ran.Bytes, lead.Job.Rows = s.Write.Bytes, s.Input.Records
	default:
		lead.Ran.Load, lead.Job.Rows = s.Write.Load, s.Write.Records
		if read := s.Input.Records + s.Read.Records; !s.sql && read > s.Write.Records {
			lead.Notes = append(lead.Notes, fmt.Sprintf("The stage read %s and wrote %s. The job has the rows that it wrote, so give the records as they are after any filter or combine.",
				words.Count(read, "record"), words.Number(s.Write.Records)))
		}
	}
	switch reader := s.reader; {
	case !s.whole():
	case reader.tasks == 0:
		lead.Notes = append(lead.Notes, "No stage in the log read all of it, so the reducers' sizes are not known.")
	case reader.shares > 1 || reader.read.Records != s.Write.Records:
		lead.Notes = append(lead.Notes, fmt.Sprintf("Stage %d read other records along with these, so the reducers' sizes are not known.", reader.id))
	case reader.tasks != lead.Job.Reducers:
		lead.Notes = append(lead.Notes, fmt.Sprintf("Stage %d regrouped the reducers into %s, so their own sizes are not known.", reader.id, words.Count(reader.tasks, "task")))
	default:
		lead.Ran.Largest, lead.Ran.Median = reader.read.Largest, reader.read.Median
	}
	lead.Text = shuffleText(s, lead.Key)
	return lead
}

func shuffleText(s *stage, key []string) string {
	text := fmt.Sprintf("Stage %d shuffled %s in %s, %s each", s.ID, report.Amount(s.Write.Bytes), words.Count(s.Write.Records, "record"), report.Bytes(s.Write.PerRecord))
	if key != nil {
		text += ", by " + words.List(key)
	}
	if s.DiskSpill > 0 {
		text += ", and spilled " + report.Amount(s.DiskSpill)
	}
	var troubles []string
	if s.reader.diskSpill > 0 {
		troubles = append(troubles, "spilled "+report.Amount(s.reader.diskSpill))
	}
	if read := s.reader.read; read.Largest >= 3*read.Median && read.Largest > 0 && s.reader.tasks > 1 {
		troubles = append(troubles, fmt.Sprintf("gave one task %s against a median of %s", report.Amount(read.Largest), report.Amount(read.Median)))
	}
	if troubles != nil {
		text += fmt.Sprintf(". Stage %d, which read it, %s", s.reader.id, strings.Join(troubles, ", and "))
	}
	if s.Status == report.StageFailed {
		text += fmt.Sprintf(". It failed after %s of %s", words.Number(s.Done), words.Count(s.Tasks, "task"))
	} else if s.reader.failed != nil {
		text += fmt.Sprintf(". Stage %d failed while it read this", *s.reader.failed)
	}
	return text + "."
}
