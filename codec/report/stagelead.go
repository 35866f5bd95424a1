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
	// Text says what it cost, in a sentence or two.
	Text string `json:"text"`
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
func (l *Lead) Title() string {
	if l.Kind == CacheLead {
		return fmt.Sprintf("RDD %d's cache", l.ID)
	}
	return fmt.Sprintf("Stage %d's shuffle", l.ID)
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
	job.Spark, job.StorageBytes, job.Cores = a.Job.Spark, a.Job.StorageBytes, a.Job.Cores
	job.Settings = slices.DeleteFunc(slices.Clone(a.Job.Settings), func(s conf.Setting) bool {
		return slices.ContainsFunc(l.Job.Settings, func(own conf.Setting) bool { return own.Key == s.Key })
	})
	job.Settings = append(job.Settings, l.Job.Settings...)
	return job
}

// Comparison sets a prediction beside what really happened.
type Comparison struct {
	// Title is the lead's.
	Title   string     `json:"title"`
	Figures []Compared `json:"figures"`
	Notes   []string   `json:"notes,omitempty"`
}

// Compared is one figure on both sides.
type Compared struct {
	// Key names it for programs, and Name for people.
	Key  string `json:"key"`
	Name string `json:"name"`
	// Run is nil where the log does not tell. Ratio is the prediction over the run, or 0.
	Run        *float64 `json:"run"`
	Prediction float64  `json:"prediction"`
	Ratio      float64  `json:"ratio,omitempty"`
	// RunText and PredictionText word the two.
	RunText        string `json:"run_text"`
	PredictionText string `json:"prediction_text"`
}

// Table returns a heading, and then a line for each figure.
func (c *Comparison) Table() [][]string {
	table := [][]string{{"Figure", "The run", "The prediction", "Ratio"}}
	for _, f := range c.Figures {
		table = append(table, []string{f.Name, f.RunText, f.PredictionText, figure(f.Ratio, 2, fmt.Sprintf("%.2f×", f.Ratio)).Text})
	}
	return table
}

// BesideShuffle compares the job's own row with the run. It returns nil if the lead is a cache, or that row fails.
func (l *Lead) BesideShuffle(s *Shuffle) *Comparison {
	if l.Kind != ShuffleLead || len(s.Codecs) == 0 || s.Codecs[0].Error != "" {
		return nil
	}
	row := &s.Codecs[0]
	c := l.compare(row.Basis, "Shuffle Write", "reducer", Ran{Load: row.Load, Largest: row.Reducers[row.Largest].Bytes, Median: row.Median.Bytes})
	if len(s.Inputs.Key) == 0 {
		c.Notes = append(c.Notes, "The prediction deals the records out in turn. Choose the shuffle's key to predict its skew.")
	}
	return c
}

// BesideCache compares the job's own row with the run. It returns nil if the lead is a shuffle, or that row fails.
func (l *Lead) BesideCache(cache *Cache) *Comparison {
	if l.Kind != CacheLead || len(cache.Codecs) == 0 || cache.Codecs[0].Error != "" {
		return nil
	}
	row := &cache.Codecs[0]
	sizes := make([]int64, len(row.Blocks))
	for i, b := range row.Blocks {
		sizes[i] = b.Bytes
	}
	predicted := Ran{Load: Load{Records: cache.Records, Bytes: row.Bytes}}
	predicted.Largest, predicted.Median = LargestAndMedian(sizes)
	c := l.compare(row.Basis, "Size of all blocks", "block", predicted)
	var stored StoredBlocks
	known := l.Ran.Stored != nil
	if known {
		stored = *l.Ran.Stored
	}
	c.add("in_memory", "Blocks in memory", known, float64(stored.InMemory), float64(row.InMemory), Exact, number)
	c.add("on_disk", "Blocks on disk", known, float64(stored.OnDisk), float64(row.OnDisk), Exact, number)
	c.add("size_in_memory", "Size in Memory", known, float64(stored.SizeInMemory), float64(row.SizeInMemory), row.Basis, size)
	c.add("size_on_disk", "Size on Disk", known, float64(stored.SizeOnDisk), float64(row.SizeOnDisk), row.Basis, size)
	return c
}

// LargestAndMedian sorts sizes. Of two in the middle it takes the upper, as Spark's UI does.
func LargestAndMedian(sizes []int64) (largest, median int64) {
	if len(sizes) == 0 {
		return 0, 0
	}
	slices.Sort(sizes)
	return sizes[len(sizes)-1], sizes[len(sizes)/2]
}

func (l *Lead) compare(basis Basis, total, part string, predicted Ran) *Comparison {
	c := &Comparison{Title: l.Title(), Notes: slices.Clone(l.Notes)}
	add := func(key, name string, word func(float64) string, of func(Ran) float64) {
		c.add(key, name, of(l.Ran) > 0, of(l.Ran), of(predicted), basis, word)
	}
	add("bytes", total, size, func(r Ran) float64 { return float64(r.Bytes) })
	add("records", "Records", number, func(r Ran) float64 { return float64(r.Records) })
	add("bytes_per_record", "Per record", Bytes, func(r Ran) float64 { return Quotient(r.Bytes, r.Records) })
	add("largest_bytes", "Largest "+part, size, func(r Ran) float64 { return float64(r.Largest) })
	add("median_bytes", "Median "+part, size, func(r Ran) float64 { return float64(r.Median) })
	add("largest_to_median", "Largest against median", times, func(r Ran) float64 { return Quotient(r.Largest, r.Median) })
	return c
}

func (c *Comparison) add(key, name string, known bool, run, prediction float64, basis Basis, word func(float64) string) {
	f := Compared{Key: key, Name: name, Prediction: prediction, RunText: "unknown", PredictionText: basis.Mark(word(prediction))}
	if known {
		f.Run, f.RunText = &run, word(run)
	}
	if known && run > 0 {
		f.Ratio = prediction / run
	}
	c.Figures = append(c.Figures, f)
}

// Quotient divides, and gives 0 for a divisor of 0.
func Quotient(a, b int64) float64 {
	if b == 0 {
		return 0
	}
	return float64(a) / float64(b)
}

func size(bytes float64) string { return Amount(int64(bytes)) }

func number(n float64) string { return words.Number(int64(n)) }
