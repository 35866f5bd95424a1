// Package apply is the Apply view: ranked advice, and the exports.
package apply

import (
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/words"
	"github.com/kryoscope/kryoscope/wasm/protocol"
	"github.com/kryoscope/kryoscope/wasm/ui/dom"
	"github.com/kryoscope/kryoscope/wasm/ui/present"
	"github.com/kryoscope/kryoscope/wasm/ui/state"
)

// View is the Apply tab.
type View struct {
	state.Wired
	advice state.Answer[report.Advice]
	// variant names the one that the user has picked.
	variant string
	exports Exports
}

// Compute is called before each render.
func (v *View) Compute() { v.advice = state.Ask(v.App, protocol.Advise, protocol.None{}) }

// Headline says what the changes would do for the job.
func (v *View) Headline(app *state.App) (state.Headline, bool) {
	advice := state.Ask(app, protocol.Advise, protocol.None{})
	return state.Headline{Verdict: advice.Get().Verdict, Job: advice.Get().Job.Words, Status: advice.Status}, true
}

// shown returns the variant of a change that the user has picked.
func (v *View) shown(change report.Change) report.Change {
	for _, variant := range change.Variants {
		if variant.Variant == v.variant {
			return variant
		}
	}
	return change
}

// variants lists the ways to make a change, if there are several.
func variants(change report.Change) []report.Change {
	if change.Variants == nil {
		return nil
	}
	return append([]report.Change{change}, change.Variants...)
}

func (v *View) apply(change report.Change) {
	if !v.advice.Current() {
		return // It would undo the edits made since.
	}
	v.App.Apply(func(e *experiment.Experiment) { *e = applied(*e, change) })
	dom.Focus("advice")
}

// applied keeps what the engine was not shown.
func applied(e experiment.Experiment, change report.Change) experiment.Experiment {
	next := change.Apply
	next.Title, next.Records, next.View, next.Reading.Encoding = e.Title, e.Records, e.View, e.Reading.Encoding
	return next
}

func saving(change report.Change) string {
	return change.Basis.OfRatio().Mark("−" + words.Percent(change.Percent/100))
}

func outcomeClass(change report.Change) string {
	return present.Class("outcome", "fits", change.Fits != nil && *change.Fits)
}

// savedOn qualifies a saving, which bounds nothing where fields are left out.
func (v *View) savedOn() string {
	if v.App.Caveats().LeftOut != nil {
		return " on the other fields"
	}
	return ""
}
