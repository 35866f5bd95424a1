package cache

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"github.com/kryoscope/kryoscope/codec/report"
)

// Range bounds where the blocks end in any order of tasks that keeps the Pace. Sizes that are only
// rough are not rounded to whole blocks, since a little more or less would then round otherwise.
func (j Job) Range(l Load, rough bool) report.Range {
	b := bounds{Job: j, ranked: rank(l), rough: rough}
	b.smallest, b.all = b.bySize.reversed(), b.bytes*int64(j.Copies())
	r := report.Range{InMemory: report.Only(int64(b.count)), SizeInMemory: report.Only(b.all)}
	if !b.fits(b.ranked) {
		r.InMemory, r.SizeInMemory = b.inMemory(b.leastKept(wasted), j.leastNeed(b.ranked) > j.Limit)
	}
	// A block that is refused keeps its file, even if it then returns to memory. So all that counts
	// here is whether anything is refused, as at a level without a disk.
	pushedOut := b.pushedOut() * int64(j.Executors)
	if b.Level.Disk = false; j.Level.Disk && !b.fits(b.ranked) {
		r.SizeOnDisk = b.onDisk(b.all-r.SizeInMemory.High, b.all-b.leastKept(peak)+pushedOut)
	}
	return r
}

// bounds works out a Range.
type bounds struct {
	Job
	ranked
	smallest Load
	// all is the bytes of every copy.
	all   int64
	rough bool
}

func (b bounds) fits(l ranked) bool { return b.needOf(b.worstOrder(l)).Storage <= b.Limit }

// possible returns the blocks that an empty store would take, the largest first.
func (b bounds) possible() Load {
	return b.bySize.where(func(p Partition) bool { return b.asks(p) <= b.Limit })
}

// lateRoom is what broadcasts may take from a store that is full.
func (b bounds) lateRoom() int64 {
	room := b.broadcastRoom()
	if b.hasLaterStage() {
		room += jobBroadcast.peak(b.Settings)
	}
	if !b.Level.OffHeap {
		room += jobBroadcast.value
	}
	return room
}

// pushedOut is the bytes of the blocks that they evict from it.
func (b bounds) pushedOut() int64 {
	if b.Level.OffHeap || b.Executors == 1 && !b.Query {
		return 0
	}
	const times = 2
	var largest int64
	if possible := b.possible(); len(possible) > 0 {
		largest = possible[0].Bytes
	}
	return times * (b.lateRoom() + largest)
}

// wasted is the most that a task holds and does not keep: its headroom, or all that it had when it was refused.
func wasted(p Partition) int64 {
	if steps := len(p.Reservations); steps > 1 {
		return max(headroom(p), p.Reservations[steps-2])
	}
	return headroom(p)
}

// leastKept returns the bytes that executors store if one task is refused its peak while each of
// those beside it holds so much.
func (b bounds) leastKept(holds measure) int64 {
	beside := b.bySize.falling(holds).head(b.ownTasks(b.count)*b.Copies() - 1).sum(holds)
	full := max(b.Limit-b.lateRoom()-beside-b.bySize.greatest(peak).Peak(), 0)
	if !b.rough {
		full = max(full, b.smallest.head(b.bySize.reaching(full)).sum(size))
	}
	// It is worst where some executors get the most that they can, and leave the others little.
	mean, most := float64(b.all)/float64(b.Executors), float64(b.busiest(b.ranked))
	least, each := max(float64(b.all)-most*float64(b.Executors-1), 0), min(mean, float64(full))
	if least < each && float64(full) < most {
		each = least + (float64(full)-least)*(mean-least)/(most-least)
	}
	return max(int64(each*float64(b.Executors)), b.smallest.head(b.outOfReach()).sum(size))
}

// outOfReach counts the partitions that are safe from a few far larger ones, where all the rest
// would fit on the executors that get none of those.
func (b bounds) outOfReach() int {
	for large := 1; large < min(b.Executors, b.count) && b.Copies() == 1; large *= 2 {
		first := b.bySize.head(large + 1)
		rest, others := b.upTo(first[len(first)-1].Bytes), b
		spoiled := b.count - rest.count
		if others.Executors -= spoiled; spoiled > 0 && others.fits(rest) {
			return max(b.count-spoiled*b.mostTasks(b.count), 0)
		}
	}
	return 0
}

// mostKept returns the bytes that fit where each executor's last block just finds room.
func (b bounds) mostKept(possible Load) int64 {
	each := b.Limit
	if !b.rough {
		if !returnsWhole(b.Level) && (b.Copies() == 1 || !b.Level.Serialized) {
			each = max(each-headroom(b.byHeadroom[len(b.byHeadroom)-1].Partition), 0)
		}
		each = min(each, possible.head(possible.reversed().fitting(each)).sum(size))
	}
	return min(each*int64(b.Executors), possible.sum(size)*int64(b.Copies()))
}

// inMemory counts the partitions whose first copy is in memory, and the bytes of all the copies.
// Tasks start in order, so the early ones are safe. After them, memory may go to the largest
// blocks or to the smallest.
func (b bounds) inMemory(kept int64, short bool) (count, bytes report.Interval) {
	possible := b.possible()
	early := sort.Search(b.count, func(i int) bool { return !b.fits(b.below(i + 1)) })
	safe := b.safeAmong(early)
	largest, smallest, copies := possible.favouring(safe, early), possible.reversed().favouring(safe, early), int64(b.Copies())
	bytes = report.Interval{Low: max(kept, smallest.head(safe).sum(size)*copies), High: b.mostKept(possible)}
	count = report.Interval{
		Low:  int64(max(safe, b.outOfReach(), largest.reaching(bytes.Low/copies))),
		High: int64(smallest.fitting(bytes.High - smallest.head(safe).sum(size)*(copies-1))),
	}
	switch {
	case copies > 1 && b.Level.Disk: // A copy can be in memory while the first is on disk.
		count.Low = int64(safe)
	case copies == 1 && short:
		count.High = min(count.High, int64(b.count-1))
		bytes.High = min(bytes.High, b.all-b.smallest[0].Bytes)
	}
	return count, bytes
}

// safeAmong returns how many of the first tasks, which all fit, have surely ended when the next
// starts, and are not pushed out later.
func (b bounds) safeAmong(early int) int {
	evicted := b.smallest.below(early).reaching(b.pushedOut() * int64(b.Executors))
	return max(early-b.Executors*b.Cores+1-evicted, 0)
}

// onDisk returns the size of the files of blocks that would take so many bytes in memory.
func (b bounds) onDisk(least, most int64) report.Interval {
	swelling := slices.Clone(b.bySize)
	ratio := func(r run) float64 { return float64(r.DiskBytes) / float64(max(r.Bytes, 1)) }
	slices.SortFunc(swelling, func(x, y run) int { return cmp.Compare(ratio(x), ratio(y)) })
	for i := range swelling {
		swelling[i].count *= b.Copies()
	}
	return report.Interval{Low: int64(swelling.onDisk(least)), High: int64(math.Ceil(swelling.reversed().onDisk(most)))}
}
