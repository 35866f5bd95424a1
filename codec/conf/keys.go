package conf

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
)

// Spark's names for the modelled settings.
const (
	KryoUnsafe           = "spark.kryo.unsafe"
	ReferenceTracking    = "spark.kryo.referenceTracking"
	RegistrationRequired = "spark.kryo.registrationRequired"
	ObjectStreamReset    = "spark.serializer.objectStreamReset"
	RDDCompress          = "spark.rdd.compress"
	ShuffleCompress      = "spark.shuffle.compress"
	BypassThreshold      = "spark.shuffle.sort.bypassMergeThreshold"
	ShufflePartitions    = "spark.sql.shuffle.partitions"
	SortedRoundRobin     = "spark.sql.execution.sortBeforeRepartition"
	BroadcastCompress    = "spark.broadcast.compress"
	MaxResultSize        = "spark.driver.maxResultSize"
	CompressionCodec     = "spark.io.compression.codec"
	LZ4BlockSize         = "spark.io.compression.lz4.blockSize"
	SnappyBlockSize      = "spark.io.compression.snappy.blockSize"
	ZstdLevel            = "spark.io.compression.zstd.level"
	ZstdBufferSize       = "spark.io.compression.zstd.bufferSize"
	MemoryFraction       = "spark.memory.fraction"
	StorageFraction      = "spark.memory.storageFraction"
	OffHeapEnabled       = "spark.memory.offHeap.enabled"
	OffHeapSize          = "spark.memory.offHeap.size"
	TestingMemory        = "spark.testing.memory"
	ReservedMemory       = "spark.testing.reservedMemory"
	UnrollThreshold      = "spark.storage.unrollMemoryThreshold"
	UnrollCheckPeriod    = "spark.storage.unrollMemoryCheckPeriod"
	UnrollGrowthFactor   = "spark.storage.unrollMemoryGrowthFactor"
	ColumnarCompressed   = "spark.sql.inMemoryColumnarStorage.compressed"
	ColumnarBatchSize    = "spark.sql.inMemoryColumnarStorage.batchSize"
	MaxPartitionBytes    = "spark.sql.files.maxPartitionBytes"
	OpenCost             = "spark.sql.files.openCostInBytes"
	Parallelism          = "spark.default.parallelism"
	Overhead             = "spark.executor.memoryOverhead"
	OverheadFactor       = "spark.executor.memoryOverheadFactor"
	LeastOverhead        = "spark.executor.minMemoryOverhead"
	KubernetesFactor     = "spark.kubernetes.memoryOverheadFactor"
	PythonMemory         = "spark.executor.pyspark.memory"
)

// Setting is one entry of a SparkConf.
type Setting struct {
	Key   string `json:"key"`
	Value string `json:"value"`
}

// CompressionCodecs lists the modelled values of spark.io.compression.codec.
var CompressionCodecs = []string{"lz4", "snappy", "zstd"}

// Key is one modelled setting.
type Key struct {
	Name string
	// Default is "" where Spark goes by another rule until the key is set.
	Default string
	set     setter
}

type setter func(*Settings, string) error

// Keys lists every modelled setting.
var Keys = []Key{
	{KryoUnsafe, "true", boolean(func(s *Settings) *bool { return &s.KryoUnsafe })},
	{ReferenceTracking, "true", boolean(func(s *Settings) *bool { return &s.ReferenceTracking })},
	{RegistrationRequired, "false", boolean(func(s *Settings) *bool { return &s.RegistrationRequired })},
	{ObjectStreamReset, "100", integer(math.MinInt32, math.MaxInt32, func(s *Settings) *int { return &s.ObjectStreamReset })},
	{RDDCompress, "false", boolean(func(s *Settings) *bool { return &s.RDDCompress })},
	{CompressionCodec, "lz4", setCompressionCodec},
	{ShuffleCompress, "true", boolean(func(s *Settings) *bool { return &s.ShuffleCompress })},
	{BypassThreshold, "200", integer(0, math.MaxInt32, func(s *Settings) *int { return &s.BypassThreshold })},
	{ShufflePartitions, "200", integer(1, math.MaxInt32, func(s *Settings) *int { return &s.ShufflePartitions })},
	{SortedRoundRobin, "true", boolean(func(s *Settings) *bool { return &s.SortedRoundRobin })},
	{BroadcastCompress, "true", boolean(func(s *Settings) *bool { return &s.BroadcastCompress })},
	{MaxResultSize, "1g", size(0, 1<<50, func(s *Settings) *int64 { return &s.MaxResultSize })},
	{LZ4BlockSize, "32k", size(64, 32<<20, func(s *Settings) *int64 { return &s.LZ4BlockSize })},
	{SnappyBlockSize, "32k", size(1<<10, 32<<20, func(s *Settings) *int64 { return &s.SnappyBlockSize })},
	{ZstdLevel, "1", integer(1, 22, func(s *Settings) *int { return &s.ZstdLevel })},
	{ZstdBufferSize, "32k", size(1, 32<<20, func(s *Settings) *int64 { return &s.ZstdBufferSize })},
	{MemoryFraction, "0.6", number(0.001, 1, func(s *Settings) *float64 { return &s.MemoryFraction })},
	{StorageFraction, "0.5", number(0, 0.999, func(s *Settings) *float64 { return &s.StorageFraction })},
	{OffHeapEnabled, "false", boolean(func(s *Settings) *bool { return &s.OffHeapEnabled })},
	{OffHeapSize, "0", size(0, 64<<40, func(s *Settings) *int64 { return &s.OffHeapSize })},
	{TestingMemory, "0", byteCount(0, 1<<50, func(s *Settings) *int64 { return &s.TestingMemory })},
	{ReservedMemory, "314572800", byteCount(0, 1<<50, func(s *Settings) *int64 { return &s.ReservedMemory })},
	{UnrollThreshold, "1048576", byteCount(1, 1<<40, func(s *Settings) *int64 { return &s.UnrollThreshold })},
	{UnrollCheckPeriod, "16", integer(1, math.MaxInt32, func(s *Settings) *int { return &s.UnrollCheckPeriod })},
	{UnrollGrowthFactor, "1.5", number(1.05, 100, func(s *Settings) *float64 { return &s.UnrollGrowthFactor })},
	{ColumnarCompressed, "true", boolean(func(s *Settings) *bool { return &s.ColumnarCompressed })},
	{ColumnarBatchSize, "10000", integer(1, 1_000_000, func(s *Settings) *int { return &s.ColumnarBatchSize })},
	{MaxPartitionBytes, "128m", size(1, 1<<50, func(s *Settings) *int64 { return &s.MaxPartitionBytes })},
	{OpenCost, "4m", size(0, 1<<50, func(s *Settings) *int64 { return &s.OpenCost })},
	{Parallelism, "", orUnset(integer(1, math.MaxInt32, func(s *Settings) *int { return &s.Parallelism }))},
	{Overhead, "", mebibytes(func(s *Settings) *int64 { return &s.Overhead })},
	{OverheadFactor, "", orUnset(number(0.0001, 100, func(s *Settings) *float64 { return &s.OverheadFactor }))},
	{LeastOverhead, "", mebibytes(func(s *Settings) *int64 { return &s.LeastOverhead })},
	{KubernetesFactor, "", orUnset(number(0.0001, 100, func(s *Settings) *float64 { return &s.KubernetesFactor }))},
	{PythonMemory, "", mebibytes(func(s *Settings) *int64 { return &s.PythonMemory })},
}

// Set parses value into s. Its error names the key and the values that it takes.
func (k Key) Set(s *Settings, value string) error {
	if err := k.set(s, strings.TrimSpace(value)); err != nil {
		return fmt.Errorf("%s: %q is not %w", k.Name, value, err)
	}
	return nil
}

// Defaults returns those of the default version.
func Defaults() map[string]string { return Lines[0].Defaults() }

// Defaults returns every modelled key that has a default, with that value.
func (v Version) Defaults() map[string]string {
	values := make(map[string]string, len(Keys))
	for _, key := range Keys {
		if key.Default != "" {
			values[key.Name] = v.defaultOf(key)
		}
	}
	return values
}

func refuseUnknown(values map[string]string) error {
	for _, name := range slices.Sorted(maps.Keys(values)) {
		if _, found := Find(name); !found {
			return fmt.Errorf("the setting %q is not modelled as a key of an experiment; remove it, or give it with --conf or among pasted settings", name)
		}
	}
	return nil
}
