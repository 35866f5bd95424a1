package shuffle

import (
	"cmp"

	"github.com/kryoscope/kryoscope/codec/job"
	"github.com/kryoscope/kryoscope/codec/jvm"
	"github.com/kryoscope/kryoscope/codec/measure"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/source"
	"github.com/kryoscope/kryoscope/codec/wire"
)

// Result returns the job as it goes on after the shuffle. Its Data tells only the schema: an RDD with a
// key then has pairs. Each form that it gives must pass through Received.
func (p *Plan) Result() job.Work {
	w, data := p.Work, *p.Work.Data
	if p.Key.sql || p.Form.Err != nil {
		return w
	}
	s := data.Schema()
	if p.RoundRobin() {
		s = new(*s)
	} else { // A reducer makes a plain Tuple2, never a specialised one.
		s = wire.Pair{Key: asBox(p.plainKey().Type), Value: asBox(p.pair.Value)}.Schema(s)
	}
	if s.Received = new(schema.Received); !p.serializer.relocatable {
		s.Received.Held = p.pair.Held
	}
	data.Source, w.Data = retyped{data.Source, s}, &data
	return w
}

type retyped struct {
	source.Source
	schema *schema.Schema
}

func (r retyped) Schema() *schema.Schema { return r.schema }

func asBox(t *schema.Type) *schema.Type {
	if t.IsRaw() {
		return &schema.Type{Kind: t.Kind, Boxed: true}
	}
	return t
}

// Received completes a form of the Result.
func (p *Plan) Received(f measure.Form) measure.Form {
	f.Name, f.Err = f.Name+" after "+p.Form.Name, cmp.Or(p.Form.Err, f.Err)
	if p.Key.sql || f.Err != nil {
		return f
	}
	if f.IsObjects() {
		// A stream keeps an object shared among a few neighbours at most, and SizeEstimator's sample has none of those.
		s := *f.Spec.Schema
		s.Received, f.Spec.Schema = &schema.Received{Held: s.Received.Held, ByJava: !p.serializer.relocatable, Apart: true}, &s
	}
	if !p.RoundRobin() {
		f.Make = p.makePair
	}
	return f
}

func (r *Route) makePair(to, from *record.Batch, v record.Value) record.Value {
	key, value := r.keyAndValue(to, from, v)
	if r.plainKey().Raw {
		key = to.Add(key)
	}
	if r.pair.Value.IsRaw() {
		value = to.Add(value)
	}
	return to.Add(key, value)
}

// plainKey is an RDD's without its salt, which the job takes off after the shuffle.
func (r *Route) plainKey() *jvm.Node {
	if r.Salt != nil {
		return r.model.Root.Items[0].Items[0]
	}
	return r.model.Root.Items[0]
}

// keyAndValue copies a record that has been routed.
func (r *Route) keyAndValue(to, from *record.Batch, v record.Value) (key, value record.Value) {
	value = to.Copy(from, r.Root, v)
	if key, _ = (&Router{Route: r}).key(to, value); r.split {
		value = to.Item(value, 1)
	}
	return key, value
}

// Inexact says why the sizes of the Result may not be Spark's, or is empty. The rest is from a Reducers' Scan.
func (p *Plan) Inexact(inRuns, hasCached bool) string {
	byJava := !p.serializer.relocatable
	switch reset := p.Work.Settings.ObjectStreamReset; {
	case inRuns:
		return "A task this large has its rows sorted here in parts, so each reducer has as many rows as Spark's, but others."
	case p.Combine:
		return "The first value of each key stands for the combined one, and Spark has the keys in another order."
	case !p.Key.sql && (!p.model.ComesBackAlike() || byJava && (hasCached || reset > 0 && reset%2 == 1)):
		return "A reducer's deserializer makes the objects anew, and may share fewer of them or size their collections otherwise."
	default:
		return ""
	}
}
