package jvm

import (
	"slices"

	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
)

func (m *Model) receive(r *schema.Received) {
	m.holdKey(r.Held)
	for _, n := range m.Nodes {
		if n.Shared = n.Shared && !r.Apart; r.Apart && r.ByJava && n.Kind.IsPrimitive() {
			n.constant = -1
		}
		if n.Kind == schema.Object {
			for _, f := range n.Type.Class.Fields {
				n.uncounted = append(n.uncounted, f.Transient || r.ByJava && !f.Owner.Serializable)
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

// CachedRange returns the numbers of the small boxes that can stand here.
func (n *Node) CachedRange() (first, end int) {
	if n.constant < 0 || !n.Kind.IsPrimitive() {
		return 0, 0
	}
	return n.constant, n.constant + 2*cachedBoxes
}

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
			return k > schema.String && (k < schema.Enum || k > schema.Array)
		}
	})
}

// HasCached reports whether a value holds a small box. Java serialization reads that as a new
// object, one for each time that it wrote it out.
func (n *Node) HasCached(b *record.Batch, v record.Value) bool {
	if n.IsNull(v) {
		return false
	}
	if n, v = n.Open(b, v); n.Kind.IsScalar() {
		return n.Kind.IsPrimitive() && n.Constant(b, v) >= 0
	}
	for i, item := range b.Items(v) {
		unboxed := n.Item(i).Raw && (n.Kind == schema.Array || n.Kind == schema.Object && n.Type.Class.Fields[i].Erasure == "")
		if !unboxed && n.Item(i).HasCached(b, item) {
			return true
		}
	}
	return false
}

// Unshare forgets the objects of which another task's result has its own: those in shared fields,
// and byJava the small boxes.
func (s *Seen) Unshare(m *Model, byJava bool) {
	clear(s.pool)
	s.pooled, s.keys = 0, s.keys[:0]
	for i := 0; byJava && i < len(m.Nodes); i++ {
		first, end := m.Nodes[i].CachedRange()
		clear(s.constants[first:end])
	}
}
