// Package shuffle is what Spark does in a shuffle's map tasks: it finds each record's reducer, and
// writes one block for each reducer that gets any. See docs/shuffle.md.
package shuffle

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/format/unsaferow"
	"github.com/kryoscope/kryoscope/codec/job"
	"github.com/kryoscope/kryoscope/codec/jvm"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/wire"
	"github.com/kryoscope/kryoscope/codec/words"
)

// Route is how a job's records find their reducers, whatever then writes them. It is safe for
// concurrent use.
type Route struct {
	// Root is the type of a record.
	Root     *schema.Type
	Key      Key
	Reducers int
	Combine  bool
	// Salt is nil unless it acts.
	Salt *experiment.Salt
	// Err says why Spark would throw, or why no reducer can be told. A Router then must not be made.
	Err error

	pair wire.Pair
	// split marks records that are pairs already, and builds a key that is an object of its own.
	split, builds bool
	// model has an RDD's pairs, and columns a Dataset's key.
	model   *jvm.Model
	columns *unsaferow.Columns
	// stride is what a round robin's position moves on by.
	stride int32
	// javaRandom marks an RDD before Spark 3.4, whose round robin starts by another generator.
	javaRandom bool
}

// NewRoute reads the shuffle of a job that has so many map tasks. A fault in its inputs is an
// *experiment.Problem.
func NewRoute(w job.Work, tasks int) (*Route, error) {
	in, root := w.Experiment.Shuffle, w.Data.Schema().Root
	isPair := !w.API.SQL && root.Kind == schema.Tuple && len(root.Args) == 2
	if in.Combine && len(in.Key) == 0 {
		if !isPair {
			return nil, problem(errors.New("a combine needs a key; name a field"))
		}
		in.Key = []string{"_1"}
	}
	if tasks = cmp.Or(w.Settings.Parallelism, tasks); w.API.SQL {
		tasks = w.Settings.ShufflePartitions
	}
	r := &Route{Reducers: cmp.Or(in.Reducers, tasks), Combine: in.Combine, Root: root, stride: 1, javaRandom: !w.API.SQL && w.Settings.Spark < conf.Spark34}
	if r.Reducers < 1 || r.Reducers > experiment.MaxReducers {
		return nil, problem(experiment.CountProblem("reducers", words.Number(r.Reducers), experiment.MaxReducers))
	}
	var err error
	if r.Key, err = findKey(root, in.Key, w.API.SQL); err != nil {
		return nil, problem(err)
	}
	if err = r.takeSalt(in.Salt); err != nil {
		return nil, problem(err)
	}
	if w.API.SQL {
		r.Err = r.planColumns(w.Spec())
	} else {
		r.split = isPair && r.Key.String() == "_1"
		r.Err = r.planPairs(w.Spec())
	}
	return r, nil
}

func problem(err error) error { return experiment.Problemf(experiment.InShuffle, "%v", err) }

// RoundRobin reports whether there is no key.
func (r *Route) RoundRobin() bool { return len(r.Key.fields) == 0 }

func (r *Route) planColumns(spec wire.Spec) (err error) {
	if r.Combine {
		return errors.New("a Dataset's partial aggregation is not modelled; shuffle without a combine, or as an RDD")
	}
	if r.Salt != nil {
		r.pair.Key = saltType()
	}
	if r.columns, err = unsaferow.NewColumns(spec); err != nil {
		return err
	}
	for _, f := range r.Key.fields {
		if err := r.columns.Add(f.items()); err != nil {
			return fmt.Errorf("the key %s: %w", f.name, err)
		}
	}
	return nil
}

func (r *Route) planPairs(spec wire.Spec) error {
	r.pair = wire.Pair{Key: &schema.Type{Kind: schema.Tuple}, Value: r.Root}
	for _, f := range r.Key.fields {
		r.pair.Key.Args, r.pair.Held = append(r.pair.Key.Args, f.boxed()), append(r.pair.Held, f.places...)
		if r.builds = r.builds || f.wrapper != nil || len(r.Key.fields) > 1; f.wrapper != nil {
			r.pair.Held = append(r.pair.Held, f.wrapper.Fields[0].Type)
		}
	}
	switch members := r.pair.Key.Args; {
	case r.split:
		r.pair = wire.Pair{Key: r.Root.Args[0], Value: r.Root.Args[1]}
	case len(members) == 0:
		r.pair.Key = &schema.Type{Kind: schema.Int} // the position in the round
	case len(members) == 1:
		r.pair.Key = members[0]
	}
	if r.Salt != nil {
		r.pair.Key, r.builds = &schema.Type{Kind: schema.Tuple, Args: []*schema.Type{r.pair.Key, saltType()}}, true
	}
	r.model = jvm.NewPairs(spec, r.pair)
	switch place, byAddress := r.model.Root.Items[0].Unhashable(); {
	case r.pair.Key.Kind == schema.Array:
		refusal := "HashPartitioner cannot partition array keys"
		if r.Combine {
			refusal = "Cannot use map-side combining with array keys"
		}
		return fmt.Errorf("the key %s is an array, so Spark throws %q; key by a Seq or a String", r.Key, refusal)
	case byAddress:
		return fmt.Errorf("the key %s is hashed by the address of a %s, so equal keys reach different reducers, and others in each run; "+
			"key by a name, an ID or a case class", r.Key, place.Type)
	case place != nil:
		return fmt.Errorf("the key %s is hashed by the own code of %s, which is not modelled; key by the fields inside it", r.Key, place.Type)
	}
	return nil
}

// NewJoinKey returns a Dataset's key as a hash join has it.
func (r *Route) NewJoinKey() *unsaferow.JoinKey { return r.columns.NewJoinKey() }

// Columns gives each column of a Dataset's key by the names that lead to it.
func (r *Route) Columns() [][]string { return r.columns.Paths() }
