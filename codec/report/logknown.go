package report

import (
	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/words"
)

// Certainty says how far a log proves a figure.
type Certainty string

// The certainties. A figure that is Unknown must not be shown as a number.
const (
	Proven  Certainty = "proven"
	Floor   Certainty = "at-least"
	Unknown Certainty = "unknown"
)

// Known is the certainty of a Placement's figures.
type Known struct {
	// Partitions is a Floor where it is only one more than the highest block that the log names.
	Partitions Certainty `json:"partitions"`
	// Cached is that of the blocks in memory and on disk together.
	Cached       Certainty `json:"cached"`
	Fraction     Certainty `json:"fraction_cached"`
	SizeInMemory Certainty `json:"size_in_memory"`
	SizeOnDisk   Certainty `json:"size_on_disk"`
}

// Word qualifies a figure, or stands in its place.
func (c Certainty) Word(figure string) string {
	switch c {
	case Proven:
		return figure
	case Floor:
		return "at least " + figure
	default:
		return "unknown"
	}
}

func (p *Placement) loggedFigures() []Figure {
	return []Figure{
		{"Cached Partitions", p.Known.Cached.Word(words.Number(p.InMemory + p.OnDisk))},
		{"Fraction Cached", p.Known.Fraction.Word(p.percentCached())},
		{"Size in Memory", p.Known.SizeInMemory.Word(conf.FormatSize(p.SizeInMemory))},
		{"Size on Disk", p.Known.SizeOnDisk.Word(conf.FormatSize(p.SizeOnDisk))},
	}
}

// Storage is an RDD's line in the Storage tab, for programs. A figure that the log does not prove is nil.
type Storage struct {
	RDD         int    `json:"rdd"`
	App         int    `json:"app,omitempty"`
	Name        string `json:"name,omitempty"`
	Level       string `json:"level,omitempty"`
	Unpersisted bool   `json:"unpersisted,omitempty"`
	// Fits is true only where the log proves it.
	Fits           bool     `json:"fits"`
	Outcome        string   `json:"outcome"`
	Partitions     *int     `json:"partitions"`
	Cached         *int     `json:"cached_partitions"`
	FractionCached *float64 `json:"fraction_cached"`
	SizeInMemory   *int64   `json:"size_in_memory"`
	SizeOnDisk     *int64   `json:"size_on_disk"`
}

// Storage sums the RDD up.
func (r *LoggedRDD) Storage() Storage {
	return Storage{
		RDD: r.ID, App: r.App, Name: r.Name, Level: r.Level, Unpersisted: r.Unpersisted, Fits: r.Fits, Outcome: r.Outcome,
		Partitions: proven(r.Known.Partitions, r.Partitions), Cached: proven(r.Known.Cached, r.InMemory+r.OnDisk),
		FractionCached: proven(r.Known.Fraction, r.FractionCached),
		SizeInMemory:   proven(r.Known.SizeInMemory, r.SizeInMemory), SizeOnDisk: proven(r.Known.SizeOnDisk, r.SizeOnDisk),
	}
}

func proven[T any](c Certainty, figure T) *T {
	if c != Proven {
		return nil
	}
	return &figure
}
