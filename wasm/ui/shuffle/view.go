// Package shuffle is the Shuffle view: what a shuffle writes, and what each reducer reads.
package shuffle

import (
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/words"
	"github.com/kryoscope/kryoscope/wasm/protocol"
	"github.com/kryoscope/kryoscope/wasm/ui/apply"
	"github.com/kryoscope/kryoscope/wasm/ui/cache"
	"github.com/kryoscope/kryoscope/wasm/ui/state"
)

// View is the Shuffle tab.
type View struct {
	state.Wired
	answer    state.Answer[protocol.Shuffled]
	broadcast state.Answer[report.Broadcast]
	controls  cache.Controls
	chart     Chart
	changes   apply.Changes
}

// Compute is called before each render.
func (v *View) Compute() {
	v.answer = ask(v.App)
	shown := v.answer.Get()
	v.controls.Use, v.controls.Found = cache.ToShuffle, cache.Found{Rows: shown.Records, Tasks: shown.Tasks, Reducers: shown.Inputs.Reducers}
	v.chart.show(v.answer.Value)
	v.changes.Advice = state.Ask(v.App, protocol.AdviseShuffle, protocol.None{})
	v.changes.Placed, v.changes.Said = v.placed(v.changes.Advice.Problem), shown.Own.Warnings
	v.broadcast = state.Ask(v.App, protocol.Broadcast, protocol.None{})
}

// placed returns another query's problem if the shuffle's own says as much.
func (v *View) placed(problem *experiment.Problem) *experiment.Problem {
	if v.answer.Problem == nil {
		return nil
	}
	return problem
}

func ask(app *state.App) state.Answer[protocol.Shuffled] {
	e := app.Experiment()
	return state.Ask(app, protocol.Shuffle, protocol.CacheArgs{Inputs: e.Cache, Shuffle: e.Shuffle})
}

// Headline says how much moves, and whether one reducer gets too much.
func (v *View) Headline(app *state.App) state.Headline {
	answer := ask(app)
	return state.Headline{Verdict: answer.Get().Verdict, Job: answer.Get().Job, Status: answer.Status}
}

func (v *View) own() *report.ShuffleRow { return &v.answer.Value.Own }

// sensible words the offer of another number of reducers.
func (v *View) sensible() string {
	if n := v.own().SensibleReducers; n != v.answer.Value.Inputs.Reducers {
		return "Use " + words.Count(n, "reducer")
	}
	return "The number of reducers is sensible"
}

func (v *View) beSensible() {
	if v.answer.Current() {
		v.App.Change(func(e *experiment.Experiment) { e.Shuffle.Reducers = v.own().SensibleReducers })
	}
}

// behind marks the keys of a reducer that gets too much.
func (v *View) behind() (marked []bool) {
	for _, key := range v.own().Keys {
		marked = append(marked, v.own().Skewed && key.Reducer == v.own().Largest)
	}
	return marked
}
