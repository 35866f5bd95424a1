// Package logs is the Log view: what a real run cached and shuffled.
package logs

import (
	"cmp"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/wasm/protocol"
	"github.com/kryoscope/kryoscope/wasm/ui/dom"
	"github.com/kryoscope/kryoscope/wasm/ui/intake"
	"github.com/kryoscope/kryoscope/wasm/ui/state"
)

// View is the Log tab. A log is no part of the experiment, so it never goes into a link.
type View struct {
	state.Wired
	box  dom.TextBox
	file *state.File
	args protocol.LogArgs
	log  state.Answer[protocol.LogPart]
	// cancelled is set while the user does not want the file read.
	cancelled bool
	caches    Caches
	stages    Stages
}

// Init is called before the first render.
func (v *View) Init() {
	v.caches.view, v.stages.view = v, v
	v.box.Overflowed = func(file *state.File) { intake.Paste(v.App, file, state.Log) }
	v.box.Edited = func(t state.Typing) bool {
		if intake.Divert(v.App, t.Added(cmp.Or(v.file, new(state.File)).Start()), state.Log) {
			return true
		}
		file := t.File("")
		if file != nil {
			file.Private = intake.HasSettings(t.Text)
		}
		v.App.Attach(state.Log, file, state.Chosen)
		return true
	}
}

// ask starts afresh with each log.
func (v *View) ask(app *state.App) state.Answer[protocol.LogPart] {
	if file := app.Work().Log; file != v.file {
		v.file, v.cancelled = file, false
		v.args = protocol.LogArgs{Serial: app.Attachments(), RDD: -1, Executor: -1, Block: protocol.NoBlock}
	}
	if v.file == nil || v.file.Gone() || v.cancelled {
		return state.Answer[protocol.LogPart]{}
	}
	if v.args.Name = v.file.Name; v.file.Parts != nil {
		v.args.ListBytes = v.file.Parts.ListBytes
	}
	log := state.AskFile(app, protocol.Log, v.args, v.file)
	if log.Get().Serial != v.args.Serial { // Another run's figures are no last good result.
		log.Value = nil
	}
	return log
}

// Compute is called before each render.
func (v *View) Compute() { v.log = v.ask(v.App) }

// Headline says what the run did, once there is a log.
func (v *View) Headline(app *state.App) state.Headline {
	say := func(lead, rest string) state.Headline {
		return state.Headline{Verdict: report.Say(lead, rest)}
	}
	switch log := v.ask(app); {
	case v.file == nil || v.file.Gone():
		return say("See what a real run cached and shuffled.", "Paste or drop its event log or its text logs. They stay on this device.")
	case v.cancelled:
		return say("The log has not been read.", "")
	case log.Value != nil:
		return state.Headline{Verdict: log.Value.Verdict, Status: log.Status}
	case log.Problem != nil:
		return say("The log could not be read.", "")
	default:
		return say("Reading the log…", "")
	}
}

func (v *View) open(files []*state.File) { intake.Open(v.App, files, state.Log) }

func (v *View) clear() {
	v.App.Attach(state.Log, nil, state.Chosen)
	dom.Focus("log")
}

// boxed reports whether the log is a text to show. An event log's is not worth reading, and has secrets.
func (v *View) boxed() bool {
	return v.file == nil || !v.file.Gone() && (v.file.Pasted || !v.file.Private)
}

func (v *View) source() string {
	switch {
	case intake.Opening != "":
		return "Opening " + intake.Opening + "…"
	case v.boxed():
		return dom.Describe(v.file, dom.Previewed(v.file))
	default:
		return ""
	}
}

// opened describes a log that is not in the box.
func (v *View) opened() string {
	if v.file.Gone() {
		return "It was not kept, since a job’s settings may have secrets. Open it again to see the run."
	}
	return conf.FormatSize(v.file.Size-v.args.ListBytes) + ". It stays on this device, until the page is closed or reloaded."
}

// ending says where an event log stops, if that is before the run did.
func (v *View) ending() string {
	if app := v.log.Get().Application; app != nil {
		return app.Ending.Text
	}
	return ""
}

// take makes a lead the job.
func (v *View) take(lead *report.Lead) {
	v.App.TakeRun(*lead, v.log.Value.JobOf(lead), func() { dom.Reveal("#run", true) })
}
