package runlog

import "github.com/kryoscope/kryoscope/codec/report"

// replica is one block on one executor.
type replica struct {
	block    blockID
	executor *executor

	inMemory, onDisk       bool
	memoryBytes, diskBytes int64
	reason                 report.Reason
	warned, promoted       bool
	// released is set when its RDD is unpersisted, which freezes the rest.
	released bool
	// usedAfter and totalAfter are the memory in use after the task that first met it, on its
	// executor and on all.
	usedAfter, totalAfter int64
}

// held returns the memory that it takes now.
func (r *replica) held() int64 {
	if r.inMemory && !r.released {
		return r.memoryBytes
	}
	return 0
}

// apply follows one event. again says that the event before it was the driver's word that this
// replica is in memory.
func (r *replica) apply(e event, again bool) {
	switch e.action {
	case stored, addedInMemory:
		r.promoted = r.promoted || e.action == stored && r.onDisk
		r.inMemory, r.memoryBytes = true, e.bytes
		if !r.onDisk {
			r.reason = report.Stored
		}
	case refused, warned, refusedAtStart:
		r.warned = r.warned || e.action != refused
		if e.action == refusedAtStart && !r.onDisk {
			r.reason = report.NoStart
		} else if r.reason == "" {
			r.reason = report.NoRoom
		}
	case spilled:
		r.onDisk = true
		if r.reason == "" {
			r.reason = report.NoRoom
		}
	case evicted, removedFromMemory:
		r.inMemory, r.reason = false, report.Evicted
	case found:
		r.onDisk = r.onDisk || !r.inMemory
	case addedOnDisk, updatedOnDisk:
		r.onDisk, r.diskBytes = true, e.bytes
		// The driver logs a line for each place of a block, and none for the place that it left.
		// It is not told of a promotion.
		if r.inMemory && !again && (e.action == updatedOnDisk || !r.promoted) {
			r.inMemory, r.reason = false, report.Evicted
		}
	case removedFromDisk:
		r.onDisk, r.reason = false, report.Evicted
	}
}

func (r *replica) report() report.Block {
	b := report.Block{Index: r.block.index, Bytes: r.memoryBytes, Where: report.Dropped, Reason: r.reason, Warned: r.warned}
	switch {
	case r.inMemory:
		b.Where = report.Memory
		if r.onDisk {
			b.DiskCopy = r.diskBytes
		}
	case r.onDisk:
		b.Where, b.Bytes = report.Disk, r.diskBytes
	}
	return b
}

// rddHistory is the replicas of one RDD, in the order that the log first names them.
type rddHistory struct {
	replicas []*replica
	// live lists those that are not released.
	live       []*replica
	partitions int
}

type replicaKey struct {
	block    blockID
	executor *executor
}

// history is the state of every block so far.
type history struct {
	executors
	rdds     map[int]*rddHistory
	replicas map[replicaKey]*replica
	total    int64

	// newest is the replica met last, while no event has moved on to another.
	newest    *replica
	lastEvent event
}

func newHistory() *history {
	return &history{executors: newExecutors(), rdds: map[int]*rddHistory{}, replicas: map[replicaKey]*replica{}}
}

// add follows an event, and reports whether it told of a block's place.
func (h *history) add(e event) bool {
	on := h.executorOf(e)
	r := h.replicas[replicaKey{e.block, on}]
	gone := r == nil || r.released
	// A block that is found but was never stored in memory is on disk. That follows only from
	// a log that goes back to the store's start, or has told of the block before.
	if gone && (e.action == found && !on.started || e.action >= removedFromMemory && r != nil) {
		return false
	}
	if gone {
		r = h.start(e.block, on, r)
	}
	again := h.lastEvent.action == addedInMemory && h.lastEvent.block == e.block && h.lastEvent.address == e.address
	before := r.held()
	r.apply(e, again)
	h.account(on, r.held()-before)
	if e.free > 0 {
		on.leastLimit = max(on.leastLimit, on.used+e.free)
	}
	if h.newest == r {
		r.usedAfter, r.totalAfter = on.used, h.total
	} else {
		h.newest = nil
	}
	h.lastEvent = e
	return true
}

func (h *history) executorOf(e event) *executor {
	if e.action < addedInMemory {
		return h.own
	}
	address := label(e.address)
	if h.byAddress[address] == nil {
		// In local mode the driver repeats what its own store has just said.
		on := h.own
		if on.address != "" || h.replicas[replicaKey{e.block, on}] == nil {
			on = &executor{}
		}
		h.bind(on, address)
	}
	return h.byAddress[address]
}

// start returns a blank replica: a new one, or the released one again.
func (h *history) start(block blockID, on *executor, released *replica) *replica {
	rdd := h.rdds[block.rdd]
	if rdd == nil {
		rdd = &rddHistory{}
		h.rdds[block.rdd] = rdd
	}
	r := released
	if r == nil {
		r = &replica{}
		rdd.replicas = append(rdd.replicas, r)
		h.replicas[replicaKey{block, on}] = r
	}
	*r = replica{block: block, executor: on}
	rdd.live, rdd.partitions = append(rdd.live, r), max(rdd.partitions, block.index+1)
	h.newest = r
	return r
}

func (h *history) account(on *executor, bytes int64) {
	on.used += bytes
	h.total += bytes
}

// unpersist frees the memory of an RDD, and keeps its blocks as they were: most jobs release
// their RDDs at the end, and what they had cached is the question.
func (h *history) unpersist(id int) {
	rdd := h.rdds[id]
	if rdd == nil {
		return
	}
	for _, r := range rdd.live {
		h.account(r.executor, -r.held())
		r.released = true
	}
	rdd.live = nil
}
