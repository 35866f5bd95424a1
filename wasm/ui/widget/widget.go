// Package widget has the small components that the steps and views share.
//
// Each always renders its root element, hidden if it has nothing to say. Vugu matches elements by
// position, so one that came and went would take the focus from those after it.
package widget

import (
	"strconv"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/wasm/ui/state"
)

// Notes lists remarks that qualify a result.
type Notes struct{ Items []string }

// Figures lists names with their values.
type Figures struct{ Items []report.Figure }

// Table shows Lines, of which the first is the heading. Those after it stand out where Marked.
type Table struct {
	ID, Class, Title string
	Lines            [][]string
	Marked           []bool
}

// Problem shows a fault beside the input at fault.
type Problem struct {
	ID      string
	Problem *experiment.Problem
	// GoTo, if set, takes the user to the line at fault.
	GoTo func(line int)
}

// Fold is the button that opens and closes a part of the page. Render that part only while Open.
type Fold struct {
	Title, Hint string
	Open        *bool
}

// Bar is a stacked bar of the three kinds of byte. Largest is the total that fills its width.
type Bar struct {
	Kinds   report.Breakdown
	Largest int64
}

// Legend explains the fills of a Bar.
type Legend struct{}

// Waiting stands in for a view's answer while there is none, and marks one that is stale.
type Waiting struct {
	state.Wired
	Status state.Status
	// Placed is a problem that the view shows beside its field.
	Placed *experiment.Problem
	// Missing is set while the answer has no value.
	Missing bool
	// Doing is shown until then, such as "Trying each change".
	Doing string
}

func (w *Waiting) busy() bool {
	_, failure := w.App.AwaitsReader()
	return w.Missing && w.Status.Problem == nil && failure == ""
}

// unplaced returns the problem unless one of the steps already shows it.
func (w *Waiting) unplaced() *experiment.Problem {
	p, shown := w.Status.Problem, w.App.Measured().Problem
	if p == nil || p == w.Placed || shown != nil && shown.In == p.In && shown.Message == p.Message {
		return nil
	}
	return p
}

// Fade returns the class for an answer: it fades if it is stale, or slow to be renewed.
func Fade(status state.Status) string {
	switch {
	case status.Problem != nil:
		return "answer stale"
	case status.Pending:
		return "answer pending"
	default:
		return "answer"
	}
}

// Term is a word of the Glossary, which opens its meaning. Text is how it reads, if not as Name.
type Term struct {
	Name, Text string
	id         string
}

var terms int

// Init gives each term on the page an ID of its own.
func (t *Term) Init() {
	terms++
	t.id = "term-" + strconv.Itoa(terms)
}
