package present

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/words"
)

// In rem: the least distance between two labels, and the height of the plot, which grows with its series.
const (
	labelHeight  = 1.0
	baseHeight   = 14.0
	seriesHeight = 1.75
)

// Scatter places each codec's size against its time. Places are fractions of the plot from its
// top left corner. Time runs right and size up, both on logarithmic scales, which part the
// compressed sizes from each other.
type Scatter struct {
	Series         []Series
	XTicks, YTicks []Tick
	// Height is in rem.
	Height float64
}

// Series is one codec under each method, from the fastest to the slowest.
type Series struct {
	Title  string
	Points []Point
	// LabelX and LabelY are the place of the codec's name, beside its uncompressed point.
	LabelX, LabelY float64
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

// NewScatter lays out the cells that were timed.
func NewScatter(grid report.Compression) (s Scatter) {
	var times, sizes []float64
	for _, row := range grid.Rows {
		series := Series{Title: row.ID}
		for method, cell := range row.Cells {
			if cell.Nanoseconds > 0 && cell.PerRecord > 0 {
				series.Points = append(series.Points, Point{CompressionCell: cell, Method: method})
				times, sizes = append(times, cell.Nanoseconds), append(sizes, cell.PerRecord)
			}
		}
		if series.Points != nil {
			s.Series = append(s.Series, series)
		}
	}
	if s.Series == nil {
		return s
	}
	s.Height = baseHeight + seriesHeight*float64(len(s.Series))
	x, y := newAxis(times), newAxis(sizes)
	y.start, y.end = y.end, y.start
	s.XTicks, s.YTicks = x.ticks(words.RoundTime), y.ticks(func(bytes float64) string { return fmt.Sprintf("%.6g B", bytes) })
	for n, series := range s.Series {
		for i, p := range series.Points {
			series.Points[i].X, series.Points[i].Y = x.place(p.Nanoseconds), y.place(p.PerRecord)
		}
		s.Series[n].LabelX, s.Series[n].LabelY = series.Points[0].X, series.Points[0].Y
		slices.SortStableFunc(series.Points, func(a, b Point) int { return cmp.Compare(a.X, b.X) })
	}
	s.placeLabels()
	return s
}

// axis is a logarithmic scale.
type axis struct{ start, end float64 }

func newAxis(values []float64) axis {
	const margin = 1.6 // Wide enough for a tick, were all the values equal.
	return axis{slices.Min(values) / margin, slices.Max(values) * margin}
}

func (a axis) place(value float64) float64 { return math.Log(value/a.start) / math.Log(a.end/a.start) }

func (a axis) ticks(label func(float64) string) (ticks []Tick) {
	least, most := min(a.start, a.end), max(a.start, a.end)
	steps := []float64{1}
	if most/least < 40 {
		steps = []float64{1, 2, 5}
	} else if most/least < 300 {
		steps = []float64{1, 3}
	}
	for decade := math.Pow(10, math.Floor(math.Log10(least))); decade <= most; decade *= 10 {
		for _, step := range steps {
			if value := decade * step; value >= least && value <= most {
				ticks = append(ticks, Tick{a.place(value), label(value)})
			}
		}
	}
	return ticks
}

// placeLabels moves each name no further from its point than the others make it.
func (s *Scatter) placeLabels() {
	slices.SortStableFunc(s.Series, func(a, b Series) int { return cmp.Compare(a.LabelY, b.LabelY) })
	highest := 0.0
	for i := range s.Series {
		s.Series[i].LabelY = max(s.Series[i].LabelY, highest)
		highest = s.Series[i].LabelY + labelHeight/s.Height
	}
	lowest := 1.0
	for i := range slices.Backward(s.Series) {
		s.Series[i].LabelY = min(s.Series[i].LabelY, lowest)
		lowest = s.Series[i].LabelY - labelHeight/s.Height
	}
}
