package forecast

import (
	"cmp"
	"strings"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/job/cache"
	"github.com/kryoscope/kryoscope/codec/words"
)

// defaultPartitions is what textFile asks for when its caller does not.
const defaultPartitions = 2

// job is CacheInputs, checked and parsed.
type job struct {
	inputs         experiment.CacheInputs
	level          cache.Level
	shape          cache.Shape
	blockSize      int64
	compressedOops bool
}

// Check returns an *experiment.Problem if Cache would refuse these inputs whatever the records.
func Check(in experiment.CacheInputs, s conf.Settings) error {
	_, err := newJob(in, s)
	return err
}

func newJob(in experiment.CacheInputs, s conf.Settings) (*job, error) {
	if err := checkCounts(in); err != nil {
		return nil, err
	}
	j := &job{inputs: withDefaults(in)}
	var err error
	if j.level, err = cache.ParseLevel(j.inputs.Level); err != nil {
		return nil, problemf("%v", err)
	}
	j.inputs.Level = j.level.Name
	if j.blockSize, err = conf.ParseSize(j.inputs.BlockSize, 1); err != nil || j.blockSize == 0 {
		return nil, problemf("the block size cannot be %q; write a size above 0, such as 32m for a local file or 128m for HDFS", in.BlockSize)
	}
	j.shape = cache.Shape{Executors: j.inputs.Executors, Cores: j.inputs.Cores}
	return j, j.sizeMemory(s)
}

func withDefaults(in experiment.CacheInputs) experiment.CacheInputs {
	defaults := experiment.DefaultCacheInputs
	in.Executors, in.Cores = cmp.Or(in.Executors, defaults.Executors), cmp.Or(in.Cores, defaults.Cores)
	in.Level = cmp.Or(in.Level, defaults.Level)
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
		{"file bytes", in.FileBytes, maxBytes},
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

// sizeMemory sets the storage limit, and the width of references that goes with the heap.
func (j *job) sizeMemory(s conf.Settings) error {
	if j.inputs.StorageBytes > 0 {
		j.shape.Limit = j.inputs.StorageBytes
		j.compressedOops = cache.CompressedOops(cache.HeapFor(j.shape.Limit, s))
		return nil
	}
	heap, err := conf.ParseSize(j.inputs.Heap, 1<<20)
	if err != nil {
		return problemf("the heap: %v", err)
	}
	least := cache.MinHeap(s)
	if heap > experiment.MaxHeap || s.TestingMemory == 0 && heap < max(least, 1) {
		return problemf("the heap cannot be %s; give one from %s, the least that Spark starts with, to %s",
			j.inputs.Heap, conf.SizeText(max(least, 1)), conf.SizeText(experiment.MaxHeap))
	}
	if s.TestingMemory > experiment.MaxHeap || s.TestingMemory > 0 && s.TestingMemory < least {
		return problemf("%s stands in for the heap, so it must be from %s to %s bytes",
			conf.TestingMemory, words.Number(least), words.Number(int64(experiment.MaxHeap)))
	}
	j.compressedOops = cache.CompressedOops(heap)
	j.shape.Limit = cache.StorageLimit(cmp.Or(s.TestingMemory, cache.MaxMemory(heap)), s)
	return nil
}

// cut cuts a file as textFile does for this job.
func (j *job) cut(fileBytes int64) (cache.Splits, error) {
	splits := cache.TextFile(fileBytes, cmp.Or(j.inputs.Partitions, defaultPartitions), j.blockSize)
	// A remainder may add to a request that is within the limit.
	if splits.Count > 2*experiment.MaxPartitions {
		return splits, problemf("textFile would cut %s into %s partitions, which is over the limit; raise the block size from %s",
			conf.FormatSize(fileBytes), words.Number(splits.Count), j.inputs.BlockSize)
	}
	return splits, nil
}
