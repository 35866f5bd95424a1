package jvm

import (
	"math/bits"

	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// Inspector answers the questions about a value that take working storage. Once warm it does not
// allocate. It is not safe for concurrent use.
type Inspector struct {
	scala212 bool
	// entries is a stack of the Layouts in use.
	entries  []Entry
	sortKeys []uint64
	hashes   []uint32
	table    hashTable
	scratch  []byte
	arena    arena
	maker    maker
	// byIdentity is set when a hash code takes in an object's identity, which differs by run.
	byIdentity bool
}

// NewInspector returns an Inspector for this model's values.
func (m *Model) NewInspector() *Inspector { return &Inspector{scala212: m.Scala212} }

// Class returns the runtime class of a value that is not null. A primitive's is its box. The place
// must be no Union.
func (in *Inspector) Class(n *Node, b *record.Batch, v record.Value) *Class {
	if len(n.Classes) == 1 {
		return n.Family
	}
	return in.classBySize(n, b, v)
}

func (in *Inspector) classBySize(n *Node, b *record.Batch, v record.Value) *Class {
	size := n.Size(v)
	switch {
	case n.Kind == schema.Temporal:
		return n.Classes[min(len(b.Parts(v).Region), 1)]
	case len(n.Classes) == 2: // an Option or a List
		return n.Classes[min(size, 1)]
	case n.Kind == schema.Seq:
		return n.Classes[VectorDepth(size)]
	case size <= maxSmall:
		return n.Classes[size]
	case in.scala212 && in.allCollide(n, b, v):
		return n.Classes[maxSmall+2]
	default:
		return n.Classes[maxSmall+1]
	}
}

func (in *Inspector) allCollide(n *Node, b *record.Batch, v record.Value) bool {
	first := in.keyHash(n, b, v, 0)
	for i := 1; i < n.Size(v); i++ {
		if in.keyHash(n, b, v, i) != first {
			return false
		}
	}
	return true
}

// Size returns the number of elements or entries in a collection.
func (n *Node) Size(v record.Value) int {
	if n.Kind.IsMap() {
		return v.Len() / 2
	}
	return v.Len()
}

// A Vector is a tree of arrays. Each level takes VectorBits of an index.
const (
	VectorBits  = 5
	VectorWidth = 1 << VectorBits
)

// VectorDepth returns the levels of arrays in a Vector of this size: none if it is empty, one up
// to 32, two up to 1,024, and so on.
func VectorDepth(size int) int {
	if size <= 1 {
		return size
	}
	return (bits.Len(uint(size-1)) + VectorBits - 1) / VectorBits
}

// VectorSlice is a field of a Scala 2.13 Vector: an array with so many Dimensions, whose inner
// arrays are all full, and which holds the elements from Start up to End.
type VectorSlice struct{ Dimensions, Start, End int }

// AppendVectorSlices appends the arrays of a Scala 2.13 Vector of more than 32 elements, in the
// order of their fields' names: data, prefix1 and up, suffix1 and up.
func AppendVectorSlices(dst []VectorSlice, size int) []VectorSlice {
	depth := VectorDepth(size)
	span := func(dimensions int) int { return 1 << (VectorBits * dimensions) }
	lastStart := func(dimensions int) int { return (size - 1) &^ (span(dimensions) - 1) }

	dst = append(dst, VectorSlice{depth, span(depth - 1), lastStart(depth - 1)})
	for d, start := 1, 0; d < depth; d, start = d+1, span(d) {
		dst = append(dst, VectorSlice{d, start, span(d)})
	}
	for d, end := 1, size; d < depth; d, end = d+1, lastStart(d) {
		dst = append(dst, VectorSlice{d, lastStart(d), end})
	}
	return dst
}
