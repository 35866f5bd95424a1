// Package cache is Spark's block store: how a heap becomes storage memory, and how partitions
// are unrolled into it, spilled, dropped, evicted and promoted. It knows sizes, not formats.
package cache

import (
	"math"
	"sort"

	"github.com/kryoscope/kryoscope/codec/conf"
)

// Pool is memory that the user gives a size, and of which the cache gets a part.
type Pool interface {
	// SizeFor returns the least size that Spark starts with, and whose storage memory is so much.
	SizeFor(storage int64) int64
}

// Heap is the Pool of spark.executor.memory.
type Heap struct {
	Collector
	Settings conf.Settings
}

// Storage returns the storage memory at a size.
func (h Heap) Storage(xmx int64) int64 { return StorageLimit(h.MaxMemory(xmx), h.Settings) }

// SizeFor implements Pool.
func (h Heap) SizeFor(storage int64) int64 {
	const step = 2 * mib
	least := MinMemory(h.Settings)
	ceiling := 2*(int64(float64(storage)/h.Settings.MemoryFraction)+least)/step + 1
	steps := sort.Search(int(ceiling), func(i int) bool {
		xmx := int64(i+1) * step
		return h.MaxMemory(xmx) >= least && h.Storage(xmx) >= storage
	})
	return h.align(int64(steps+1) * step)
}

// MinMemory returns the least Runtime.maxMemory with which Spark starts.
func MinMemory(s conf.Settings) int64 { return int64(math.Ceil(float64(s.ReservedMemory) * 1.5)) }

// StorageLimit returns the storage memory of a JVM whose Runtime.maxMemory is maxMemory.
func StorageLimit(maxMemory int64, s conf.Settings) int64 {
	return int64(float64(maxMemory-s.ReservedMemory) * s.MemoryFraction)
}

// OffHeap is the Pool of spark.memory.offHeap.size, all of which the cache can fill.
type OffHeap struct{}

// SizeFor implements Pool, in whole MiB.
func (OffHeap) SizeFor(storage int64) int64 { return roundUp(max(storage, 1), mib) }
