package cache

import "github.com/kryoscope/kryoscope/codec/experiment"

// Partition is what caching needs to know of one partition.
type Partition struct {
	// Profile is of the form that the level keeps in memory: objects, or serialized bytes.
	*Profile
	// DiskBytes is the serialized size. Only a level with a disk needs it.
	DiskBytes int64
}

// RDD is a persisted RDD and the state of its blocks.
type RDD struct {
	level      Level
	partitions []Partition
	blocks     []experiment.Block
	entries    []entry
	// stored has the bytes in memory on each executor, and total their sum.
	stored []int64
	total  int64
	// usage has total after each task of the latest job.
	usage []int64
	limit int64
}

// Placement reports where the blocks are now. It shares Blocks with r.
func (r *RDD) Placement() experiment.Placement {
	return Summarize(len(r.blocks), r.blocks, r.usage, r.limit)
}

// executor returns where a partition is computed. Spark deals tasks to whichever executor is
// free, which for partitions of one size is in turn.
func (r *RDD) executor(index int) int { return index % len(r.stored) }

func (r *RDD) account(index int, bytes int64) {
	r.stored[r.executor(index)] += bytes
	r.total += bytes
}

// leaveOut puts a block where its level says when it cannot be in memory.
func (r *RDD) leaveOut(index int) {
	b, p := &r.blocks[index], r.partitions[index]
	b.Where, b.Bytes, b.DiskCopy = experiment.Dropped, p.Bytes, 0
	if r.level.Disk {
		b.Where, b.Bytes = experiment.Disk, p.DiskBytes
	}
}

// keep puts a block into memory, for which there must be room.
func (r *RDD) keep(s *store, index int) {
	b := &r.blocks[index]
	if b.Where == experiment.Disk {
		b.DiskCopy = b.Bytes
	} else {
		b.Reason = experiment.Stored
	}
	b.Where, b.Bytes = experiment.Memory, r.partitions[index].Bytes
	r.entries[index] = entry{rdd: r, index: index, bytes: b.Bytes}
	s.add(&r.entries[index])
}
