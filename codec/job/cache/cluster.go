package cache

import (
	"slices"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/experiment"
)

// Shape is a cluster of equal executors.
type Shape struct {
	// Limit is the storage memory of each.
	Limit            int64
	Executors, Cores int
}

// Exact reports whether one task runs at a time. Otherwise the real outcome depends on timing,
// and the model's is an estimate: it deals partitions to executors in turn, and has the tasks of
// an executor unroll in step.
func (s Shape) Exact() bool { return s.Executors == 1 && s.Cores == 1 }

// Cluster runs jobs on persisted RDDs.
type Cluster struct {
	shape     Shape
	settings  conf.Settings
	stores    []store
	unrolling []int // scratch space of unroll
}

// NewCluster starts executors with empty stores.
func NewCluster(shape Shape, s conf.Settings) *Cluster {
	c := &Cluster{shape: shape, settings: s, stores: make([]store, shape.Executors)}
	for i := range c.stores {
		c.stores[i].limit = shape.Limit
	}
	return c
}

// Broadcast stores a variable on every executor.
func (c *Cluster) Broadcast(b Broadcast) {
	peak := c.peakOf(b)
	for i := range c.stores {
		c.stores[i].broadcast(b, peak)
	}
}

func (c *Cluster) peakOf(b Broadcast) int64 {
	p := Unroll(c.settings, 1, func(int64) int64 { return b.Value }, b.Value)
	return p.Peak()
}

// Persist marks an RDD for caching. Nothing is stored until a job runs on it.
func (c *Cluster) Persist(level Level, partitions []Partition) *RDD {
	r := &RDD{
		level: level, partitions: partitions,
		blocks:  make([]experiment.Block, len(partitions)),
		entries: make([]entry, len(partitions)),
		stored:  make([]int64, len(c.stores)),
		limit:   c.shape.Limit * int64(len(c.stores)),
	}
	for i, p := range partitions {
		r.blocks[i] = experiment.Block{Index: i, Records: p.Records, Bytes: p.Bytes, Where: experiment.Dropped}
	}
	return r
}

// Unpersist removes every block of r.
func (c *Cluster) Unpersist(r *RDD) {
	for i := range r.blocks {
		if r.blocks[i].Where == experiment.Memory {
			c.stores[r.executor(i)].remove(&r.entries[i])
		}
		b := &r.blocks[i]
		b.Where, b.Bytes, b.DiskCopy = experiment.Dropped, r.partitions[i].Bytes, 0
	}
}

// Run runs a job that reads these partitions of r, or all if none is named.
func (c *Cluster) Run(r *RDD, indexes ...int) {
	// The first task to read the job's code locks it. Later ones find it in a cache of their own.
	peak := c.peakOf(JobBroadcast)
	for i := range c.stores {
		c.stores[i].pinned = c.stores[i].broadcast(JobBroadcast, peak)
	}
	queues := r.queues(indexes)
	r.usage = make([]int64, 0, len(r.blocks))
	for busy := true; busy; {
		busy = false
		for i, queue := range queues {
			wave := queue[:min(len(queue), c.shape.Cores)]
			queues[i], busy = queue[len(wave):], busy || len(queue) > len(wave)
			c.runWave(&c.stores[i], r, wave)
			c.stores[i].pinned = nil
			for range wave {
				r.usage = append(r.usage, r.total)
			}
		}
	}
}

// queues lists each executor's tasks. For the sake of locality, Spark starts with those whose
// block is stored.
func (r *RDD) queues(indexes []int) [][]int {
	if len(indexes) == 0 {
		indexes = make([]int, len(r.blocks))
		for i := range indexes {
			indexes[i] = i
		}
	}
	queues := make([][]int, len(r.stored))
	for i := range queues {
		queues[i] = make([]int, 0, len(indexes)/len(queues)+1)
	}
	for _, missing := range []bool{false, true} {
		for _, i := range indexes {
			if (r.blocks[i].Where == experiment.Dropped) == missing {
				queues[r.executor(i)] = append(queues[r.executor(i)], i)
			}
		}
	}
	return queues
}

// runWave runs tasks side by side on one executor.
func (c *Cluster) runWave(s *store, r *RDD, wave []int) {
	c.unrolling = c.unrolling[:0]
	for _, i := range wave {
		switch where := r.blocks[i].Where; {
		case where == experiment.Memory:
			s.byAge.MoveToBack(r.entries[i].place)
		case !r.level.Memory:
			r.blocks[i].Reason = experiment.DiskLevel
			r.leaveOut(i)
		case where == experiment.Dropped:
			c.unrolling = append(c.unrolling, i)
		}
	}
	c.unroll(s, r)

	// Even the task that has just spilled a block reads it back, which may promote it.
	for _, i := range wave {
		switch size := r.partitions[i].Bytes; {
		case r.blocks[i].Where != experiment.Disk || !r.level.Memory:
		case !r.level.Serialized:
			c.unrolling = append(c.unrolling, i)
		case s.reserve(size, r, r.stored[r.executor(i)]):
			s.release(size)
			r.keep(s, i)
		}
	}
	c.unroll(s, r)
}

// unroll takes the blocks in c.unrolling through their requests in step, and empties it.
func (c *Cluster) unroll(s *store, r *RDD) {
	step := 0
	if len(c.unrolling) == 1 {
		step = r.skipAhead(s, c.unrolling[0])
	}
	for ; len(c.unrolling) > 0; step++ {
		going := c.unrolling[:0]
		for _, i := range c.unrolling {
			if r.request(s, i, step) {
				going = append(going, i)
			}
		}
		c.unrolling = going
	}
}

// skipAhead makes at once the first requests of a block that unrolls alone: all but the last of
// those that fit in the free memory. It returns the next step.
func (r *RDD) skipAhead(s *store, index int) (step int) {
	reservations := r.partitions[index].Reservations
	fitting, _ := slices.BinarySearch(reservations, s.limit-s.used)
	if step = max(fitting-1, 0); step > 0 {
		s.reserve(reservations[step-1], r, r.stored[r.executor(index)])
	}
	return step
}

// request makes one request of a block's unrolling, or stores the block if none is left. It
// reports whether the unrolling goes on.
func (r *RDD) request(s *store, index, step int) bool {
	b, reservations := &r.blocks[index], r.partitions[index].Reservations
	var held int64
	if step > 0 {
		held = reservations[step-1]
	}
	if step == len(reservations) {
		s.release(held)
		r.keep(s, index)
		return false
	}
	own := r.stored[r.executor(index)]
	room := s.room(own) + held
	granted := s.reserve(reservations[step]-held, r, own)
	// A block that is read from disk keeps the story of how it got there.
	if b.Where != experiment.Disk {
		b.Needed, b.Room = reservations[step], room
		if !granted {
			b.Reason = experiment.NoRoom
			if step == 0 {
				b.Reason = experiment.NoStart
			}
		}
	}
	if !granted {
		s.release(held)
		b.Warned = true
		r.leaveOut(index)
	}
	return granted
}
