package cache

import (
	"github.com/kryoscope/kryoscope/codec/job/api"
	"github.com/kryoscope/kryoscope/codec/report"
)

// Partition is what caching needs to know of one partition.
type Partition struct {
	// Profile is of the form that the level keeps in memory: objects, or serialized bytes.
	*Profile
	// DiskBytes is the serialized size. Only a level with a disk needs it.
	DiskBytes int64
}

// returnsWhole reports whether a block that is refused comes back from disk on a request for its
// exact size, so that it can do without the headroom of unrolling.
func returnsWhole(level api.Storage) bool { return level.Disk && level.Serialized }

// rdd is a persisted RDD and the state of its blocks.
type rdd struct {
	level      api.Storage
	partitions []Partition
	// homes has the executor that runs each partition's task.
	homes []int32
	// copies is what the level asks for, as far as there are executors.
	copies int
	// blocks has the first copy of each partition, then the second of each, and so on.
	blocks  []report.Block
	entries []entry
	// stored has the bytes in memory on each executor, and total their sum.
	stored []int64
	total  int64
	// usage has total after each task of the latest job.
	usage []int64
	limit int64
}

func (r *rdd) partition(index int) Partition {
	for r.isReplica(index) { // A division here would show in the time of a large job.
		index -= len(r.partitions)
	}
	return r.partitions[index]
}

func (r *rdd) isReplica(index int) bool { return index >= len(r.partitions) }

// placement reports where the blocks are now. It shares Blocks with r.
func (r *rdd) placement() report.Placement {
	first := r.blocks[:len(r.partitions)]
	for i, b := range r.blocks[len(first):] {
		if i < len(first) {
			first[i].Replicas = new(report.Replicas)
		}
		first[i%len(first)].Replicas.Add(b)
	}
	return Summarize(len(first), first, r.usage, r.limit)
}

func (r *rdd) account(executor int, bytes int64) {
	r.stored[executor] += bytes
	r.total += bytes
}

// leaveOut puts a block where its level says when it cannot be in memory.
func (r *rdd) leaveOut(index int) {
	b, p := &r.blocks[index], r.partition(index)
	b.Where, b.Bytes, b.DiskCopy = report.Dropped, p.Bytes, 0
	if r.level.Disk {
		b.Where, b.Bytes = report.Disk, p.DiskBytes
	}
}

// keep puts a block into memory, for which there must be room.
func (r *rdd) keep(s *store, index int) {
	b := &r.blocks[index]
	if b.Where == report.Disk {
		b.DiskCopy = b.Bytes
	} else {
		b.Reason = report.Stored
	}
	b.Where, b.Bytes = report.Memory, r.partition(index).Bytes
	e := &r.entries[index]
	e.rdd, e.index, e.bytes = r, index, b.Bytes
	s.add(e)
}
