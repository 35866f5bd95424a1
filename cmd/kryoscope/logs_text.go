package main

import (
	"slices"

	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/words"
)

// An event log may have thousands of each, so without --all only the costliest are printed.
const mostLeads, mostLoggedRDDs, mostStages, mostExecutors = 5, 10, 30, 8

func printLog(c *console, log *report.Log, all bool) {
	c.println(log.Text)
	rdds, app := log.RDDs, log.Application
	if app != nil {
		printLeads(c, app, all)
		printStages(c, app, all)
		if !all && len(rdds) > mostLoggedRDDs {
			rdds = costliestRDDs(app, rdds)
			c.printf("\nThe %d costliest of %s follow; --all prints the rest.\n", len(rdds), words.Count(len(log.RDDs), "RDD"))
		}
	}
	strips := false
	for _, rdd := range rdds {
		if len(rdd.Blocks) == 0 && app != nil && rdd.Known.Cached != report.Proven {
			continue // Its lead has all that is known.
		}
		strips = true
		c.printf("\n%s: %s\n", rdd.Title(), rdd.Outcome)
		printPlacement(c, &rdd.Placement, rdd.Figures())
		if len(rdd.Executors) == 1 || app != nil && !all && len(rdd.Executors) > mostExecutors {
			continue
		}
		for _, e := range rdd.Executors {
			c.printf("\n%s on %s: %s\n", rdd.Subject(), e.Title(), e.Outcome)
			printPlacement(c, &e.Placement, e.Figures())
		}
	}
	if strips {
		c.println("\n" + stripLegend + "   " + stripMarks[report.Lost] + " lost   . not here")
	}
	c.printNotes(log.Notes)
}

func costliestRDDs(app *report.Application, rdds []report.LoggedRDD) []report.LoggedRDD {
	chosen := map[int]bool{}
	for _, lead := range app.Leads {
		if lead.Kind == report.CacheLead && len(chosen) < mostLoggedRDDs {
			chosen[lead.ID] = true
		}
	}
	for _, rdd := range rdds { // A log that lacks an RDD's stages has no lead for it.
		if len(chosen) < mostLoggedRDDs {
			chosen[rdd.ID] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(rdds), func(rdd report.LoggedRDD) bool { return !chosen[rdd.ID] })
}

func printLeads(c *console, app *report.Application, all bool) {
	leads := app.Leads
	if len(leads) == 0 {
		return
	} else if !all {
		leads = leads[:min(len(leads), mostLeads)]
	}
	c.printf("\nWhere to look, costliest first:\n")
	for i, lead := range leads {
		c.printf("%d. %s (%s)\n   %s\n", i+1, lead.Title(), lead.Name, lead.Text)
		c.printf("   kryoscope %s --job LOG --%s %d RECORDS\n", leadWords[lead.Kind].command, lead.Kind, lead.ID)
	}
	if more := len(app.Leads) - len(leads); more > 0 {
		c.printf("--all prints %s more.\n", words.Number(more))
	}
}

func printStages(c *console, app *report.Application, all bool) {
	stages := app.Stages
	if len(stages) == 0 {
		return
	}
	if c.println(""); !all && len(stages) > mostStages {
		stages = app.Busiest(mostStages)
		c.printf("The %d of %s that shuffled most; --all prints the rest.\n", mostStages, words.Count(len(app.Stages), "stage"))
	}
	c.printTable(report.StageTable(stages))
}
