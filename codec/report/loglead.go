package report

import (
	"slices"

	"github.com/kryoscope/kryoscope/codec/words"
)

// LeadOf returns one of its RDDs as a job to look into. That of a text log has only what is proven.
func (l *Log) LeadOf(r *LoggedRDD) *Lead {
	if l.Application != nil {
		return l.Application.Lead(CacheLead, r.ID)
	}
	lead := &Lead{Kind: CacheLead, ID: r.ID, Job: r.Job, Text: r.Title() + ": " + r.Outcome + "."}
	if s := r.Storage(); s.Cached != nil && s.SizeInMemory != nil && s.SizeOnDisk != nil {
		lead.Ran.Stored = &StoredBlocks{InMemory: r.InMemory, OnDisk: r.OnDisk, SizeInMemory: r.SizeInMemory, SizeOnDisk: r.SizeOnDisk}
	}
	// On disk, objects take another size than the one that is predicted.
	if r.Fits && lead.Ran.Stored != nil && !slices.ContainsFunc(r.Blocks, func(b Block) bool { return b.Bytes == 0 }) {
		sizes := make([]int64, len(r.Blocks))
		for i, b := range r.Blocks {
			sizes[i] = b.Bytes
		}
		lead.Ran.Bytes = r.SizeInMemory
		lead.Ran.Largest, lead.Ran.Median = LargestAndMedian(sizes)
	}
	open := []string{"rows", "level", "settings"}
	if r.Job.Partitions == 0 {
		open = append(open, "partitions")
	}
	if r.Job.Executors == 0 {
		open = append(open, "executors")
	}
	lead.Notes = []string{"This log does not tell the job's " + words.List(open) + ", so give those yourself. An event log tells more."}
	return lead
}
