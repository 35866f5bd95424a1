package advice

import (
	"context"
	"fmt"
	"slices"

	"github.com/kryoscope/kryoscope/codec/job"
	"github.com/kryoscope/kryoscope/codec/lab/shuffling"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/words"
)

// AdviseShuffle ranks the changes to a job's shuffle: those that shrink its largest reducer, then
// those that move less, and last any that loses data.
func AdviseShuffle(ctx context.Context, s Subject) (report.Advice, error) {
	a := &adviser{Subject: s, ctx: ctx, sample: s.Data.Sample.Draw(screenFootprint), now: &trial{work: s.Work, goal: report.FewerBytes}}
	whole := a.move(s.Shuffles, a.now)
	if a.err != nil {
		return report.Advice{}, a.err
	}
	own := &whole.Codecs[0]
	a.shuffle, a.screenMoves = whole, a.screener(whole)
	a.findLosses()
	a.screen(a.now)
	if s.API.SQL {
		a.tryCompression(nil, nil)
	} else {
		a.trySettings(nil, a.try())
	}
	a.tryRoutes()
	a.move(s.Shuffles, append([]*trial{a.now}, slices.Concat(a.cards...)...)...)
	if a.err == nil && own.Error == "" && a.Columns != nil {
		a.tryDropping(a.shuffledCosts())
	}
	a.addCacheEffects()
	if a.err != nil {
		return report.Advice{}, a.err
	}

	cards := a.ranked()
	advice := report.Advice{Job: whole.Job, From: own.ID, Records: whole.Records, Promise: a.now.promise, Changes: a.reports(cards), Notes: a.notes}
	advice.Verdict = shuffleVerdict(&advice, own)
	for _, t := range append([]*trial{a.now}, slices.Concat(cards...)...) {
		advice.Notes.Merge(slices.DeleteFunc(slices.Clone(t.moved.Notes), func(n report.Note) bool { return n.Code != report.Approximate }))
	}
	advice.Notes.Merge(own.Warnings)
	return advice, nil
}

// screener projects from the sample, unless the prediction itself reads no more than that.
func (a *adviser) screener(whole *report.Shuffle) func(*trial) {
	if whole.Basis == report.Projected || int64(a.sample.Records) == whole.Records {
		return func(t *trial) { a.move(a.Shuffles, t) }
	}
	projections := shuffling.NewMemo(a.Forecasts)
	return func(t *trial) {
		t.work.Experiment.Cache.Rows = whole.Records
		a.move(projections, t)
		t.work.Experiment.Cache.Rows = 0
	}
}

// move gives trials on the same records the figures of Shuffle, in one pass.
func (a *adviser) move(shuffles *shuffling.Memo, trials ...*trial) (whole *report.Shuffle) {
	if a.err != nil {
		return nil
	}
	if whole, a.err = shuffles.Predict(a.ctx, worksOf(trials)...); a.err != nil {
		return nil
	}
	for i, t := range trials {
		row := &whole.Codecs[i]
		t.moved, t.promise = row, report.Promise{Held: report.Held{Form: row.Form, Error: row.Error, Basis: row.Basis}}
		if p := &t.promise; row.Error == "" {
			p.Bytes, p.PerRecord = row.Bytes, float64(row.Bytes)/float64(whole.Records)
			p.Reducers, p.LargestBytes = len(row.Reducers), row.Reducers[row.Largest].Bytes
			p.Outcome = fmt.Sprintf("The shuffle moves %s to %s, and the largest reads %s",
				a.amount(p.Bytes, p.Basis), words.Count(p.Reducers, "reducer"), a.amount(p.LargestBytes, p.Basis))
			if bounds := row.Projection; bounds != nil && t.work.Experiment.Shuffle.Combine {
				p.Outcome += fmt.Sprintf(" (%s to %s in all, by how many keys there are)", report.Amount(bounds.LowBytes), report.Amount(bounds.HighBytes))
			}
		}
	}
	return whole
}

func worksOf(trials []*trial) []job.Work {
	works := make([]job.Work, len(trials))
	for i, t := range trials {
		works[i] = t.work
	}
	return works
}

func (a *adviser) amount(bytes int64, basis report.Basis) string {
	return a.Caveats().Basis(basis).Mark(report.Amount(bytes))
}

// shuffleVerdict names the best change for each goal, of those that keep all the data.
func shuffleVerdict(advice *report.Advice, own *report.ShuffleRow) report.Verdict {
	if own.Error != "" {
		remedy := "None of the changes that were tried helps."
		if len(advice.Changes) > 0 {
			remedy = "It would run after " + words.Count(len(advice.Changes), "change") + " below, each on its own."
		}
		return report.Say("This shuffle cannot be predicted as it is: "+own.Error+".", remedy)
	}
	var sentences []string
	said := map[report.Goal]bool{}
	for _, c := range advice.Changes {
		saves := " saves " + words.Percent(c.Percent/100) + c.Goal.Of() + "."
		switch {
		case c.LosesData, said[c.Goal]:
		case c.ID == combineID:
			sentences = append(sentences, "If the job reduces each key's values, combining them first"+saves)
		case len(sentences) == 0:
			sentences, said[c.Goal] = append(sentences, "The best change"+saves), true
		default:
			sentences, said[c.Goal] = append(sentences, "Another change"+saves), true
		}
	}
	switch {
	case len(advice.Changes) == 0:
		sentences = []string{"None of the changes that were tried makes this shuffle smaller or more even."}
	case sentences == nil:
		sentences = []string{"Short of dropping columns, none of the changes that were tried makes this shuffle smaller or more even."}
	case own.Skewed && !said[report.SmallerReducer]:
		sentences = append(sentences, "Neither salt nor another number of reducers makes the largest reducer clearly smaller.")
	}
	return report.Say(sentences[0], sentences[1:]...)
}
