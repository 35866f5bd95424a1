package neutral

import (
	"slices"

	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// A layer is an Option or a value class. It holds one item at most, and the formats write just that.

func isValueClass(c *schema.Class) bool { return c.Flavor == schema.ValueClass }

// peel returns the layers of t from the outside in, and what they hold.
func peel(t *schema.Type, isLayer func(*schema.Class) bool) (layers []*schema.Type, core *schema.Type) {
	again := func(layer *schema.Type) bool { return layer.Class == t.Class }
	for t.Kind == schema.Option || t.Kind == schema.Object && isLayer(t.Class) && !slices.ContainsFunc(layers, again) {
		layers, t = append(layers, t), t.Item(0)
	}
	return layers, t
}

// absences counts the ways in which a value of t can be not there.
func absences(t *schema.Type, nulls record.Nulls) (ways int) {
	layers, core := peel(t, isValueClass)
	for _, t := range append(layers, core) {
		ways += int(record.Bool(t.Kind == schema.Option) + record.Bool(nulls[t]))
	}
	return ways
}

// setLayers notes a place's layers, and which of them stands for nothing: the outermost that can.
func (n *Node) setLayers(layers []*schema.Type, nulls record.Nulls) {
	n.layers = len(layers)
	for depth, t := range append(layers, n.Type) {
		if !n.Nullable && (t.Kind == schema.Option || nulls[t]) {
			n.Nullable, n.absentDepth, n.none = true, depth, t.Kind == schema.Option
		}
		if t.Kind == schema.Object && depth < n.layers {
			n.wrappers = append(n.wrappers, t.Class.Fields[0])
		}
	}
}

// Required returns the plan for a value of n that is known to be there, already out of its layers.
func (n *Node) Required() *Node {
	inner := *n
	inner.Nullable, inner.layering = false, layering{}
	return &inner
}

// Open takes v out of its layers and its box, and reports whether anything is there. An enum
// opens to its ordinal.
func (n *Node) Open(b *record.Batch, v record.Value) (record.Value, bool) {
	if n.raw {
		return v, true
	}
	return n.open(b, v)
}

func (n *Node) open(b *record.Batch, v record.Value) (record.Value, bool) {
	for range n.layers {
		if v.Len() == 0 {
			return record.Null, false
		}
		v = b.Item(v, 0)
	}
	if n.boxed && v != record.Null {
		return b.Item(v, 0), true
	}
	return v, v != record.Null || n.Type.IsRaw()
}

// OpenLayers starts the groups of the fields of n's value classes, which give a value the path that
// it has in the JVM's formats. Some ends them.
func (r *Reader) OpenLayers(n *Node) {
	for _, f := range n.wrappers {
		r.OpenField(f)
	}
}

// Some is Wrap after OpenLayers.
func (r *Reader) Some(n *Node, v record.Value) record.Value {
	for range n.wrappers {
		r.Close()
	}
	return r.Wrap(n, v)
}

// Wrap puts v into n's layers.
func (r *Reader) Wrap(n *Node, v record.Value) record.Value {
	for range n.layers {
		v = r.Batch.Add(v)
	}
	return v
}

// Absent returns None or null, whichever n has.
func (r *Reader) Absent(n *Node) (v record.Value) {
	if n.raw {
		r.Fail("%s cannot be null: its type is %s", n.Place(), n.Type)
	}
	if n.none {
		v = r.Batch.New(0)
	}
	for range n.absentDepth {
		v = r.Batch.Add(v)
	}
	return v
}
