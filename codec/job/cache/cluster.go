package cache

import (
	"slices"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/job/api"
	"github.com/kryoscope/kryoscope/codec/report"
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
		c.stores[i] = store{executor: i, limit: shape.Limit}
	}
	return c
}

// Broadcast stores a variable on every executor.
func (c *Cluster) Broadcast(b Broadcast) {
	peak := b.peak(c.settings)
	for i := range c.stores {
		c.stores[i].broadcast(b, peak)
	}
}

// Persist marks an RDD for caching. Nothing is stored until a job runs on it.
func (c *Cluster) Persist(level api.Storage, partitions []Partition) *RDD {
	r := &RDD{
		level: level, partitions: partitions, executors: len(c.stores), copies: min(level.Copies, len(c.stores)),
		stored: make([]int64, len(c.stores)), limit: c.shape.Limit * int64(len(c.stores)),
	}
	r.blocks, r.entries = make([]report.Block, r.copies*len(partitions)), make([]entry, r.copies*len(partitions))
	for i := range r.blocks {
		b, p := &r.blocks[i], r.partition(i)
		b.Index, b.Records, b.Bytes, b.Where = i, p.Records, p.Bytes, report.Dropped
	}
	return r
}

// Unpersist removes every block of r.
func (c *Cluster) Unpersist(r *RDD) {
	for i := range r.blocks {
		if r.blocks[i].Where == report.Memory {
			c.stores[r.executor(i)].remove(&r.entries[i])
		}
		b := &r.blocks[i]
		b.Where, b.Bytes, b.DiskCopy = report.Dropped, r.partition(i).Bytes, 0
	}
}

// Run runs a job that reads these partitions of r, or all if none is named.
func (c *Cluster) Run(r *RDD, indexes ...int) {
	// The first task to read the job's code locks it. Later ones find it in a cache of their own.
	// It lies on the heap, so a store off the heap does not see it.
	peak := JobBroadcast.peak(c.settings)
	for i := 0; i < len(c.stores) && !r.level.OffHeap; i++ {
		c.stores[i].pinned = c.stores[i].broadcast(JobBroadcast, peak)
	}
	queues := r.queues(indexes)
	r.usage = make([]int64, 0, len(r.partitions))
	r.schedule(queues, c.shape.Cores, func(executor int, wave []int) {
		s := &c.stores[executor]
		if r.isReplica(wave[0]) {
			c.receive(s, r, slices.DeleteFunc(wave, func(i int) bool { return r.blocks[i%len(r.partitions)].Where == report.Dropped }))
			r.usage[len(r.usage)-1] = r.total
			return
		}
		c.runWave(s, r, wave)
		s.pinned = nil
		for range wave {
			r.usage = append(r.usage, r.total)
		}
	})
	for i := range c.stores {
		c.stores[i].pinned = nil
	}
}

// receive stores the copies that peers send. They arrive as bytes, and no task reads them back.
func (c *Cluster) receive(s *store, r *RDD, wave []int) {
	for _, i := range wave {
		switch {
		case r.blocks[i].Where != report.Dropped:
		case r.level.Memory && !r.level.Serialized:
			c.unrolling = append(c.unrolling, i)
		case !r.level.Memory || !r.keepWhole(s, i):
			r.leaveOut(i)
		}
	}
	c.unroll(s, r)
}

// runWave runs tasks side by side on one executor.
func (c *Cluster) runWave(s *store, r *RDD, wave []int) {
	for _, i := range wave {
		switch where := r.blocks[i].Where; {
		case where == report.Memory:
			s.use(&r.entries[i])
		case !r.level.Memory:
			r.blocks[i].Reason = report.DiskLevel
			r.leaveOut(i)
		case where == report.Dropped:
			c.unrolling = append(c.unrolling, i)
		}
	}
	if c.unroll(s, r); !r.level.Disk || !r.level.Memory {
		return
	}

	// Even the task that has just spilled a block reads it back, which may promote it.
	for _, i := range wave {
		switch {
		case r.blocks[i].Where != report.Disk:
		case !r.level.Serialized:
			c.unrolling = append(c.unrolling, i)
		default:
			r.keepWhole(s, i)
		}
	}
	c.unroll(s, r)
}
