package shuffle

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/job"
	"github.com/kryoscope/kryoscope/codec/measure"
	"github.com/kryoscope/kryoscope/codec/wire"
)

// RouteID is all that a Route of given records depends on.
type RouteID struct {
	key, salt    string
	reducers     int
	sql, combine bool
	spark        conf.Version
}

// Plan is a Route, and the way that its blocks are written. It is safe for concurrent use.
type Plan struct {
	*Route
	Work job.Work
	// Format really writes the pairs, and Form has its Spec, the compression and why Spark would throw.
	// A Task must not be made if it would.
	Format wire.Format
	Form   measure.Form
	Writer Writer
	// NewEncoder writes what Router.Pair gives.
	NewEncoder func() wire.PairEncoder

	serializer serializer
}

// Writer is one of Spark's three, by its class.
type Writer string

// The writers. They order a block alike; only Bypass never spills, and Unsafe does not flush.
const (
	Bypass Writer = "BypassMergeSortShuffleWriter"
	Unsafe Writer = "UnsafeShuffleWriter"
	Sort   Writer = "SortShuffleWriter"
)

// NewPlan is NewRoute with the writing too.
func NewPlan(w job.Work, tasks int) (*Plan, error) {
	route, err := NewRoute(w, tasks)
	if err != nil {
		return nil, err
	}
	p := &Plan{Route: route, Work: w, Format: route.format(w), Writer: Sort}
	p.serializer, p.Form = serializers[p.Format.ID], w.Block(p.Format)
	if p.Form.Compression = ""; w.Settings.ShuffleCompress {
		p.Form.Compression = w.Settings.CompressionCodec
	}
	if p.Format.Registration != wire.Registered {
		p.Form.Spec.Register = nil
	}
	if p.Form.Err = cmp.Or(route.Err, p.Form.Err); p.Form.Err == nil {
		p.NewEncoder, p.Form.Err = p.serializer.pairs(p.Form.Spec, p.pair)
	}
	switch {
	case p.Combine:
	case p.Reducers <= w.Settings.BypassThreshold:
		p.Writer = Bypass
	case p.serializer.relocatable:
		p.Writer = Unsafe
	}
	return p, nil
}

// SortsRows reports whether each task sorts its rows before it deals them out, as a Dataset's
// round robin does so that a second attempt deals them alike.
func (p *Plan) SortsRows() bool {
	return p.Work.API.SQL && p.RoundRobin() && p.Reducers > 1 && p.Work.Settings.SortedRoundRobin
}

// ID is all that the blocks of given records in given tasks depend on.
type ID struct {
	Route RouteID
	form  measure.Key
}

// ID returns the plan's.
func (p *Plan) ID() ID {
	return ID{RouteID{strings.Join(p.Key.Names(), "\x00"), fmt.Sprint(p.Salt), p.Reducers, p.Key.sql, p.Combine, p.Work.Settings.Spark}, p.Form.Key()}
}

// Unsplit returns the plan with one reducer.
func (p *Plan) Unsplit() *Plan {
	route, plan := *p.Route, *p
	route.Reducers, plan.Route = 1, &route
	return &plan
}

// OneBlock returns a plan that writes every record that it is given, in that order, as if they all
// belonged to one reducer.
func (p *Plan) OneBlock() *Plan {
	plan := p.Unsplit()
	plan.Combine, plan.stride = false, int32(p.Reducers)
	if p.Salt != nil {
		plan.Salt = &experiment.Salt{Ways: 1} // One reducer gets a hot key with the same salt.
	}
	return plan
}
