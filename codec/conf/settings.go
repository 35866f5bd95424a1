// Package conf holds the Spark settings that Kryoscope models, under Spark's own keys and
// with Spark's own defaults.
package conf

import (
	"fmt"
	"strings"
)

// Settings is a parsed Spark configuration. Start from Default or Parse: Spark's defaults are
// not Go's zero values.
type Settings struct {
	Spark Version

	KryoUnsafe           bool
	ReferenceTracking    bool
	RegistrationRequired bool
	ObjectStreamReset    int

	RDDCompress      bool
	CompressionCodec string // lz4, snappy or zstd
	LZ4BlockSize     int64
	SnappyBlockSize  int64
	ZstdLevel        int
	ZstdBufferSize   int64

	ShuffleCompress   bool
	BypassThreshold   int
	ShufflePartitions int
	SortedRoundRobin  bool

	BroadcastCompress bool
	MaxResultSize     int64 // 0 is no limit

	MemoryFraction     float64
	StorageFraction    float64
	OffHeapEnabled     bool
	OffHeapSize        int64
	TestingMemory      int64 // stands in for the heap; 0 when unset
	ReservedMemory     int64
	UnrollThreshold    int64
	UnrollCheckPeriod  int
	UnrollGrowthFactor float64

	ColumnarCompressed bool
	ColumnarBatchSize  int
	MaxPartitionBytes  int64
	OpenCost           int64
	Parallelism        int // 0 when unset

	// These size the Container. A size that is not set is negative, and a factor 0.
	Overhead, LeastOverhead, PythonMemory int64
	OverheadFactor, KubernetesFactor      float64
}

// Default returns the settings of an unconfigured Spark.
func Default(version Version) Settings {
	s := Settings{Spark: version}
	for _, key := range Keys {
		if err := key.set(&s, version.defaultOf(key)); err != nil {
			panic(fmt.Sprintf("default of %s: %v", key.Name, err))
		}
	}
	return s
}

// Parse applies values, keyed as in SparkConf, over the defaults. An empty version is the
// default one. A key that is not modelled is refused by name.
func Parse(version Version, values map[string]string) (Settings, error) {
	version, err := ParseVersion(string(version))
	if err != nil {
		return Settings{}, err
	}
	if err := refuseUnknown(values); err != nil {
		return Settings{}, err
	}
	s := Default(version)
	for _, key := range Keys {
		if value, ok := values[key.Name]; ok {
			if err := key.Set(&s, value); err != nil {
				return Settings{}, err
			}
		}
	}
	if s.OffHeapEnabled && s.OffHeapSize < 1<<20 {
		return Settings{}, fmt.Errorf("%s is on, so Spark needs %s too; give 1m or more", OffHeapEnabled, OffHeapSize)
	}
	return s, nil
}

// Changed lists the values that would change base, however they are spelled, in the order of Keys.
func Changed(base Settings, values map[string]string) (changed []Setting) {
	for _, key := range Keys {
		value, given := values[key.Name]
		if with := base; given && key.Set(&with, value) == nil && with != base {
			changed = append(changed, Setting{key.Name, strings.TrimSpace(value)})
		}
	}
	return changed
}
