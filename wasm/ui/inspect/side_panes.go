package inspect

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/vugu/vugu"
	"github.com/vugu/vugu/js"

	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/words"
	"github.com/kryoscope/kryoscope/wasm/ui/dom"
	"github.com/kryoscope/kryoscope/wasm/ui/present"
)

// treeLine is a span as the structure pane draws it.
type treeLine struct {
	report.Span
	index             int
	class, kind       string
	label, text, size string
	chosen            bool
	// expanded is nil for a leaf, which leaves the attribute out.
	expanded any
}

func (s *Side) treeLines() (lines []treeLine) {
	r, m := s.record(), s.view.mark()
	indexes, _ := s.tree.drawn(r.Spans)
	for _, i := range indexes {
		span := r.Spans[i]
		term := r.Terms[span.Term]
		line := treeLine{Span: span, index: i, label: term.Name, text: span.Text, kind: "swatch kind-" + string(term.Kind)}
		line.size, line.chosen = words.Number(span.End-span.Start), s.view.pinned.is(s, span)
		line.class = present.Class("line", "marked", m.covers(s, span))
		if span.Group {
			line.kind, line.expanded = "twist", strconv.FormatBool(!s.tree.folded[i])
		}
		lines = append(lines, line)
	}
	return lines
}

// indent is the style of a line.
func indent(depth int) string {
	const deepest = 8
	return "--depth:" + strconv.Itoa(min(depth, deepest))
}

func (s *Side) laterLines() int {
	_, later := s.tree.drawn(s.record().Spans)
	return later
}

// pinnedLine returns the index of the chosen span among the record's, or -1.
func (s *Side) pinnedLine() int {
	return slices.IndexFunc(s.record().Spans, func(span report.Span) bool { return s.view.pinned.is(s, span) })
}

func (s *Side) lineID(index int) string { return fmt.Sprintf("%s-line-%d", s.id, index) }

// activeLine is nil, which leaves the attribute out, unless the chosen line is drawn.
func (s *Side) activeLine() any {
	if drawn, _ := s.tree.drawn(s.record().Spans); slices.Contains(drawn, s.pinnedLine()) {
		return s.lineID(s.pinnedLine())
	}
	return nil
}

func (s *Side) markIn(e *report.Excerpt, index int) *mark {
	if index < 0 || index >= len(e.Spans) {
		return nil
	}
	return spanMark(s, e, e.Spans[index])
}

func (s *Side) lineMark(index int) *mark { return s.markIn(&s.record().Excerpt, index) }

func (s *Side) runMark(index int) *mark { return s.markIn(&s.sight.Window, index) }

func (s *Side) clickTree(event vugu.DOMEvent) {
	if i := dom.IndexAt(event); happenedIn(event, ".twist") {
		s.tree.fold(i, !s.tree.folded[i])
	} else {
		s.view.pin(s.lineMark(i))
	}
}

func (s *Side) keyInTree(event vugu.DOMEvent) {
	spans, at, key := s.record().Spans, s.pinnedLine(), plainKey(event)
	lines := s.tree.lines(spans)
	switch to, moves := stepTo(key, slices.Index(lines, at), len(lines)); {
	case moves:
		s.view.pin(s.lineMark(lines[to]))
	case at < 0:
		return
	case key == "ArrowRight" && spans[at].Group, key == "ArrowLeft" && spans[at].Group && !s.tree.folded[at]:
		s.tree.fold(at, key == "ArrowLeft")
	case key == "ArrowLeft":
		s.view.pin(s.lineMark(parent(spans, at)))
	case key == "Enter" && spans[at].Target != nil:
		s.seek(*spans[at].Target)
	default:
		return
	}
	event.PreventDefault()
}

// keyInHex moves from span to span, and on into other records.
func (s *Side) keyInHex(event vugu.DOMEvent) {
	at := report.Span{Start: s.scroll.top * rowBytes, End: s.scroll.top * rowBytes}
	if pinned := s.view.pinned; pinned != nil && pinned.side == s {
		at = pinned.span
	}
	end := s.stream().Bytes
	if fault := s.stream().Fault; fault != nil {
		end = fault.Offset
	}
	moves := map[string]int64{
		"ArrowLeft": at.Start - 1, "ArrowRight": at.End,
		"ArrowUp": at.Start - rowBytes, "ArrowDown": max(at.Start+rowBytes, at.End),
		"Home": 0, "End": end - 1,
	}
	if at.Target != nil {
		moves["Enter"] = *at.Target
	}
	if offset, ok := moves[plainKey(event)]; ok && end > 0 {
		event.PreventDefault()
		s.seek(min(max(offset, 0), end-1))
	}
}

func (s *Side) runClass(run hexRun) string {
	class := "run width-" + strconv.Itoa(run.length)
	if run.span < 0 {
		return class + " unread"
	}
	window := &s.sight.Window
	span := window.Spans[run.span]
	class = present.Class(class+" "+string(window.Terms[span.Term].Kind), "elsewhere", !holdsRecord(span, s.record().Index))
	return present.Class(class, "marked", s.view.mark().covers(s, span))
}

// watchScrolling asks for another window when the pane nears the end of this one. Vugu's own
// handler would render at every frame.
func (s *Side) watchScrolling(pane js.Value) {
	if !dom.FirstTime(pane, s.id+"-scroll") {
		return
	}
	dom.Listen(pane, "scroll", func(js.Value) {
		if pane.Get("id").String() != s.id+"-hex" {
			return // Vugu has given the element to the other side.
		}
		moved := false
		dom.Quietly(func() {
			before := s.scroll.window()
			s.scroll.top = s.scroll.base + int64(pane.Get("scrollTop").Float())/rowPixels
			moved = s.scroll.window() != before
		})
		if moved {
			dom.Update(func() {})
		}
	})
}

// windowStyle places the window's rows inside the whole height of the block.
func (s *Side) windowStyle() string {
	top := int64(0)
	if len(s.rows) > 0 {
		top = max(s.scroll.pixels(s.rows[0].offset), 0)
	}
	height := s.scroll.height(s.stream().Bytes)
	return fmt.Sprintf("height:%dpx;padding-top:%dpx", height, min(top, height))
}

func (s *Side) heading() string {
	r := s.record()
	if s.stream().Batched {
		return "the spans that hold record " + words.Number(r.Index)
	}
	return s.view.qualified(words.Count(r.Size, "byte")) + " for this record"
}
