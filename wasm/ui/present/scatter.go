package present

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/kryoscope/kryoscope/codec/order"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/words"
)

// Scatter places each codec's size against its time, in a plot of its own on shared axes. Places
// are fractions of the plot from its top left corner. Time runs right and size up, both on logarithmic
// scales, which part the compressed sizes from each other.
type Scatter struct {
	Series         []Series
	XTicks, YTicks []Tick
}

// Series is one codec under each method, from the fastest to the slowest.
type Series struct {
	Title  string
	Points []Point
}

// Point is one codec under one method.
type Point struct {
	report.CompressionCell
	Method int
	X, Y   float64
}

// Tick is a labelled place on an axis.
type Tick struct {
	At    float64
	Label string
}

// InSpark is the estimate of Spark's time to encode and compress a record.
func InSpark(cell report.CompressionCell) float64 { return cell.JVMEncode }

// Here is the time that this program took for that.
func Here(cell report.CompressionCell) float64 { return cell.Nanoseconds }

// NewScatter lays out the cells that have such a time.
func NewScatter(grid report.Compression, time func(report.CompressionCell) float64) (s Scatter) {
	var times, sizes []float64
	for _, row := range grid.Rows {
		series := Series{Title: row.ID}
		for method, cell := range row.Cells {
			if time(cell) > 0 && cell.PerRecord > 0 {
				series.Points = append(series.Points, Point{CompressionCell: cell, Method: method})
				times, sizes = append(times, time(cell)), append(sizes, cell.PerRecord)
			}
		}
		if series.Points != nil {
			s.Series = append(s.Series, series)
		}
	}
	if s.Series == nil {
		return s
	}
	x, y := newAxis(times), newAxis(sizes)
	y.start, y.end = y.end, y.start
	s.XTicks, s.YTicks = x.ticks(words.RoundTime), y.ticks(func(bytes float64) string { return fmt.Sprintf("%.6g B", bytes) })
	for _, series := range s.Series {
		for i, p := range series.Points {
			series.Points[i].X, series.Points[i].Y = x.place(time(p.CompressionCell)), y.place(p.PerRecord)
		}
		order.Sort(series.Points, func(a, b Point) int { return cmp.Compare(a.X, b.X) })
	}
	return s
}

// axis is a logarithmic scale.
type axis struct{ start, end float64 }

func newAxis(values []float64) axis {
	const margin = 1.6 // Wide enough for a tick, were all the values equal.
	return axis{slices.Min(values) / margin, slices.Max(values) * margin}
}

func (a axis) place(value float64) float64 { return math.Log(value/a.start) / math.Log(a.end/a.start) }

// ticks returns the most round values that a small plot has room to label.
func (a axis) ticks(label func(float64) string) (ticks []Tick) {
	const room = 3
	least, most := min(a.start, a.end), max(a.start, a.end)
	for _, steps := range [][]float64{{1, 2, 5}, {1, 3}, {1}} {
		ticks = nil
		for decade := math.Pow(10, math.Floor(math.Log10(least))); decade <= most; decade *= 10 {
			for _, step := range steps {
				if value := decade * step; value >= least && value <= most {
					ticks = append(ticks, Tick{a.place(value), label(value)})
				}
			}
		}
		if len(ticks) <= room {
			break
		}
	}
	return ticks
}
