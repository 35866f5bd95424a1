package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/words"
)

// Range bounds a prediction for several cores or executors, by the worst and the best order of
// their tasks. For a projection it takes in the range of the sizes too.
type Range struct {
	// These bound the fields of Placement that have their names.
	InMemory     Interval `json:"in_memory"`
	SizeInMemory Interval `json:"size_in_memory"`
	SizeOnDisk   Interval `json:"size_on_disk"`
	// SmallestHeap has bytes. Below Low the blocks cannot all fit, and High is the row's own figure,
	// from which they do. At OFF_HEAP the other stands in its place. Each is zero where no size would do.
	SmallestHeap    Interval `json:"smallest_heap_bytes,omitzero"`
	SmallestOffHeap Interval `json:"smallest_off_heap_bytes,omitzero"`
	// LowContainer is that around the low end of SmallestHeap.
	LowContainer *conf.Container `json:"low_container,omitempty"`
}

// Interval is the ends of a range, which belong to it.
type Interval struct {
	Low  int64 `json:"low"`
	High int64 `json:"high"`
}

// Only returns the interval of one value.
func Only(n int64) Interval { return Interval{n, n} }

// Holds reports whether n lies in the interval.
func (s Interval) Holds(n int64) bool { return s.Low <= n && n <= s.High }

// Join returns the least interval that covers both.
func (s Interval) Join(o Interval) Interval { return Interval{min(s.Low, o.Low), max(s.High, o.High)} }

// Cover widens the range to take in the blocks of another.
func (r *Range) Cover(o Range) {
	r.InMemory, r.SizeInMemory, r.SizeOnDisk = r.InMemory.Join(o.InMemory), r.SizeInMemory.Join(o.SizeInMemory), r.SizeOnDisk.Join(o.SizeOnDisk)
}

// text words an interval, as one value if its ends read the same.
func (s Interval) text(format func(int64) string) string {
	low, high := format(s.Low), format(s.High)
	if low == high {
		return low
	}
	if space := strings.IndexByte(high, ' '); space >= 0 { // A unit that they share is named once.
		low = strings.TrimSuffix(low, high[space:])
	}
	return low + " to " + high
}

// around returns a figure, and the interval as its aside unless that adds nothing.
func (s Interval) around(name string, likeliest int64, format func(int64) string) []Figure {
	if span := s.text(format); span != format(likeliest) {
		return []Figure{{name, format(likeliest)}, {Value: span}}
	}
	return []Figure{{name, format(likeliest)}}
}

// Figures returns the columns of Spark's Storage tab, each with its range if it has one.
func (r *CacheRow) Figures() []Figure {
	if r.Range == nil {
		return r.Placement.Figures()
	}
	cached, likeliest, inMemory := r.Range.InMemory, int64(r.InMemory), []Figure(nil)
	if r.Range.SizeOnDisk.High > 0 { // A block on disk counts as cached.
		inMemory = cached.around("Partitions in memory", likeliest, words.Number)
		cached, likeliest = Only(int64(r.Partitions)), int64(r.Partitions)
	}
	return slices.Concat(
		cached.around("Cached Partitions", likeliest, words.Number),
		cached.around("Fraction Cached", likeliest, func(n int64) string { return fmt.Sprintf("%d%%", 100*n/int64(r.Partitions)) }),
		r.Range.SizeInMemory.around("Size in Memory", r.SizeInMemory, conf.FormatSize),
		r.Range.SizeOnDisk.around("Size on Disk", r.SizeOnDisk, conf.FormatSize),
		inMemory)
}

// mayFitFrom words the low end of the smallest heap or off-heap size, where there is one.
func (r *Range) mayFitFrom() (size string, c *conf.Container) {
	if r == nil {
		return "", nil
	}
	if sizes := cmp.Or(r.SmallestHeap, r.SmallestOffHeap); sizes.Low < sizes.High {
		size = conf.SizeText(sizes.Low)
	}
	return size, r.LowContainer
}

// Kept words how many partitions end in memory, for a row that has a range.
func (r *CacheRow) Kept() string {
	return r.Range.InMemory.text(words.Number) + " of " + words.Count(r.Partitions, "partition") + " in memory"
}
