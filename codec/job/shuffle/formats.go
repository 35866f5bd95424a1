package shuffle

import (
	"slices"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/format/javaser"
	"github.com/kryoscope/kryoscope/codec/format/kryo"
	"github.com/kryoscope/kryoscope/codec/format/unsaferow"
	"github.com/kryoscope/kryoscope/codec/job"
	"github.com/kryoscope/kryoscope/codec/job/api"
	"github.com/kryoscope/kryoscope/codec/wire"
)

// serializer is what a shuffle needs of a format.
type serializer struct {
	pairs func(wire.Spec, wire.Pair) (func() wire.PairEncoder, error)
	// relocatable says that a pair's bytes do not depend on those before it.
	relocatable bool
}

var serializers = map[string]serializer{
	javaser.Format.ID:   {javaser.Pairs, false},
	kryo.Format.ID:      {kryo.Pairs, true},
	kryo.Registered.ID:  {kryo.Pairs, true},
	unsaferow.Format.ID: {unsaferow.Pairs, true},
}

// Own returns the format that a job is set to shuffle with.
func Own(j job.Job) wire.Format {
	if j.API.SQL {
		return unsaferow.Format
	}
	return j.Serializer
}

// format returns the one that really writes. Spark takes Kryo for the types that it knows Kryo to
// handle, where it knows both of a pair's.
func (r *Route) format(w job.Work) wire.Format {
	if w.API.ClassTags && w.Serializer.Registration == wire.NoRegistry && job.SuitsKryo(r.pair.Key) && job.SuitsKryo(r.pair.Value) {
		return kryo.Format
	}
	return Own(w.Job)
}

// Shuffles reports whether Spark can shuffle with a codec. That of a Dataset's cache stands for its rows.
func Shuffles(id string) bool { return serializers[id].pairs != nil || id == job.Columnar.ID }

// Chosen makes the first of an experiment's codecs the job's own.
func Chosen(e experiment.Experiment) experiment.Experiment {
	if e.Current = ""; e.API == "" && len(e.Codecs) > 0 && e.Codecs[0] == unsaferow.Format.ID {
		e.API = api.Dataset.ID
	}
	return e
}

// Alternatives returns the job, and then the same job in each other chosen codec that it could
// shuffle with. Unless the user chose them, those of a Dataset are no RDDs.
func Alternatives(w job.Work) (works []job.Work, leftOut []string) {
	works = []job.Work{w}
	for _, chosen := range w.Codecs {
		f := chosen
		if f.ID == unsaferow.Format.ID {
			f = job.Columnar
		}
		switch variant, possible := w.With(f); {
		case w.API.SQL && w.Experiment.Codecs == nil:
		case !possible:
			leftOut = append(leftOut, chosen.ID)
		case !slices.ContainsFunc(works, func(other job.Work) bool { return Own(other.Job).ID == Own(variant.Job).ID }):
			works = append(works, variant)
		}
	}
	return works, leftOut
}
