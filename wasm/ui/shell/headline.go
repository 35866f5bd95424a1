package shell

import (
	"slices"

	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/words"
	"github.com/kryoscope/kryoscope/wasm/protocol"
	"github.com/kryoscope/kryoscope/wasm/ui/state"
)

// headline is that of the open view, unless there can be none.
func headline(app *state.App) state.Headline {
	measured, open := app.Measured(), views[openView(app)]
	own, asks := state.Headline{}, false
	if view, answers := open.component.(answering); answers && (open.standsAlone || !app.Empty()) {
		own, asks = view.Headline(app), true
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
		return say("Nothing is measured yet.")
	case measured.Value == nil && app.Work().InParts():
		return say("Reading the files…")
	case measured.Value == nil:
		return say("Starting the engine…")
	case asks, measured.Value.Summary.Records == 0:
		return say("Working it out…")
	}
	sized := app.Sized()
	switch {
	case sized.Value != nil:
		return state.Headline{Verdict: sized.Value.Sizes.Verdict, Job: sized.Value.Sizes.Job.Words, Status: sized.Status}
	case sized.Problem != nil:
		return say("Nothing is measured yet.")
	default:
		return say("Working it out…")
	}
}

// foreseen is the headline where there are only types.
func foreseen(app *state.App) state.Headline {
	answer := state.Ask(app, protocol.Registrations, protocol.None{})
	list, summary := answer.Get(), app.Measured().Get().Summary
	switch {
	case answer.Problem != nil:
		return say("Nothing is measured yet.")
	case list.Error != "":
		return say("Kryo cannot write these types.", words.Capital(list.Error))
	case !list.FromTypes || summary.Root == "":
		return say("Reading the types…")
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

func say(lead string, rest ...string) state.Headline {
	return state.Headline{Verdict: report.Say(lead, rest...)}
}
