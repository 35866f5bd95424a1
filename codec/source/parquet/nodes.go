package parquet

import (
	"fmt"

	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/source/parquet/internal/chunk"
	"github.com/kryoscope/kryoscope/codec/source/parquet/internal/footer"
)

// way is how a node gets its values.
type way uint8

const (
	absent    way = iota // The file lacks it.
	fromName             // a partition column
	plainLeaf            // The cursor's number is the value.
	textLeaf
	castLeaf
	members
	repeats
)

// node binds a place to one file's layout, and to the cursors of one goroutine.
type node struct {
	*place
	way way
	// def is the least definition level at which it is not null, and itemDef that of a collection
	// with items. They repeat at rep.
	def, itemDef, rep int32
	// cursors are all that lie below it. The first one tells the levels.
	cursors []*chunk.Cursor
	first   *chunk.Cursor
	fetch   fetch
	nodes   []*node
	// isWitness marks a struct whose cursor is read only to learn whether it is null.
	isWitness bool
	// isBare says that a value needs no box, Option or Union around it.
	isBare bool
	// width is the number of items in an object or a tuple.
	width int
}

// binder makes the nodes for a layout.
type binder struct {
	// cursors[i] reads leaves[i]. Those beyond are spare.
	cursors []*chunk.Cursor
	leaves  []*footer.Node
}

func (b *binder) read(leaf *footer.Node) {
	if b.leaves = append(b.leaves, leaf); len(b.cursors) < len(b.leaves) {
		b.cursors = append(b.cursors, new(chunk.Cursor))
	}
}

func (b *binder) bind(at *place, s slot) *node {
	n := &node{place: at, isBare: !at.target.Boxed && at.options == 0 && at.variant < 0}
	if at.partition >= 0 {
		n.way = fromName
	}
	if at.partition >= 0 || s.Node == nil {
		return n
	}
	f, err := s.form()
	if err != nil {
		fail("%w", err)
	}
	start := len(b.leaves)
	switch n.def = int32(f.def); {
	case f.kind == 0 && at.cast != nil:
		b.bindLeaf(n, s)
	case f.kind != at.column.Kind:
		refuseType(at, s)
	case f.kind == schema.Object:
		b.bindMembers(n, s, f)
	default:
		n.way, n.itemDef, n.rep = repeats, int32(f.repeated.Def), int32(f.repeated.Rep)
		for i, item := range at.items {
			n.nodes = append(n.nodes, b.bind(item, f.items[i]))
		}
	}
	n.cursors, n.first = b.cursors[start:len(b.leaves)], b.cursors[start]
	return n
}

func (b *binder) bindLeaf(n *node, s slot) {
	from, to := n.column.Kind, n.target.Kind
	switch n.fetch = fetchOf(s.Node, n.column); {
	case n.fetch == nil:
		refuseType(n.place, s)
	case from == to && isPlain(s.Node, from):
		n.way = plainLeaf
	case from == schema.String && to == schema.String:
		n.way = textLeaf
	default:
		n.way = castLeaf
	}
	b.read(s.Node)
}

func (b *binder) bindMembers(n *node, s slot, f form) {
	start, fields := len(b.leaves), byName(f.items)
	n.way, n.rep, n.width = members, int32(s.Rep), len(n.target.Args)
	if n.target.Kind == schema.Object {
		n.width = len(n.target.Class.Fields)
	}
	for _, item := range n.items {
		field, err := fields.find(item.name)
		if err != nil {
			fail("%w", err)
		}
		n.nodes = append(n.nodes, b.bind(item, field))
	}
	if n.isWitness = len(b.leaves) == start; n.isWitness {
		for leaf := range s.Leaves {
			b.read(leaf)
			break
		}
	}
}

func refuseType(at *place, s slot) {
	here, err := typeOf(s)
	if err != nil {
		here = fmt.Sprint(s.Logical)
	}
	fail("column %s is %s here and %s in the table's first file, on which Spark fails too; write the files with one type", at.path, here, schema.ColumnType(at.column))
}
