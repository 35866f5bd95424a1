package jvm

import (
	"bytes"
	"hash/maphash"
	"slices"

	"github.com/kryoscope/kryoscope/codec/record"
)

// Mark is where a Seen keeps the number that a serializer gave an object. Zero is no number.
type Mark int64

// Seen is a serializer's table of the objects that it has written. It holds only those that can
// come again, and once warm it does not allocate.
type Seen struct {
	// Marks up to floor were set before the last Reset, which therefore need not clear them.
	floor, top Mark

	constants []Mark
	pool      []pooled // open addressing; the length is a power of two
	pooled    int
	keys      []byte
	seed      maphash.Seed
	// twins lists the values of this record that two fields may hold, and twinMarks their marks.
	// laterTwins has the index of each but the first few, which are quicker to search.
	twins      []twin
	twinMarks  []Mark
	laterTwins map[twin]int
}

const fewTwins = 8

type twin struct {
	class *Class
	value record.Value
}

type pooled struct {
	mark       Mark
	hash       uint64
	start, end int
}

// NewSeen returns an empty table.
func (m *Model) NewSeen() *Seen {
	return &Seen{constants: make([]Mark, m.Constants()), seed: maphash.MakeSeed(), laterTwins: map[twin]int{}}
}

// Reset forgets every object.
func (s *Seen) Reset() {
	s.floor, s.pooled, s.keys = s.top, 0, s.keys[:0]
	s.NextRecord()
}

// NextRecord forgets the objects that only one record can hold twice.
func (s *Seen) NextRecord() {
	if len(s.twins) > 0 {
		s.twins, s.twinMarks = s.twins[:0], s.twinMarks[:0]
		clear(s.laterTwins)
	}
}

// Number returns the number in a mark, and whether it was set since the last Reset.
func (s *Seen) Number(m Mark) (int, bool) { return int(m - s.floor - 1), m > s.floor }

// Set stores a number in a mark, which may also be one that the caller keeps. Numbers must rise
// between resets.
func (s *Seen) Set(m *Mark, number int) {
	s.top = s.floor + 1 + Mark(number)
	*m = s.top
}

// Constant returns the mark of the constant with this number, and nil for -1.
func (s *Seen) Constant(number int) *Mark {
	if number < 0 {
		return nil
	}
	return &s.constants[number]
}

// Find returns the mark of a value that is not null, or nil if the value is a fresh object. If
// the mark has no number, Set one before the next Find.
func (s *Seen) Find(n *Node, b *record.Batch, v record.Value) *Mark {
	switch mark := s.Constant(n.Constant(b, v)); {
	case mark != nil:
		return mark
	case n.IsShared(b, v):
		return s.findShared(n, b, v)
	case n.twin:
		return s.findTwin(twin{n.Family, v})
	}
	return nil
}

func (s *Seen) findTwin(t twin) *Mark {
	if i := slices.Index(s.twins[:min(len(s.twins), fewTwins)], t); i >= 0 {
		return &s.twinMarks[i]
	}
	next := len(s.twins)
	if next >= fewTwins {
		if i, known := s.laterTwins[t]; known {
			return &s.twinMarks[i]
		}
		s.laterTwins[t] = next
	}
	s.twins, s.twinMarks = append(s.twins, t), append(s.twinMarks, 0)
	return &s.twinMarks[next]
}

func (s *Seen) findShared(n *Node, b *record.Batch, v record.Value) *Mark {
	if 2*s.pooled >= len(s.pool) {
		s.grow()
	}
	start := len(s.keys)
	s.keys = n.AppendIdentity(s.keys, b, v)
	key := s.keys[start:]
	hash := maphash.Bytes(s.seed, key)
	slot := s.slot(hash, key)
	if slot.mark > s.floor {
		s.keys = s.keys[:start]
	} else {
		*slot = pooled{hash: hash, start: start, end: len(s.keys)}
		s.pooled++
	}
	return &slot.mark
}

// slot returns the slot that holds key, or the free one where it belongs.
func (s *Seen) slot(hash uint64, key []byte) *pooled {
	for i := hash; ; i++ {
		p := &s.pool[i&uint64(len(s.pool)-1)]
		if p.mark <= s.floor || p.hash == hash && bytes.Equal(s.keys[p.start:p.end], key) {
			return p
		}
	}
}

func (s *Seen) grow() {
	const firstSlots = 64
	old := s.pool
	s.pool = make([]pooled, max(2*len(old), firstSlots))
	for _, p := range old {
		if p.mark > s.floor {
			*s.slot(p.hash, s.keys[p.start:p.end]) = p
		}
	}
}
