package job

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/job/api"
	"github.com/kryoscope/kryoscope/codec/job/cache"
	"github.com/kryoscope/kryoscope/codec/source"
	"github.com/kryoscope/kryoscope/codec/words"
)

// MaxBytes bounds a data set in any form: 32 PiB.
const MaxBytes = 1 << 55

// Scale is how large a job's data and its cluster are.
type Scale struct {
	// Inputs has the defaults filled in.
	Inputs experiment.CacheInputs
	Cut    source.Cut
	Heap   cache.Heap
	// HeapBytes is 0 where the storage memory is given in its place.
	HeapBytes int64
	// WideReferences is set in a heap too large for compressed ones.
	WideReferences bool

	heapStorage, offHeapStorage int64
}

// Scale reads the job's cache inputs. They are apart from Parse, so that a half-typed heap spoils
// no answer but the cache's. A fault is an *experiment.Problem.
func (j Job) Scale() (*Scale, error) { return j.scale(false) }

// Scale is that of the job, on its records: only Spark SQL reads a table, whatever the API.
func (w Work) Scale() (*Scale, error) { return w.scale(w.Data.IsTable()) }

func (j Job) scale(table bool) (*Scale, error) {
	in := j.Experiment.Cache
	if err := checkCounts(in); err != nil {
		return nil, err
	}
	s := &Scale{Inputs: withDefaults(in), offHeapStorage: j.Settings.OffHeapSize}
	collector, err := cache.ParseCollector(s.Inputs.Collector)
	if err != nil {
		return nil, problemf("%v", err)
	}
	s.Heap, s.Inputs.Collector, s.Inputs.Level = cache.Heap{Collector: collector, Settings: j.Settings}, collector.ID, j.Level.Name
	blockSize, err := conf.ParseAnySize(s.Inputs.BlockSize)
	if err != nil || blockSize == 0 {
		return nil, problemf("the block size cannot be %q; write a size above 0, such as 32m for a local file or 128m for HDFS", in.BlockSize)
	}
	if s.Cut = (source.Cut{Requested: in.Partitions, Largest: blockSize}); table || j.API.SQL && in.Partitions == 0 {
		s.Cut = source.Cut{Requested: in.Partitions, Largest: j.Settings.MaxPartitionBytes, OpenCost: j.Settings.OpenCost, Cores: int64(s.Inputs.Executors) * int64(s.Inputs.Cores)}
		s.Cut.Cores = cmp.Or(int64(j.Settings.Parallelism), s.Cut.Cores)
	} else if in.Partitions == 0 && j.Settings.Parallelism == 1 { // textFile asks for no more than that
		s.Cut.Requested = 1
	}
	return s, s.sizeMemory(j.Settings)
}

// Shape returns the cluster as a level meets it.
func (s *Scale) Shape(level api.Storage) cache.Shape {
	shape := cache.Shape{Limit: s.heapStorage, Executors: s.Inputs.Executors, Cores: s.Inputs.Cores}
	if level.OffHeap {
		shape.Limit = s.offHeapStorage
	}
	return shape
}

// Memory says where a level's storage memory lies, inside a sentence.
func (s *Scale) Memory(level api.Storage) string {
	switch {
	case level.OffHeap:
		return "storage memory off the heap"
	case s.Inputs.StorageBytes > 0:
		return "storage memory"
	default:
		return fmt.Sprintf("storage memory in a heap of %s under the %s collector", s.Inputs.Heap, s.Heap.Title)
	}
}

func problemf(format string, args ...any) error {
	return experiment.Problemf(experiment.InCache, format, args...)
}

// sizeMemory sets the storage memory, and the width of references that goes with the heap.
func (s *Scale) sizeMemory(settings conf.Settings) error {
	if s.heapStorage = s.Inputs.StorageBytes; s.heapStorage > 0 {
		s.WideReferences = s.Heap.WideReferences(s.Heap.SizeFor(s.heapStorage))
		return nil
	}
	heap, err := conf.ParseSize(s.Inputs.Heap, 1<<20)
	if err != nil {
		return problemf("the heap: %v", err)
	}
	least, memory := cache.MinMemory(settings), cmp.Or(settings.TestingMemory, s.Heap.MaxMemory(min(heap, experiment.MaxHeap)))
	if heap > experiment.MaxHeap || settings.TestingMemory == 0 && min(heap, memory) < max(least, 1) {
		return problemf("the heap cannot be %s; give one from %s, the least that Spark starts with under %s, to %s",
			s.Inputs.Heap, conf.SizeText(s.Heap.SizeFor(0)), s.Heap.Title, conf.SizeText(experiment.MaxHeap))
	}
	if memory > experiment.MaxHeap || memory < least {
		return problemf("%s stands in for the heap, so it must be from %s to %s bytes",
			conf.TestingMemory, words.Number(least), words.Number(int64(experiment.MaxHeap)))
	}
	s.HeapBytes, s.WideReferences, s.heapStorage = heap, s.Heap.WideReferences(heap), cache.StorageLimit(memory, settings)
	return nil
}

func withDefaults(in experiment.CacheInputs) experiment.CacheInputs {
	defaults := experiment.DefaultCacheInputs
	in.Executors, in.Cores = cmp.Or(in.Executors, defaults.Executors), cmp.Or(in.Cores, defaults.Cores)
	in.Collector = cmp.Or(in.Collector, defaults.Collector)
	in.BlockSize = cmp.Or(strings.TrimSpace(in.BlockSize), defaults.BlockSize)
	if in.Heap = strings.TrimSpace(in.Heap); in.StorageBytes == 0 {
		in.Heap = cmp.Or(in.Heap, defaults.Heap)
	}
	return in
}

func checkCounts(in experiment.CacheInputs) error {
	for _, count := range []struct {
		name        string
		value, most int64
	}{
		{"rows", in.Rows, experiment.MaxRows},
		{"file bytes", in.FileBytes, MaxBytes},
		{"partitions", int64(in.Partitions), experiment.MaxPartitions},
		{"storage bytes", in.StorageBytes, experiment.MaxHeap},
		{"executors", int64(in.Executors), experiment.MaxExecutors},
		{"cores", int64(in.Cores), experiment.MaxCores},
	} {
		if count.value < 0 || count.value > count.most {
			return experiment.CountProblem(count.name, words.Number(count.value), count.most)
		}
	}
	if in.Rows > 0 && in.FileBytes > 0 {
		return problemf("give the data set's rows or its file size, not both")
	}
	return nil
}
