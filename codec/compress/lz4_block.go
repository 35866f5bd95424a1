package compress

import (
	"encoding/binary"
	"math/bits"
)

// The rules of the LZ4 block format.
const (
	lz4ShortestMatch = 4
	lz4Reach         = 1<<16 - 1
	lz4LastLiterals  = 5  // a block ends with at least so many
	lz4LastMatch     = 12 // no match starts nearer to the end
	lz4TokenLength   = 15 // a length from here on continues after the token
)

// The choices of liblz4's default search on a 64-bit machine, which decide every byte.
const (
	// A chunk shorter than lz4LongChunk has a table of 2^13 places by a hash of four bytes. A longer
	// one has 2^12, by a hash of five. Each factor is shifted so that the other bytes of a word drop out.
	lz4LongChunk   = lz4Reach + lz4LastMatch
	lz4TableBits   = 13
	lz4ShortFactor = 2654435761 << 32
	lz4LongFactor  = 889523592379 << 24
	lz4StepBits    = 6 // the step grows by one with each 2^6 misses
)

// lz4Bound is the most that a block of n bytes can grow to, with room for a copy that overshoots.
func lz4Bound(n int) int { return n + n/255 + 32 }

// lz4Table has the latest place at which each hash was seen. Places count on from one chunk to
// the next, so that a short chunk does not pay for clearing it.
type lz4Table[Place uint16 | uint32] struct {
	latest        [1 << lz4TableBits]Place
	used          int
	factor, slots uint64
}

func (t *lz4Table[Place]) slot(word uint64) *Place {
	return &t.latest[word*t.factor>>(64-lz4TableBits)&t.slots]
}

// claim returns the place of a new chunk's first byte.
func (t *lz4Table[Place]) claim(length int) (origin int) {
	if t.used+length > lz4Reach {
		t.used = 0
		clear(t.latest[:])
	}
	origin, t.used = t.used, t.used+length
	return origin
}

// compress writes src as one block at the start of dst, which has lz4Bound bytes, and returns its
// size. It takes the first match that the table offers.
func (t *lz4Table[Place]) compress(dst, src []byte) int {
	origin, size, done := t.claim(len(src)), 0, 0
	lastStart := len(src) - lz4LastMatch
	// The try right after a match is not counted among the misses.
	for at, misses := 1, 0; at <= lastStart; at, misses = done, -1 {
		var from int
		for next := at + 1; ; misses++ {
			word := wordAt(src, at)
			seen := t.slot(word)
			// An empty slot reads as the chunk's start, as it does for liblz4.
			from, *seen = max(int(*seen)-origin, 0), Place(origin+at)
			if uint32(wordAt(src, from)) == uint32(word) && at-from <= lz4Reach {
				break
			}
			if at, next = next, next+1+max(misses, 0)>>lz4StepBits; next > lastStart+1 {
				return len(appendLZ4Literals(dst[:size], src[done:], 0))
			}
		}

		end := lz4MatchEnd(src[:len(src)-lz4LastLiterals], at+lz4ShortestMatch, at-from)
		for at > done && from > 0 && src[at-1] == src[from-1] {
			at, from = at-1, from-1
		}
		literals, length := at-done, end-at-lz4ShortestMatch
		if literals <= 8 && length < lz4TokenLength {
			sequence := (*[11]byte)(dst[size:])
			sequence[0] = byte(literals<<4 | length)
			binary.LittleEndian.PutUint64(sequence[1:], wordAt(src, done))
			binary.LittleEndian.PutUint16(sequence[1+literals:], uint16(at-from))
			size += 3 + literals
		} else {
			out := appendLZ4Literals(dst[:size], src[done:at], length)
			size = len(appendLZ4Length(binary.LittleEndian.AppendUint16(out, uint16(at-from)), length))
		}

		if done = end; end <= lastStart {
			*t.slot(wordAt(src, end-2)) = Place(origin + end - 2)
		}
	}
	return len(appendLZ4Literals(dst[:size], src[done:], 0))
}

func wordAt(b []byte, at int) uint64 { return binary.LittleEndian.Uint64(b[at : at+8 : at+8]) }

// lz4MatchEnd returns the first place from at on whose byte differs from the one a distance before.
func lz4MatchEnd(src []byte, at, distance int) int {
	for ; at+8 <= len(src); at += 8 {
		if differ := wordAt(src, at) ^ wordAt(src, at-distance); differ != 0 {
			return at + bits.TrailingZeros64(differ)/8
		}
	}
	for at < len(src) && src[at] == src[at-distance] {
		at++
	}
	return at
}

// appendLZ4Literals starts a sequence. Its token also holds the length of the match that follows.
func appendLZ4Literals(dst, literals []byte, matchLength int) []byte {
	dst = append(dst, byte(min(len(literals), lz4TokenLength)<<4|min(matchLength, lz4TokenLength)))
	return append(appendLZ4Length(dst, len(literals)), literals...)
}

// appendLZ4Length appends the part of a length that the token cannot hold.
func appendLZ4Length(dst []byte, length int) []byte {
	for rest := length - lz4TokenLength; rest >= 0; rest -= 255 {
		dst = append(dst, byte(min(rest, 255)))
	}
	return dst
}
