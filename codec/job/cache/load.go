package cache

import (
	"cmp"
	"slices"
)

// Load is partitions in some order. Neighbours that are alike are one run, so the work on a
// projected data set does not grow with its partitions.
type Load []run

// run is count partitions from index first on.
type run struct {
	Partition
	first, count int
}

// LoadOf returns the partitions in the order in which Spark starts their tasks.
func LoadOf(partitions []Partition) (l Load) {
	for i, p := range partitions {
		if last := len(l) - 1; last >= 0 && l[last].isLike(p) {
			l[last].count++
		} else {
			l = append(l, run{p, i, 1})
		}
	}
	return l
}

func (p Partition) isLike(o Partition) bool {
	return p == o || p.Bytes == o.Bytes && p.DiskBytes == o.DiskBytes && slices.Equal(p.Reservations, o.Reservations)
}

// Add returns a load that is in order, with so many more partitions like p.
func (l Load) Add(p Partition, count int) Load {
	if count == 0 {
		return l
	}
	first := 0
	if last := len(l) - 1; last >= 0 {
		first = l[last].first + l[last].count
	}
	return append(l, run{p, first, count})
}

func (l Load) count() (n int) {
	for _, r := range l {
		n += r.count
	}
	return n
}

// measure is some quantity of a partition.
type measure func(Partition) int64

func size(p Partition) int64     { return p.Bytes }
func peak(p Partition) int64     { return p.Peak() }
func headroom(p Partition) int64 { return p.Peak() - p.Bytes }

func (l Load) sum(m measure) (total int64) {
	for _, r := range l {
		total += int64(r.count) * m(r.Partition)
	}
	return total
}

// falling returns a copy that starts with the partitions of which m is greatest.
func (l Load) falling(m measure) Load {
	l = slices.Clone(l)
	slices.SortFunc(l, func(a, b run) int { return cmp.Compare(m(b.Partition), m(a.Partition)) })
	return l
}

func (l Load) greatest(m measure) Partition {
	return slices.MaxFunc(l, func(a, b run) int { return cmp.Compare(m(a.Partition), m(b.Partition)) }).Partition
}

func (l Load) where(is func(Partition) bool) Load {
	return slices.DeleteFunc(slices.Clone(l), func(r run) bool { return !is(r.Partition) })
}

func (l Load) reversed() Load {
	l = slices.Clone(l)
	slices.Reverse(l)
	return l
}

// head returns the first n partitions, or all if there are fewer.
func (l Load) head(n int) Load {
	for i, r := range l {
		if n <= 0 {
			return l[:i]
		}
		if n -= r.count; n < 0 {
			r.count += n
			return append(l[:i:i], r)
		}
	}
	return l
}

// below returns the partitions whose index is under n, in the order that they have here.
func (l Load) below(n int) (some Load) {
	for _, r := range l {
		if r.count = min(r.count, n-r.first); r.count > 0 {
			some = append(some, r)
		}
	}
	return some
}

// favouring returns the same partitions, with n of those whose index is under end moved to the front.
func (l Load) favouring(n, end int) Load {
	var front, rest Load
	for _, r := range l {
		moved := max(min(r.count, end-r.first, n), 0)
		if n -= moved; moved > 0 {
			front = append(front, run{r.Partition, r.first, moved})
		}
		if moved < r.count {
			rest = append(rest, run{r.Partition, r.first + moved, r.count - moved})
		}
	}
	return append(front, rest...)
}

// fitting counts the first partitions that fit in so many bytes.
func (l Load) fitting(bytes int64) (n int) {
	bytes = max(bytes, 0)
	for _, r := range l {
		if bytes < int64(r.count)*r.Bytes {
			return n + int(bytes/r.Bytes)
		}
		bytes, n = bytes-int64(r.count)*r.Bytes, n+r.count
	}
	return n
}

// reaching counts the first partitions that it takes to make up so many bytes.
func (l Load) reaching(bytes int64) int {
	if bytes <= 0 {
		return 0
	}
	return min(l.fitting(bytes-1)+1, l.count())
}

// onDisk returns the size of the files of the first partitions that take so many bytes in memory.
// The last counts in part.
func (l Load) onDisk(bytes int64) (total float64) {
	for _, r := range l {
		if bytes < int64(r.count)*r.Bytes {
			return total + float64(r.DiskBytes)*float64(bytes)/float64(r.Bytes)
		}
		bytes, total = bytes-int64(r.count)*r.Bytes, total+float64(r.DiskBytes)*float64(r.count)
	}
	return total
}

// ranked is a load in the orders from which the best and the worst runs pick their tasks.
type ranked struct {
	bySize, byHeadroom Load
	count              int
	bytes              int64
}

func rank(l Load) ranked {
	return ranked{l.falling(size), l.falling(headroom), l.count(), l.sum(size)}
}

// below returns the partitions whose index is under n.
func (r ranked) below(n int) ranked {
	bySize := r.bySize.below(n)
	return ranked{bySize, r.byHeadroom.below(n), n, bySize.sum(size)}
}

// upTo returns the partitions of at most so many bytes.
func (r ranked) upTo(bytes int64) ranked {
	small := func(p Partition) bool { return p.Bytes <= bytes }
	bySize := r.bySize.where(small)
	return ranked{bySize, r.byHeadroom.where(small), bySize.count(), bySize.sum(size)}
}
