package report

import (
	"fmt"
	"slices"

	"github.com/kryoscope/kryoscope/codec/words"
)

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

// BesideShuffle compares the job's own row with the run. It returns nil if the lead is nil or a cache, or that row fails.
func (l *Lead) BesideShuffle(s *Shuffle) *Comparison {
	if l == nil || l.Kind != ShuffleLead || len(s.Codecs) == 0 || s.Codecs[0].Error != "" {
		return nil
	}
	row := &s.Codecs[0]
	sizes := make([]int64, len(row.Reducers))
	for i, r := range row.Reducers {
		sizes[i] = r.Bytes
	}
	c := l.compare(row.Basis, "Shuffle Write", "reducer", row.Load, sizes)
	if p := row.Projection; p != nil {
		c.noteRange(p.LowBytes, p.HighBytes, p.CannotTell)
	}
	switch {
	case len(s.Inputs.Key) == 0 && l.Key == nil:
		c.Notes = append(c.Notes, "The prediction deals the records out in turn. If the shuffle has a key, choose it.")
	case l.Key != nil && !slices.Equal(l.Key, s.Inputs.Key):
		c.Notes = append(c.Notes, "The run's key was "+words.List(l.Key)+". Choose the same to predict its reducers.")
	}
	return c
}

// BesideCache compares the job's own row with the run. It returns nil if the lead is nil or a shuffle, or that row fails.
func (l *Lead) BesideCache(cache *Cache) *Comparison {
	if l == nil || l.Kind != CacheLead || len(cache.Codecs) == 0 || cache.Codecs[0].Error != "" {
		return nil
	}
	row := &cache.Codecs[0]
	sizes := make([]int64, len(row.Blocks))
	for i, b := range row.Blocks {
		sizes[i] = b.Bytes
	}
	c := l.compare(row.Basis, "Size of all blocks", "block", Load{Records: cache.Records, Bytes: row.Bytes}, sizes)
	if p := row.Projection; p != nil {
		c.noteRange(p.LowBytes, p.HighBytes, p.CannotTell)
	}
	var stored StoredBlocks
	placed := row.Basis
	if r := row.Range; r != nil && r.InMemory.Low < r.InMemory.High {
		placed = Estimated
		c.Notes = append(c.Notes, "Where several tasks run at once, their order decides which blocks fit: "+r.InMemory.text(words.Number)+" may be in memory.")
	}
	known := l.Ran.Stored != nil
	if known {
		stored = *l.Ran.Stored
	}
	c.add("in_memory", "Blocks in memory", known, float64(stored.InMemory), float64(row.InMemory), placed, number)
	c.add("on_disk", "Blocks on disk", known, float64(stored.OnDisk), float64(row.OnDisk), placed, number)
	c.add("size_in_memory", "Size in Memory", known, float64(stored.SizeInMemory), float64(row.SizeInMemory), placed, size)
	c.add("size_on_disk", "Size on Disk", known, float64(stored.SizeOnDisk), float64(row.SizeOnDisk), placed, size)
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

func (l *Lead) compare(basis Basis, total, part string, all Load, parts []int64) *Comparison {
	predicted := Ran{Load: all}
	predicted.Largest, predicted.Median = LargestAndMedian(parts)
	c := &Comparison{Title: l.Title(), Notes: slices.Clone(l.Notes)}
	add := func(key, name string, word func(float64) string, of func(Ran) float64) {
		c.add(key, name, of(l.Ran) > 0, of(l.Ran), of(predicted), basis, word)
	}
	add("bytes", total, size, func(r Ran) float64 { return float64(r.Bytes) })
	add("records", "Records", number, func(r Ran) float64 { return float64(r.Records) })
	add("bytes_per_record", "Per record", Bytes, func(r Ran) float64 { return Quotient(r.Bytes, r.Records) })
	add("largest_bytes", "Largest "+part, size, func(r Ran) float64 { return float64(r.Largest) })
	add("median_bytes", "Median "+part, size, func(r Ran) float64 { return float64(r.Median) })
	if predicted.Median > 0 {
		add("largest_to_median", "Largest against median", times, func(r Ran) float64 { return Quotient(r.Largest, r.Median) })
	}
	return c
}

// noteRange says whether the run's size, which is the first figure, lies in a projection's range.
func (c *Comparison) noteRange(low, high int64, cannotTell bool) {
	note, run := fmt.Sprintf("The prediction is projected from a sample, with a range of %s to %s.", Amount(low), Amount(high)), c.Figures[0].Run
	switch {
	case cannotTell:
		note = "The prediction is projected from a sample that cannot tell its range."
	case run != nil && (*run < float64(low) || *run > float64(high)):
		note += " The run lies outside it, so the sample or its types may be unlike the job's."
	}
	c.Notes = append(c.Notes, note)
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
