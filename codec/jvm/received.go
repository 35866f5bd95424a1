package jvm

import (
	"slices"

	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
)

func (m *Model) receive(r *schema.Received) {
	m.holdKey(r.Held)
	for _, n := range m.Nodes {
		if n.Shared = n.Shared && !r.Unshared; r.Uncached && n.isCached() {
			n.constant = -1
		}
		if n.Kind == schema.Object {
			for _, f := range n.Type.Class.Fields {
				n.uncounted = append(n.uncounted, f.Transient)
			}
		}
	}
	if r.Held == nil {
		return
	}
	key := m.Root.Items[0]
	if m.Root.uncounted = []bool{key.twin, false}; !key.twin {
		key.uncounted = nil
		for _, member := range key.Items {
			key.uncounted = append(key.uncounted, member.twin)
		}
	}
}

func (n *Node) isCached() bool { return n.Kind.IsPrimitive() || n.Kind == schema.String }

// ComesBackAlike reports whether a deserializer builds just the objects that parsing code does, apart
// from those that HasCached finds. Of a hash table or a big number it may build others, which are equal.
func (m *Model) ComesBackAlike() bool {
	return !slices.ContainsFunc(m.Nodes, func(n *Node) bool {
		if f := n.Field; n.Composed || n.Shared || f != nil && (f.Transient || f.InBody || f.Synthetic || !f.Owner.Serializable) {
			return true
		}
		switch k := n.Kind; k {
		case schema.Seq:
			return n.Type.Runtime != schema.ScalaList
		case schema.UUID, schema.Instant, schema.LocalDate, schema.LocalDateTime:
			return false
		default:
			return !n.isCached() && (k < schema.Enum || k > schema.Array)
		}
	})
}

// HasCached reports whether a value holds a small box or an empty string. Java serialization reads
// those as new objects, one for each time that it wrote them out.
func (n *Node) HasCached(b *record.Batch, v record.Value) bool {
	if n.IsNull(v) {
		return false
	}
	if n, v = n.Open(b, v); n.Kind.IsScalar() {
		return n.isCached() && n.Constant(b, v) >= 0
	}
	for i, item := range b.Items(v) {
		unboxed := n.Item(i).Raw && (n.Kind == schema.Array || n.Kind == schema.Object && n.Type.Class.Fields[i].Erasure == "")
		if !unboxed && n.Item(i).HasCached(b, item) {
			return true
		}
	}
	return false
}
