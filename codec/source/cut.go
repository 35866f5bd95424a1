package source

import (
	"cmp"
	"fmt"
	"math"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/words"
)

// DefaultRequest is the number of partitions that textFile asks for when its caller does not.
const DefaultRequest = 2

// MaxSplits bounds the partitions of a file. A remainder may add to a request, so it lies above
// the most that can be asked for.
const MaxSplits = 400_000

// Cut is how a job divides files into partitions: as textFile does, unless Cores is set.
type Cut struct {
	// Requested is textFile's minPartitions, or with Cores spark.sql.files.minPartitionNum. It is 0
	// where the job leaves it to Spark.
	Requested int
	// Largest caps a split: the file system's block, or spark.sql.files.maxPartitionBytes.
	Largest int64
	// Cores is set for Spark SQL's file source, which shares the bytes out among all the cores,
	// and charges OpenCost for opening a file.
	Cores, OpenCost int64
}

// Splits is one file in a Cut.
type Splits struct {
	Count int64
	// Size is the length of each split but the last, which takes the rest of the file.
	Size, FileBytes int64
}

// Splits cuts a file that is read alone. Each split is a partition, since no two of one file fit in
// one. Count may exceed what was requested.
func (c Cut) Splits(fileBytes int64) (Splits, error) {
	s := c.split(fileBytes, c.splitSize(fileBytes, 1))
	return s, c.Check(s.Count, fileBytes)
}

// splitSize returns the length of a split, for so many files of so many bytes in all.
func (c Cut) splitSize(bytes, files int64) int64 {
	if c.Cores == 0 {
		return max(1, min(bytes/int64(cmp.Or(c.Requested, DefaultRequest)), c.Largest))
	}
	// The product overflows only where the open cost wins anyway.
	share := (bytes + min(c.OpenCost, math.MaxInt64/2/max(files, 1))*files) / cmp.Or(int64(c.Requested), c.Cores)
	return max(1, min(c.Largest, max(c.OpenCost, share)))
}

func (c Cut) split(fileBytes, size int64) Splits {
	const slack = 1.1 // Hadoop lets the last split run over, rather than leave a sliver
	count := max(1, fileBytes/size)
	if last := fileBytes - (count-1)*size; last > size && (c.Cores > 0 || float64(last)/float64(size) > slack) {
		count++
	}
	return Splits{Count: count, Size: size, FileBytes: fileBytes}
}

// Check refuses more partitions than MaxSplits, with a *TooManyError.
func (c Cut) Check(partitions, bytes int64) error {
	if partitions <= MaxSplits {
		return nil
	}
	remedy := "the block size"
	if c.Cores > 0 {
		remedy = conf.MaxPartitionBytes
	}
	return &TooManyError{fmt.Sprintf("Spark would cut %s into %s partitions, which is over the limit; raise %s from %s",
		conf.FormatSize(bytes), words.Number(partitions), remedy, conf.SizeText(c.Largest))}
}

// TooManyError refuses a Cut, and finds no fault with the records.
type TooManyError struct{ message string }

func (e *TooManyError) Error() string { return e.message }

// Notes explain a count of splits that is not the one requested.
func (c Cut) Notes(s Splits) []string { return c.notes(s.Count, s.Size, 1) }

func (c Cut) notes(count, size int64, files int) []string {
	if c.Requested == 0 || count == int64(c.Requested) {
		return nil
	}
	reader, why := "textFile", "it cuts whole bytes, and the file is small"
	switch {
	case c.Cores == 0 && size == c.Largest:
		why = "no split is larger than the file system's block of " + conf.SizeText(c.Largest)
	case c.Cores == 0 && files > 1:
		why = "it cuts each file by itself, and never joins two"
	case c.Cores == 0:
	case size == c.Largest:
		reader, why = "Spark", "none is larger than "+conf.MaxPartitionBytes+", which is "+conf.SizeText(c.Largest)
	case size == c.OpenCost:
		reader, why = "Spark", "it aims at no less than "+conf.OpenCost+", which is "+conf.SizeText(c.OpenCost)
	default:
		reader, why = "Spark", "spark.sql.files.minPartitionNum only sets the size to aim at, which is "+conf.FormatSize(size)
	}
	return []string{fmt.Sprintf("%s makes %s, not %s: %s.", reader, words.Count(count, "partition"), words.Number(c.Requested), why)}
}

// At returns the range of the i-th split.
func (s Splits) At(i int) (start, length int64) {
	start = int64(i) * s.Size
	if int64(i) == s.Count-1 {
		return start, s.FileBytes - start
	}
	return start, s.Size
}

// Owner returns the split that reads the line starting at offset. A split skips the line that
// starts on its first byte, and reads the one that starts just past its end.
func (s Splits) Owner(offset int64) int { return int(min(max(offset-1, 0)/s.Size, s.Count-1)) }
