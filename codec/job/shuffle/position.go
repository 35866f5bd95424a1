package shuffle

import (
	"encoding/binary"
	"math"
	"math/bits"

	"github.com/kryoscope/kryoscope/codec/jvm"
)

// firstPosition returns where a task's round robin stands before its first record: the first
// nextInt(reducers) of a generator that is seeded with the task's partition.
func (r *Route) firstPosition(task int) int32 {
	next, n := xorShift(task), int64(r.Reducers)
	if r.javaRandom {
		next = javaRandom(task)
	}
	for {
		drawn := next()
		if n&(n-1) == 0 {
			return int32(n * drawn >> 31)
		}
		if drawn-drawn%n+n-1 <= math.MaxInt32 { // or else the last, incomplete round would favour the low ones
			return int32(drawn % n)
		}
	}
}

// xorShift returns next(31) of Spark's XORShiftRandom.
func xorShift(task int) func() int64 {
	const arraySeed = 0x3c074a61
	var seed [8]byte
	binary.BigEndian.PutUint64(seed[:], uint64(task))
	low := jvm.Murmur3(seed[:], arraySeed)
	state := uint64(jvm.Murmur3(seed[:], low))<<32 | uint64(low)
	return func() int64 {
		state ^= state << 21
		state ^= state >> 35
		state ^= state << 4
		return int64(state & math.MaxInt32)
	}
}

// javaRandom returns next(31) of a java.util.Random, whose seed is Scala's byteswap32 of the task.
func javaRandom(task int) func() int64 {
	const scramble, multiplier, increment, mask = 0x9e3775cd, 0x5deece66d, 0xb, 1<<48 - 1
	state := int64(int32(bits.ReverseBytes32(uint32(task)*scramble)*scramble)) ^ multiplier
	return func() int64 {
		state = (state*multiplier + increment) & mask
		return state >> 17
	}
}
