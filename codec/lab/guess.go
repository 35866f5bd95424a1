package lab

import (
	"context"
	"errors"
	"sync/atomic"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/source/text"
)

// guessedFromBytes is how much of a large text its types are first guessed from.
const guessedFromBytes = 1 << 20

// readOnAGuess makes the first pass with the types of the first records, while a helper infers
// those of all. It starts again if they turn out to differ.
func (l *Lab) readOnAGuess(ctx context.Context) (*Lab, error) {
	o, e := l.options, l.work.Experiment
	var guess text.Inferred
	file, err := o.openText(e, reading(l.work.Job), nil)
	if err == nil {
		guess, err = file.Infer(ctx, 0, func(offset int64) bool { return offset < guessedFromBytes })
	}
	if err != nil { // It may not hold of all the records.
		return l.read(ctx, nil)
	}

	var idle atomic.Bool
	wait := o.Helpers.Ask(Errand{Experiment: e}, func(p experiment.Progress) {
		if idle.Load() {
			o.progress(p.Step, p.Done, p.Total)
		}
	})
	var all Outcome
	var failure error
	holds := func() bool { return all.Inferred.Classes == guess.Classes && all.Inferred.Root == guess.Root }
	untilRefuted, refute := context.WithCancel(ctx)
	defer refute()
	judged := make(chan struct{})
	go func() {
		defer close(judged)
		if all, failure = wait(); !holds() {
			refute()
		}
	}()
	guessed, err := l.read(untilRefuted, &guess)
	idle.Store(true)
	<-judged

	switch {
	case errors.As(failure, new(*experiment.Problem)):
		return nil, failure
	case failure != nil:
		return l.read(ctx, nil)
	case !holds():
		return l.read(ctx, &all.Inferred)
	case err == nil:
		guessed.inferred = all.Inferred // Its notes may differ.
	}
	return guessed, err
}
