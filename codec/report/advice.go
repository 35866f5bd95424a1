package report

import (
	"fmt"
	"strings"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/words"
)

// Advice ranks changes to a job by what each saves on all the user's records: in its cache, or in its shuffle.
type Advice struct {
	Job Job `json:"job"`
	// From is the ID of the codec that the job keeps its records in now, or Objects.
	From    string `json:"from"`
	Records int64  `json:"records"`
	Promise
	Verdict
	Notes   Notes    `json:"notes,omitempty"`
	Changes []Change `json:"changes"`
}

// Promise is what Sizes and Cache show for a job, or else Shuffle. Held is then all that moves,
// and PerRecord counts by the records that the map tasks read.
type Promise struct {
	Held
	// Fits is nil unless the experiment has cache inputs. Outcome says the same in words.
	Fits    *bool  `json:"fits,omitempty"`
	Outcome string `json:"outcome,omitempty"`
	// MayFit stands in for Fits where fields are left out, or the order of tasks decides.
	MayFit bool `json:"may_fit,omitempty"`
	// CachedBytes is what the whole data set then takes, and CacheBasis how far that can be trusted.
	CachedBytes int64 `json:"cached_bytes,omitempty"`
	CacheBasis  Basis `json:"cache_basis,omitempty"`
	// Reducers, and what the largest reads, are a shuffle's. Outcome then says the same in words.
	Reducers     int   `json:"reducers,omitempty"`
	LargestBytes int64 `json:"largest_reducer_bytes,omitempty"`
}

// Then words what becomes of the whole data set, or returns "".
func (p Promise) Then() string {
	if p.Fits == nil {
		return p.Outcome
	}
	return fmt.Sprintf("%s, with %s in all (%s)", words.Capital(p.Outcome), Amount(p.CachedBytes), p.CacheBasis)
}

// Change is one thing to try, with every step that it takes.
type Change struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	Promise
	// Goal is set for a shuffle. Saves is the difference from Advice.Bytes, unless it says otherwise.
	Goal    Goal    `json:"judged_by,omitempty"`
	Saves   int64   `json:"saves"`
	Percent float64 `json:"saves_percent"`
	// Also is what a change for the cache does to the shuffle, or one for the shuffle to the cache.
	Also *Effect `json:"also,omitempty"`
	// CPU is nil where the job or the change uses a format that has no fitted costs.
	CPU *CPU `json:"cpu,omitempty"`
	// Cost says what the change costs or risks.
	Cost string `json:"cost"`
	// LosesData marks a change that only a job that does not use that data can make. Those come last.
	LosesData bool `json:"loses_data,omitempty"`
	// Settings and Code are what to put into the job.
	Settings []conf.Setting `json:"settings,omitempty"`
	Code     string         `json:"code,omitempty"`
	// Apply is the experiment with the change made, without its records.
	Apply experiment.Experiment `json:"experiment"`
	// Variants has the other ways to make the same change, and Variant names each: "zstd".
	Variant  string   `json:"variant,omitempty"`
	Variants []Change `json:"variants,omitempty"`
}

// Goal is what a change to a shuffle is judged by.
type Goal string

// The goals. Runs is that of a job that fails as it is, so that nothing counts as saved.
const (
	FewerBytes     Goal = "bytes"
	SmallerReducer Goal = "largest_reducer"
	Runs           Goal = "runs"
)

// Of follows a saving in a sentence. It is "" for the cache.
func (g Goal) Of() string {
	switch g {
	case FewerBytes:
		return " of the bytes that move"
	case SmallerReducer:
		return " of the largest reducer"
	default:
		return ""
	}
}

// Effect is what becomes of the other of cache and shuffle. A size is 0 where that fails.
type Effect struct {
	Before int64  `json:"bytes_before"`
	Bytes  int64  `json:"bytes"`
	Basis  Basis  `json:"basis,omitempty"`
	Text   string `json:"text"`
}

// Steps returns the settings and the code as lines to paste.
func (c Change) Steps() string {
	var lines []string
	for _, setting := range c.Settings {
		lines = append(lines, setting.Key+"="+setting.Value)
	}
	return strings.TrimSpace(strings.Join(append(lines, c.Code), "\n"))
}

// Export is a file to copy or download.
type Export struct {
	ID        string `json:"id"`
	Title     string `json:"title"`
	FileName  string `json:"file_name"`
	MediaType string `json:"media_type"`
	// Content is empty in a list of the exports on offer.
	Content []byte `json:"content,omitempty"`
}
