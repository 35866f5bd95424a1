package heap

import (
	"slices"

	"github.com/kryoscope/kryoscope/codec/jvm"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// collection is a set or map that is being made.
type collection struct {
	*walker
	node  *jvm.Node
	items []record.Value
	width int // 1 for a set, 2 for a map
}

func (w *walker) keyed(n *jvm.Node, v record.Value) int64 {
	layout := w.inspector.Arrange(n, w.batch, v)
	defer w.inspector.Release(layout)
	start, c := len(w.refs), collection{w, n, w.batch.Items(v), len(n.Items)}
	switch {
	case !layout.Hashed:
		return w.holder(n, v)
	case w.objects.Scala212:
		return c.trie(layout.Entries, 0)
	default:
		return w.close(start, w.library.holding[1]+c.champ(layout.Entries, 0))
	}
}

// entry makes an element, or a key and its value.
func (c collection) entry(e jvm.Entry) int64 {
	hashed := c.hashed
	c.hashed = true
	size := c.value(c.node.Items[0], c.items[e.Index*c.width])
	if c.hashed = hashed; c.width == 2 {
		size += c.value(c.node.Items[1], c.items[e.Index*c.width+1])
	}
	return size
}

// Each level of a Scala trie takes trieBits of a hash code.
const (
	trieBits = 5
	hashBits = 32
)

// branch returns the leading entries that go down one branch of the trie's node at shift.
func branch(entries []jvm.Entry, shift int) []jvm.Entry {
	end := 1
	for end < len(entries) && (entries[end].Hash^entries[0].Hash)>>shift&(1<<trieBits-1) == 0 {
		end++
	}
	return entries[:end]
}

// champ makes a node of Scala 2.13's trie. Its one array has the entries that are alone in their
// branch, and then the nodes of the other branches, backwards.
func (c collection) champ(entries []jvm.Entry, shift int) int64 {
	start := len(c.refs)
	if shift >= hashBits {
		return c.close(start, c.library.champCollision+c.vector213(len(entries), true, func(i int) int64 { return c.pair(entries[i]) }))
	}
	var size int64
	alone, nodes, firstNode := 0, 0, start
	for rest := entries; len(rest) > 0; {
		first := branch(rest, shift)
		if rest = rest[len(first):]; len(first) == 1 {
			size += c.entry(first[0])
			alone, firstNode = alone+1, len(c.refs)
		} else {
			size += c.champ(first, shift+trieBits)
			nodes++
		}
	}
	if c.structured {
		slices.Reverse(c.refs[firstNode:])
	}
	size = c.library.champNode + c.closeArray(start, alone*c.width+nodes, size)
	if shift > 0 && alone == 0 && nodes == 1 { // it has never had an entry of its own
		return c.close(start, size+c.singleton(emptyHashes, c.arrayOf(0, 0)))
	}
	return c.close(start, size+c.arrayOf(alone, jvm.Width(schema.Int)))
}

// pair makes an element, or a Tuple2 of a key and its value.
func (c collection) pair(e jvm.Entry) int64 {
	if c.width == 1 {
		return c.entry(e)
	}
	start := len(c.refs)
	return c.close(start, c.library.holding[2]+c.entry(e))
}

// trie makes a node of Scala 2.12's trie, which has an object for each leaf.
func (c collection) trie(entries []jvm.Entry, shift int) int64 {
	start := len(c.refs)
	switch {
	case len(entries) == 1 && c.width == 1:
		return c.close(start, c.library.trieLeaf[0]+c.entry(entries[0]))
	case len(entries) == 1 && !c.node.KeepsPair(entries[0]):
		return c.close(start, c.library.trieLeaf[1]+c.entry(entries[0]))
	case len(entries) == 1:
		return c.close(start, c.library.trieLeaf[1]+c.library.holding[2]+c.entry(entries[0]))
	case entries[0].Hash == entries[len(entries)-1].Hash:
		return c.close(start, c.library.trieCollision[c.width-1]+c.collisions(entries))
	}
	var size int64
	branches := 0
	for rest := entries; len(rest) > 0; branches++ {
		first := branch(rest, shift)
		rest = rest[len(first):]
		size += c.trie(first, shift+trieBits)
	}
	return c.close(start, c.library.trieNode+c.closeArray(start, branches, size))
}

// collisions makes a ListSet or ListMap, which starts at the newest entry.
func (c collection) collisions(entries []jvm.Entry) int64 {
	return c.chain(len(entries), func(i int) int64 {
		if i == len(entries) {
			return c.singleton(emptyListSet+singleton(c.width-1), c.library.holding[0])
		}
		return c.library.holding[c.width+1] + c.entry(entries[len(entries)-1-i])
	})
}
