package advice

import (
	"slices"

	"github.com/kryoscope/kryoscope/codec/format"
	"github.com/kryoscope/kryoscope/codec/job"
	"github.com/kryoscope/kryoscope/codec/measure"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/wire"
)

// findLosses sends all the records through each format that a change could bring in. A Dataset's
// have been through their encoder already.
func (a *adviser) findLosses() {
	if a.API.SQL || a.err != nil {
		return
	}
	plain := a.Work
	plain.Settings.RDDCompress, plain.Settings.RegistrationRequired = false, false
	var keys []string
	var forms []measure.Form
	for _, f := range format.All {
		if (f.Role == wire.RDDCache || f.Role == wire.DatasetCache && a.shuffle == nil) && !slices.Contains(keys, lossKey(f)) {
			keys, forms = append(keys, lossKey(f)), append(forms, plain.Block(f))
		}
	}
	var weights []measure.Weight
	weights, a.err = measure.Weigh(a.Data.All(a.ctx, "Looking for lost values"), forms...)
	a.lost = map[string]measure.Weight{}
	for i, weight := range weights {
		a.lost[keys[i]] = weight
	}
}

// lossKey is the same for formats that lose the same. Registering a class can cost it its serializer.
func lossKey(f wire.Format) string {
	if f.Registration == wire.Registered {
		return f.ID
	}
	return job.Describe(f).Family
}

// trip returns what a job's cache, or its shuffle, does to the records. Plain objects make no trip.
func (a *adviser) trip(w job.Work) measure.Weight {
	switch {
	case w.API.SQL:
		return a.lost[lossKey(w.Own())]
	case a.shuffle != nil:
		return a.lost[lossKey(w.Serializer)]
	case w.Level.Serialized:
		return a.lost[lossKey(w.Writer())]
	default:
		return measure.Weight{}
	}
}

// failure says why a job's cache fails on some record, or returns "".
func (a *adviser) failure(w job.Work) string {
	if err := a.trip(w).Err; err != nil {
		return err.Error()
	}
	return ""
}

// changes lists what a job's cache does to values that the user's own job leaves alone.
func (a *adviser) changes(w job.Work, padded bool) (sentences []string) {
	for at, loss := range a.trip(w).Lost {
		if _, already := a.trip(a.Work).Lost[at]; !already && loss.Padded == padded {
			sentences = append(sentences, at.String()+": "+loss.Reason)
		}
	}
	slices.Sort(sentences)
	return slices.Compact(sentences)
}

// loses reports whether a job would fail or alter a value, and notes the latter.
func (a *adviser) loses(w job.Work) bool {
	lost := a.changes(w, false)
	for _, sentence := range lost {
		a.notes.Add(report.Withheld, "No change is advised that would alter "+sentence+".")
	}
	return lost != nil || a.failure(w) != ""
}

// padding words the decimals that keep their worth in a job's cache, but not their scale.
func (a *adviser) padding(w job.Work) (costs []string) {
	for _, sentence := range a.changes(w, true) {
		costs = append(costs, "No digit is lost in "+sentence+".")
	}
	return costs
}
