package jvm

import (
	"math/bits"

	"github.com/kryoscope/kryoscope/codec/record"
)

// This file replays the additions to the hash tables of Scala's mutable collections.

// arrangeChains213 lays out Scala 2.13's table, whose chains are sorted by hash code.
func arrangeChains213(in *Inspector, n *Node, b *record.Batch, v record.Value) Layout {
	size, buckets := n.Size(v), firstBuckets
	for size >= threshold(buckets) {
		buckets *= 2
	}
	t := &in.table
	t.reset(n, b, v, buckets)
	for i := range size {
		h := spread(in.hashOfKey(n, b, v, i, true))
		t.cells = append(t.cells, cell{hash: h})
		at := t.bucket(link(i + 1))
		for *at != 0 && int32(t.cells[*at].hash) <= int32(h) {
			at = &t.cells[*at].next
		}
		t.cells[i+1].next, *at = *at, link(i+1)
	}
	for bucket := range buckets {
		in.emitBucket(bucket)
	}
	return Layout{Hashed: true, Buckets: buckets}
}

// seedOf returns what Scala 2.12 rotates the hash codes by in a new table of this length.
func seedOf(buckets int) int { return bits.Len(uint(buckets - 1)) }

func index212(h uint32, seed, buckets int) int {
	const golden = 0x9e3775cd
	return int(bits.RotateLeft32(bits.ReverseBytes32(h*golden)*golden, -seed) >> (32 - seedOf(buckets)))
}

// arrangeChains212 lays out Scala 2.12's HashTable. It adds at the head of a chain, keeps its first
// seed as it grows, and goes through the buckets backwards.
func arrangeChains212(in *Inspector, n *Node, b *record.Batch, v record.Value) Layout {
	t := &in.table
	t.reset(n, b, v, firstBuckets)
	add := func(table []link, x link) {
		head := &table[index212(t.cells[x].hash, seedOf(firstBuckets), len(table))]
		t.cells[x].next, *head = *head, x
	}
	for i := range n.Size(v) {
		t.cells = append(t.cells, cell{hash: in.hashOfKey(n, b, v, i, true)})
		if add(t.buckets, link(i+1)); i+1 <= threshold(len(t.buckets)) {
			continue
		}
		old, grown := t.double()
		for bucket := len(old) - 1; bucket >= 0; bucket-- {
			for x, next := old[bucket], link(0); x != 0; x = next {
				next = t.cells[x].next
				add(grown, x)
			}
		}
		t.buckets = append(t.buckets[:0], grown...)
	}
	for bucket := len(t.buckets) - 1; bucket >= 0; bucket-- {
		in.emitBucket(bucket)
	}
	return Layout{Hashed: true, Buckets: len(t.buckets)}
}

// double returns the table, and behind it in the same storage an empty one of twice the length.
func (t *hashTable) double() (old, grown []link) {
	length := len(t.buckets)
	t.buckets = append(t.buckets, make([]link, 2*length)...)
	return t.buckets[:length], t.buckets[length:]
}

// The loads at which Scala 2.12's tables grow, in thousandths.
const chainedLoad, flatLoad = 750, 450

// arrangeFlat212 lays out Scala 2.12's FlatHashTable, which puts an element in the next free slot.
func arrangeFlat212(in *Inspector, n *Node, b *record.Batch, v record.Value) Layout {
	t := &in.table
	t.reset(n, b, v, 2*firstBuckets)
	add := func(table []link, x link) {
		slot := index212(t.cells[x].hash, seedOf(len(table)), len(table))
		for table[slot] != 0 {
			slot = (slot + 1) % len(table)
		}
		table[slot] = x
	}
	for i := range n.Size(v) {
		t.cells = append(t.cells, cell{hash: in.hashOfKey(n, b, v, i, false)})
		if add(t.buckets, link(i+1)); i+1 < len(t.buckets)*flatLoad/1000 {
			continue
		}
		old, grown := t.double()
		for _, x := range old {
			if x != 0 {
				add(grown, x)
			}
		}
		t.buckets = append(t.buckets[:0], grown...)
	}
	for slot := range t.buckets {
		in.emitBucket(slot)
	}
	return Layout{Hashed: true, Buckets: len(t.buckets)}
}

// linked makes a hash table's layout iterate in the order that the entries were added.
func linked(arrange arranger) arranger {
	return func(in *Inspector, n *Node, b *record.Batch, v record.Value) Layout {
		start := len(in.entries)
		layout := arrange(in, n, b, v)
		for entries, i := in.entries[start:], 0; i < len(entries); {
			if place := entries[i].Index; place == i {
				i++
			} else {
				entries[i], entries[place] = entries[place], entries[i]
			}
		}
		return layout
	}
}
