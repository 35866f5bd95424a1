package source

import (
	"cmp"
	"fmt"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/words"
)

// DefaultRequest is the number of partitions that textFile asks for when its caller does not.
const DefaultRequest = 2

// MaxSplits bounds the partitions of a file. A remainder may add to a request, so it lies above
// the most that can be asked for.
const MaxSplits = 400_000

// Cut is how a job divides a file into partitions: as textFile does, unless Cores is set.
type Cut struct {
	// Requested is 0 where the job leaves it to textFile.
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

// Splits cuts a file. Count may exceed what was requested.
func (c Cut) Splits(fileBytes int64) (Splits, error) {
	s, remedy := c.textFile(fileBytes), "the block size"
	if c.Cores > 0 {
		s, remedy = c.fileSource(fileBytes), conf.MaxPartitionBytes
	}
	if s.Count > MaxSplits {
		return s, &TooManyError{fmt.Sprintf("Spark would cut %s into %s partitions, which is over the limit; raise %s from %s",
			conf.FormatSize(fileBytes), words.Number(s.Count), remedy, conf.SizeText(c.Largest))}
	}
	return s, nil
}

// TooManyError refuses a Cut, and finds no fault with the records.
type TooManyError struct{ message string }

func (e *TooManyError) Error() string { return e.message }

func (c Cut) textFile(fileBytes int64) Splits {
	const slack = 1.1 // Hadoop lets the last split run over, rather than leave a sliver
	size := max(1, min(fileBytes/int64(cmp.Or(c.Requested, DefaultRequest)), c.Largest))
	count := max(1, fileBytes/size)
	if last := fileBytes - (count-1)*size; float64(last)/float64(size) > slack {
		count++
	}
	return Splits{Count: count, Size: size, FileBytes: fileBytes}
}

// fileSource makes a partition of each split, since no two splits of one file fit in one.
func (c Cut) fileSource(fileBytes int64) Splits {
	size := max(1, min(c.Largest, max(c.OpenCost, (fileBytes+c.OpenCost)/c.Cores)))
	return Splits{Count: max(1, (fileBytes+size-1)/size), Size: size, FileBytes: fileBytes}
}

// Notes explain a count of splits that is not the one requested.
func (c Cut) Notes(s Splits) []string {
	if c.Requested == 0 || s.Count == int64(c.Requested) {
		return nil
	}
	why := "it cuts whole bytes, and the file is small"
	if s.Size == c.Largest {
		why = "no split is larger than the file system's block of " + conf.SizeText(c.Largest)
	}
	return []string{fmt.Sprintf("textFile makes %s, not %s: %s.", words.Count(s.Count, "partition"), words.Number(c.Requested), why)}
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
