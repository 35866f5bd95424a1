// Package inspect is the Bytes view: a record, its structure and its hex, as three linked panes.
package inspect

import (
	"slices"
	"strconv"

	"github.com/vugu/vugu"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/wasm/ui/dom"
	"github.com/kryoscope/kryoscope/wasm/ui/present"
	"github.com/kryoscope/kryoscope/wasm/ui/state"
)

const valuesID = "bytes-values"

// View is the Bytes tab.
type View struct {
	state.Wired
	both [2]Side
	// sides holds those that are on show.
	sides []*Side
	// pinned is the user's choice, and hovered what the pointer is over for now.
	pinned, hovered *mark

	detail Detail
	given  Given
	costs  Costs
}

// Init is called each time that the tab is shown, when its panes are new.
func (v *View) Init() {
	v.detail.view, v.given.view, v.costs.view, v.hovered = v, v, v, nil
	for i, id := range []string{"first", "second"} {
		side := &v.both[i]
		side.view, side.id = v, "bytes-"+id
		side.applyScroll()
	}
}

// Compute is called before each render.
func (v *View) Compute() {
	v.followExperiment()
	v.sides = v.sides[:0]
	if v.App.Empty() && v.given.file() == nil {
		return
	}
	for i, codec := range v.codecs() {
		v.both[i].ask(v.given.name(i, codec), v.given.file())
		v.sides = append(v.sides, &v.both[i])
	}
	if second := &v.both[1]; len(v.sides) == 1 && second.sight != nil {
		v.forget(second)
		*second = Side{view: v, id: second.id}
	}
	v.followSpan()
}

// followExperiment takes over a choice that a link, a lesson or Back has made.
func (v *View) followExperiment() {
	view := v.App.Experiment().View
	path := view.Path
	if i := slices.IndexFunc(v.values(), func(value report.Value) bool { return value.Counted == path }); i >= 0 && path != "" {
		path = v.values()[i].Path
	}
	if m := v.pinned; m != nil && m.span.Path == path && holdsRecord(m.span, v.index()) && (m.side == nil || m.place() == view.Span) {
		return
	}
	if v.pinned = nil; path != "" {
		v.pinned = valueMark(v.index(), path)
		v.reveal("")
	}
}

// followSpan narrows that choice to its span, once the bytes are at hand and if they still have it.
func (v *View) followSpan() {
	view := v.App.Experiment().View
	if view.Span.End == 0 || v.pinned != nil && v.pinned.side != nil {
		return
	}
	for _, side := range v.readySides() {
		for i := range side.record().Spans {
			if m := side.lineMark(i); m.place() == view.Span && m.span.Path == view.Path && side.record().Index == v.index() {
				v.pinned = m
				v.reveal("")
				return
			}
		}
	}
}

// codecs returns the one or two on show.
func (v *View) codecs() []string {
	e := v.App.Experiment()
	chosen := e.View.Codecs
	if len(chosen) == 0 {
		chosen = v.App.API().Codecs[:1]
		if inUse := v.App.Measured().Get().Summary.Codecs; len(inUse) > 0 {
			chosen = inUse[:1]
		}
	}
	if v.given.file() != nil {
		return chosen[:1]
	}
	return chosen[:min(len(chosen), len(v.both))]
}

// codec returns a side's codec, or "" if it has none.
func (v *View) codec(side int) string {
	if codecs := v.codecs(); side < len(codecs) {
		return codecs[side]
	}
	return ""
}

func (v *View) chooseCodec(side int, event vugu.DOMEvent) {
	codecs := []string{v.codec(0), v.codec(1)}
	codecs[side] = dom.Value(event)
	if codecs[1] == "" {
		codecs = codecs[:1]
	}
	v.App.Change(func(e *experiment.Experiment) { e.View.Codecs = codecs })
}

// last returns the index of the last record. After a fault, that is the one which does not decode.
func (v *View) last() int64 {
	stream := v.both[0].stream()
	if stream.Fault != nil {
		return stream.Records
	}
	return max(stream.Records-1, 0)
}

func (v *View) index() int64 {
	index := max(v.App.Experiment().View.Record, 0)
	if v.both[0].opened.Value == nil {
		return index
	}
	return min(index, v.last())
}

func (v *View) jump(index int64) {
	v.App.Change(func(e *experiment.Experiment) { e.View.Record = min(max(index, 0), v.last()) })
}

func (v *View) typeRecord(event vugu.DOMEvent) {
	if index, err := strconv.ParseInt(dom.Value(event), 10, 64); err == nil {
		v.jump(index)
	}
}

// mark returns what lights up, or nil.
func (v *View) mark() *mark {
	if v.hovered != nil {
		return v.hovered
	}
	return v.pinned
}

// point follows the pointer, which is over the pane of this ID.
func (v *View) point(m *mark, pane string) {
	v.hovered = m
	if m != nil && holdsRecord(m.span, v.index()) {
		v.reveal(pane)
	}
}

// pin makes a choice that outlasts the pointer, and goes into a link.
func (v *View) pin(m *mark) {
	if m == nil {
		return
	}
	index := v.index()
	if !holdsRecord(m.span, index) {
		index = min(m.span.Record, v.last())
	}
	if m.span.Rows == 0 {
		m.span.Record = index // A marker after the last record counts as that record's.
	}
	v.pinned, v.hovered = m, nil
	v.App.Change(func(e *experiment.Experiment) {
		e.View.Record, e.View.Path, e.View.Span = index, m.span.Path, m.place()
	})
	v.reveal("")
}

// forget drops the marks on a side's bytes, which have changed. The value stays chosen.
func (v *View) forget(side *Side) {
	v.hovered = nil
	if v.pinned != nil && v.pinned.side == side {
		v.pinned = nil
		v.followExperiment()
	}
}

// reveal brings the mark into sight in every pane but the one under the pointer.
func (v *View) reveal(except string) {
	if except != valuesID {
		showMarked(valuesID)
	}
	for _, s := range v.sides {
		if except != s.id+"-tree" {
			s.revealInTree()
		}
		if except != s.id+"-hex" {
			s.revealInHex()
		}
	}
}

// readySides returns those that have bytes to show.
func (v *View) readySides() []*Side {
	return slices.DeleteFunc(slices.Clone(v.sides), func(s *Side) bool { return !s.ready() })
}

func (v *View) values() []report.Value {
	for _, s := range v.readySides() {
		return s.record().Values
	}
	return nil
}

// markedValue returns the index of the innermost value that holds the mark, or -1.
func (v *View) markedValue(m *mark) int {
	found := -1
	if m != nil && holdsRecord(m.span, v.index()) {
		for i, value := range v.values() {
			if within(m.span.Path, value.Path) && (found < 0 || value.Path != v.values()[found].Path) {
				found = i
			}
		}
	}
	return found
}

func (v *View) valueMark(index int) *mark {
	if values := v.values(); index >= 0 && index < len(values) {
		return valueMark(v.index(), values[index].Path)
	}
	return nil
}

func (v *View) keyInValues(event vugu.DOMEvent) {
	values, at := v.values(), v.markedValue(v.pinned)
	if to, ok := stepTo(plainKey(event), at, len(values)); ok {
		if to > at && to+1 < len(values) && at >= 0 && values[to].Path == values[at].Path {
			to++ // A map's key and value are chosen together.
		}
		event.PreventDefault()
		v.pin(v.valueMark(to))
	}
}

// valueLine is a value as the record pane draws it.
type valueLine struct {
	report.Value
	class  string
	chosen bool
}

func (v *View) valueLines() (lines []valueLine) {
	marked, chosen := v.markedValue(v.mark()), v.markedValue(v.pinned)
	for i, value := range v.values() {
		if value.Text == "" {
			value.Text = value.Type
		}
		lines = append(lines, valueLine{value, present.Class("line", "marked", i == marked), i == chosen})
	}
	return lines
}

// activeValue is nil, which leaves the attribute out, unless a value is chosen.
func (v *View) activeValue() any {
	if i := v.markedValue(v.pinned); i >= 0 {
		return valuesID + "-" + strconv.Itoa(i)
	}
	return nil
}

func (v *View) panesClass() string {
	return present.Class(present.Class("panes", "paired", len(v.readySides()) > 1), "untyped", len(v.values()) == 0)
}
