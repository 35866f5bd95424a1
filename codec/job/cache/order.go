package cache

import (
	"math"
	"slices"
)

// order is one executor's tasks, which it runs in waves of a task a core.
type order struct {
	tasks []Partition
	cores int
	// locksCode says that the job's code stays in the store during the first wave.
	locksCode bool
}

// reserving returns a block that asks at once for all that it will ever hold.
func reserving(bytes, peak int64) Partition {
	return Partition{Profile: &Profile{Bytes: bytes, Reservations: []int64{peak}}}
}

// lump stands for earlier tasks of which only the bytes that they leave behind matter.
func lump(bytes int64) Partition { return reserving(max(bytes, 0), max(bytes, 0)) }

// onlyOrder is that of a single core. It lumps the tasks that never hold more than all the blocks
// do in the end, and those that the next task repeats.
func onlyOrder(l Load) order {
	o := order{cores: 1, locksCode: true}
	left, lumped := l.sum(size), int64(0)
	for i, r := range l {
		if left -= int64(r.count) * r.Bytes; i == 0 {
			o.tasks, r.count = append(o.tasks, r.Partition), r.count-1
		}
		if lumped += int64(r.count) * r.Bytes; r.count > 0 && headroom(r.Partition) >= left {
			o.tasks, lumped = append(o.tasks, lump(lumped-r.Bytes), r.Partition), 0
		}
	}
	return o
}

// worstOrder is that of the busiest executor, where the tasks that reserve furthest ahead are the
// last to end, and all reach their peaks together.
func (j Job) worstOrder(l ranked) order {
	unrolling := j.ownTasks(l.count)
	if !j.Level.Serialized { // Copies arrive as bytes, and only objects are unrolled from those.
		unrolling *= j.Copies()
	}
	last := l.byHeadroom.head(unrolling)
	tasks := []Partition{lump(max(j.busiest(l)-last.sum(size), 0) + j.broadcastRoom())}
	for _, r := range last {
		tasks = append(tasks, slices.Repeat([]Partition{reserving(r.Bytes, r.Peak())}, r.count)...)
	}
	if j.Copies() > 1 { // And just then the last of the copies arrives.
		tasks = append(tasks, lump(0))
	}
	return order{tasks, len(tasks), true}
}

// bestOrders are two that no run can better: an executor with an even share, whose last task
// reserves least far ahead, and the hungriest task alone.
func (j Job) bestOrders(l ranked) []order {
	copies, smallest := j.Copies(), l.bySize.reversed()
	share := max(l.bytes*int64(copies)/int64(j.Executors), smallest.head(divideUp(l.count*copies, j.Executors)).sum(size))
	last := l.byHeadroom[len(l.byHeadroom)-1].Partition
	if copies > 1 && j.Level.Serialized {
		last = lump(last.Bytes)
	}
	return []order{
		{tasks: []Partition{lump(share - last.Bytes), last}, cores: 1},
		{tasks: []Partition{l.bySize.greatest(j.asks)}, cores: 1},
	}
}

// asks is the room that a block must find to end in memory.
func (j Job) asks(p Partition) int64 {
	if returnsWhole(j.Level) {
		return p.Bytes
	}
	return p.Peak()
}

// ownTasks returns how many of so many tasks one executor runs side by side.
func (j Job) ownTasks(count int) int { return min(j.Cores, divideUp(count, j.Executors)) }

// Pace is the most tasks that a core is taken to run, as a multiple of its even share. Spark gives
// a task to whichever core is free, so nothing but measurement bounds this: see docs/cache.md.
const Pace = 1.25

// mostTasks returns how many of so many tasks one executor may run, in whole waves.
func (j Job) mostTasks(count int) int {
	return j.Cores * int(math.Ceil(Pace*float64(count)/float64(j.Executors*j.Cores)))
}

// busiest returns the most bytes that one executor is asked to keep.
func (j Job) busiest(l ranked) int64 {
	if j.Copies() == j.Executors {
		return l.bytes
	}
	total, count, executors := float64(l.bytes), float64(l.count), float64(j.Executors)
	// It may get the largest tasks last, after a quick run of others or an even share of them.
	largest := float64(l.bySize.head(j.Cores).sum(size))
	earlier := float64(j.mostTasks(l.count) - j.Cores)
	own := largest + max(earlier*total/count, (total-largest)/executors)
	own = max(own, float64(l.bySize.head(2*j.Cores).sum(size))) // A short job may give it the largest twice.
	// The first tasks are dealt in turn, until no core is free.
	most := max(l.count-(j.Executors-1)*j.Cores, j.ownTasks(l.count))
	own = min(own, float64(l.bySize.head(most).sum(size)))
	if j.Copies() == 1 {
		return int64(math.Ceil(own))
	}

	// Each other block picks its peers at random. Bernstein's inequality bounds what they bring,
	// but for one job in a thousand.
	chance, odds := float64(j.Copies()-1)/(executors-1), math.Log(1000*executors)
	var variance float64
	for _, r := range l.bySize {
		variance += float64(r.count) * float64(r.Bytes) * float64(r.Bytes) * chance * (1 - chance)
	}
	step := float64(l.bySize[0].Bytes) * odds / 3
	return int64(min(own+chance*(total-own)+step+math.Sqrt(step*step+2*odds*variance), total))
}

// broadcastRoom is what broadcasts may hold beyond the code of a bare job. An executor that is a
// JVM of its own forgets Hadoop's configuration between tasks, and unrolls it again at the cost of
// the oldest blocks.
func (j Job) broadcastRoom() int64 {
	const longerCode = 32 << 10
	switch {
	case j.Level.OffHeap:
		return 0
	case j.Executors == 1:
		return longerCode
	}
	room := longerCode + textFileBroadcast.peak(j.Settings) + textFileBroadcast.piece
	if j.Query { // Its configuration and its code are larger, and each of its stages has some.
		room *= 2
	}
	return room
}

func divideUp(n, by int) int { return (n + by - 1) / by }
