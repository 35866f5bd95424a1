package jvm

import "github.com/kryoscope/kryoscope/codec/record"

// This file replays the additions to the red-black trees of sorted collections.

// arrangeMutableTree lays out a tree of Java's or a mutable one of Scala's, which are balanced as
// the trees inside a HashMap are.
func arrangeMutableTree(in *Inspector, n *Node, b *record.Batch, v record.Value) Layout {
	return in.arrangeTree(n, b, v, func(t *hashTable, root, x link) link {
		t.attach(root, x)
		return t.balance(root, x)
	})
}

func arrangeImmutableTree(in *Inspector, n *Node, b *record.Batch, v record.Value) Layout {
	return in.arrangeTree(n, b, v, func(t *hashTable, root, x link) link {
		root = t.insertImmutable(root, x)
		t.cells[root].red = false
		return root
	})
}

func (in *Inspector) arrangeTree(n *Node, b *record.Batch, v record.Value, add func(t *hashTable, root, x link) link) Layout {
	t := &in.table
	t.reset(n, b, v, 0)
	var root link
	for i := range n.Size(v) {
		t.cells = append(t.cells, cell{red: true})
		root = add(t, root, link(i+1))
	}
	in.emitTree(root)
	return Layout{root: root}
}

func (in *Inspector) emitTree(x link) {
	if x != 0 {
		c := &in.table.cells[x]
		in.emitTree(c.child[0])
		in.entries = append(in.entries, Entry{Index: int(x - 1), red: c.red, children: c.child})
		in.emitTree(c.child[1])
	}
}

// insertImmutable returns the tree at top with x in it. On the way back up, two red nodes in a row
// and their parent become a red node with two black children.
func (t *hashTable) insertImmutable(top, x link) link {
	if top == 0 {
		return x
	}
	c, side := t.cells, t.side(x, top)
	child := t.insertImmutable(c[top].child[side], x)
	c[top].child[side] = child
	switch outer, inner := c[child].child[side], c[child].child[1-side]; {
	case c[child].red && c[outer].red:
		c[top].child[side], c[child].child[1-side] = inner, top
		c[outer].red, c[top].red = false, false
		return child
	case c[child].red && c[inner].red:
		c[child].child[1-side], c[top].child[side] = c[inner].child[side], c[inner].child[1-side]
		c[inner].child[side], c[inner].child[1-side] = child, top
		c[child].red, c[top].red = false, false
		return inner
	}
	return top
}
