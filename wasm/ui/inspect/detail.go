package inspect

import (
	"fmt"

	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/words"
)

// Detail says what the marked span is and why it is there, or what the marked value costs.
type Detail struct {
	view *View
	card card
}

// card is the wording of a mark.
type card struct {
	title, value, place, why string
	// kind is "" for a group or a value.
	kind   report.Kind
	bits   *openedVarint
	target *int64
}

// Compute is called before each render.
func (d *Detail) Compute() {
	switch m := d.view.mark(); {
	case m != nil && m.side != nil:
		d.card = spanCard(m)
	case d.view.markedValue(m) >= 0:
		d.card = d.valueCard(m)
	default:
		d.card = card{why: "Point at a value, a line or a byte to see what it is and why it is there. Click to keep it, or Tab to a pane and use the arrow keys."}
	}
}

func spanCard(m *mark) card {
	const shownBytes = 8
	s := m.span
	c := card{title: m.term.Name, value: s.Text, why: m.term.Why, target: s.Target}
	c.place = fmt.Sprintf("%s at %06x", words.Count(s.End-s.Start, "byte"), s.Start)
	if !s.Group {
		c.kind, c.bits = m.term.Kind, openBits(m.term.Bits, m.data)
		c.place += ": " + hexText(m.data, s.End-s.Start, shownBytes)
	}
	if s.Path != "" {
		c.place += ", in " + s.Path
	}
	if s.Rows > 1 {
		c.place += fmt.Sprintf(", for records %s to %s", words.Number(s.Record), words.Number(s.Record+int64(s.Rows)-1))
	}
	return c
}

func (d *Detail) valueCard(m *mark) card {
	value := d.view.values()[d.view.markedValue(m)]
	c := card{title: value.Label, value: value.Text, place: value.Type}
	var costs []string
	for _, side := range d.view.readySides() {
		size, shared := int64(0), false
		for _, s := range side.record().Spans {
			if !s.Group && m.covers(side, s) {
				size, shared = size+s.End-s.Start, shared || s.Rows > 1
			}
		}
		cost := fmt.Sprintf("%s under %s", words.Count(size, "byte"), side.stream().Title)
		if shared {
			cost += " (shared with other records)"
		}
		costs = append(costs, cost)
	}
	c.why = "It takes " + words.List(costs) + "."
	return c
}

func (d *Detail) follow() {
	if m := d.view.mark(); m != nil && m.side != nil && m.span.Target != nil {
		m.side.seek(*m.span.Target)
	}
}

func faultText(stream report.Stream) string {
	return fmt.Sprintf("Reading stops at byte %s (%06x), in record %s: %s.",
		words.Number(stream.Fault.Offset), stream.Fault.Offset, words.Number(stream.Records), stream.Fault.Cause)
}
