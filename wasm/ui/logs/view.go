// Package logs is the Log view: what a real run cached, beside the prediction.
package logs

import (
	"slices"
	"strconv"
	"strings"

	"github.com/vugu/vugu"
	"github.com/vugu/vugu/js"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/wasm/protocol"
	"github.com/kryoscope/kryoscope/wasm/ui/dom"
	"github.com/kryoscope/kryoscope/wasm/ui/state"
)

const previewBytes = 4 << 10

// View is the Log tab. A log is no part of the experiment, so it never goes into a link.
type View struct {
	state.Wired
	box dom.TextBox
	// text is what the box holds: all of the log, or with preview set its start.
	text    string
	preview bool
	file    *state.File
	// unreadable says why the last file could not be opened.
	unreadable *experiment.Problem

	args       protocol.LogArgs
	log        state.Answer[protocol.LogPart]
	prediction state.Answer[report.Cache]
	codec      string
}

// Init is called before the first render.
func (v *View) Init() {
	v.box.Overflowed = v.open
	v.box.Edited = func(text string) bool {
		v.takeText("", text)
		return true
	}
}

// Compute is called before each render.
func (v *View) Compute() {
	v.log, v.prediction = state.Answer[protocol.LogPart]{}, state.Answer[report.Cache]{}
	if v.file != nil {
		v.log = state.AskFile(v.App, protocol.Log, v.args, v.file)
	}
	if v.log.Get().Shown != nil && !v.App.Empty() {
		v.prediction = state.Ask(v.App, protocol.Cache, protocol.CacheArgs{Inputs: v.App.Experiment().Cache, Block: v.args.Block})
	}
}

// Headline says what the run cached, once there is a log.
func (v *View) Headline(app *state.App) (state.Headline, bool) {
	if v.file == nil {
		return state.Headline{Verdict: report.Say("See what a real run cached.", "Paste or drop its log. It stays on this device.")}, true
	}
	log := state.AskFile(app, protocol.Log, v.args, v.file)
	return state.Headline{Verdict: log.Get().Verdict, Status: log.Status}, true
}

func (v *View) take(file *state.File, text string, preview bool) {
	v.file, v.text, v.preview, v.unreadable = file, text, preview, nil
	v.args = protocol.LogArgs{Serial: v.args.Serial + 1, RDD: -1, Executor: -1, Block: protocol.NoBlock}
}

func (v *View) takeText(name, text string) {
	var file *state.File
	if strings.TrimSpace(text) != "" {
		file = dom.NewFile(name, dom.Blob(text))
	}
	v.take(file, text, false)
}

func (v *View) open(file *state.File) {
	if file == nil {
		return
	}
	dom.Decode(file, "", dom.MaxBoxBytes, func(decoded dom.Decoded, failure string) {
		switch {
		case failure != "":
			v.unreadable = &experiment.Problem{Message: file.Name + " could not be read (" + failure + "); choose a log"}
		case decoded.File != nil:
			v.take(decoded.File, strings.ToValidUTF8(decoded.Text[:min(len(decoded.Text), previewBytes)], ""), true)
		default:
			v.takeText(file.Name, decoded.Text)
		}
	})
}

func (v *View) clear() {
	v.takeText("", "")
	dom.Focus("log")
}

func (v *View) takeDrops(element js.Value) { dom.OnDrop(element, v.open) }

// source names the file, and says if the box shows only its start.
func (v *View) source() (text string) {
	if v.file != nil && v.file.Name != "" {
		text = v.file.Name + ", " + conf.FormatSize(v.file.Size) + ". "
	}
	if v.preview {
		text += "The box shows only the start, and cannot be edited."
	}
	return text
}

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
