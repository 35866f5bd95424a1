package cache

import (
	"math"
	"math/bits"

	"github.com/kryoscope/kryoscope/codec/conf"
)

const (
	mib = 1 << 20
	// largestCompressedHeap is the largest heap in which HotSpot keeps references to 4 bytes.
	largestCompressedHeap = 32736 * mib
)

// CompressedOops reports whether references take 4 bytes in a heap of this size.
func CompressedOops(heap int64) bool { return heap <= largestCompressedHeap }

// MinHeap returns the least heap with which Spark starts.
func MinHeap(s conf.Settings) int64 { return int64(math.Ceil(float64(s.ReservedMemory) * 1.5)) }

// MaxMemory returns what Runtime.maxMemory gives for -Xmx under G1, which rounds the heap up to
// whole regions, and to 2 MiB at least.
func MaxMemory(xmx int64) int64 {
	region := int64(1) << bits.Len64(uint64(max(xmx/2048, 2*mib)-1))
	region = min(region, 32*mib)
	return (xmx + region - 1) / region * region
}

// StorageLimit returns the storage memory of a JVM whose Runtime.maxMemory is maxMemory.
func StorageLimit(maxMemory int64, s conf.Settings) int64 {
	return int64(float64(maxMemory-s.ReservedMemory) * s.MemoryFraction)
}

// HeapFor returns the least heap that G1 can have whose storage memory is at least limit.
func HeapFor(limit int64, s conf.Settings) int64 {
	heap := MaxMemory(max(int64(float64(limit)/s.MemoryFraction)+s.ReservedMemory-1, MinHeap(s), 1))
	for StorageLimit(heap, s) < limit {
		heap = MaxMemory(heap + 1)
	}
	return heap
}
