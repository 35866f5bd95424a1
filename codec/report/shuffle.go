package report

import (
	"fmt"
	"slices"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/words"
)

// Shuffle predicts the Spark UI's Shuffle Write, and each reducer's Shuffle Read.
type Shuffle struct {
	Job Job `json:"job"`
	// Inputs has the defaults filled in, and Fields lists those that a key can be made of.
	Inputs experiment.ShuffleInputs `json:"inputs"`
	Fields []string                 `json:"fields"`
	// Basis is Exact for the whole data set, and Projected for a sample of it.
	Basis Basis `json:"basis"`
	Verdict
	Notes Notes `json:"notes,omitempty"`
	// Warnings are those of the job's own row.
	Warnings Notes `json:"warnings,omitempty"`

	// Records counts those that the map tasks read.
	Records int64 `json:"records"`
	Tasks   int   `json:"tasks"`
	// TaskMemory is a task's share of execution memory while every core is busy.
	TaskMemory int64 `json:"task_memory_bytes"`
	// Codecs starts with the job's own row.
	Codecs []ShuffleRow `json:"codecs"`
}

// ShuffleRow is the prediction for one codec.
type ShuffleRow struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	// Form says what really writes the bytes, inside a sentence: "under registered Kryo with lz4".
	Form string `json:"form"`
	// Error gives the cause and the remedy where Spark cannot shuffle so; the rest is then zero.
	Error string `json:"error,omitempty"`
	// Writer is the class that Spark chooses.
	Writer string `json:"writer"`
	Basis  Basis  `json:"basis"`
	Notes  Notes  `json:"notes,omitempty"`
	// Warnings say what is too large for Spark, or why a projection may be off.
	Warnings Notes `json:"warnings,omitempty"`

	// Load is all that is written, and RawBytes its size before compression.
	Load
	RawBytes int64 `json:"raw_bytes"`
	// Projection is nil unless the figures come from a sample.
	Projection *ShuffleProjection `json:"projection,omitempty"`
	// Blocks counts the pairs of map task and reducer that have records.
	Blocks       int64 `json:"blocks"`
	LargestBlock int64 `json:"largest_block_bytes"`
	// HeaderBytes and LostCompression are what the blocks cost beyond one for each task. They are
	// estimates.
	HeaderBytes     int64 `json:"header_bytes"`
	LostCompression int64 `json:"lost_compression_bytes"`

	// Largest is the reducer that reads the most bytes, and Median what the middle one reads.
	Largest int  `json:"largest_reducer"`
	Median  Load `json:"median"`
	// Skewed says that the largest gets too much.
	Skewed bool `json:"skewed"`
	// Keys has the most frequent ones, with those of the largest reducer among them, in falling order.
	// A round robin and a combine have none.
	Keys []FrequentKey `json:"keys"`
	// NullKeys counts the records that have a null in their key.
	NullKeys int64 `json:"null_keys"`
	// SensibleReducers gives partitions of a sensible size, if the keys are even.
	SensibleReducers int `json:"sensible_reducers"`

	// TaskBytes has what each map task writes. It is nil in a projection.
	TaskBytes []int64 `json:"task_bytes,omitempty"`
	Reducers  []Load  `json:"reducers"`
}

// Load is some records of a shuffle, and their size as written.
type Load struct {
	Records int64 `json:"records"`
	Bytes   int64 `json:"bytes"`
}

// FrequentKey is a key that many records have.
type FrequentKey struct {
	// Text is for people. A string is in quotes, so that null is only ever a null.
	Text    string `json:"text"`
	HasNull bool   `json:"has_null"`
	Reducer int    `json:"reducer"`
	// Hash is the key's own, before any salt.
	Hash int32 `json:"hash"`
	// Records counts them. Basis is Exact, Projected, or AtLeast where some went uncounted; the true
	// count is then from Low to High.
	Records int64 `json:"records"`
	Basis   Basis `json:"basis"`
	Low     int64 `json:"low_records"`
	High    int64 `json:"high_records"`
}

// ShuffleProjection bounds the figures that come from a sample.
type ShuffleProjection struct {
	// The bounds of ShuffleRow.Bytes and Records, and of the bytes of whichever reducer is the largest.
	LowBytes    int64 `json:"low_bytes"`
	HighBytes   int64 `json:"high_bytes"`
	LowRecords  int64 `json:"low_records"`
	HighRecords int64 `json:"high_records"`
	LowLargest  int64 `json:"low_largest_bytes"`
	HighLargest int64 `json:"high_largest_bytes"`
	// CannotTell says that the data set may well lie outside them. The row's Warnings say why.
	CannotTell bool `json:"cannot_tell"`
}

// Scale describes the shuffle in a sentence.
func (s *Shuffle) Scale() string {
	rows := words.Count(s.Records, "row")
	if s.Records == 0 { // Every codec has failed before it read any.
		rows = "Rows"
	}
	return fmt.Sprintf("%s from %s to %s.", rows, words.Count(s.Tasks, "map task"), words.Count(s.Inputs.Reducers, "reducer"))
}

// Table sets the codecs side by side: a heading, and then a line for each. Its first column has their IDs.
func (s *Shuffle) Table() [][]string {
	table := [][]string{{"Codec", "Shuffle Write", "Records", "Per record", "Largest reducer", "Median", "Basis"}}
	for _, r := range s.Codecs {
		line := []string{r.ID, "fails", None, None, None, None, None}
		if r.Error == "" {
			line = []string{
				r.ID, r.amount(r.Bytes), words.Number(r.Records), Bytes(float64(r.Bytes) / float64(max(r.Records, 1))),
				r.amount(r.Reducers[r.Largest].Bytes), r.amount(r.Median.Bytes), string(r.Basis),
			}
		}
		table = append(table, line)
	}
	return table
}

func (r *ShuffleRow) amount(bytes int64) string { return r.Basis.Mark(Amount(bytes)) }

// Figures returns what the table has no room for, of a row that does not fail.
func (r *ShuffleRow) Figures() []Figure {
	share := func(bytes int64) string {
		return Estimated.Mark(Amount(bytes)) + ", " + words.Percent(float64(bytes)/float64(max(r.Bytes, 1)))
	}
	figures := []Figure{
		{"Writer", r.Writer},
		{"Before compression", r.amount(r.RawBytes)},
		{"Blocks", words.Number(r.Blocks) + ", of " + Amount(r.Bytes/max(r.Blocks, 1)) + " on average"},
		{"Headers of small blocks", share(r.HeaderBytes)},
		{"Compression lost in them", share(r.LostCompression)},
		{"Largest reducer", fmt.Sprintf("%d, with %s", r.Largest, words.Count(r.Reducers[r.Largest].Records, "record"))},
		{"Sensible number of reducers", words.Number(r.SensibleReducers)},
	}
	switch p := r.Projection; {
	case p == nil:
	case p.CannotTell:
		figures = append(figures, Figure{"Range", "the sample cannot tell"})
	default:
		figures = append(figures,
			Figure{"Range of the write", Amount(p.LowBytes) + " to " + Amount(p.HighBytes)},
			Figure{"Range of the largest reducer", Amount(p.LowLargest) + " to " + Amount(p.HighLargest)})
		if p.LowRecords != p.HighRecords {
			figures = append(figures, Figure{"Range of the records", words.Number(p.LowRecords) + " to " + words.Number(p.HighRecords)})
		}
	}
	return figures
}

// KeyTable lists the frequent keys under a heading. It is nil where there are none.
func (r *ShuffleRow) KeyTable() (table [][]string) {
	for i, k := range r.Keys {
		if i == 0 {
			table = [][]string{{"Key", "Records", "Share", "Reducer"}}
		}
		table = append(table, []string{k.Text, k.Basis.Mark(words.Number(k.Records)), words.Percent(float64(k.Records) / float64(r.Records)), fmt.Sprint(k.Reducer)})
	}
	return table
}

// Behind returns the frequent keys of the largest reducer.
func (r *ShuffleRow) Behind() []FrequentKey {
	return slices.DeleteFunc(slices.Clone(r.Keys), func(k FrequentKey) bool { return k.Reducer != r.Largest })
}

// Bar is consecutive reducers in a chart. It is as high as the largest of them, so that none is lost.
type Bar struct {
	First, Count, Largest int
	Load
}

// Bars cuts the reducers into at most n.
func (r *ShuffleRow) Bars(n int) []Bar {
	bars := make([]Bar, min(n, len(r.Reducers)))
	for i := range bars {
		first, end := i*len(r.Reducers)/len(bars), (i+1)*len(r.Reducers)/len(bars)
		bars[i] = Bar{first, end - first, first, r.Reducers[first]}
		for j := first; j < end; j++ {
			if r.Reducers[j].Bytes > bars[i].Bytes {
				bars[i].Largest, bars[i].Load = j, r.Reducers[j]
			}
		}
	}
	return bars
}

// Remarks lists the notes on the shuffle, and then those on its rows and their failures, each once.
func (s *Shuffle) Remarks() []string {
	var remarks Notes
	remarks.Merge(s.Notes)
	for _, row := range s.Codecs {
		if row.Error != "" {
			remarks.Add(OfFormat, row.ID+" fails: "+row.Error)
		}
		for _, note := range row.Notes {
			if note.Code == SmallBlocks {
				note.Text = row.ID + ": " + note.Text
			}
			remarks.Add(note.Code, note.Text)
		}
	}
	return remarks.Texts()
}
