package cache

import (
	"cmp"

	"github.com/kryoscope/kryoscope/codec/report"
)

// executor returns where a block is kept. Spark deals tasks to whichever executor is free, which
// for partitions of one size is in turn. It picks a peer for a copy at random; here it is the next.
func (r *RDD) executor(index int) int {
	if r.isReplica(index) {
		index = index%len(r.partitions) + index/len(r.partitions)
	}
	return index % r.executors
}

// queues lists each executor's tasks, for these partitions or for all if none is named. For the
// sake of locality, Spark starts with those whose block is stored.
func (r *RDD) queues(indexes []int) [][]int {
	count := cmp.Or(len(indexes), len(r.partitions))
	queues := make([][]int, r.executors)
	for i := range queues {
		queues[i] = make([]int, 0, count/len(queues)+1)
	}
	if r.usage == nil && len(indexes) == 0 { // before the first job, no block is stored
		for executor := range queues {
			for index := executor; index < count; index += r.executors {
				queues[executor] = append(queues[executor], index)
			}
		}
		return queues
	}
	for _, missing := range []bool{false, true} {
		for i := range count {
			index := i
			if len(indexes) > 0 {
				index = indexes[i]
			}
			if (r.blocks[index].Where == report.Dropped) == missing {
				executor := r.executor(index)
				queues[executor] = append(queues[executor], index)
			}
		}
	}
	return queues
}

// schedule calls store with each wave of blocks that an executor takes side by side: those of its
// own tasks, a core each, and then the copies that its peers send.
func (r *RDD) schedule(queues [][]int, cores int, store func(executor int, wave []int)) {
	var copies []int
	for from, busy := 0, true; busy; from += cores {
		busy = false
		for executor, queue := range queues {
			if from < len(queue) {
				busy = true
				store(executor, queue[from:min(from+cores, len(queue))])
			}
		}
		for n := 1; n < r.copies; n++ {
			for _, queue := range queues {
				if from < len(queue) {
					copies = r.replicas(copies[:0], n, queue[from:min(from+cores, len(queue))])
					store(r.executor(copies[0]), copies)
				}
			}
		}
	}
}

// replicas appends the blocks that are the n-th further copies of these.
func (r *RDD) replicas(dst []int, n int, blocks []int) []int {
	for _, i := range blocks {
		dst = append(dst, n*len(r.partitions)+i)
	}
	return dst
}
