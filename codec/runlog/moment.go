package runlog

import (
	"slices"
	"time"
)

// moment orders what one process said: by the second on its clock, and then as it was read.
// The zero moment is never. A history keeps only the latest moment of each thing that is said,
// so that neither repeats nor the order of its logs can change it.
type moment uint64

// second counts from 1970, in the log's own zone. It is 0 in a log without times.
type second uint32

func momentOf(s second, serial uint32) moment { return moment(s)<<32 | moment(serial) }

func (m moment) second() second { return second(m >> 32) }

func (s second) String() string { return time.Unix(int64(s), 0).UTC().Format(time.DateTime) }

func (m moment) absorb(other moment) moment { return max(m, other) }

// within returns m if it is after start and before an end that is not never. Otherwise it returns never.
func (m moment) within(start, end moment) moment {
	if m > start && (end == 0 || m < end) {
		return m
	}
	return 0
}

// moments is the last few times at which something happened, in order, and one for each second.
type moments []moment

func (all *moments) add(more ...moment) {
	const most = 8
	for _, m := range more {
		i, found := slices.BinarySearch(*all, m)
		switch s := m.second(); {
		case found, s > 0 && i < len(*all) && (*all)[i].second() == s:
		case s > 0 && i > 0 && (*all)[i-1].second() == s:
			(*all)[i-1] = m
		default:
			*all = slices.Insert(*all, i, m)
			*all = slices.Delete(*all, 0, max(len(*all)-most, 0))
		}
	}
}

// around returns the last moment before m and the first after it.
func (all moments) around(m moment) (before, after moment) {
	i, _ := slices.BinarySearch(all, m)
	if i > 0 {
		before = all[i-1]
	}
	if i < len(all) {
		after = all[i]
	}
	return before, after
}

func (all moments) last() moment {
	if len(all) == 0 {
		return 0
	}
	return all[len(all)-1]
}

// absorbInto merges a value with the one under its key, and returns by how many the keys grew.
func absorbInto[K comparable, V any](all map[K]V, key K, value V, absorb func(V, V) V) int {
	before := len(all)
	all[key] = absorb(all[key], value)
	return len(all) - before
}
