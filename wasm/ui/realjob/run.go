package realjob

import (
	"slices"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/wasm/protocol"
	"github.com/kryoscope/kryoscope/wasm/ui/dom"
	"github.com/kryoscope/kryoscope/wasm/ui/state"
)

// Run sets the run that the job was taken from beside the prediction. It is rendered only while there is one.
type Run struct {
	state.Wired
	work   state.Work
	answer state.Answer[*report.Comparison]
	// compared is the run that the last answer is of.
	compared *state.Run
	// open shows the takeover, until the comparison needs its room.
	open bool
}

// Compute is called before each render.
func (r *Run) Compute() {
	last := r.work
	r.work, r.answer = r.App.Work(), state.Answer[*report.Comparison]{}
	if r.work.Logged != last.Logged || r.work.HasSample() != last.HasSample() {
		r.open = r.work.Logged != last.Logged || !r.work.HasSample()
	}
	if !r.work.HasSample() {
		r.compared = nil
		return
	}
	args := protocol.CompareArgs{CacheArgs: protocol.CacheOf(r.work.Experiment, 0), Lead: r.work.Run.Lead}
	if r.shuffles() {
		args.Shuffle = r.work.Experiment.Shuffle
	}
	if r.answer = state.Ask(r.App, protocol.Compare, args); r.answer.Current() {
		r.compared = r.work.Run
	} else if r.compared != r.work.Run {
		r.answer.Value = nil
	}
}

func (r *Run) shuffles() bool { return r.work.Run.Lead.Kind == report.ShuffleLead }

func (r *Run) table() [][]string {
	if c := r.answer.Get(); c != nil {
		return c.Table()
	}
	return nil
}

func (r *Run) notes() []string {
	if c := r.answer.Get(); c != nil {
		return c.Notes
	}
	return r.work.Run.Lead.Notes
}

// wanted asks for what the comparison lacks, or returns "".
func (r *Run) wanted() string {
	const sample = "Paste or drop a sample of its records, and their class, to set the prediction beside the run."
	switch {
	case r.work.Empty():
		return sample
	case r.work.Experiment.MadeUp:
		return "The figures below are of made-up records. " + sample
	case !r.work.HasSample():
		return "The figures below are still of the example’s records. " + sample
	case r.answer.Value == nil && r.answer.Problem != nil, r.answer.Value != nil && r.answer.Get() == nil:
		return "There is no prediction to set beside the run until the error is mended."
	default:
		return ""
	}
}

// key returns the run's own, where the records have those fields and the user has chosen none.
func (r *Run) key() []string {
	key := r.work.Run.Lead.Key
	if key == nil || r.work.Experiment.Shuffle.Key != nil || !r.work.HasSample() {
		return nil
	}
	fields := state.Ask(r.App, protocol.KeyFields, protocol.None{}).Get()
	if slices.ContainsFunc(key, func(name string) bool { return !slices.Contains(fields, name) }) {
		return nil
	}
	return key
}

func (r *Run) projectsAll() bool {
	return r.App.HasAllOfRun() && r.work.Experiment.Cache.Rows == r.work.Run.Job.Cache.Rows
}

func (r *Run) measureAll() {
	r.App.Change(func(e *experiment.Experiment) { e.Cache.Rows = 0 })
	dom.Focus("run")
}

func (r *Run) advise() {
	if !r.shuffles() {
		r.App.Change(func(e *experiment.Experiment) { e.View.Tab = "apply" })
	}
	dom.Reveal("#advice", true)
}
