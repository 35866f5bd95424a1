package shell

import (
	"cmp"
	"strings"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/words"
	"github.com/kryoscope/kryoscope/wasm/ui/state"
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
	v.headline = headline(v.App)
	v.counting, v.progress = v.App.Counting()
	v.progress.Step = cmp.Or(v.progress.Step, "Reading")
}

func (v *Verdict) countingAction() string {
	if v.counting {
		return "Cancel"
	}
	return "Read them all"
}

// headline is that of the open view, unless there can be none.
func headline(app *state.App) state.Headline {
	say := func(lead, rest string) state.Headline { return state.Headline{Verdict: report.Say(lead, rest)} }
	measured, open := app.Measured(), views[openView(app)]
	own, asks := state.Headline{}, false
	if view, answers := open.component.(answering); answers && (open.standsAlone || !app.Empty()) {
		own, asks = view.Headline(app)
	}
	switch {
	case app.Failure() != "":
		return say("The engine could not start.", words.Capital(app.Failure()))
	case own.Lead != "":
		return own
	case app.Empty():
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

// job also marks a stale headline, which on a narrow screen stands far from the Fault.
func (v *Verdict) job() string {
	if v.headline.Problem != nil {
		return strings.TrimSuffix("Stale · "+v.headline.Job, " · ")
	}
	return v.headline.Job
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
