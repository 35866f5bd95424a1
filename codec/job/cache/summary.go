package cache

import (
	"fmt"

	"github.com/kryoscope/kryoscope/codec/report"
)

// chartPoints is about the most points that a Placement's Usage has.
const chartPoints = 200

// Summarize sums up the blocks of an RDD of so many partitions. The blocks are in order of index,
// and usage has the memory in use after each task.
func Summarize(partitions int, blocks []report.Block, usage []int64, limit int64) report.Placement {
	p := report.Placement{Partitions: partitions, Limit: limit, Blocks: blocks, Usage: thin(usage)}
	for i := range blocks {
		count(&p, &blocks[i])
	}
	p.Fits = p.FirstShortage == nil
	p.FractionCached = float64(p.InMemory+p.OnDisk) / float64(max(partitions, 1))
	p.Outcome = outcome(&p)
	return p
}

func count(p *report.Placement, b *report.Block) {
	switch b.Where {
	case report.Memory:
		p.InMemory++
		p.SizeInMemory += b.Bytes
		p.SizeOnDisk += b.DiskCopy
	case report.Disk:
		p.OnDisk++
		p.SizeOnDisk += b.Bytes
	case report.Lost:
		p.Lost++
	default:
		p.Dropped++
	}
	short := b.Where != report.Memory
	if copies := b.Replicas; copies != nil {
		p.SizeInMemory += copies.MemoryBytes
		p.SizeOnDisk += copies.DiskBytes
		short = short || copies.Elsewhere > 0
	}
	if short && p.FirstShortage == nil {
		p.FirstShortage = new(b.Index)
	}
	if b.Warned && p.FirstWarning == nil {
		p.FirstWarning = new(b.Index)
	}
	if last := len(p.Runs) - 1; last >= 0 && p.Runs[last].Where == b.Where && p.Runs[last].First+p.Runs[last].Count == b.Index {
		p.Runs[last].Count++
	} else {
		p.Runs = append(p.Runs, report.Run{First: b.Index, Count: 1, Where: b.Where})
	}
}

func outcome(p *report.Placement) string {
	switch {
	case p.Fits && p.FirstWarning != nil:
		return fmt.Sprintf("all fit, after a first warning at task %d", *p.FirstWarning)
	case p.Fits:
		return "all fit"
	case p.FirstWarning == nil && p.OnDisk == len(p.Blocks):
		return "all on disk"
	default:
		return p.Shortage()
	}
}

// thin keeps evenly spaced points, the first and the last among them.
func thin(usage []int64) []report.Usage {
	n := min(len(usage), chartPoints)
	points := make([]report.Usage, n)
	for i := range points {
		task := i * (len(usage) - 1) / max(n-1, 1)
		points[i] = report.Usage{Task: task, Bytes: usage[task]}
	}
	return points
}
