package advice

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/kryoscope/kryoscope/codec/compress"
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/job"
	"github.com/kryoscope/kryoscope/codec/job/api"
	"github.com/kryoscope/kryoscope/codec/job/shuffle"
	"github.com/kryoscope/kryoscope/codec/lab/forecast"
	"github.com/kryoscope/kryoscope/codec/lab/shuffling"
	"github.com/kryoscope/kryoscope/codec/measure"
	"github.com/kryoscope/kryoscope/codec/report"
)

// screenFootprint bounds the records on which changes are first tried. Those that are worth it are
// then measured on all.
const screenFootprint = 2 << 20

// adviser tries changes. Its first error sticks.
type adviser struct {
	Subject
	ctx    context.Context
	sample measure.Sample
	now    *trial
	// rows and partitions are those of the whole data set. The latter is 0 unless it is projected.
	rows       int64
	partitions int
	// lost has, by format, what a round trip through it does to the records.
	lost map[string]measure.Weight
	// shuffle is the job's own where the changes are to that, and screenMoves then screens them.
	shuffle     *report.Shuffle
	screenMoves func(*trial)
	// cards holds the trials that are worth advising, each with its variants.
	cards [][]*trial
	notes report.Notes
	err   error
}

// step is one edit of a job.
type step struct {
	// title stands inside a sentence.
	title, cost, code string
	edit              func(*experiment.Experiment)
	// routes marks one that changes only where a shuffle's records go, and evens one that does so
	// for the sake of the largest reducer.
	routes, evens bool
}

// trial is the job after some steps, and what it then takes.
type trial struct {
	id, variant string
	steps       []step
	work        job.Work
	// promise is of the sample, until the trial is judged. Row is then its prediction, if there is one.
	promise report.Promise
	row     *report.CacheRow
	// failed marks plain objects that stand in for a job that Spark cannot run.
	failed bool
	// drops names the columns that it gives up, in a sentence.
	drops string
	// goal is set for a change to the shuffle, and moved is then its prediction.
	goal  report.Goal
	moved *report.ShuffleRow
	also  *report.Effect
	// spent is nil until it is first asked for.
	spent *spent
}

func newAdviser(ctx context.Context, s Subject) *adviser {
	a := &adviser{Subject: s, ctx: ctx, sample: s.Data.Sample.Draw(screenFootprint), now: &trial{work: s.Work}, rows: s.Data.Records}
	if s.Experiment.Cache.Projects() || s.Data.Partial {
		var whole *report.Cache
		if whole, a.err = s.Forecasts.Predict(ctx, s.Work); a.err == nil {
			a.rows, a.partitions = whole.Records, whole.Partitions
		}
	}
	a.findLosses()
	a.screen(a.now)
	if failure := cmp.Or(a.now.promise.Error, a.failure(s.Work)); failure != "" {
		a.notes.Add(report.OfFormat, "As it is, the job fails on these records, so savings are counted from plain objects: "+failure)
		a.now.work.API, a.now.work.Level = api.RDD, api.RDD.Levels[0]
		a.now.failed = true
		a.screen(a.now)
	}
	return a
}

// try measures some steps on the sample. It returns nil where Spark would fail, or lose a value.
func (a *adviser) try(steps ...step) *trial {
	e := a.Spelled()
	for _, s := range steps {
		s.edit(&e)
	}
	t := &trial{steps: steps, work: a.Work, goal: a.now.goal}
	if len(steps) > 0 && steps[0].evens {
		t.goal = report.SmallerReducer
	}
	var err error
	if t.work.Job, err = job.Parse(e, a.Types); err != nil || a.loses(t.work) {
		return nil
	}
	if a.screen(t); t.promise.Error != "" || a.err != nil {
		return nil
	}
	return t
}

// reopen judges a step that changes the records' schema. It returns nil where they do not read so.
func (a *adviser) reopen(id string, s step) *trial {
	e, t := a.Spelled(), &trial{id: id, steps: []step{s}, goal: a.now.goal}
	s.edit(&e)
	var err error
	if t.work, err = a.Open(e); err != nil {
		a.err = a.ctx.Err()
		return nil
	}
	if _, err := shuffle.NewRoute(t.work, 1); err != nil && e.Cache.AfterShuffle { // It has lost the key.
		return nil
	}
	if a.shuffle != nil {
		a.move(shuffling.NewMemo(new(forecast.Memo)), t)
	} else {
		a.judge(&forecast.Memo{Deal: a.Forecasts.Deal}, []*trial{t})
	}
	return t
}

func (a *adviser) screen(t *trial) {
	if a.shuffle != nil {
		a.screenMoves(t)
		return
	}
	a.weigh(a.Data.Over(a.ctx, "Trying changes", a.sample), int64(a.sample.Records), t)
}

func (a *adviser) weigh(pass measure.Pass, records int64, trials ...*trial) {
	if a.err != nil {
		return
	}
	forms := make([]measure.Form, len(trials))
	for i, t := range trials {
		forms[i] = t.work.Held()
		forms[i].Codec = nil // findLosses has read each format back.
	}
	var weights []measure.Weight
	weights, a.err = measure.Weigh(pass, forms...)
	for i, weight := range weights {
		trials[i].promise.Held = trials[i].work.ReportHeld(weight, records)
	}
}

// judge gives trials on the same records the figures of Sizes and of Cache.
func (a *adviser) judge(forecasts *forecast.Memo, trials []*trial) {
	data := trials[0].work.Data
	if data != a.Data || int64(a.sample.Records) < data.Records {
		a.weigh(data.All(a.ctx, "Measuring the changes"), data.Records, trials...)
	}
	a.predict(forecasts, trials)
}

func (a *adviser) predict(forecasts *forecast.Memo, trials []*trial) {
	if a.err != nil || !a.Experiment.Cache.IsSet() {
		return
	}
	works := make([]job.Work, len(trials))
	for i, t := range trials {
		if works[i] = t.work; t.failed {
			works[i] = a.Work
		}
	}
	var predicted *report.Cache
	if predicted, a.err = forecasts.Predict(a.ctx, works...); a.err != nil {
		return
	}
	a.notes.Merge(predicted.Warnings)
	for i, t := range trials {
		t.row = &predicted.Codecs[i]
		t.promise.Fits, t.promise.MayFit, t.promise.Outcome = &t.row.Fits, t.row.MayFit, cmp.Or(t.row.Error, t.row.Outcome)
		t.promise.CachedBytes, t.promise.CacheBasis = t.row.Bytes, t.row.Basis
	}
}

func (t *trial) fits() bool { return t.row != nil && t.row.Fits }

// beats reports whether t works, and is smaller than other by more than the error of an estimate.
func (t *trial) beats(other *trial) bool {
	if t == nil || t.promise.Error != "" || t.row != nil && t.row.Error != "" {
		return false
	}
	if other == nil || other.moved != nil && other.moved.Error != "" {
		return true
	}
	ours, theirs := t.size(t.goal), other.size(t.goal)
	if t.goal == report.SmallerReducer {
		// A hot key's records compress well, so its bytes can hide most of a reducer's work.
		clearly := func(ours, theirs int64) bool { return float64(ours) <= (1-worthEvening)*float64(theirs) }
		return clearly(ours, theirs) || ours < theirs && clearly(mostRecords(t.moved), mostRecords(other.moved))
	}
	return ours < theirs && (t.promise.Basis == report.Exact && other.promise.Basis == report.Exact || !compress.Ties(ours, theirs))
}

// worthChanging is the share of the bytes that a change must save, unless the job then fits.
const worthChanging = 0.01

// worthLeaving reports whether t is reason enough to change the job as it is now.
func (t *trial) worthLeaving(now *trial) bool {
	return t.beats(now) && (now.promise.Error != "" || t.goal == report.SmallerReducer || t.fits() && !now.fits() ||
		float64(t.size(t.goal)) <= (1-worthChanging)*float64(now.size(t.goal)))
}

func (t *trial) size(goal report.Goal) int64 {
	if goal == report.SmallerReducer {
		return t.promise.LargestBytes
	}
	return t.promise.Bytes
}

// offer makes one card of the variants that beat both the job as it is and the trial that they
// build on.
func (a *adviser) offer(id string, base *trial, variants ...*trial) {
	variants = slices.DeleteFunc(slices.Clone(variants), func(t *trial) bool { return !t.beats(a.now) || !t.beats(base) })
	for _, t := range variants {
		name, _, _ := strings.Cut(strings.ReplaceAll(t.variant, ",", ""), " ")
		t.id = strings.TrimSuffix(id+"-"+name, "-")
	}
	if len(variants) > 0 {
		a.cards = append(a.cards, variants)
	}
}
