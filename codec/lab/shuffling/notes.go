package shuffling

import (
	"fmt"
	"math"
	"strings"

	"github.com/kryoscope/kryoscope/codec/compress"
	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/job/shuffle"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/words"
)

// describe says whose shuffle it is.
func describe(p *shuffle.Plan) report.Job {
	w := p.Work
	parts := []string{w.Subject(), "by " + p.Key.String(), shuffle.Own(w.Job).Title}
	switch {
	case p.RoundRobin():
		parts[1] = "round robin"
	case p.Combine:
		parts[1] = "combined " + parts[1]
	case p.Salt != nil:
		parts[1] += ", salted " + words.Count(p.Salt.Ways, "way")
	}
	for _, part := range []string{p.Form.Compression, w.Caveats().Label()} {
		if part != "" {
			parts = append(parts, part)
		}
	}
	described := w.Report()
	described.Words = strings.Join(parts, " · ")
	return described
}

func formOf(p *shuffle.Plan) string {
	if p.Form.Compression == "" {
		return "under " + p.Format.Title
	}
	return "under " + p.Format.Title + " with " + p.Form.Compression
}

// jobNotes say how other calls with the same key differ.
func jobNotes(p *shuffle.Plan, own *report.ShuffleRow) (notes report.Notes) {
	if !p.Work.API.SQL || p.RoundRobin() || own.Error != "" {
		return nil
	}
	notes.Add(report.OfJob, "With adaptive execution, Spark may read several small reducers in one task, or a join's large one in several. It writes the same.")
	if own.NullKeys > 0 {
		notes.Add(report.OfJob, "A null is in the key of "+words.Percent(float64(own.NullKeys)/float64(own.Records))+
			" of the rows. An inner join drops those before it shuffles; repartition and the kept side of an outer join do not.")
	}
	return notes
}

// qualify says how far a row can be trusted, and what it pays for.
func (j judge) qualify(row *report.ShuffleRow) {
	const worthNoting = 0.1
	p := j.plan
	if row.Basis = p.Form.Basis(); row.Basis != report.Exact {
		row.Notes.Add(report.Approximate, compress.TieNote)
	}
	if p.Combine {
		row.Basis = report.Estimated
		row.Notes.Add(report.Approximate, "The first value of each key stands for the combined one.")
	}
	if j.inRuns {
		row.Basis = report.Estimated
		row.Notes.Add(report.Approximate, "A task has over "+conf.FormatSize(shuffle.MostSorted)+" of rows, which were sorted in parts. Each reducer's records are exact, and its bytes close.")
	}
	if j.projection != nil {
		row.Basis = report.Projected
	}
	if p.Format.ID != row.ID {
		row.Notes.Add(report.OfJob, "Spark shuffles primitives, their arrays and strings with Kryo, even where spark.serializer is Java's. A join or a cogroup does not switch.")
	}
	if share := float64(row.HeaderBytes+row.LostCompression) / float64(max(row.Bytes, 1)); share >= worthNoting {
		row.Notes.Add(report.SmallBlocks, fmt.Sprintf("Each of %s is a stream of its own, of %s on average. Their headers and lost compression make about %s of the bytes.",
			words.Count(row.Blocks, "block"), report.Amount(row.Bytes/row.Blocks), words.Percent(share)))
	}
}

// warn names what is too large for Spark.
func (j judge) warn(row *report.ShuffleRow) {
	const fetchedToMemory = 200 << 20 // spark.network.maxRemoteBlockSizeFetchToMem
	row.Warnings.Merge(j.doubts)
	var task, reducer load
	for _, t := range j.tasks {
		task.Records, task.raw = max(task.Records, t.Records), max(task.raw, t.raw)
	}
	for _, r := range j.reducers {
		reducer.Records, reducer.raw = max(reducer.Records, r.Records), max(reducer.raw, r.raw)
	}
	memory := "a task's " + conf.FormatSize(j.answer.TaskMemory) + " of execution memory"
	if held := j.heldBy(task); held > j.answer.TaskMemory/2 { // its buffers double as they grow
		if row.Basis == report.Exact {
			row.Basis = report.Estimated
		}
		row.Warnings.Add(report.Spills, fmt.Sprintf("A map task holds about %s, so it may spill from %s. Spills are not modelled: they write the records to disk once more, and can add headers to the blocks.",
			conf.FormatSize(held), memory))
	}
	if reducer.raw > j.answer.TaskMemory && !j.plan.RoundRobin() {
		row.Warnings.Add(report.Spills, fmt.Sprintf("The largest reducer reads %s before compression, over %s. A sort or a grouping there spills, which is not modelled, and an RDD's group must fit in the heap.",
			conf.FormatSize(reducer.raw), memory))
	}
	switch {
	case reducer.Records > math.MaxInt32:
		row.Warnings.Add(report.PastLimit, "The largest reducer reads "+words.Count(reducer.Records, "record")+", more than an array holds. Spark cannot group or cache them as objects.")
	case reducer.raw > math.MaxInt32:
		row.Warnings.Add(report.PastLimit, "The largest reducer's partition is "+conf.FormatSize(reducer.raw)+" before compression, past the 2 GiB that Spark can put in one byte array or one task's result.")
	}
	switch size := conf.FormatSize(row.LargestBlock); {
	case row.LargestBlock > math.MaxInt32:
		row.Warnings.Add(report.PastLimit, "The largest block is "+size+", past the 2 GiB of one network frame. Spark can only stream it to the reducer's disk.")
	case row.LargestBlock > fetchedToMemory:
		row.Warnings.Add(report.PastLimit, "The largest block is "+size+". Spark fetches a block of over 200 MiB to the reducer's disk, and not to its memory.")
	}
}

// heldBy estimates the execution memory that a map task needs to write so much.
func (j judge) heldBy(task load) int64 {
	const pointer, entry, sampled = 16, 48, 200
	switch {
	case j.plan.Writer == shuffle.Sort:
		objects := j.plan.Work.Objects().Heap().NewPartition()
		some := j.plan.Work.Data.Sample.Slice(0, sampled)
		for i := range some.Records {
			objects.Add(some.At(i))
		}
		return task.Records * (entry + objects.Estimate(some.Records)/int64(some.Records))
	case j.plan.Writer == shuffle.Unsafe || j.plan.SortsRows():
		return task.raw + pointer*task.Records
	default:
		return 0
	}
}
