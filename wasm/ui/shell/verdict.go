package shell

import (
	"cmp"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/words"
	"github.com/kryoscope/kryoscope/wasm/ui/state"
	"github.com/kryoscope/kryoscope/wasm/ui/steps"
)

// Verdict is the answer in a sentence, and how far it can be trusted.
type Verdict struct {
	state.Wired
	headline state.Headline
	counting bool
	progress experiment.Progress
}

// Compute is called before each render.
func (v *Verdict) Compute() {
	v.headline = v.answer()
	v.counting, v.progress = v.App.Counting()
	v.progress.Step = cmp.Or(v.progress.Step, "Reading")
}

func (v *Verdict) countingAction() string {
	if v.counting {
		return "Cancel"
	}
	return "Read them all"
}

// answer is that of the open view, unless there can be none.
func (v *Verdict) answer() state.Headline {
	say := func(lead, rest string) state.Headline { return state.Headline{Verdict: report.Say(lead, rest)} }
	measured, open := v.App.Measured(), views[openView(v.App)]
	own, asks := state.Headline{}, false
	if view, answers := open.component.(answering); answers && (open.standsAlone || !v.App.Empty()) {
		own, asks = view.Headline(v.App)
	}
	switch {
	case v.App.Failure() != "":
		return say("The engine could not start.", words.Capital(v.App.Failure()))
	case own.Lead != "":
		return own
	case v.App.Empty():
		return say("See what your records cost in Spark’s cache.", "Paste a few, drop a file, or choose an example. They stay on this device.")
	case measured.Value == nil && measured.Problem != nil, own.Problem != nil:
		return say("Nothing is measured yet.", "")
	case measured.Value == nil:
		return say("Starting the engine…", "")
	case asks:
		return say("Working it out…", "")
	}
	return state.Headline{Verdict: measured.Value.Sizes.Verdict, Job: measured.Value.Sizes.Job.Words, Status: measured.Status}
}

// fault says where the input is wrong, or what else went wrong.
func (v *Verdict) fault() string {
	measured := v.App.Measured()
	if measured.Problem == nil || v.App.Empty() {
		return ""
	}
	fault := words.Capital(measured.Problem.Message)
	if steps.Shows(measured.Problem) {
		fault = "The " + string(measured.Problem.In) + " have an error."
	}
	if measured.Value != nil {
		return "Stale: this is the last good result. " + fault
	}
	return fault
}

// extent says how much of a large input the figures cover.
func (v *Verdict) extent() string {
	summary := v.App.Measured().Get().Summary
	switch {
	case summary.Partial && v.counting:
		return "From the first " + words.Count(summary.Records, "record") + ". Reading them all…"
	case summary.Partial:
		return "From the first " + words.Count(summary.Records, "record") + " only."
	case v.counting:
		return "Reading all the records…"
	default:
		return ""
	}
}
