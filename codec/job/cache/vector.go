package cache

import (
	"math"
	"math/bits"

	"github.com/kryoscope/kryoscope/codec/conf"
)

const firstSlots = 64

// Slots returns the length of the array into which Spark has unrolled so many objects.
func Slots(objects int64) int64 { return 1 << bits.Len64(uint64(max(objects, firstSlots)-1)) }

// Vector is Spark's SizeTrackingVector, which holds a partition's objects as they unroll. It
// measures them at ever longer intervals, and guesses in between.
type Vector struct {
	measure           func(slots int) int64
	ownBytes, perNote int64

	length, slots int
	// updates restarts from 1 whenever the array doubles.
	updates, measureAt int64
	measurements       int64
	lastSize, lastAt   int64
	slope              float64
}

// NewVector starts a partition. measure returns SizeEstimator's figure for an array of so many
// slots that holds the objects so far.
func NewVector(version conf.Version, compressedOops bool, measure func(slots int) int64) *Vector {
	v := &Vector{measure: measure}
	v.ownBytes, v.perNote = vectorOverhead(version, compressedOops)
	v.resize(firstSlots)
	return v
}

// vectorOverhead returns what the vector counts of itself, and of each measurement that it
// remembers. Scala 2.13 queues those in an array, and 2.12 in a linked list.
func vectorOverhead(version conf.Version, compressedOops bool) (own, perNote int64) {
	switch {
	case version.IsSpark3() && compressedOops:
		return 112, 56
	case version.IsSpark3():
		return 152, 64
	case compressedOops:
		return 232, 32
	default:
		return 392, 32
	}
}

// MakeRoom comes before each object becomes visible to measure, and Added after it.
func (v *Vector) MakeRoom() {
	if v.length == v.slots {
		v.resize(2 * v.slots)
	}
}

// Added counts an object.
func (v *Vector) Added() {
	v.length++
	v.updates++
	if v.updates == v.measureAt {
		v.takeMeasurement()
	}
}

// Size returns the running guess.
func (v *Vector) Size() int64 {
	return int64(float64(v.lastSize) + float64(v.slope*float64(v.updates-v.lastAt)))
}

func (v *Vector) resize(slots int) {
	v.slots, v.updates, v.measurements, v.slope = slots, 1, 0, 0
	v.takeMeasurement()
}

func (v *Vector) takeMeasurement() {
	const remembered, intervalGrowth = 2, 1.1
	size := v.measure(v.slots) + v.ownBytes + v.perNote*min(v.measurements, remembered)
	if v.measurements > 0 {
		v.slope = max(0, float64(size-v.lastSize)/float64(v.updates-v.lastAt))
	}
	v.measurements++
	v.lastSize, v.lastAt = size, v.updates
	v.measureAt = int64(math.Ceil(float64(v.updates) * intervalGrowth))
}
