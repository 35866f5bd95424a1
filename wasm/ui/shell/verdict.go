package shell

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/words"
	"github.com/kryoscope/kryoscope/wasm/protocol"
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

// headline is that of the open view, unless there can be none.
func headline(app *state.App) state.Headline {
	say := func(lead, rest string) state.Headline { return state.Headline{Verdict: report.Say(lead, rest)} }
	measured, open := app.Measured(), views[openView(app)]
	own, asks := state.Headline{}, false
	if view, answers := open.component.(answering); answers && (open.standsAlone || !app.Empty()) {
		own, asks = view.Headline(app)
	}
	switch awaitsReader, failure := app.AwaitsReader(); {
	case app.Failure() != "":
		return say("The engine could not start.", words.Capital(app.Failure()))
	case failure != "":
		return say("The Parquet reader could not be downloaded.", "Check the connection ("+failure+"). If the site has been updated meanwhile, reload the page.")
	case awaitsReader:
		return say("Loading the Parquet reader…", "It is downloaded once, and then kept. Your files stay on this device.")
	case own.Lead != "":
		return own
	case app.TypesOnly():
		return foreseen(app)
	case app.Empty():
		return say("See what your records cost in Spark’s cache.", "Paste a few, drop a file, or choose an example. They stay on this device.")
	case measured.Get().Summary.Records == 0 && measured.Problem != nil, own.Problem != nil:
		return say("Nothing is measured yet.", "")
	case measured.Value == nil && app.Work().InParts():
		return say("Reading the files…", "")
	case measured.Value == nil:
		return say("Starting the engine…", "")
	case asks, measured.Value.Summary.Records == 0:
		return say("Working it out…", "")
	}
	sized := app.Sized()
	switch {
	case sized.Value != nil:
		return state.Headline{Verdict: sized.Value.Sizes.Verdict, Job: sized.Value.Sizes.Job.Words, Status: sized.Status}
	case sized.Problem != nil:
		return say("Nothing is measured yet.", "")
	default:
		return say("Working it out…", "")
	}
}

// foreseen is the headline where there are only types.
func foreseen(app *state.App) state.Headline {
	answer := state.Ask(app, protocol.Registrations, protocol.None{})
	list, summary := answer.Get(), app.Measured().Get().Summary
	switch {
	case answer.Problem != nil:
		return state.Headline{Verdict: report.Say("Nothing is measured yet.")}
	case list.Error != "":
		return state.Headline{Verdict: report.Say("Kryo cannot write these types.", words.Capital(list.Error))}
	case !list.FromTypes || summary.Root == "":
		return state.Headline{Verdict: report.Say("Reading the types…")}
	}
	needed := len(slices.DeleteFunc(slices.Clone(list.Classes), func(c report.Class) bool { return c.Unused || c.BySpark }))
	count, lacks := words.Count(needed, "class"), ""
	if summary.Job.LeftOut != nil {
		count = report.AtLeast.Mark(count)
	}
	if list.Lacks != nil {
		lacks = "Your list lacks " + words.Number(len(list.Lacks)) + " of them."
	}
	lead := summary.Job.Head("A job of " + summary.Root + " has " + count + " to register with Kryo.")
	return state.Headline{Verdict: report.Say(lead, lacks, "That follows from the types alone; sizes need records."), Status: answer.Status}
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
