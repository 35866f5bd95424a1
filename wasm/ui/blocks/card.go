// Package blocks draws where the blocks of an RDD end, for a prediction and for a log alike.
package blocks

import (
	"fmt"

	"github.com/vugu/vugu"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/words"
	"github.com/kryoscope/kryoscope/wasm/ui/dom"
)

// Card is one RDD: a strip of its partitions over a chart of memory, and its figures.
type Card struct {
	// ID tells cards apart, for tests and styles.
	ID, Title string
	// Level is as the Storage tab words it, and Tag says how far the figures can be trusted.
	Level, Tag string
	// Own marks the job's own row among its alternatives.
	Own       bool
	Placement *report.Placement
	Figures   []report.Figure
	Notes     []string
	// Selected is the index of a block, or negative if the user has chosen none.
	Selected *int

	curve, area string
}

// Compute is called before each render.
func (c *Card) Compute() {
	c.curve = curve(c.Placement)
	c.area = c.curve + fmt.Sprintf("V%dZ", side)
}

// Legend explains the fills of a strip. Logged adds those that only a log has.
type Legend struct{ Logged bool }

// Figures lists what a card says of a predicted row.
func Figures(row *report.CacheRow) []report.Figure {
	return append(row.Figures(), row.Reach()...)
}

// index returns the block that the strip points at.
func (c *Card) index() int {
	switch p := c.Placement; {
	case *c.Selected >= 0 && *c.Selected < p.Partitions:
		return *c.Selected
	case len(p.Blocks) > 0:
		return p.Blocks[0].Index
	case p.FirstShortage != nil: // A log need not name a block that was never cached.
		return *p.FirstShortage
	default:
		return 0
	}
}

func (c *Card) click(event vugu.DOMEvent) {
	box := event.JSEventCurrentTarget().Call("getBoundingClientRect")
	at := (event.PropFloat64("clientX") - box.Get("left").Float()) / box.Get("width").Float()
	c.choose(int(at * float64(c.Placement.Partitions)))
}

func (c *Card) key(event vugu.DOMEvent) {
	if to, ok := dom.Slid(event, c.index(), c.Placement.Partitions); ok {
		c.choose(to)
	}
}

func (c *Card) choose(index int) { *c.Selected = max(0, min(index, c.Placement.Partitions-1)) }

var places = map[report.Where]string{report.Memory: "in memory", report.Disk: "on disk", report.Dropped: "dropped", report.Lost: "lost"}

// axis says what the chart of memory shows.
func (c *Card) axis() string {
	if c.Placement.LowerBound && c.Placement.MayFit {
		return limitText(c.Placement) + "; at least this much"
	}
	return limitText(c.Placement)
}

// heading names the block that is explained.
func (c *Card) heading() string {
	if len(c.Placement.Blocks) == 0 {
		return fmt.Sprintf("Block %d is not in this part of the log.", c.index())
	}
	b := c.Placement.Blocks[0]
	text := fmt.Sprintf("Block %d, %s", b.Index, places[b.Where])
	if c.Placement.LowerBound {
		text += " without the left-out fields"
	}
	if b.Records > 0 {
		text += ", " + words.Count(b.Records, "record")
	}
	if b.Bytes > 0 && c.Placement.LowerBound {
		text += ", " + report.AtLeast.Mark(conf.FormatSize(b.Bytes))
	} else if b.Bytes > 0 {
		text += ", " + conf.FormatSize(b.Bytes)
	}
	return text + "."
}

func (c *Card) why() string {
	if len(c.Placement.Blocks) == 0 {
		return ""
	}
	return c.Placement.Blocks[0].Why()
}

// shortage is the first one, for tests to read.
func (c *Card) shortage() string {
	if c.Placement.FirstShortage == nil {
		return "none"
	}
	return fmt.Sprint(*c.Placement.FirstShortage)
}
