package cache

import (
	"math"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/job/api"
	"github.com/kryoscope/kryoscope/codec/report"
)

// Job is the first action on a persisted file, with the cluster to itself.
type Job struct {
	Shape
	Level    api.Storage
	Settings conf.Settings
	// Query marks a Dataset's action, which has later stages even if it is a count.
	Query bool
}

// Copies is what the level asks for, as far as there are executors.
func (j Job) Copies() int { return min(j.Level.Copies, j.Executors) }

// hasLaterStage reports whether code is broadcast into the store once it is filled.
func (j Job) hasLaterStage() bool { return j.Query && !j.Level.OffHeap }

// Place runs the job in its likeliest order. Brimful is as in runQuery.
func (j Job) Place(partitions []Partition) (p report.Placement, brimful bool) {
	c := newCluster(j.Shape, j.Settings)
	if !j.Level.OffHeap {
		c.broadcast(textFileBroadcast)
	}
	r := c.persist(j.Level, partitions)
	if j.hasLaterStage() {
		return c.runQuery(r)
	}
	c.run(r)
	return r.placement(), false
}

// Need is what a job asks of an executor's storage memory. It is meaningless at DISK_ONLY.
type Need struct {
	// Storage is the least in which every block ends in memory.
	Storage int64
	// held is what the blocks keep of that.
	held int64
}

// needOf runs one executor's tasks in a store without a limit, and notes how full that got.
func (j Job) needOf(o order) Need {
	c := newCluster(Shape{Limit: math.MaxInt64, Executors: 1, Cores: o.cores}, j.Settings)
	r := c.persist(j.Level, o.tasks)
	if o.locksCode {
		c.lockCode(r)
	}
	c.runTasks(r)
	n := Need{c.stores[0].needed, r.total}
	if j.hasLaterStage() {
		n.Storage = max(n.Storage, n.held+jobBroadcast.peak(j.Settings))
	}
	return n
}

// Need returns the need in the worst order of tasks: with that much, all fit. It ignores the Limit.
func (j Job) Need(l Load) Need {
	if j.Exact() {
		return j.needOf(onlyOrder(l))
	}
	return j.needOf(j.worstOrder(rank(l)))
}

// LeastNeed returns the storage memory below which no order of tasks fits.
func (j Job) LeastNeed(l Load) int64 {
	if j.Exact() {
		return j.Need(l).Storage
	}
	return j.leastNeed(rank(l))
}

func (j Job) leastNeed(l ranked) (storage int64) {
	for _, o := range j.bestOrders(l) {
		storage = max(storage, j.needOf(o).Storage)
	}
	return storage
}

// MaxStorage bounds the storage memory that is sized, far above any executor's.
const MaxStorage = 1 << 46

// Protected returns the storage memory in which the blocks also outlast a shuffle, which takes back
// whatever the store holds beyond spark.memory.storageFraction. It is 0 where that protects nothing.
func (j Job) Protected(n Need) int64 {
	if !j.Level.OffHeap {
		n.held += laterBroadcasts
	}
	limit := float64(n.held) / j.Settings.StorageFraction
	if limit > MaxStorage {
		return 0
	}
	return max(int64(limit)+1, n.Storage)
}
