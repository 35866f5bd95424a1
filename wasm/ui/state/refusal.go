package state

import (
	"errors"

	"github.com/kryoscope/kryoscope/codec/experiment"
)

// Refusal is the text of a field that gave no value. The input keeps its last one, so the answers
// that depend on it are stale.
type Refusal struct {
	Text    string              `json:"text"`
	Problem *experiment.Problem `json:"problem"`
}

// Enter takes the text of a field, which set reads into the experiment or refuses with a Problem.
func (a *App) Enter(in Input, text string, set func(*experiment.Experiment) error) {
	var problem *experiment.Problem
	next := a.work.edited(func(e *experiment.Experiment) { errors.As(set(e), &problem) })
	if delete(next.Refused, in); problem != nil {
		next.Refused[in] = Refusal{text, problem}
	}
	a.set(next, Typed)
}

// Refusal returns the first that bears on the answers: all of them, or else those that do not
// depend on the job's scale.
func (a *App) Refusal(withScale bool) *experiment.Problem {
	for _, in := range inputs {
		if p := a.work.Refused[in].Problem; p != nil && (withScale || p.In != experiment.InCache) &&
			(withScale && a.showsShuffle() || p.In != experiment.InShuffle) {
			return p
		}
	}
	return nil
}
