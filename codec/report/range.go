package report

import (
	"cmp"
	"fmt"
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

// around follows the likeliest value with the interval, unless that adds nothing.
func (s Interval) around(likeliest int64, format func(int64) string) string {
	if interval := s.text(format); interval != format(likeliest) {
		return format(likeliest) + " (" + interval + ")"
	}
	return format(likeliest)
}

// Figures returns the columns of Spark's Storage tab, each with its range if it has one.
func (r *CacheRow) Figures() []Figure {
	if r.Range == nil {
		return r.Placement.Figures()
	}
	cached, likeliest, spills := r.Range.InMemory, int64(r.InMemory), r.Range.SizeOnDisk.High > 0
	if spills {
		cached, likeliest = Only(int64(r.Partitions)), int64(r.Partitions)
	}
	percent := func(n int64) string { return fmt.Sprintf("%d%%", 100*n/int64(r.Partitions)) }
	figures := []Figure{
		{"Cached Partitions", cached.around(likeliest, words.Number)},
		{"Fraction Cached", cached.around(likeliest, percent)},
		{"Size in Memory", r.Range.SizeInMemory.around(r.SizeInMemory, conf.FormatSize)},
		{"Size on Disk", r.Range.SizeOnDisk.around(r.SizeOnDisk, conf.FormatSize)},
	}
	if spills {
		figures = append(figures, Figure{"Partitions in memory", r.Range.InMemory.around(int64(r.InMemory), words.Number)})
	}
	return figures
}

// mayFitFrom words the low end of the smallest heap or off-heap size, or is empty.
func (r *Range) mayFitFrom() string {
	if r == nil {
		return ""
	}
	if size := cmp.Or(r.SmallestHeap, r.SmallestOffHeap); size.Low < size.High {
		return inContainer(conf.SizeText(size.Low), r.LowContainer)
	}
	return ""
}

// Kept words how many partitions end in memory, for a row that has a range.
func (r *CacheRow) Kept() string {
	return r.Range.InMemory.text(words.Number) + " of " + words.Count(r.Partitions, "partition") + " in memory"
}
