package sizes

import (
	"strings"

	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/wasm/ui/state"
	"github.com/kryoscope/kryoscope/wasm/ui/widget"
)

// Table has a row for each codec. No other element may carry data-codec or data-bytes.
type Table struct {
	Sizes   report.Sizes
	Timings state.Answer[report.Timings]
}

// columns lists those on show, and terms the glossary's entry for some.
var (
	columns = []*report.Column{report.TotalBytes, report.PerRecord, report.OneMore, report.AgainstJava, report.JVMEncode, report.JVMDecode}
	terms   = map[*report.Column]string{report.OneMore: "next record", report.JVMEncode: "time", report.JVMDecode: "time"}
	// measured has the time in this browser that stands under each of Spark's.
	measured = map[*report.Column]*report.Column{report.JVMEncode: report.Encode, report.JVMDecode: report.Decode}
)

type cell struct {
	report.Cell
	label, class string
	// ratio stands beside a time of Spark's, and spread explains the one under it.
	ratio, spread, detailClass string
}

func (t *Table) cells(size report.Size) (cells []cell) {
	for i := 0; i < len(columns) && size.Error == ""; i++ {
		c := cell{Cell: columns[i].Cell(size, t.Timings.Get()), label: columns[i].Title}
		switch columns[i] {
		case report.TotalBytes:
			if c.class = "total"; strings.HasPrefix(c.Text, c.Detail) {
				c.Detail = "" // "At least" needs saying only once.
			}
		case report.JVMEncode, report.JVMDecode:
			here := measured[columns[i]].Cell(size, t.Timings.Get())
			if here.Plain != "" {
				c.spread = "The middle half of the batches that were timed in this browser: " + here.Detail
			} else if t.Timings.Pending {
				here.Text = "…"
			}
			c.class, c.detailClass, c.ratio, c.Detail = "time", widget.Fade(t.Timings.Status), c.Detail, "here "+here.Text
		}
		cells = append(cells, c)
	}
	return cells
}

// bytesOf is nil for a codec that failed, whose row then has no data-bytes.
func bytesOf(size report.Size) any {
	if size.Error != "" {
		return nil
	}
	return size.Bytes
}
