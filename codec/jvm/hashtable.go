package jvm

import (
	"github.com/kryoscope/kryoscope/codec/record"
)

// The constants of java.util.HashMap.
const (
	// firstBuckets is the length of the table that a HashMap makes for its first entry.
	firstBuckets = 16
	longestChain = 8  // one more entry turns a bucket into a tree
	smallestTree = 7  // a split leaves fewer as a chain
	treesFrom    = 64 // a shorter table grows instead of making a tree
)

// threshold returns the size past which a HashMap with this many buckets doubles them.
func threshold(buckets int) int { return buckets / 4 * 3 }

// link is one more than an entry's index, so that 0 is none.
type link int32

// cell is an entry of the table. Iteration follows next, in a tree too.
type cell struct {
	hash       uint32
	next, prev link
	parent     link
	child      [2]link
	inTree     bool
	red        bool
}

// hashTable replays the puts into a java.util.HashMap. The order of a crowded bucket depends on
// its whole history, so there is no shorter way.
type hashTable struct {
	cells   []cell
	buckets []link

	// The keys, for a tree to compare those with one hash code.
	node  *Node
	batch *record.Batch
	items []record.Value
}

// reset empties the table for a collection's keys.
func (t *hashTable) reset(n *Node, b *record.Batch, v record.Value, buckets int) {
	t.cells, t.buckets = append(t.cells[:0], cell{}), append(t.buckets[:0], make([]link, buckets)...)
	t.node, t.batch, t.items = n, b, b.Items(v)
}

// spread folds the high bits of a hash code into those that choose a bucket.
func spread(h uint32) uint32 { return h ^ h>>16 }

func arrangeJavaTable(in *Inspector, n *Node, b *record.Batch, v record.Value) Layout {
	if v.Len() == 0 {
		return Layout{Hashed: true}
	}
	t := &in.table
	t.reset(n, b, v, firstBuckets)
	for i := range n.Size(v) {
		t.put(spread(in.hashOfKey(n, b, v, i, false)))
	}
	for bucket := range t.buckets {
		in.emitBucket(bucket)
	}
	return Layout{Hashed: true, Buckets: len(t.buckets)}
}

func (in *Inspector) emitBucket(bucket int) {
	for at := in.table.buckets[bucket]; at != 0; at = in.table.cells[at].next {
		c := &in.table.cells[at]
		in.entries = append(in.entries, Entry{Index: int(at - 1), Hash: c.hash, InTree: c.inTree, bucket: int32(bucket), next: c.next})
	}
}

func (t *hashTable) bucket(x link) *link { return &t.buckets[int(t.cells[x].hash)&(len(t.buckets)-1)] }

func (t *hashTable) put(hash uint32) {
	x := link(len(t.cells))
	t.cells = append(t.cells, cell{hash: hash})
	if head := t.bucket(x); t.cells[*head].inTree {
		t.putInTree(*head, x)
	} else {
		chain, end := 0, head
		for ; *end != 0; end = &t.cells[*end].next {
			chain++
		}
		*end = x
		if chain >= longestChain && len(t.buckets) < treesFrom {
			t.grow()
		} else if chain >= longestChain {
			t.makeTree(*head)
		}
	}
	if int(x) > threshold(len(t.buckets)) {
		t.grow()
	}
}

// grow doubles the table. Each bucket splits in two and keeps its order.
func (t *hashTable) grow() {
	half := len(t.buckets)
	t.buckets = append(t.buckets, make([]link, half)...)
	for i, at := range t.buckets[:half] {
		wasTree := t.cells[at].inTree
		ends, sizes := [2]*link{&t.buckets[i], &t.buckets[i+half]}, [2]int{}
		for ; at != 0; at = t.cells[at].next {
			side := min(int(t.cells[at].hash)&half, 1)
			*ends[side] = at
			ends[side] = &t.cells[at].next
			sizes[side]++
		}
		*ends[0], *ends[1] = 0, 0
		if wasTree && sizes[0] > 0 && sizes[1] > 0 {
			t.afterSplit(t.buckets[i], sizes[0])
			t.afterSplit(t.buckets[i+half], sizes[1])
		}
	}
}

func (t *hashTable) afterSplit(head link, size int) {
	if size >= smallestTree {
		t.makeTree(head)
		return
	}
	for ; head != 0; head = t.cells[head].next {
		t.cells[head].inTree = false
	}
}

func (t *hashTable) makeTree(head link) {
	var root, prev link
	for x := head; x != 0; prev, x = x, t.cells[x].next {
		t.cells[x].prev = prev
		t.attach(root, x)
		root = t.balance(root, x)
	}
	t.moveToFront(root)
}

// putInTree adds x, which iteration then gives right after its parent at that moment.
func (t *hashTable) putInTree(root, x link) {
	t.attach(root, x)
	parent := t.cells[x].parent
	next := t.cells[parent].next
	t.cells[x].prev, t.cells[x].next = parent, next
	t.cells[parent].next = x
	if next != 0 {
		t.cells[next].prev = x
	}
	t.moveToFront(t.balance(root, x))
}

func (t *hashTable) moveToFront(root link) {
	head, r := t.bucket(root), &t.cells[root]
	if *head == root {
		return
	}
	t.cells[r.prev].next = r.next
	if r.next != 0 {
		t.cells[r.next].prev = r.prev
	}
	t.cells[*head].prev = root
	r.next, r.prev, *head = *head, 0, root
}

// attach makes x a red leaf under root, if there is a root.
func (t *hashTable) attach(root, x link) {
	c := &t.cells[x]
	c.inTree, c.red, c.parent, c.child = true, true, 0, [2]link{}
	for slot := &root; ; slot = &t.cells[*slot].child[t.side(x, *slot)] {
		if *slot == 0 {
			*slot = x
			return
		}
		c.parent = *slot
	}
}

// side returns 0 if x sorts before other, and 1 if after.
func (t *hashTable) side(x, other link) int {
	h, otherHash := int32(t.cells[x].hash), int32(t.cells[other].hash)
	before := h < otherHash
	if h == otherHash {
		width := len(t.node.Items)
		before = compareKeys(t.node.Items[0], t.batch, t.items[int(x-1)*width], t.items[int(other-1)*width]) < 0
	}
	if before {
		return 0
	}
	return 1
}

// balance restores the red-black rules above the new leaf x, and returns the root.
func (t *hashTable) balance(root, x link) link {
	for c := t.cells; c[c[x].parent].red; {
		parent := c[x].parent
		grandparent := c[parent].parent
		side := t.sideOf(parent)
		if uncle := c[grandparent].child[1-side]; c[uncle].red {
			c[parent].red, c[uncle].red, c[grandparent].red = false, false, true
			x = grandparent
			continue
		}
		if t.sideOf(x) != side {
			t.rotateUp(x)
			x, parent = parent, x
		}
		c[parent].red, c[grandparent].red = false, true
		t.rotateUp(parent)
	}
	if root == 0 {
		root = x
	}
	for t.cells[root].parent != 0 {
		root = t.cells[root].parent
	}
	t.cells[root].red = false
	return root
}

func (t *hashTable) sideOf(x link) int {
	if t.cells[t.cells[x].parent].child[0] == x {
		return 0
	}
	return 1
}

// rotateUp puts x in its parent's place.
func (t *hashTable) rotateUp(x link) {
	c, side := t.cells, t.sideOf(x)
	parent, inner := c[x].parent, c[x].child[1-side]
	if grandparent := c[parent].parent; grandparent != 0 {
		c[grandparent].child[t.sideOf(parent)] = x
	}
	if inner != 0 {
		c[inner].parent = parent
	}
	c[parent].child[side], c[x].child[1-side] = inner, parent
	c[x].parent, c[parent].parent = c[parent].parent, x
}
