package eventlog

import (
	"cmp"
	"fmt"

	"github.com/kryoscope/kryoscope/codec/job/api"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/words"
)

// cacheLead joins what the stages tell of an RDD to what the history does, which may be nil.
func (r *run) cacheLead(c *cache, logged *report.LoggedRDD) report.Lead {
	pickled := !c.ofQuery && c.pickled()
	lead, a := r.newLead(report.CacheLead, c.id, c.first, c.ofQuery, pickled)
	level, named := a.LevelFor(c.level)
	if !named && a == api.PySpark { // SQL's CACHE TABLE takes Scala's levels.
		if level, named = api.Dataset.LevelFor(c.level); named {
			lead.Job.API = api.Dataset.ID
		}
	}
	if !named {
		lead.Notes = append(lead.Notes, "Its level, "+c.level.Description()+", has no name, and is not modelled.")
	}
	lead.Name, lead.Job.Level, lead.Job.Partitions = c.title(), level.Name, c.partitions

	complete := c.complete
	if logged != nil && logged.Known.Cached == report.Proven {
		complete = complete || logged.Fits && logged.Setbacks == 0
		lead.Text = storedText(c, logged)
		stored(&lead, c, logged)
	} else {
		unlogged(&lead, c, r.blockUpdates)
	}

	rows := c.rows
	if complete && !c.ofQuery {
		rows = cmp.Or(rows, c.readBack.Records)
	}
	switch lead.Job.Rows = cmp.Or(rows, c.input.Records); {
	case pickled:
		lead.Job.Rows = c.input.Records
	case rows > 0:
		lead.Ran.Records = rows
	case c.input.Records > 0:
		lead.Notes = append(lead.Notes, fmt.Sprintf("The log does not count its rows. The job has the %s that were read to compute it; correct that for any filter or aggregation.",
			words.Number(c.input.Records)))
	default:
		lead.Notes = append(lead.Notes, "The log does not count its rows. Give their number, unless the records are all of them.")
	}
	return lead
}

// stored takes the figures of an RDD whose blocks were logged.
func stored(lead *report.Lead, c *cache, logged *report.LoggedRDD) {
	lead.Ran.Stored = &report.StoredBlocks{InMemory: logged.InMemory, OnDisk: logged.OnDisk, SizeInMemory: logged.SizeInMemory, SizeOnDisk: logged.SizeOnDisk}
	// A prediction weighs objects as they are in memory, and on disk they are serialized.
	var sizes []int64
	var total int64
	for _, b := range logged.Blocks {
		if b.Bytes > 0 && (b.Where == report.Memory || c.level.Serialized) {
			sizes, total = append(sizes, b.Bytes), sum(total, b.Bytes)
		}
	}
	if len(sizes) == c.partitions {
		lead.Ran.Bytes = product(total, c.level.Copies)
		lead.Ran.Largest, lead.Ran.Median = report.LargestAndMedian(sizes)
	}
	held, kept := logged.SizeInMemory+logged.SizeOnDisk, logged.InMemory+logged.OnDisk
	each, missing := c.input.Bytes/int64(max(c.partitions, 1)), logged.Dropped+logged.Lost
	if kept > 0 {
		each = held / int64(kept)
	}
	if c.everComputed { // A block that Spark refused has no event.
		missing = max(c.partitions-kept, 0)
	}
	if lead.Cost = held + 2*product(each, missing); c.level.Memory {
		lead.Cost += logged.SizeOnDisk
	}
}

func storedText(c *cache, logged *report.LoggedRDD) string {
	var places []string
	add := func(blocks int, place string) {
		if blocks > 0 {
			places = append(places, words.Number(blocks)+" "+place)
		}
	}
	absent := logged.Partitions - logged.InMemory - logged.OnDisk - logged.Lost
	add(logged.InMemory, "in memory ("+report.Amount(logged.SizeInMemory)+")")
	add(logged.OnDisk, "on disk ("+report.Amount(logged.SizeOnDisk)+")")
	add(logged.Lost, "lost with an executor")
	add(absent, "not cached")
	text := fmt.Sprintf("Of its %s, RDD %d had %s", words.Count(logged.Partitions, "partition"), c.id, words.List(places))
	if logged.Unpersisted {
		text += " before it was unpersisted"
	}
	switch {
	case absent > 0 && !c.everComputed:
		text += ". No stage in the log computed all of it"
	case logged.InMemory == logged.Partitions && logged.Setbacks > 0:
		text += ". " + words.Count(logged.Setbacks, "block") + " had left memory on the way, or lost a copy"
	}
	return text + "."
}

// unlogged says what the stages alone tell of an RDD. A task counts a block that it reads as its input.
func unlogged(lead *report.Lead, c *cache, blockUpdates bool) {
	lead.Text = fmt.Sprintf("RDD %d is persisted as %s in %s.", c.id, cmp.Or(lead.Job.Level, c.level.Description()), words.Count(c.partitions, "partition"))
	lead.Cost = product(cmp.Or(c.readBack.Bytes, c.input.Bytes), c.level.Copies)
	switch {
	case c.complete && c.readBack.Bytes > 0:
		lead.Text += fmt.Sprintf(" Its blocks came to %s when stage %d read them.", report.Amount(c.readBack.Bytes), c.readBy)
		if lead.Ran.Bytes = lead.Cost; !c.level.Serialized {
			lead.Notes = append(lead.Notes, "Any block that was on disk counts at its size there, which is less than in memory.")
		}
	case c.readBack.Bytes > 0:
		lead.Text += fmt.Sprintf(" Stage %d read %s, from its blocks or to compute them again.", c.readBy, report.Amount(c.readBack.Bytes))
	case c.input.Bytes > 0:
		lead.Text += " It was computed from " + report.Amount(c.input.Bytes) + "."
	}
	if !blockUpdates {
		lead.Notes = append(lead.Notes, blockUpdatesNote)
	}
}
