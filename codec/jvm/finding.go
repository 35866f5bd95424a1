package jvm

import (
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/wire"
)

// Finding is what a decoder has learnt of a Composed value from the roles of its Parts' fields. The
// items lie on the decoder's stack, from Start on.
type Finding struct {
	Node  *Node
	Start int
	// Size is -1 until a field or a step has given it.
	Size     int
	Identity int64
	// Last is what a field with that role held. The others may only refer back to its Part.
	Last    record.Value
	HasLast bool
}

// NewFinding starts on a value of this place.
func NewFinding(n *Node, start int) Finding { return Finding{Node: n, Start: start, Size: -1} }

// Next returns the place of the next item, or nil if the value has all its items.
func (f *Finding) Next(stack []record.Value) *Node {
	switch n, count := f.Node, len(stack)-f.Start; {
	case n.Kind.IsScalar(), n.Kind == schema.Object && count >= len(n.Items), n.Kind == schema.Seq && f.Size >= 0 && count >= f.Size:
		return nil
	default:
		return n.Item(count)
	}
}

// Open starts the group of the next item's bytes.
func (f *Finding) Open(c *wire.Cursor, stack []record.Value) {
	if n, count := f.Node, len(stack)-f.Start; n.Kind == schema.Object {
		c.OpenField(n.Items[count].Field)
	} else {
		c.OpenItem(count / len(n.Items))
	}
}

// Value returns the value, and reports whether what was found makes one.
func (f *Finding) Value(b *record.Batch, stack []record.Value) (record.Value, bool) {
	items := stack[f.Start:]
	if f.HasLast && len(items) < f.Size {
		items = append(items, f.Last)
	}
	switch n := f.Node; {
	case n.holder.recover != nil:
		return n.holder.recover(n, b, f.Identity)
	case n.Kind == schema.Object && len(items) != len(n.Items), n.Kind == schema.Map && len(items)%2 != 0, n.Kind == schema.Seq && f.Size > len(items):
		return record.Null, false
	case n.Kind == schema.Seq && f.Size >= 0:
		return b.Add(items[:f.Size]...), true
	default:
		return b.Add(items...), true
	}
}
