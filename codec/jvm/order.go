package jvm

import (
	"slices"

	"github.com/kryoscope/kryoscope/codec/record"
)

// Entry is an element of a set or a pair of a map.
type Entry struct {
	// Index counts the entries in the order that they were added.
	Index int
	// Hash is the key's hash code after the collection has scrambled it. A Scala trie takes five
	// bits of it at each level, the lowest first. A small Scala collection hashes nothing.
	Hash uint32
	// InTree marks an entry of a Java bucket that has become a red-black tree.
	InTree bool

	// red and children place it in a sorted collection's tree, and bucket in a hash table.
	red      bool
	bucket   int32
	children [2]link
	// next is the entry after it in its bucket.
	next link
}

// Layout is a set or map as the JVM has it.
type Layout struct {
	// Entries is in the order of iteration.
	Entries []Entry
	// Hashed reports whether the keys' hash codes were taken.
	Hashed bool
	// Buckets is the length of a hash table. Java's is 0 while it is empty.
	Buckets int

	root link
}

// Arrange lays out a set or map whose entries were added in order. The Layout stays valid until
// its Release; collections inside it may be arranged and released meanwhile.
func (in *Inspector) Arrange(n *Node, b *record.Batch, v record.Value) Layout {
	start, size := len(in.entries), n.Size(v)
	layout := Layout{Hashed: true}
	switch {
	case n.Composed:
		layout = n.holder.arrange(in, n, b, v)
	case size > maxSmall:
		in.arrangeTrie(n, b, v)
	default:
		layout.Hashed = false
		for i := range size {
			in.entries = append(in.entries, Entry{Index: i})
		}
	}
	layout.Entries = in.entries[start:]
	return layout
}

// Release frees the latest Layout that is still in use.
func (in *Inspector) Release(l Layout) { in.entries = in.entries[:len(in.entries)-len(l.Entries)] }

// hashOfKey returns the hashCode or the ## of a collection's i-th key. Where a real one would differ
// from run to run, it returns one that collides with no other.
func (in *Inspector) hashOfKey(n *Node, b *record.Batch, v record.Value, i int, scala bool) uint32 {
	in.byIdentity = false
	if h := in.hash(n.Items[0], b, b.Item(v, i*len(n.Items)), scala); !in.byIdentity {
		return h
	}
	return uint32(i)
}

// keyHash returns that hash as a Scala trie scrambles it.
func (in *Inspector) keyHash(n *Node, b *record.Batch, v record.Value, i int) uint32 {
	h := in.hashOfKey(n, b, v, i, true)
	h += ^(h << 9)
	h ^= h >> 14
	h += h << 4
	return h ^ h>>10
}

const (
	trieBits   = 5
	trieLevels = 7
	indexBits  = 64 - trieBits*trieLevels
)

// arrangeTrie sorts the entries by their path from the trie's root. Keys with one hash code stay
// in the order that they were added.
func (in *Inspector) arrangeTrie(n *Node, b *record.Batch, v record.Value) {
	in.sortKeys, in.hashes = in.sortKeys[:0], in.hashes[:0]
	for i := range n.Size(v) {
		h, path := in.keyHash(n, b, v, i), uint64(0)
		for level := range trieLevels {
			path = path<<trieBits | uint64(h>>(level*trieBits))&(1<<trieBits-1)
		}
		in.sortKeys, in.hashes = append(in.sortKeys, path<<indexBits|uint64(i)), append(in.hashes, h)
	}
	slices.Sort(in.sortKeys)
	if in.scala212 {
		in.emit(in.sortKeys)
	} else {
		in.emitChamp(in.sortKeys, 1)
	}
}

func (in *Inspector) emit(keys []uint64) {
	for _, key := range keys {
		i := int(key & (1<<indexBits - 1))
		in.entries = append(in.entries, Entry{Index: i, Hash: in.hashes[i]})
	}
}

// emitChamp walks a node of Scala 2.13's trie, which gives its own entries before its subtrees.
func (in *Inspector) emitChamp(keys []uint64, level int) {
	if level > trieLevels {
		in.emit(keys)
		return
	}
	shift := 64 - level*trieBits
	for _, subtrees := range [...]bool{false, true} {
		for start, end := 0, 0; start < len(keys); start = end {
			for end < len(keys) && keys[end]>>shift == keys[start]>>shift {
				end++
			}
			if alone := end == start+1; alone && !subtrees {
				in.emit(keys[start:end])
			} else if !alone && subtrees {
				in.emitChamp(keys[start:end], level+1)
			}
		}
	}
}

// KeepsPair reports whether the leaf of a Scala 2.12 map keeps the pair that its entry was added as. The
// builder that Spark SQL fills takes the first five apart.
func (n *Node) KeepsPair(e Entry) bool { return !n.inRow || e.Index > maxSmall }
