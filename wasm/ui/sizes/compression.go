package sizes

import (
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/words"
	"github.com/kryoscope/kryoscope/wasm/ui/present"
)

// Compression is the grid of codec by method, and the plot of size against time.
type Compression struct {
	Report  report.Compression
	Caveats report.Caveats
	plot    present.Scatter
	// estimated says that some pair has a time of Spark's, and here that the user asked for the browser's.
	estimated, here bool
}

// Compute is called before each render.
func (c *Compression) Compute() {
	c.plot = present.NewScatter(c.Report, present.InSpark)
	if c.estimated = c.plot.Series != nil; !c.showsSpark() {
		c.plot = present.NewScatter(c.Report, present.Here)
	}
}

func (c *Compression) showsSpark() bool { return c.estimated && !c.here }

// shapes tell the methods apart without colour: a circle, a square, triangles and a diamond.
var shapes = []string{
	"M-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0", "M-4.5-4.5h9v9h-9z", "M0-6l6 10.5h-12z", "M0-6.5l6.5 6.5-6.5 6.5-6.5-6.5z", "M0 6l6-10.5h-12z",
}

func shape(method int) string { return shapes[method%len(shapes)] }

func cellClass(cell report.CompressionCell) string {
	switch {
	case cell.Smallest:
		return "smallest"
	case cell.Caches:
		return "caches"
	default:
		return "compared"
	}
}

// figure marks an estimate, unless a caveat puts the basis beside every cell.
func (c *Compression) figure(cell report.CompressionCell) string {
	if c.Caveats.Label() != "" {
		return words.Tenths(cell.PerRecord)
	}
	return cell.Basis.Mark(words.Tenths(cell.PerRecord))
}

func (c *Compression) describe(series present.Series, p present.Point) string {
	text := series.Title + ", " + c.Report.Methods[p.Method] + ": " + p.Basis.Mark(report.Bytes(p.PerRecord)) + ", "
	if c.showsSpark() {
		return text + report.AboutTime(p.JVMEncode) + " to write and " + report.AboutTime(p.JVMDecode) + " to read in Spark"
	}
	return text + words.Nanoseconds(p.Nanoseconds) + " in this browser"
}

// against says what the plot has on its horizontal axis.
func (c *Compression) against() string {
	if c.showsSpark() {
		return " against Spark's estimated time to encode and compress it"
	}
	return " against this program's time to encode and compress it in this browser"
}

// subject says what the plot has on its vertical axis.
func (c *Compression) subject() string {
	if c.Caveats.LeftOut != nil {
		return c.Caveats.Head("The least that a record takes,")
	}
	return c.Caveats.Head("A record’s size")
}
