package cache

import (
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

// Exact reports whether one task runs at a time. Otherwise the real outcome depends on timing:
// the likeliest has the tasks of an executor unroll in step, and a Range bounds the others.
func (s Shape) Exact() bool { return s.Executors == 1 && s.Cores == 1 }

// cluster runs jobs on persisted RDDs.
type cluster struct {
	shape     Shape
	settings  conf.Settings
	stores    []store
	unrolling []int // scratch space of unroll
}

// newCluster starts executors with empty stores.
func newCluster(shape Shape, s conf.Settings) *cluster {
	c := &cluster{shape: shape, settings: s, stores: make([]store, shape.Executors)}
	for i := range c.stores {
		c.stores[i] = store{executor: i, limit: shape.Limit}
	}
	return c
}

// broadcast stores a variable on every executor.
func (c *cluster) broadcast(b broadcast) {
	peak := b.peak(c.settings)
	for i := range c.stores {
		c.stores[i].broadcast(b, peak)
	}
}

// persist marks an RDD for caching. Nothing is stored until a job runs on it.
func (c *cluster) persist(level api.Storage, partitions []Partition) *rdd {
	r := &rdd{
		level: level, partitions: partitions, homes: deal(partitions, c.shape), copies: min(level.Copies, len(c.stores)),
		stored: make([]int64, len(c.stores)), limit: c.shape.Limit * int64(len(c.stores)),
	}
	r.blocks, r.entries = make([]report.Block, r.copies*len(partitions)), make([]entry, r.copies*len(partitions))
	for i := range r.blocks {
		b, p := &r.blocks[i], r.partition(i)
		b.Index, b.Records, b.Bytes, b.Where = i, p.Records, p.Bytes, report.Dropped
	}
	return r
}

// run runs a job that reads all of r.
func (c *cluster) run(r *rdd) {
	c.lockCode(r)
	c.runTasks(r)
}

// lockCode broadcasts a job's code. The first task to read it locks it, and later ones find it in a
// cache of their own. It lies on the heap, so a store off the heap does not see it.
func (c *cluster) lockCode(r *rdd) {
	peak := jobBroadcast.peak(c.settings)
	for i := 0; i < len(c.stores) && !r.level.OffHeap; i++ {
		c.stores[i].pinned = c.stores[i].broadcast(jobBroadcast, peak)
	}
}

// receive stores the copies that peers send. They arrive as bytes, and no task reads them back.
func (c *cluster) receive(s *store, r *rdd, wave []int) {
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
func (c *cluster) runWave(s *store, r *rdd, wave []int) {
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
