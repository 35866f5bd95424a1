package inspect

import (
	"cmp"
	"slices"

	"github.com/kryoscope/kryoscope/codec/order"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/words"
)

// Costs shows what the last change did to the record, and where the whole block's bytes go.
type Costs struct {
	view *View
	rows []costRow
	// largest is the total that fills a bar.
	largest int64
}

// costRow is one field's bytes on each side.
type costRow struct {
	name  string
	sides []report.Breakdown
}

// Compute is called before each render.
func (c *Costs) Compute() {
	var streams []report.Stream
	for _, side := range c.view.readySides() {
		streams = append(streams, side.stream())
	}
	c.rows, c.largest = costRows(streams), 0
	for _, row := range c.rows {
		c.largest = max(c.largest, row.most())
	}
}

func (r costRow) most() (most int64) {
	for _, b := range r.sides {
		most = max(most, b.Total())
	}
	return most
}

// costRows lists the fields by cost. Those past the first few share one row.
func costRows(streams []report.Stream) (rows []costRow) {
	const mostRows = 16
	index := map[string]int{}
	for side, stream := range streams {
		fields := stream.Fields
		if len(fields) == 0 {
			fields = []report.FieldBytes{{ID: "The whole block", Kinds: stream.Kinds}}
		}
		for _, f := range fields {
			if _, known := index[f.ID]; !known {
				index[f.ID] = len(rows)
				rows = append(rows, costRow{cmp.Or(f.ID, "Outside any field"), make([]report.Breakdown, len(streams))})
			}
			rows[index[f.ID]].sides[side] = f.Kinds
		}
	}
	order.Sort(rows, func(a, b costRow) int { return cmp.Compare(b.most(), a.most()) })
	if len(rows) <= mostRows {
		return rows
	}
	rest := costRow{words.Count(len(rows)-mostRows+1, "more field"), make([]report.Breakdown, len(streams))}
	for _, row := range rows[mostRows-1:] {
		for side, b := range row.sides {
			sum := &rest.sides[side]
			sum.Values, sum.Names, sum.Markers = sum.Values+b.Values, sum.Names+b.Names, sum.Markers+b.Markers
		}
	}
	return append(rows[:mostRows-1], rest)
}

func (c *Costs) changedSides() []*Side {
	return slices.DeleteFunc(c.view.readySides(), func(s *Side) bool { return s.changed == nil })
}

func (c *Costs) notes() (notes []string) {
	for _, side := range c.view.readySides() {
		notes = append(notes, side.stream().Notes...)
		if side.record().Cut {
			notes = append(notes, "This record is too large to list whole. Choose a byte in the hex to list the spans around it.")
		}
		if rowsIn(side.stream().Bytes) > mostRows {
			notes = append(notes, "The hex scrolls over part of so large a block. Jump to a record to go further.")
		}
	}
	return slices.Compact(notes)
}
