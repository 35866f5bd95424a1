package conf

import (
	"cmp"
	"fmt"

	"github.com/kryoscope/kryoscope/codec/words"
)

const (
	mib = 1 << 20
	// The overhead of a job that sets none.
	usualOverheadFactor = 0.1
	usualLeastOverhead  = 384 * mib
)

// Container is the memory that Spark asks of YARN or Kubernetes for one executor, in bytes.
type Container struct {
	Bytes    int64 `json:"bytes"`
	Heap     int64 `json:"heap_bytes"`
	Overhead int64 `json:"overhead_bytes"`
	OffHeap  int64 `json:"off_heap_bytes,omitempty"`
	Python   int64 `json:"pyspark_bytes,omitempty"`
}

// Container returns the one for a heap, in whole MiB as ResourceProfile counts it. Only a Python
// application gets spark.executor.pyspark.memory.
func (s Settings) Container(heap int64, python bool) Container {
	c := Container{Heap: heap / mib * mib, Overhead: s.Overhead / mib * mib}
	if s.Overhead == unset {
		factor, least := cmp.Or(s.KubernetesFactor, usualOverheadFactor), int64(usualLeastOverhead)
		if s.OverheadFactor > 0 && s.Spark.Has(OverheadFactor) {
			factor = s.OverheadFactor
		}
		if s.LeastOverhead != unset && s.Spark.Has(LeastOverhead) {
			least = s.LeastOverhead
		}
		c.Overhead = max(int64(factor*float64(heap/mib)), least/mib) * mib
	}
	if s.OffHeapEnabled {
		c.OffHeap = s.OffHeapSize / mib * mib
	}
	if python && s.PythonMemory != unset {
		c.Python = s.PythonMemory / mib * mib
	}
	c.Bytes = c.Heap + c.Overhead + c.OffHeap + c.Python
	return c
}

// Size writes the whole as Spark's settings take it: 4505m.
func (c Container) Size() string { return SizeText(c.Bytes) }

// String words it to follow a heap: "a container of 4505m with 409m of overhead".
func (c Container) String() string {
	parts := []string{SizeText(c.Overhead) + " of overhead"}
	if c.Overhead == 0 {
		parts[0] = "no overhead"
	}
	if c.OffHeap > 0 {
		parts = append(parts, SizeText(c.OffHeap)+" off the heap")
	}
	if c.Python > 0 {
		parts = append(parts, SizeText(c.Python)+" for Python")
	}
	return fmt.Sprintf("a container of %s with %s", c.Size(), words.List(parts))
}
