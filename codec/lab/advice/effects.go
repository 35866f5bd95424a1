package advice

import (
	"errors"
	"fmt"
	"slices"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/lab/forecast"
	"github.com/kryoscope/kryoscope/codec/lab/shuffling"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/words"
)

// crossing is some trials that one prediction can serve, with a copy of each to measure the other way.
type crossing struct{ trials, copies []*trial }

// crossings groups the changes that reach beyond their own subject. The first group starts with the job as it is.
func (a *adviser) crossings(reaches func(*trial) bool) []crossing {
	groups := []crossing{{[]*trial{a.now}, []*trial{{work: a.Work}}}}
	for _, t := range slices.Concat(a.cards...) {
		if !t.beats(a.now) || !reaches(t) {
			continue
		}
		g := &groups[0]
		if t.work.Data != a.Data || t.work.API != a.API || t.steps[0].routes {
			groups = append(groups, crossing{})
			g = &groups[len(groups)-1]
		}
		g.trials, g.copies = append(g.trials, t), append(g.copies, &trial{work: t.work})
	}
	if len(groups) == 1 && len(groups[0].trials) == 1 {
		return nil
	}
	return groups
}

// addCacheEffects measures the cache after each change to the shuffle that is more than one of route,
// or after any where the cache comes after it.
func (a *adviser) addCacheEffects() {
	groups := a.crossings(func(t *trial) bool { return !t.steps[0].routes || a.Experiment.Cache.AfterShuffle })
	for i, g := range groups {
		forecasts := a.Forecasts
		if i > 0 {
			forecasts = &forecast.Memo{Deal: a.Forecasts.Deal}
		}
		a.weigh(g.copies[0].work.Data.All(a.ctx, "Measuring the cache"), g.copies[0].work.Data.Records, g.copies...)
		a.predict(forecasts, g.copies)
		for j, t := range g.trials {
			then := &g.copies[j].promise
			if row := g.copies[j].row; row != nil {
				then.Bytes, then.Basis, then.Error = row.Bytes, row.Basis, row.Error
			}
			a.affect(t, "The cache", groups[0].copies[0].promise, *then)
			if was := groups[0].copies[0]; then.Error == "" && then.Outcome != was.promise.Outcome {
				t.also.Text += " " + words.Capital(then.Outcome) + "."
			}
		}
	}
}

// addShuffleEffects measures the job's shuffle, if it has one, after each change to the cache.
func (a *adviser) addShuffleEffects() {
	if !a.Experiment.HasShuffle() || a.err != nil {
		return
	}
	groups := a.crossings(func(*trial) bool { return true })
	for i, g := range groups {
		shuffles := a.Shuffles
		if i > 0 {
			shuffles = shuffling.NewMemo(new(forecast.Memo))
		}
		a.move(shuffles, g.copies...)
		if problem := new(*experiment.Problem); errors.As(a.err, problem) && (*problem).In == experiment.InShuffle {
			if a.err = nil; i == 0 {
				return // A half-typed key spoils no advice on the cache.
			}
			g.copies[0].promise.Error = (*problem).Error()
		}
		for j, t := range g.trials {
			a.affect(t, "The shuffle", groups[0].copies[0].promise, g.copies[j].promise)
		}
	}
}

// affect gives a trial its other effect. It withholds one that makes the same API fail there.
func (a *adviser) affect(t *trial, subject string, was, then report.Promise) {
	t.also = &report.Effect{Before: was.Bytes, Bytes: then.Bytes, Basis: a.Caveats().Basis(then.Basis)}
	size := a.amount(then.Bytes, then.Basis)
	switch {
	case then.Error != "":
		if t.also.Text = subject + " cannot then be predicted: " + then.Error + "."; was.Error == "" && t.work.API == a.API {
			t.promise.Error = then.Error
		}
	case was.Error != "":
		t.also.Text = subject + " then runs too, and takes " + size + "."
	case report.Amount(was.Bytes) == report.Amount(then.Bytes):
		t.also.Text = subject + " stays at " + size + "."
	default:
		t.also.Text = fmt.Sprintf("%s %s from %s to %s.", subject, map[bool]string{true: "shrinks", false: "grows"}[then.Bytes < was.Bytes], a.amount(was.Bytes, was.Basis), size)
	}
}
