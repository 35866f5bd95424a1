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

// retry returns what to try again after a failure, or nil.
func (v *Verdict) retry() func() {
	switch _, failure := v.App.AwaitsReader(); {
	case v.App.Failure() != "":
		return v.App.StartEngine
	case failure != "":
		return v.App.FetchReader
	default:
		return nil
	}
}

func (v *Verdict) fetching() bool {
	waiting, failure := v.App.AwaitsReader()
	return waiting && failure == ""
}

func (v *Verdict) countingAction() string {
	if v.counting {
		return "Cancel"
	}
	return "Read them all"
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
	exact := v.headline.Job != "" && v.headline.Current() && !v.headline.Partial
	switch partial := summary.Partial || v.headline.Partial; {
	case partial && exact && v.counting:
		return "This is from all the records. Reading them for the other views…"
	case partial && exact:
		return "This is from all the records; other views are not."
	case partial && v.counting:
		return "From " + some(summary) + ". Reading them all…"
	case partial:
		return "From " + some(summary) + " only."
	case v.counting:
		return "Reading all the records…"
	default:
		return ""
	}
}

// some names the records of a first answer. Their number is not known once the summary is of all.
func some(summary report.Summary) string {
	switch {
	case summary.Table:
		return "a sample from all through the table"
	case summary.Partial:
		return "the first " + words.Count(summary.Records, "record")
	default:
		return "the first records"
	}
}
