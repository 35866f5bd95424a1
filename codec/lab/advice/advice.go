// Package advice tries whole changes to a job, and judges each by the code that gives Sizes, Cache
// and Shuffle their figures. What it promises is therefore what they show once the change is made.
package advice

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/job"
	"github.com/kryoscope/kryoscope/codec/lab/forecast"
	"github.com/kryoscope/kryoscope/codec/lab/shuffling"
	"github.com/kryoscope/kryoscope/codec/order"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/words"
)

// Subject is the job to advise on.
type Subject struct {
	job.Work
	Forecasts *forecast.Memo
	Shuffles  *shuffling.Memo
	// Declarations is the text of the types.
	Declarations string
	// Open reads the same records again, for an experiment with other types or columns.
	Open func(experiment.Experiment) (job.Work, error)
}

// Advise ranks the changes that save, by how much, and puts any that loses data last.
func Advise(ctx context.Context, s Subject) (report.Advice, error) {
	a := newAdviser(ctx, s)
	if s.API.SQL {
		a.tryDatasetChanges()
	} else {
		a.tryRDDChanges()
	}
	a.judge(s.Forecasts, append([]*trial{a.now}, slices.Concat(a.cards...)...))
	a.tryNarrowerTypes()
	a.trySelections()
	a.addShuffleEffects()
	if a.err != nil {
		return report.Advice{}, a.err
	}

	cards := a.ranked()
	advice := report.Advice{Job: s.Report(), From: s.Own().ID, Records: s.Data.Records, Promise: a.now.promise, Changes: a.reports(cards)}
	if a.now.work.Held().IsObjects() {
		advice.From = report.Objects
	}
	advice.Verdict, advice.Notes = a.verdict(cards), a.closingNotes(slices.Concat(cards...))
	return advice, nil
}

// ranked keeps what still saves on all the records. A card leads with its first variant, unless
// another fits where that does not, or is clearly smaller and loses no more. Cards for the
// largest reducer come first.
func (a *adviser) ranked() (cards [][]*trial) {
	for _, card := range a.cards {
		card = slices.DeleteFunc(card, func(t *trial) bool { return !t.worthLeaving(a.now) })
		if len(card) == 0 {
			continue
		}
		lead := 0
		for i, t := range card {
			if t.fits() && !card[lead].fits() || t.fits() == card[lead].fits() && t.drops == "" && t.beats(card[lead]) {
				lead = i
			}
		}
		cards = append(cards, slices.Concat(card[lead:lead+1], card[:lead], card[lead+1:]))
	}
	order.Sort(cards, func(x, y []*trial) int {
		return cmp.Or(cmp.Compare(x[0].drops, y[0].drops), cmp.Compare(y[0].goal, x[0].goal), cmp.Compare(x[0].size(x[0].goal), y[0].size(x[0].goal)))
	})
	return cards
}

func (a *adviser) reports(cards [][]*trial) []report.Change {
	changes := make([]report.Change, len(cards))
	for i, card := range cards {
		changes[i] = a.report(card[0])
		for _, variant := range card[1:] {
			changes[i].Variants = append(changes[i].Variants, a.report(variant))
		}
	}
	return changes
}

// report turns a trial into what the user reads.
func (a *adviser) report(t *trial) report.Change {
	change := report.Change{
		ID: t.id, Variant: t.variant, Promise: t.promise, Goal: t.goal, Also: t.also, CPU: a.cpu(t),
		Settings: t.work.ConfSince(a.Work), Apply: t.work.Experiment, LosesData: t.drops != "",
	}
	if before := a.now.size(t.goal); a.now.promise.Error == "" {
		change.Saves = before - t.size(t.goal)
		change.Percent = 100 * float64(change.Saves) / float64(before)
	} else {
		change.Goal = report.Runs
	}
	var titles, costs, code []string
	for _, s := range t.steps {
		titles, costs, code = append(titles, s.title), append(costs, s.cost), append(code, s.code)
	}
	change.Title = words.Capital(words.List(titles))
	change.Cost = strings.Join(strings.Fields(strings.Join(append(costs, a.padding(t.work)...), " ")), " ")
	change.Code = strings.TrimSpace(strings.Join(code, "\n"))
	if a.now.promise.Basis == report.Estimated && change.Basis == report.Exact {
		change.Basis = report.Estimated
	}
	if a.shuffle != nil {
		change.Apply.Cache = a.Experiment.Cache // A level that is spelled out would say that the job caches.
	}
	if change.Apply.Records = ""; change.Apply.Codecs != nil && !slices.Contains(change.Apply.Codecs, t.work.Own().ID) {
		change.Apply.Codecs = append(slices.Clone(change.Apply.Codecs), t.work.Own().ID)
	}
	return change
}
