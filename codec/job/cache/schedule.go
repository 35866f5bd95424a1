package cache

import "github.com/kryoscope/kryoscope/codec/report"

// deal gives each partition its executor. Spark gives a task to whichever core is free: at first
// that is each executor in turn, and later one that has had no more than its share of the bytes.
func deal(partitions []Partition, s Shape) (homes []int32) {
	homes = make([]int32, len(partitions))
	loads, total, next := make([]int64, s.Executors), int64(0), 0
	passOn := func() { // A division here would show in the time of a large job.
		if next++; next == s.Executors {
			next = 0
		}
	}
	for i := 0; i < len(partitions) && s.Executors > 1; i++ {
		for share := total / int64(s.Executors); i >= s.Executors*s.Cores && loads[next] > share; {
			passOn()
		}
		homes[i], loads[next], total = int32(next), loads[next]+partitions[i].Bytes, total+partitions[i].Bytes
		passOn()
	}
	return homes
}

// executor returns where a block is kept. Spark picks a peer for a copy at random; here it is the next.
func (r *rdd) executor(index int) int {
	if r.isReplica(index) {
		return (int(r.homes[index%len(r.partitions)]) + index/len(r.partitions)) % len(r.stored)
	}
	return int(r.homes[index])
}

// queues lists each executor's tasks. For the sake of locality, Spark starts with those whose block
// is stored.
func (r *rdd) queues() [][]int {
	queues := make([][]int, len(r.stored))
	for i := range queues {
		queues[i] = make([]int, 0, len(r.homes)/len(queues)+1)
	}
	for _, missing := range []bool{false, true} {
		for index, executor := range r.homes {
			// Before the first job no block is stored, and a look at each would show in its time.
			if (r.usage == nil || r.blocks[index].Where == report.Dropped) == missing {
				queues[executor] = append(queues[executor], index)
			}
		}
	}
	return queues
}

// runTasks has each executor take a wave of its own tasks, a core each, and then the copies that
// its peers send, until no task is left.
func (c *cluster) runTasks(r *rdd) {
	queues, cores := r.queues(), c.shape.Cores
	r.usage = make([]int64, 0, len(r.partitions))
	var copies []int
	for from := 0; len(r.usage) < len(r.partitions); from += cores {
		wave := func(queue []int) []int { return queue[min(from, len(queue)):min(from+cores, len(queue))] }
		for executor, queue := range queues {
			c.runWave(&c.stores[executor], r, wave(queue))
			c.stores[executor].pinned = nil
			for range wave(queue) {
				r.usage = append(r.usage, r.total)
			}
		}
		for n := 1; n < r.copies; n++ {
			for _, queue := range queues {
				if copies = r.replicas(copies[:0], n, wave(queue)); len(copies) > 0 {
					c.receive(&c.stores[r.executor(copies[0])], r, copies)
					r.usage[len(r.usage)-1] = r.total
				}
			}
		}
	}
}

// replicas appends the n-th further copies of those of these blocks that were kept.
func (r *rdd) replicas(dst []int, n int, blocks []int) []int {
	for _, i := range blocks {
		if r.blocks[i].Where != report.Dropped {
			dst = append(dst, n*len(r.partitions)+i)
		}
	}
	return dst
}
