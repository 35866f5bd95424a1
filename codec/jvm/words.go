package jvm

import (
	"math/bits"

	"github.com/kryoscope/kryoscope/codec/record"
)

const (
	lowBits = 0x0101010101010101
	topBits = 0x8080808080808080
)

// Words is up to 16 bytes of a String, low byte first and padded with zeros, to be examined all at once.
type Words struct{ First, Second uint64 }

var masks = func() (bySize [record.MaxShort + 1]Words) {
	for size := range bySize {
		bySize[size] = Words{1<<(8*size) - 1, 1<<(8*max(size-8, 0)) - 1}
	}
	return bySize
}()

// WordsOf keeps the first size bytes of two words. It leaves loading them to its caller, which in
// WebAssembly is what lets it be inlined.
func WordsOf(first, second uint64, size int) Words {
	return Words{first & masks[size].First, second & masks[size].Second}
}

// IsASCII reports whether each byte is below 0x80.
func (w Words) IsASCII() bool { return (w.First|w.Second)&topBits == 0 }

// LeadingASCII counts the bytes before the first that is not below 0x80.
func (w Words) LeadingASCII() int {
	if w.First&topBits != 0 {
		return bits.TrailingZeros64(w.First&topBits) / 8
	}
	return 8 + bits.TrailingZeros64(w.Second&topBits)/8
}

// HasNUL reports whether one of the first size bytes is zero.
func (w Words) HasNUL(size int) bool {
	return (nuls(w.First)&masks[size].First|nuls(w.Second)&masks[size].Second)&topBits != 0
}

// nuls sets the top bit of the first byte that is zero, and of none before it.
func nuls(word uint64) uint64 { return (word - lowBits) &^ word }

// HasPair reports whether some character takes two UTF-16 units.
func (w Words) HasPair() bool { return (pairStarts(w.First)|pairStarts(w.Second))&topBits != 0 }

// pairStarts sets the top bit of just the bytes from 0xF0 up.
func pairStarts(word uint64) uint64 {
	word &= word << 1
	return word & (word << 2)
}

// Continuations counts the bytes that start no character.
func (w Words) Continuations() int {
	first, second := w.First&(w.First<<1)^w.First, w.Second&(w.Second<<1)^w.Second
	return int((first&topBits>>7 + second&topBits>>7) * lowBits >> 56)
}
