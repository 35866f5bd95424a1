package cache

import (
	"slices"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/job/api"
)

// Need is what some partitions ask of each executor's memory.
type Need struct {
	storage api.Storage
	// waves has those that need more room than the most that any executor holds in the end.
	waves []tightWave
	held  int64
}

// tightWave is blocks that an executor stores side by side.
type tightWave struct {
	partitions []Partition
	replicas   bool
	// before is what the executor holds by then, and ample the storage memory at which no request
	// can fail.
	before, ample int64
}

// Need follows a first pass in which every block ends in memory. It ignores the shape's Limit, and
// is meaningless at DISK_ONLY.
func (s Shape) Need(storage api.Storage, partitions []Partition) *Need {
	n := &Need{storage: storage}
	r := &RDD{partitions: partitions, executors: s.Executors, copies: min(storage.Copies, s.Executors)}
	held := make([]int64, s.Executors)
	queues := r.queues(nil)
	for executor, queue := range queues {
		var own int64
		for _, i := range queue {
			own += partitions[i].Bytes
		}
		for n := range r.copies {
			held[(executor+n)%s.Executors] += own
		}
	}
	n.held = slices.Max(held)
	clear(held)
	r.schedule(queues, s.Cores, func(executor int, wave []int) {
		before := held[executor]
		if wave[0] == executor && !storage.OffHeap { // the first wave pins the job's code
			before += JobBroadcast.Value
		}
		ample := before
		for _, i := range wave {
			p := r.partition(i).Profile
			held[executor], ample = held[executor]+p.Bytes, ample+peak(storage, p)
		}
		if ample > n.held {
			w := tightWave{replicas: r.isReplica(wave[0]), before: before, ample: ample}
			for _, i := range wave {
				w.partitions = append(w.partitions, r.partition(i))
			}
			n.waves = append(n.waves, w)
		}
	})
	return n
}

// KeepRoomFor adds the room to broadcast something once the blocks are stored.
func (n *Need) KeepRoomFor(b Broadcast, s conf.Settings) { n.held += b.peak(s) }

// Least returns the least size of a pool at which every block ends in memory.
func (n *Need) Least(pool Pool) int64 { return n.leastFrom(pool, n.held) }

// Protected is Least for blocks that must outlast a shuffle, which takes back whatever the store
// holds beyond spark.memory.storageFraction. It is 0 where that protects nothing.
func (n *Need) Protected(pool Pool, s conf.Settings) int64 {
	held := n.held
	if !n.storage.OffHeap {
		held += laterBroadcasts
	}
	limit := float64(held) / s.StorageFraction
	if limit > MaxStorage {
		return 0
	}
	return n.leastFrom(pool, int64(limit)+1)
}

// MaxStorage bounds the storage memory that is searched for, far above any executor's.
const MaxStorage = 1 << 46

// leastFrom tries sizes from the bottom up, since more memory can also fit less: tasks that would
// have given way to each other then run short together. It skips the sizes that change nothing.
func (n *Need) leastFrom(pool Pool, storage int64) int64 {
	size := pool.SizeFor(min(storage, MaxStorage))
	for i, passed := 0, 0; passed < len(n.waves) && pool.Storage(size) < MaxStorage; {
		limit := pool.Storage(size)
		if short := n.waves[i].shortfall(n.storage, limit); short > 0 {
			size, passed = pool.SizeFor(limit+short), 0
		} else {
			i, passed = (i+1)%len(n.waves), passed+1
		}
	}
	return size
}

// shortfall returns 0 if the whole wave ends in memory, and otherwise the least by which one of
// its requests was refused.
func (w tightWave) shortfall(storage api.Storage, limit int64) int64 {
	if limit >= w.ample {
		return 0
	}
	storage.Copies = 1
	c := NewCluster(Shape{Limit: limit - w.before, Executors: 1}, conf.Settings{})
	r, s := c.Persist(storage, w.partitions), &c.stores[0]
	if wave := r.queues(nil)[0]; w.replicas {
		c.receive(s, r, wave)
	} else {
		c.runWave(s, r, wave)
	}
	if r.Placement().Fits {
		return 0
	}
	return s.leastRefused
}

// NeedAlike returns storage memory that surely holds count partitions that are all like p, at a
// cost independent of count.
func (s Shape) NeedAlike(storage api.Storage, p *Profile, count int) int64 {
	tasks, cores := int64((count+s.Executors-1)/s.Executors), int64(s.Cores)
	headroom := peak(storage, p) - p.Bytes
	replicas := tasks * int64(min(storage.Copies, s.Executors)-1) * p.Bytes
	inFullWaves := tasks / cores * cores
	need := max(tasks*p.Bytes+(tasks-inFullWaves)*headroom, JobBroadcast.Value+min(tasks, cores)*peak(storage, p))
	if inFullWaves > 0 {
		need = max(need, inFullWaves*p.Bytes+cores*headroom)
	}
	return need + replicas
}

// peak returns the room that a block needs to end in memory. One that is spilled as bytes returns
// on a request for its exact size, which makes the headroom of unrolling irrelevant.
func peak(storage api.Storage, p *Profile) int64 {
	if storage.Disk && storage.Serialized {
		return p.Bytes
	}
	return p.Peak()
}
