package inspect

import (
	"strings"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/report"
)

// mark is what the user points at: a value of the record, or a span of one side's bytes.
type mark struct {
	// side is nil for a value.
	side *Side
	span report.Span
	term report.Term
	// data is as much of the span as is at hand.
	data []byte
}

func valueMark(record int64, path string) *mark {
	return &mark{span: report.Span{Record: record, Path: path}}
}

func spanMark(side *Side, e *report.Excerpt, s report.Span) *mark {
	return &mark{side: side, span: s, term: e.Terms[s.Term], data: e.Bytes(s)}
}

// place is what a link keeps of a marked span. It is zero for a value.
func (m *mark) place() experiment.Span {
	if m.side == nil {
		return experiment.Span{}
	}
	return experiment.Span{Side: m.side.name.Side, Start: m.span.Start, End: m.span.End, Depth: m.span.Depth}
}

// is reports whether s is the very span that is marked.
func (m *mark) is(side *Side, s report.Span) bool {
	return m != nil && m.side == side && m.span.Start == s.Start && m.span.End == s.End && m.span.Depth == s.Depth
}

// covers reports whether a span of this side lights up. On the mark's own side those inside it
// do; elsewhere, those of the same value.
func (m *mark) covers(side *Side, s report.Span) bool {
	switch {
	case m == nil:
		return false
	case m.side == side:
		return s.Start >= m.span.Start && s.End <= m.span.End && s.Depth >= m.span.Depth
	case m.side != nil && m.span.Path == "":
		return false // A header or marker of one codec has no like in the other.
	default:
		return holdsRecord(s, m.span.Record) && within(s.Path, m.span.Path)
	}
}

func holdsRecord(s report.Span, record int64) bool {
	return record >= s.Record && record < s.Record+int64(max(s.Rows, 1))
}

// within reports whether path names the value at outer, or one inside it.
func within(path, outer string) bool {
	rest, ok := strings.CutPrefix(path, outer)
	return ok && (outer == "" || rest == "" || strings.ContainsAny(rest[:1], ".[{"))
}
