package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/words"
)

// None stands in a cell that has no figure.
const None = "–"

// Bytes writes an average size, or None for 0.
func Bytes(x float64) string {
	if x == 0 {
		return None
	}
	return words.Tenths(x) + " B"
}

// Mark puts a sign before a figure that is not exact.
func (b Basis) Mark(figure string) string {
	switch {
	case b == Exact:
		return figure
	case b.isLowerBound():
		return "at least " + figure
	default:
		return "≈ " + figure
	}
}

// OfRatio returns the basis of a saving or a ratio between sizes of this basis. Two lower bounds
// bound neither.
func (b Basis) OfRatio() Basis {
	if b.isLowerBound() {
		return Estimated
	}
	return b
}

// Amount writes a size in a sentence: as Spark's Storage tab does, but a small one in whole bytes.
func Amount(bytes int64) string {
	if bytes < 2<<10 {
		return words.Count(bytes, "byte")
	}
	return conf.FormatSize(bytes)
}

// Spread writes the quartiles of a time, naming a unit that they share once.
func (d Duration) Spread() string {
	low, high := words.Nanoseconds(d.Low), words.Nanoseconds(d.High)
	if number, unit, _ := strings.Cut(low, " "); strings.HasSuffix(high, " "+unit) {
		low = number
	}
	return low + "–" + high
}

// Cell is one figure of the table of sizes.
type Cell struct {
	// Text is for people, and Detail qualifies it. Plain is for a spreadsheet, and empty for none.
	Text, Detail, Plain string
}

// Column is one column of that table, wherever it is shown.
type Column struct {
	// Key names it for programs, and Title for people.
	Key, Title string
	cell       func(Size, Timing) Cell
}

// The columns of the table of sizes.
var (
	TotalBytes = &Column{"bytes", "Total bytes", func(s Size, _ Timing) Cell {
		return Cell{s.Basis.Mark(words.Number(s.Bytes)), string(s.Basis), strconv.FormatInt(s.Bytes, 10)}
	}}
	BasisOfBytes = &Column{"basis", "Basis", func(s Size, _ Timing) Cell { return Cell{Text: string(s.Basis), Plain: string(s.Basis)} }}
	PerRecord    = &Column{"bytes_per_record", "Per record", func(s Size, _ Timing) Cell {
		return figure(s.PerRecord, 2, s.Basis.Mark(Bytes(s.PerRecord)))
	}}
	OneMore = &Column{"bytes_per_further_record", "One more", func(s Size, _ Timing) Cell {
		return figure(s.NextRecord, 2, s.Basis.Mark(Bytes(s.NextRecord)))
	}}
	AgainstJava = &Column{"ratio_to_java", "Against Java", func(s Size, _ Timing) Cell {
		return figure(s.RatioToJava, 3, fmt.Sprintf("%.2f×", s.RatioToJava))
	}}
	Values  = &Column{"value_bytes", "Values", func(s Size, _ Timing) Cell { return s.Kinds.share(s.Kinds.Values) }}
	Names   = &Column{"name_bytes", "Names", func(s Size, _ Timing) Cell { return s.Kinds.share(s.Kinds.Names) }}
	Markers = &Column{"marker_bytes", "Markers", func(s Size, _ Timing) Cell { return s.Kinds.share(s.Kinds.Markers) }}
	Encode  = &Column{"kryoscope_encode_ns_per_record", "Encode here", func(_ Size, t Timing) Cell { return t.Encode.cell() }}
	Decode  = &Column{"kryoscope_decode_ns_per_record", "Decode here", func(_ Size, t Timing) Cell { return t.Decode.cell() }}

	JVMEncode = &Column{"jvm_encode_ns_per_record", "Spark encode", func(s Size, _ Timing) Cell { return jvmCell(s.JVMEncode, s.EncodeToJava) }}
	JVMDecode = &Column{"jvm_decode_ns_per_record", "Spark decode", func(s Size, _ Timing) Cell { return jvmCell(s.JVMDecode, s.DecodeToJava) }}
)

// Cell returns the column's figure for a codec. One that fails has none.
func (c *Column) Cell(s Size, timings Timings) Cell {
	timing, _ := timings.Of(s.ID)
	switch {
	case s.Error == "":
		return c.cell(s, timing)
	case c == TotalBytes:
		return Cell{Text: "fails"}
	default:
		return Cell{Text: None}
	}
}

// Of finds a codec's timing.
func (t Timings) Of(id string) (Timing, bool) {
	if i := slices.IndexFunc(t.Codecs, func(timing Timing) bool { return timing.ID == id }); i >= 0 {
		return t.Codecs[i], true
	}
	return Timing{}, false
}

// figure makes the cell of a number in which 0 stands for none.
func figure(x float64, places int, text string) Cell {
	if x == 0 {
		return Cell{Text: None}
	}
	return Cell{Text: text, Plain: strconv.FormatFloat(x, 'f', places, 64)}
}

func (b Breakdown) share(bytes int64) Cell {
	return Cell{Text: words.Percent(float64(bytes) / float64(max(b.Total(), 1))), Plain: strconv.FormatInt(bytes, 10)}
}

func (d Duration) cell() Cell {
	cell := figure(d.Median, 0, words.Nanoseconds(d.Median))
	if d.Median > 0 {
		cell.Detail = d.Spread()
	}
	return cell
}

// Remarks lists the notes on all the rows, and then each remark on some of them once.
func (s Sizes) Remarks() []string {
	var remarks []string
	about := map[string][]string{}
	for _, size := range s.Codecs {
		for _, note := range size.Notes {
			if about[note.Text] == nil {
				remarks = append(remarks, note.Text)
			}
			about[note.Text] = append(about[note.Text], size.ID)
		}
	}
	for i, remark := range remarks {
		remarks[i] = words.List(about[remark]) + ": " + remark
	}
	return append(s.Notes.Texts(), remarks...)
}

// Failures lists the cause for each codec that fails.
func (s Sizes) Failures() (causes []string) {
	for _, size := range s.Codecs {
		if size.Error != "" {
			causes = append(causes, size.ID+" fails: "+size.Error)
		}
	}
	return causes
}
