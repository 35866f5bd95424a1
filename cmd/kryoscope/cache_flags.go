package main

import (
	"strings"

	"github.com/kryoscope/kryoscope/codec/experiment"
)

// addCacheFlags adds the flags that describe the job to be cached.
func (f *experimentFlags) addCacheFlags() {
	count := func(name, usage string, most int64, set func(*experiment.CacheInputs, int64)) {
		f.edit(name, usage, func(e *experiment.Experiment, value string) error {
			n, err := experiment.ParseCount(strings.ReplaceAll(name, "-", " "), value, most)
			set(&e.Cache, n)
			return err
		})
	}
	count("partitions", "the `NUMBER` of partitions that textFile is asked for, or for Parquet spark.sql.files.minPartitionNum (default: as the API's reader cuts the file)", experiment.MaxPartitions,
		func(in *experiment.CacheInputs, n int64) { in.Partitions = int(n) })
	f.edit("heap", "one executor's heap, a `SIZE` such as 4g or 512m (default 1g)", func(e *experiment.Experiment, value string) error {
		e.Cache.Heap, e.Cache.StorageBytes = value, 0
		return nil
	})
	f.text("collector", "the `NAME` of the garbage collector, which decides how much of the heap Spark gets: g1 (default), serial or parallel",
		func(e *experiment.Experiment) *string { return &e.Cache.Collector })
	count("storage-bytes", "in place of --heap, one executor's storage memory before broadcasts, a `NUMBER`", experiment.MaxHeap,
		func(in *experiment.CacheInputs, n int64) { in.StorageBytes = n })
	count("rows", "project from the records to this `NUMBER` of rows", experiment.MaxRows,
		func(in *experiment.CacheInputs, n int64) { in.Rows, in.FileBytes = n, 0 })
	f.edit("file-size", "project from the records to a file or table of this `SIZE`, such as 907m", setFileSize)
	count("executors", "the `NUMBER` of executors (default 1)", experiment.MaxExecutors,
		func(in *experiment.CacheInputs, n int64) { in.Executors = int(n) })
	count("cores", "the `NUMBER` of cores of each executor (default 1)", experiment.MaxCores,
		func(in *experiment.CacheInputs, n int64) { in.Cores = int(n) })
	f.text("block-size", "the file system's block `SIZE`, which caps a split: 32m (default) for a local file, 128m for HDFS",
		func(e *experiment.Experiment) *string { return &e.Cache.BlockSize })
	f.edits = append(f.edits, func(*experiment.Experiment) error {
		for _, pair := range [][2]string{{"heap", "storage-bytes"}, {"rows", "file-size"}} {
			if f.flags.Changed(pair[0]) && f.flags.Changed(pair[1]) {
				return usagef("give --%s or --%s, not both", pair[0], pair[1])
			}
		}
		return nil
	})
}

func setFileSize(e *experiment.Experiment, value string) (err error) {
	e.Cache.Rows = 0
	e.Cache.FileBytes, err = experiment.ParseFileSize(value)
	return err
}
