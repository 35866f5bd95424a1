package source

import (
	"cmp"

	"github.com/kryoscope/kryoscope/codec/order"
)

// Piece is a range of the bytes of one of several files.
type Piece struct {
	// File is the index of the file's size.
	File          int
	Start, Length int64
}

// Holds reports whether an offset of its file lies in the piece.
func (p Piece) Holds(offset int64) bool { return offset >= p.Start && offset < p.Start+p.Length }

// Packing is several files in a Cut.
type Packing struct {
	// Partitions has the pieces of each partition, in the order in which they are read.
	Partitions [][]Piece
	// Notes explain a count that is not the one requested.
	Notes []string
}

// Pack cuts files, given in the order of their listing. Whole, unless nil, marks those that cannot
// be split, as gzip files cannot. An empty file is in no partition. The error is a *TooManyError.
func (c Cut) Pack(sizes []int64, whole []bool) (Packing, error) {
	var bytes, files int64
	for _, size := range sizes {
		bytes, files = bytes+size, files+min(size, 1)
	}
	size := c.splitSize(bytes, files)
	split := func(file int) Splits {
		if sizes[file] == 0 || whole != nil && whole[file] {
			return Splits{Count: min(sizes[file], 1), FileBytes: sizes[file]}
		}
		return c.split(sizes[file], size)
	}
	var count int64
	for file := range sizes {
		count += split(file).Count
	}
	if count-files > MaxSplits { // Only the last piece of a file can share a partition.
		return Packing{}, c.Check(count, bytes)
	}
	pieces := make([]Piece, 0, count)
	for file := range sizes {
		splits := split(file)
		for i := range int(splits.Count) {
			start, length := splits.At(i)
			pieces = append(pieces, Piece{file, start, length})
		}
	}
	partitions := c.fill(pieces, size)
	count = int64(len(partitions))
	return Packing{partitions, c.notes(count, size, int(files))}, c.Check(count, bytes)
}

// fill makes a partition of each piece for textFile. Spark SQL takes the longest first, and starts
// the next partition when one does not fit.
func (c Cut) fill(pieces []Piece, size int64) (partitions [][]Piece) {
	if c.Cores > 0 {
		order.Sort(pieces, func(a, b Piece) int { return cmp.Compare(b.Length, a.Length) })
	}
	for len(pieces) > 0 {
		n, taken := 1, pieces[0].Length+c.OpenCost
		for ; c.Cores > 0 && n < len(pieces) && taken+pieces[n].Length <= size; n++ {
			taken += pieces[n].Length + c.OpenCost
		}
		partitions, pieces = append(partitions, pieces[:n:n]), pieces[n:]
	}
	return partitions
}
