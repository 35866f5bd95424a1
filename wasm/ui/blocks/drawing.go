package blocks

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/wasm/ui/present"
)

// stripCells keeps a lone shortage among thousands of blocks wide enough to see.
const stripCells = 160

// band is a stretch of a strip in one fill.
type band struct{ Class, Style string }

func bands(p *report.Placement) []band {
	var runs []report.Run
	for _, cell := range p.Cells(stripCells) {
		if last := len(runs) - 1; last >= 0 && runs[last].Where == cell.Where {
			runs[last].Count += cell.Count
		} else {
			runs = append(runs, cell)
		}
	}
	all := make([]band, len(runs))
	for i, run := range runs {
		all[i] = band{"place-" + string(cmp.Or(run.Where, "unknown")), "flex-grow:" + strconv.Itoa(run.Count)}
	}
	return all
}

// stripClass rules lines between the blocks while each is wide enough to tell from the next.
func stripClass(p *report.Placement) string {
	switch {
	case p.Partitions <= 48:
		return "strip few"
	case p.Partitions <= 128:
		return "strip several"
	default:
		return "strip"
	}
}

func stripStyle(p *report.Placement, index int) string {
	return fmt.Sprintf("--blocks:%d;--at:%d", p.Partitions, index)
}

// The chart is drawn in a square of this side, which is stretched to its box.
const side = 1000

// top returns the bytes at the top of the chart.
func top(p *report.Placement) int64 {
	most := max(p.Limit, 1)
	for _, u := range p.Usage {
		most = max(most, u.Bytes)
	}
	return most
}

// curve is the path of the memory in use, from nothing before the first task.
func curve(p *report.Placement) string {
	var path strings.Builder
	fmt.Fprintf(&path, "M0 %d", side)
	most := float64(top(p))
	for _, u := range p.Usage {
		x, y := side*(u.Task+1)/tasks(p), side-int(side*float64(u.Bytes)/most)
		path.WriteString("L" + strconv.Itoa(x) + " " + strconv.Itoa(y))
	}
	return path.String()
}

func tasks(p *report.Placement) int {
	if len(p.Usage) == 0 {
		return 1
	}
	return p.Usage[len(p.Usage)-1].Task + 1
}

func limitStyle(p *report.Placement) string {
	return "bottom:" + present.Percent(float64(p.Limit)/float64(top(p)))
}

func limitText(p *report.Placement) string {
	if p.Limit == 0 {
		return "Memory used, up to " + conf.FormatSize(top(p)) + "; the log gives no limit"
	}
	return "Memory used, against a limit of " + conf.FormatSize(p.Limit)
}
