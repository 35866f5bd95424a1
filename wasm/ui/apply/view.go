// Package apply is the Apply view: ranked advice, and the exports.
package apply

import (
	"github.com/kryoscope/kryoscope/wasm/protocol"
	"github.com/kryoscope/kryoscope/wasm/ui/state"
)

// View is the Apply tab.
type View struct {
	state.Wired
	changes Changes
	exports Exports
}

// Compute is called before each render.
func (v *View) Compute() {
	v.changes.Advice, v.changes.Leads = state.Ask(v.App, protocol.Advise, protocol.None{}), true
}

// Headline says what the changes would do for the job.
func (v *View) Headline(app *state.App) state.Headline {
	advice := state.Ask(app, protocol.Advise, protocol.None{})
	return state.Headline{Verdict: advice.Get().Verdict, Job: advice.Get().Job.Words, Status: advice.Status}
}
