package experiment

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/job/api"
	"github.com/kryoscope/kryoscope/codec/words"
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

// ParseCount reads one of the counts of CacheInputs. Its digits may be grouped, as in 42,903,237.
func ParseCount(name, text string, most int64) (int64, error) {
	groups := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(",_ \u00a0\u202f", r) })
	n, err := strconv.ParseInt(strings.Join(groups, ""), 10, 64)
	for i, group := range groups {
		if i > 0 && len(group) != 3 { // 1,5 is no 15
			n = 0
		}
	}
	if err != nil || n < 1 || n > most {
		return 0, CountProblem(name, strconv.Quote(text), most)
	}
	return n, nil
}

// CountProblem refuses a value for one of the counts of CacheInputs.
func CountProblem(name, value string, most int64) error {
	return &Problem{In: InCache, Message: fmt.Sprintf("the number of %s cannot be %s; give a whole number from 1 to %s",
		name, value, words.Number(most))}
}

// ParseFileSize reads the size of a data set's file. A bare number counts bytes.
func ParseFileSize(text string) (int64, error) {
	n, err := conf.ParseAnySize(text)
	if err != nil || n == 0 {
		return 0, &Problem{In: InCache, Message: fmt.Sprintf(
			"the file size cannot be %q; write a whole number above 0 with k, m, g or t, such as 907m", text)}
	}
	return n, nil
}
