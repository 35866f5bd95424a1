// Package cache is the Cache view: whether the data fits Spark's cache, block by block.
package cache

import (
	"strconv"

	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/wasm/protocol"
	"github.com/kryoscope/kryoscope/wasm/ui/columns"
	"github.com/kryoscope/kryoscope/wasm/ui/examples"
	"github.com/kryoscope/kryoscope/wasm/ui/state"
)

// View is the Cache tab.
type View struct {
	state.Wired
	answer    state.Answer[report.Cache]
	reference *examples.Reference
	controls  Controls
	after     After
	columns   columns.Panel
	block     int
	observing bool
}

// Init is called each time that the tab is shown.
func (v *View) Init() {
	v.block = protocol.NoBlock
	if v.observing {
		return
	}
	v.observing = true
	v.App.Observe(func(edit state.Edit) {
		if v.columns.Follow(edit, v.App.Work()); edit.Cause == state.Replaced {
			v.block = protocol.NoBlock
		}
	})
}

// Compute is called before each render.
func (v *View) Compute() {
	v.answer = v.ask(v.App)
	shown := v.answer.Get()
	v.controls.Found = Found{Rows: shown.Records, Tasks: shown.Partitions, OfLog: shown.Inputs.StorageBytes > 0}
	if v.after.controls.Found = (Found{}); shown.Shuffle != nil { // Its partitions are then the reducers.
		v.controls.Found.Tasks, v.after.controls.Found.Reducers = 0, shown.Partitions
	}
	v.columns.ByColumn, v.columns.Status = shown.ByColumn, v.answer.Status
	v.reference = examples.ReferenceFor(v.App.Experiment())
}

func (v *View) ask(app *state.App) state.Answer[report.Cache] {
	return state.Ask(app, protocol.Cache, protocol.CacheOf(app.Experiment(), v.block))
}

// Headline says whether the job fits.
func (v *View) Headline(app *state.App) state.Headline {
	answer := v.ask(app)
	return state.Headline{Verdict: answer.Get().Verdict, Job: answer.Get().Job.Words, Status: answer.Status}
}

// shortage returns a codec's first shortage in the prediction.
func (v *View) shortage(id string) string {
	for _, row := range v.answer.Value.Codecs {
		switch {
		case row.ID != id || row.Error != "":
		case row.FirstShortage == nil:
			return "never"
		default:
			return strconv.Itoa(*row.FirstShortage)
		}
	}
	return report.None
}
