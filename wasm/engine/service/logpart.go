package service

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/kryoscope/kryoscope/codec/order"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/words"
	"github.com/kryoscope/kryoscope/wasm/protocol"
)

// The page lists so many RDDs and executors to choose from, so many RDDs in its table, and so many leads.
const mostChoices, mostTabled, mostLeads = 300, 10, 3

func partOf(log *report.Log, args protocol.LogArgs) protocol.LogPart {
	part := protocol.LogPart{Serial: args.Serial, Verdict: log.Verdict, Notes: slices.Clone(log.Notes)}
	if app := log.Application; app != nil {
		part.First = app.Leads[:min(len(app.Leads), mostLeads)]
		part.Application, part.Stages = someStages(app, args)
		part.Notes = slices.DeleteFunc(part.Notes, func(note string) bool { return note == app.Ending.Text })
	}
	if len(log.RDDs) == 0 {
		return part
	}
	rdds := worstOf(log.RDDs, mostChoices)
	if part.RDD = args.RDD; part.RDD < 0 || part.RDD >= len(rdds) {
		part.RDD = firstToSee(rdds, part.First)
	}
	rdd := rdds[part.RDD]
	executors := rdd.Executors[:min(len(rdd.Executors), mostChoices)]
	if len(rdds) < len(log.RDDs) || len(executors) < len(rdd.Executors) {
		part.Notes = append(part.Notes, fmt.Sprintf("Only %d RDDs and executors are listed here; the logs command has all.", mostChoices))
	}
	for _, r := range rdds {
		part.RDDs = append(part.RDDs, r.Title())
	}
	for _, e := range executors {
		part.Executors = append(part.Executors, words.Capital(e.Title()))
	}
	shown := rdd.Placement
	if args.Executor >= 0 && args.Executor < len(executors) {
		shown = executors[args.Executor].Placement
	}
	keepBlock(&shown, args.Block)
	part.Shown, part.Cached, part.Level = &shown, log.LeadOf(rdd), rdd.Level
	// Without blocks, every cell would be unknown.
	if len(rdds) > 1 && slices.ContainsFunc(rdds, func(r *report.LoggedRDD) bool { return len(r.Blocks) > 0 }) {
		part.Storage, part.StorageNotes = storageOf(log.RDDs)
	}
	return part
}

// firstToSee returns the place of the RDD that costs most, or else of the first that fell short.
func firstToSee(rdds []*report.LoggedRDD, leads []report.Lead) int {
	for _, lead := range leads {
		if i := slices.IndexFunc(rdds, func(r *report.LoggedRDD) bool { return lead.Kind == report.CacheLead && lead.ID == r.ID }); i >= 0 {
			return i
		}
	}
	return max(0, slices.IndexFunc(rdds, (*report.LoggedRDD).FellShort))
}

// worstOf returns so many RDDs in their order. Those that fell short are the last to be left out.
func worstOf(all []report.LoggedRDD, most int) (some []*report.LoggedRDD) {
	others := most
	for i := range all {
		if all[i].FellShort() {
			others--
		}
	}
	for i := 0; i < len(all) && len(some) < most; i++ {
		if r := &all[i]; r.FellShort() {
			some = append(some, r)
		} else if others--; others >= 0 {
			some = append(some, r)
		}
	}
	return some
}

func storageOf(all []report.LoggedRDD) (table [][]string, notes []string) {
	rdds := worstOf(all, mostTabled)
	if slices.ContainsFunc(rdds, func(r *report.LoggedRDD) bool { return r.Unpersisted }) {
		notes = append(notes, "An RDD that was unpersisted stands as it was before that.")
	}
	if len(rdds) < len(all) {
		notes = append(notes, fmt.Sprintf("These are %d of %s, with those that fell short chosen first.", len(rdds), words.Count(len(all), "RDD")))
	}
	return storageTable(rdds), notes
}

func storageTable(rdds []*report.LoggedRDD) [][]string {
	table := [][]string{{"RDD", "Outcome"}}
	for i, r := range rdds {
		line := []string{r.Subject(), words.Capital(r.Outcome)}
		for _, figure := range r.Figures() {
			if line = append(line, figure.Value); i == 0 {
				table[0] = append(table[0], figure.Name)
			}
		}
		table = append(table, line)
	}
	return table
}

// someStages also counts all those that were asked for.
func someStages(app *report.Application, args protocol.LogArgs) (some *report.Application, count int) {
	var stages []*report.Stage
	wanted := strings.ToLower(strings.TrimSpace(args.Stage))
	id, err := strconv.Atoi(wanted)
	for i := range app.Stages {
		if s := &app.Stages[i]; err == nil && s.ID == id || err != nil && strings.Contains(strings.ToLower(s.Name), wanted) {
			stages = append(stages, s)
		}
	}
	if !args.ByID {
		order.Sort(stages, func(a, b *report.Stage) int { return cmp.Or(cmp.Compare(b.Moved(), a.Moved()), a.ID-b.ID) })
	}
	some = &report.Application{Job: app.Job, Ending: app.Ending}
	first := min(max(args.FirstStage, 0), len(stages))
	for _, s := range stages[first:min(len(stages), first+protocol.StagesAtOnce)] {
		some.Stages = append(some.Stages, *s)
		if lead := app.Lead(report.ShuffleLead, s.ID); lead != nil {
			some.Leads = append(some.Leads, *lead)
		}
	}
	return some, len(stages)
}
