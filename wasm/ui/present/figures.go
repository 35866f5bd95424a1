// Package present decides how figures read and where marks go, without a DOM.
package present

import (
	"strconv"

	"github.com/kryoscope/kryoscope/codec/report"
)

// Percent writes a fraction as a length for CSS or SVG.
func Percent(fraction float64) string { return strconv.FormatFloat(100*fraction, 'f', 2, 64) + "%" }

// Width is the style of an element that takes part of the whole width.
func Width(part, whole float64) string {
	if whole <= 0 {
		return "width:0"
	}
	return "width:" + Percent(part/whole)
}

// Class joins a class name with another that applies only if on.
func Class(always, sometimes string, on bool) string {
	if on {
		return always + " " + sometimes
	}
	return always
}

// Qualified marks a size that would be exact, but for the caveats.
func Qualified(c report.Caveats, size string) string { return c.Basis(report.Exact).Mark(size) }
