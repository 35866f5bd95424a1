package shell

import (
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/words"
	"github.com/kryoscope/kryoscope/wasm/ui/dom"
	"github.com/kryoscope/kryoscope/wasm/ui/state"
	"github.com/kryoscope/kryoscope/wasm/ui/steps"
)

// Fault marks the results as stale. It stays in sight for as long as any of them is.
type Fault struct{ state.Wired }

// problem is why the open view has no current answer, or nil.
func (f *Fault) problem() *experiment.Problem {
	if measured := f.App.Measured(); measured.Problem != nil && (!f.App.Empty() || f.App.Declares()) {
		return measured.Problem
	}
	return headline(f.App).Problem
}

// fault says where the input is wrong, or what else went wrong.
func (f *Fault) fault() string {
	p := f.problem()
	if p == nil || f.App.Empty() && !f.App.Declares() {
		return ""
	}
	fault := words.Capital(p.Message) + "."
	switch {
	case steps.Shows(p):
		fault = "The " + string(p.In) + " have an error."
	case p.In == experiment.InCache:
		fault = "A number of the job has an error."
	case p.In == experiment.InShuffle:
		fault = "The shuffle has an error."
	case p.In == experiment.InLog:
		fault = "The log has an error."
	}
	if f.App.Measured().Get().Summary.Records > 0 && !f.App.Empty() {
		return "Stale: this is the last good result. " + fault
	}
	return fault
}

// show goes to the input at fault.
func (f *Fault) show() {
	if p := f.problem(); steps.Shows(p) {
		dom.Focus(string(p.In))
		return
	}
	if in := f.problem().In; f.App.Experiment().View.Tab != string(experiment.InShuffle) { // That view has the job's numbers too.
		f.App.Change(func(e *experiment.Experiment) { e.View.Tab = string(in) })
	}
	dom.Reveal(`#view [aria-invalid="true"], #view .problem`, true)
}

func (f *Fault) hasPlace() bool {
	p := f.problem()
	return steps.Shows(p) || p != nil && (p.In == experiment.InCache || p.In == experiment.InShuffle)
}
