package experiment

import (
	"github.com/kryoscope/kryoscope/codec/job/api"
)

// The limits on CacheInputs.
const (
	MaxRows       = 10_000_000_000_000
	MaxPartitions = 200_000
	MaxExecutors  = 10_000
	MaxCores      = 1_024
	MaxHeap       = 64 << 40
)

// DefaultCacheInputs holds what stands in for a zero. The heap and the block size are those of an
// unconfigured Spark on a local file. The level is an RDD's: a Dataset's is that of its cache().
var DefaultCacheInputs = CacheInputs{Heap: "1g", Collector: "g1", BlockSize: "32m", Executors: 1, Cores: 1, Level: api.RDD.Level}

// IsSet reports whether the user has described a job at all.
func (in CacheInputs) IsSet() bool { return in != CacheInputs{} }

// Projects reports whether the records are a sample of a larger data set.
func (in CacheInputs) Projects() bool { return in.Rows > 0 || in.FileBytes > 0 }
