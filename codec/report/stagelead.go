package report

import (
	"fmt"
	"slices"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/words"
)

// LeadKind says whether a lead is a cache or a shuffle.
type LeadKind string

// The kinds of lead, named for what their IDs count.
const (
	CacheLead   LeadKind = "rdd"
	ShuffleLead LeadKind = "stage"
)

// Lead is a cached RDD or the stage that wrote a shuffle, as a job to look into.
type Lead struct {
	Kind LeadKind `json:"kind"`
	ID   int      `json:"id"`
	// Name is the RDD's or the stage's, which is mostly the call that made it.
	Name string `json:"name"`
	// Cost ranks it: the bytes that it holds or moves, with those that missed memory counted twice.
	Cost int64 `json:"cost_bytes"`
	// Text says what it cost, in a sentence or two.
	Text string `json:"text"`
	// Key has the columns by which a query's shuffle hashed its rows, if the log names them.
	Key []string `json:"key,omitempty"`
	// Job has only what is its own. Take the job that Application.JobOf makes of it.
	Job RealJob `json:"job"`
	Ran Ran     `json:"ran"`
	// Notes say what the log leaves open.
	Notes []string `json:"notes,omitempty"`
}

// Ran is what really happened. A zero is not known.
type Ran struct {
	// Load is the shuffle as written, or all the blocks of the cache and their copies.
	Load
	// Largest and Median are the bytes of one reducer, or of one block.
	Largest int64 `json:"largest_bytes"`
	Median  int64 `json:"median_bytes"`
	// Stored is nil for a shuffle, and where block updates were not logged.
	Stored *StoredBlocks `json:"stored,omitempty"`
}

// StoredBlocks is what the Storage tab showed of an RDD.
type StoredBlocks struct {
	InMemory     int   `json:"in_memory"`
	OnDisk       int   `json:"on_disk"`
	SizeInMemory int64 `json:"size_in_memory"`
	SizeOnDisk   int64 `json:"size_on_disk"`
}

// Title names the lead.
func (l *Lead) Title() string { return words.UpperFirst(l.Subject()) }

// Subject names the lead inside a sentence.
func (l *Lead) Subject() string {
	if l.Kind == CacheLead {
		return fmt.Sprintf("RDD %d's cache", l.ID)
	}
	return fmt.Sprintf("stage %d's shuffle", l.ID)
}

// Lead finds the lead of an RDD or a stage, or returns nil.
func (a *Application) Lead(kind LeadKind, id int) *Lead {
	if i := slices.IndexFunc(a.Leads, func(l Lead) bool { return l.Kind == kind && l.ID == id }); i >= 0 {
		return &a.Leads[i]
	}
	return nil
}

// JobOf returns the whole job of a lead.
func (a *Application) JobOf(l *Lead) RealJob {
	job := l.Job
	job.Spark, job.Whole, job.StorageBytes, job.Cores = a.Job.Spark, a.Job.Whole, a.Job.StorageBytes, a.Job.Cores
	job.Settings = slices.DeleteFunc(slices.Clone(a.Job.Settings), func(s conf.Setting) bool {
		return slices.ContainsFunc(l.Job.Settings, func(own conf.Setting) bool { return own.Key == s.Key })
	})
	job.Settings = append(job.Settings, l.Job.Settings...)
	return job
}
