// Package logs is the Log view: what a real run cached, beside the prediction.
package logs

import (
	"slices"
	"strconv"

	"github.com/vugu/vugu"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/wasm/protocol"
	"github.com/kryoscope/kryoscope/wasm/ui/dom"
	"github.com/kryoscope/kryoscope/wasm/ui/intake"
	"github.com/kryoscope/kryoscope/wasm/ui/state"
)

// View is the Log tab. A log is no part of the experiment, so it never goes into a link.
type View struct {
	state.Wired
	box        dom.TextBox
	file       *state.File
	args       protocol.LogArgs
	log        state.Answer[protocol.LogPart]
	prediction state.Answer[report.Cache]
	codec      string
}

// Init is called before the first render.
func (v *View) Init() {
	v.box.Overflowed = func(file *state.File) { intake.Paste(v.App, file, state.Log) }
	v.box.Edited = func(t state.Typing) bool {
		v.App.Attach(state.Log, t.File(""), state.Chosen)
		return true
	}
}

// follow starts afresh with each log.
func (v *View) follow(app *state.App) {
	if file := app.Work().Log; file != v.file {
		v.file, v.args = file, protocol.LogArgs{Serial: app.Attachments(), RDD: -1, Executor: -1, Block: protocol.NoBlock}
	}
}

// Compute is called before each render.
func (v *View) Compute() {
	v.follow(v.App)
	v.log, v.prediction = state.Answer[protocol.LogPart]{}, state.Answer[report.Cache]{}
	if v.file != nil {
		v.log = state.AskFile(v.App, protocol.Log, v.args, v.file)
	}
	if v.log.Get().Shown != nil && !v.App.Empty() {
		v.prediction = state.Ask(v.App, protocol.Cache, protocol.CacheOf(v.App.Experiment(), v.args.Block))
	}
}

// Headline says what the run cached, once there is a log.
func (v *View) Headline(app *state.App) (state.Headline, bool) {
	if v.follow(app); v.file == nil {
		return state.Headline{Verdict: report.Say("See what a real run cached.", "Paste or drop its log. It stays on this device.")}, true
	}
	log := state.AskFile(app, protocol.Log, v.args, v.file)
	return state.Headline{Verdict: log.Get().Verdict, Status: log.Status}, true
}

func (v *View) open(files []*state.File) { intake.Open(v.App, files, state.Log) }

func (v *View) clear() {
	v.App.Attach(state.Log, nil, state.Chosen)
	dom.Focus("log")
}

func (v *View) source() string { return dom.Describe(v.file, dom.Previewed(v.file)) }

func (v *View) chooseRDD(event vugu.DOMEvent) {
	v.args.RDD, _ = strconv.Atoi(dom.Value(event))
	v.args.Executor, v.args.Block = -1, protocol.NoBlock
}

func (v *View) chooseExecutor(event vugu.DOMEvent) {
	v.args.Executor, _ = strconv.Atoi(dom.Value(event))
	v.args.Block = protocol.NoBlock
}

// candidates lists the predicted rows that have blocks.
func (v *View) candidates() []*report.CacheRow {
	if v.prediction.Value == nil {
		return nil
	}
	return slices.DeleteFunc(v.prediction.Value.Rows(), func(row *report.CacheRow) bool { return row.Error != "" })
}

// predicted returns the row that stands beside the log, or nil.
func (v *View) predicted() *report.CacheRow {
	rows := v.candidates()
	if len(rows) == 0 {
		return nil
	}
	return rows[max(0, slices.IndexFunc(rows, func(row *report.CacheRow) bool { return row.ID == v.codec }))]
}

// adopt gives the prediction the partitions and the memory of the logged run.
func (v *View) adopt() {
	job := v.log.Get().Job
	v.App.Change(func(e *experiment.Experiment) {
		e.Cache.Partitions, e.Cache.Executors = job.Partitions, job.Executors
		if job.StorageBytes > 0 {
			e.Cache.Heap, e.Cache.StorageBytes = "", job.StorageBytes
		}
	})
}
