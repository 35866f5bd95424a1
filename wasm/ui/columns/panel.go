// Package columns is the part of the Cache view that says what each column of a Dataset takes, and
// lets the user select among them.
package columns

import (
	"slices"

	"github.com/vugu/vugu"

	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/words"
	"github.com/kryoscope/kryoscope/wasm/ui/dom"
	"github.com/kryoscope/kryoscope/wasm/ui/present"
	"github.com/kryoscope/kryoscope/wasm/ui/state"
)

// window is how many lines are shown at a time.
const window = 25

// Panel lists the columns.
type Panel struct {
	state.Wired
	// ByColumn is not nil while the panel is shown.
	ByColumn *report.ByColumn
	Status   state.Status

	memory memory
	// listed and choices are what all, sums and titles were made from.
	listed    *report.ByColumn
	choices   []report.Selectable
	all, sums []line
	titles    []string
	// largest is the share that fills a bar.
	largest float64

	filter string
	found  []line
	first  int
}

// Follow forgets what an edit has outdated.
func (p *Panel) Follow(edit state.Edit, now state.Work) {
	switch {
	case edit.Cause >= state.Pasted:
		p.memory, p.filter, p.first, p.listed = memory{}, "", 0, nil
	case !now.SelectsFromSame(edit.Before):
		p.memory.held, p.memory.rows, p.listed = false, nil, nil
	}
}

// Compute is called before each render.
func (p *Panel) Compute() {
	choices := p.App.Measured().Get().Summary.Columns
	if p.listed == p.ByColumn && len(choices) == len(p.choices) && (choices == nil || &choices[0] == &p.choices[0]) {
		return
	}
	table := p.ByColumn.Table(len(p.ByColumn.Columns))
	p.memory.learn(p.ByColumn, table)
	p.listed, p.choices, p.titles, p.sums, p.largest = p.ByColumn, choices, table.Titles[2:], nil, 0
	p.all = p.memory.lines(p.ByColumn, choices)
	for _, row := range table.Columns {
		p.largest = max(p.largest, row.Share)
	}
	for _, row := range table.Sums {
		p.sums = append(p.sums, line{name: row.Cells[0], row: row, class: "sum"})
	}
	p.found = matching(p.all, p.filter)
}

func (p *Panel) find(event vugu.DOMEvent) {
	p.filter, p.first = dom.Value(event), 0
	p.found = matching(p.all, p.filter)
}

func (p *Panel) start() int { return min(p.first, max(len(p.found)-1, 0)/window*window) }

func (p *Panel) end() int { return min(p.start()+window, len(p.found)) }

func (p *Panel) shown() []line { return slices.Concat(p.found[p.start():p.end()], p.sums) }

func (p *Panel) turn(pages int) { p.first = max(p.start()+pages*window, 0) }

func (p *Panel) extent() string {
	if len(p.found) == 0 {
		return "No column has that in its name."
	}
	return words.Number(p.start()+1) + " to " + words.Number(p.end()) + " of " + words.Number(len(p.found))
}

func (p *Panel) dropped(l line) bool {
	return l.column != nil && slices.Contains(p.App.Experiment().Dropped, l.name)
}

func (p *Panel) flattened(l line) bool { return slices.Contains(p.App.Experiment().Flattened, l.name) }

// isLast reports whether a column is the only one left, which a select cannot do without.
func (p *Panel) isLast(l line) bool {
	return !p.dropped(l) && len(p.App.Experiment().Dropped) >= len(p.choices)-1
}

func (p *Panel) tick(l line, event vugu.DOMEvent) {
	p.memory.held = true
	p.App.DropColumn(l.name, !dom.Checked(event))
}

func (p *Panel) flatten(l line) {
	p.memory.held = true
	p.App.FlattenColumn(l.name, !p.flattened(l))
}

func (p *Panel) flattenText(l line) string {
	if p.flattened(l) {
		return "Unflatten"
	}
	return "Flatten"
}

// cell is a figure of a line. Its share has a bar.
type cell struct{ label, text, bar, class string }

func (p *Panel) cells(l line) []cell {
	cells := make([]cell, len(p.titles))
	share, encoding := &cells[len(cells)-2], &cells[len(cells)-1]
	share.class, encoding.class = "share", "encoding"
	for i := 0; i < len(cells) && len(l.row.Cells) == len(cells)+2; i++ {
		cells[i].label, cells[i].text = p.titles[i], l.row.Cells[i+2]
	}
	switch {
	case p.dropped(l):
		share.text, encoding.text = "", "not selected"
	case l.row.Cells != nil && l.class != "sum":
		share.bar = present.Width(l.row.Share, p.largest)
	}
	return cells
}
