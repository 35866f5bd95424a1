package advice

import (
	"math"
	"strconv"

	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// extents holds what the values of each scalar or optional field have in common.
type extents map[*schema.Field]*extent

type extent struct {
	present, absent bool
	least, most     int64
	count           int64
	// unfit is set by a Double that is no Float, or a String that is no plain whole number.
	unfit bool
}

// extents looks at every value. An ID grows with the data set, so its extent is that of all the rows.
func (a *adviser) extents() extents {
	seen, root := extents{}, a.Data.Schema().Root
	a.err = a.Data.All(a.ctx, "Looking at the values")(func(b *record.Batch) error {
		for _, v := range b.Records {
			seen.observe(b, root, v)
		}
		return nil
	})
	for _, x := range seen {
		x.spreadIfDense(float64(a.rows) / float64(a.Data.Records))
	}
	for _, c := range a.Forecasts.Trends(a.Data).Counters {
		if x := seen[c.Place.Field]; x != nil {
			// It will not stop at today's rows either, so it never goes below an Int.
			x.least, x.most = min(x.least, c.At(a.rows)), max(x.most, c.At(a.rows), math.MaxInt16+1)
		}
	}
	return seen
}

// spreadIfDense widens the extent of numbers that are about as many as their range, as IDs in any
// order are.
func (x *extent) spreadIfDense(times float64) {
	const sparsest = 4
	if span, count := float64(x.most)-float64(x.least)+1, float64(x.count); span >= count && span <= sparsest*count && times > 1 {
		x.most = int64(min(float64(x.least)+span*times, 1<<62))
	}
}

func withoutOption(t *schema.Type) *schema.Type {
	if t.Kind == schema.Option {
		return t.Args[0]
	}
	return t
}

func (seen extents) observe(b *record.Batch, t *schema.Type, v record.Value) {
	if t, v = b.Open(t, v); t.Kind.IsScalar() {
		return
	}
	for i, item := range b.Items(v) {
		if t.Kind == schema.Object {
			f := t.Class.Fields[i]
			if seen[f] == nil {
				seen[f] = &extent{least: math.MaxInt64, most: math.MinInt64}
			}
			seen[f].add(b, f.Type, item)
		}
		seen.observe(b, t.Item(i), item)
	}
}

func (x *extent) add(b *record.Batch, t *schema.Type, v record.Value) {
	switch {
	case !t.IsRaw() && (v == record.Null || t.Kind == schema.Option && v.Len() == 0):
		x.absent = true
		return
	case t.Kind == schema.Option:
		x.add(b, t.Args[0], b.Item(v, 0))
		return
	case t.Boxed:
		v = b.Item(v, 0)
	}
	x.present, x.count = true, x.count+1
	n := v.Int()
	switch {
	case x.unfit:
	case t.Kind == schema.Double:
		x.unfit = float64(float32(v.Double())) != v.Double()
	case t.Kind == schema.String:
		text := string(b.Bytes(v))
		n, _ = strconv.ParseInt(text, 10, 64)
		x.unfit = strconv.FormatInt(n, 10) != text
	}
	x.least, x.most = min(x.least, n), max(x.most, n)
}

// narrower returns a type that holds the same values in less, or nil. A number goes down one
// step at a time, since a sample's range is narrower than its data set's.
func (x *extent) narrower(t *schema.Type) *schema.Type {
	inner := withoutOption(t)
	if x == nil || !x.present || !inner.Kind.IsPrimitive() && inner.Kind != schema.String {
		return nil
	}
	to := &schema.Type{Kind: x.narrowerKind(inner.Kind)}
	switch {
	case to.Kind == schema.String, to.Kind == inner.Kind && (x.absent || t.IsRaw()):
		return nil
	case !x.absent:
		return to
	case t.Kind == schema.Option:
		return &schema.Type{Kind: schema.Option, Args: []*schema.Type{to}}
	default:
		to.Boxed = true
		return to
	}
}

func (x *extent) narrowerKind(k schema.Kind) schema.Kind {
	within := func(bits int) bool { return x.least >= -1<<(bits-1) && x.most < 1<<(bits-1) }
	switch {
	case x.unfit:
		return k
	case k == schema.Double:
		return schema.Float
	case (k == schema.Long || k == schema.String) && within(32):
		return schema.Int
	case k == schema.String:
		return schema.Long
	case k == schema.Int && within(16):
		return schema.Short
	case k == schema.Short && within(8):
		return schema.Byte
	default:
		return k
	}
}
