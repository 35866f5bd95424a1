package forecast

import (
	"fmt"
	"slices"

	"github.com/kryoscope/kryoscope/codec/compress"
	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/job"
	"github.com/kryoscope/kryoscope/codec/job/api"
	"github.com/kryoscope/kryoscope/codec/job/cache"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// qualify says how far a row can be trusted.
func qualify(plan plan, held *sizes, p *report.Placement) (basis report.Basis, notes report.Notes) {
	spills := p.SizeOnDisk > 0 && plan.held.OnHeap
	switch {
	case spills && plan.held.IsObjects() && hasTransientObjects(plan.Data.Schema()):
		basis = report.Estimated
		notes.Add(report.Approximate, "Objects that are read back from disk lack their transient fields, so more blocks may return to memory than is shown.")
	case !plan.fill.Exact() && plan.Level.Memory, plan.held.Basis() != report.Exact, spills && plan.sent.Basis() != report.Exact:
		basis = report.Estimated
	case held.margin != nil:
		basis = report.Projected
	default:
		basis = report.Exact
	}
	if spills {
		notes.Add(report.OfJob, "What spills is written with "+plan.Writer().Title+".")
	}
	if spills || !plan.held.OnHeap {
		notes.Add(report.OfJob, plan.SwitchNote())
	}
	return basis, notes
}

func hasTransientObjects(s *schema.Schema) bool {
	return slices.ContainsFunc(s.Classes, func(c *schema.Class) bool {
		return slices.ContainsFunc(c.Fields, func(f *schema.Field) bool { return f.Transient && !f.Type.IsRaw() })
	})
}

// addJobNotes says what the first of the works, which is the job itself, makes Spark do.
func addJobNotes(notes *report.Notes, works []job.Work, scale *job.Scale) {
	w := works[0]
	level, shape := w.Level, scale.Shape(w.Level.Storage)
	serialized, _ := w.API.LevelFor(api.Storage{Memory: true, Disk: level.Disk, Serialized: true, Copies: level.Copies})
	for _, n := range []struct {
		applies bool
		code    report.Code
		text    string
	}{
		{!level.Serialized && !w.API.SQL, report.OfJob,
			fmt.Sprintf("At %s memory holds plain objects, whichever the serializer. Choose %s to compare serializers in memory.", level.Name, serialized.Name)},
		{level.OffHeap && shape.Limit == 0, report.OfJob,
			fmt.Sprintf("No memory is set aside off the heap, so every block goes to disk. Set %s and %s.", conf.OffHeapEnabled, conf.OffHeapSize)},
		{level.Copies > shape.Executors, report.OfJob,
			fmt.Sprintf("%s asks for %d copies of each block, and an executor keeps only one. Give more executors to count them.", level.Name, level.Copies)},
		{min(level.Copies, shape.Executors) > 1, report.Approximate,
			"Sizes count every copy. Spark picks a peer for each at random; the strip takes the next executor."},
		{!shape.Exact() && level.Memory, report.Approximate, "With several tasks at a time, the outcome depends on their timing. " +
			"A strip shows a likely run, and a range goes from the worst order of tasks to the best."},
		{shape.Executors > level.Copies && level.Memory, report.Approximate,
			fmt.Sprintf("The ranges take all the executors to be there from the start, and none to run more than %.0f%% over its share of the tasks.", 100*(cache.Pace-1))},
		{slices.ContainsFunc(works, func(w job.Work) bool { return w.Settings.RDDCompress && w.Held().Basis() != report.Exact }), report.Approximate, compress.TieNote},
		{w.Settings.TestingMemory > 0 && scale.Inputs.StorageBytes == 0, report.OfJob, conf.TestingMemory + " is set, and stands in for the heap."},
		{scale.WideReferences && level.Memory, report.OfJob, "From a heap of 32g up, references take 8 bytes, so objects are larger."},
	} {
		if n.applies {
			notes.Add(n.code, n.text)
		}
	}
}
