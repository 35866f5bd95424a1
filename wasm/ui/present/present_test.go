package present

import (
	"testing"

	"github.com/kryoscope/kryoscope/codec/report"
)

func TestNothingHasNoWidth(t *testing.T) {
	if got := Width(1, 0); got != "width:0" {
		t.Errorf("got %q", got)
	}
}

func TestScatterKeepsMarksInsideAndTicksFew(t *testing.T) {
	for _, scale := range []float64{0.03, 1, 7, 5e4} {
		var grid report.Compression
		for i := range 9 {
			grid.Rows = append(grid.Rows, report.CompressionRow{Cells: []report.CompressionCell{
				{PerRecord: scale * float64(1+i/8*60), Nanoseconds: 100 * scale}, {PerRecord: scale / 2, Nanoseconds: 900 * scale}, {},
			}})
		}
		plot := NewScatter(grid, Here)
		if len(plot.Series) != 9 || len(plot.XTicks) < 1 || len(plot.XTicks) > 3 || len(plot.YTicks) < 2 || len(plot.YTicks) > 3 {
			t.Fatalf("at %g: %d series, ticks %v and %v", scale, len(plot.Series), plot.XTicks, plot.YTicks)
		}
		for _, series := range plot.Series {
			plain, squeezed := series.Points[0], series.Points[1]
			if len(series.Points) != 2 || !(0 < plain.X && plain.X < squeezed.X && squeezed.X < 1) ||
				!(0 <= plain.Y && plain.Y < squeezed.Y && squeezed.Y < 1) {
				t.Errorf("at %g: points %+v", scale, series.Points)
			}
		}
	}
}
