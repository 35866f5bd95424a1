package explain

import (
	"slices"
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/wire"
)

// What a view is given of one record. The window still explains every byte of a larger one.
const (
	mostSpans       = 1500
	mostRecordBytes = 64 << 10
	longestText     = 200
)

// Window returns length bytes from offset, with the spans that touch them but no groups.
func (b *Block) Window(offset, length int64) report.Excerpt {
	start := min(max(offset, 0), int64(len(b.data)))
	end := start + min(max(length, 0), int64(len(b.data))-start)
	e := b.newExcerpt(start, end)
	add := func(p *part) {
		for _, s := range b.spansNear(p, start, end) {
			if !s.Group && s.End > start && s.Start < end {
				e.add(p, s)
			}
		}
	}
	if p := b.latest; p != nil && p.start <= start && end <= p.end {
		add(p)
		return e.Excerpt
	}
	at := b.seek(func(p position) bool { return p.offset > start })
	for at.offset < min(end, b.readable()) {
		add(b.explain(&at))
	}
	return e.Excerpt
}

// Record returns the record of this index, or the nearest that there is. Of too many spans, it
// keeps those around an offset.
func (b *Block) Record(index, around int64) report.RecordBytes {
	p := b.latest
	if p == nil || index < p.first || index >= p.first+p.rows() {
		last := b.Report.Records
		if b.Report.Fault == nil {
			last--
		}
		index = max(min(index, last), 0)
		at := b.seek(func(p position) bool { return p.record > index })
		p = b.explain(&at)
	}
	return b.record(p, index, around)
}

func (b *Block) record(p *part, index, around int64) report.RecordBytes {
	r := report.RecordBytes{Index: index}
	row := int(index - p.first)
	var few []wire.Span
	thin := thinner(around)
	spans := b.sift(p, func(s wire.Span) bool {
		if s.Start == s.End || s.Rows > 0 && (row < s.FirstRow || row >= s.FirstRow+s.Rows) {
			return false
		}
		if !s.Group {
			r.Size += s.End - s.Start
		}
		if r.Cut = len(few) == mostSpans; !r.Cut {
			few = append(few, s)
		}
		return thin(s)
	})
	if !r.Cut {
		spans = few
	}
	start, end := p.start, p.end
	if len(spans) > mostSpans {
		middle := sort.Search(len(spans), func(i int) bool { return spans[i].Start >= around })
		first := min(max(middle-mostSpans/2, 0), len(spans)-mostSpans)
		start = spans[first].Start
		spans = slices.DeleteFunc(spans[:first+mostSpans], func(s wire.Span) bool { return s.End <= start })
	}
	e := b.newExcerpt(start, min(end, start+mostRecordBytes))
	for _, s := range spans {
		e.add(p, s)
	}
	r.Excerpt = e.Excerpt
	if b.root != nil && int64(row) < p.rows() {
		var cut bool
		r.Values, cut = layOut(p.records, b.root, p.records.Records[row], p.pathsOf(b.root, row))
		r.Cut = r.Cut || cut
	}
	return r
}

// thinner returns a filter that keeps the first members of each group, and those near an offset, so
// that one long list or dictionary does not crowd out the fields after it.
func thinner(around int64) func(wire.Span) bool {
	const firstMembers, near = 60, 128
	members := []int{0} // so far, in the open group of each depth; one that is not kept starts full
	return func(s wire.Span) bool {
		for len(members) <= s.Depth {
			members = append(members, 0)
		}
		members[s.Depth]++
		keep := members[s.Depth] <= firstMembers || s.Start < around+near && s.End > around-near
		if members = append(members[:s.Depth+1], 0); !keep {
			members[s.Depth+1] = firstMembers
		}
		return keep
	}
}

// Each visits the whole block in order, a record or a batch of columns at a time, with all its
// spans. A long one comes as several excerpts of the same bytes, in which a group may end early.
func (b *Block) Each(visit func(report.Excerpt) error) (err error) {
	for at := b.checkpoints[0].fork(); err == nil && at.offset < b.readable(); {
		p := b.explain(&at)
		e := b.newExcerpt(p.start, p.end)
		flush := func() {
			if err == nil {
				err = visit(e.Excerpt)
			}
		}
		b.sift(p, func(s wire.Span) bool {
			if p.long && len(e.Spans) == mostSpans {
				flush()
				e = b.newExcerpt(p.start, p.end)
			}
			e.add(p, s)
			return false
		})
		flush()
	}
	return err
}

// excerpt builds an Excerpt, in which each term stands once.
type excerpt struct {
	report.Excerpt
	terms map[wire.Term]int
	root  *schema.Type
}

func (b *Block) newExcerpt(start, end int64) *excerpt {
	return &excerpt{report.Excerpt{Start: start, Data: b.data[start:end]}, map[wire.Term]int{}, b.root}
}

var (
	kinds = [wire.Kinds]report.Kind{wire.Value: report.KindValues, wire.Name: report.KindNames, wire.Marker: report.KindMarkers}
	bits  = map[wire.Bits]report.Bits{wire.Varint: report.Varint, wire.ZigzagVarint: report.ZigzagVarint, wire.StringLength: report.StringLength}
)

func (e *excerpt) add(p *part, s wire.Span) {
	term, known := e.terms[*s.Term]
	if !known {
		term = len(e.Terms)
		e.terms[*s.Term] = term
		e.Terms = append(e.Terms, report.Term{Name: s.Term.Name, Kind: kinds[s.Term.Kind], Why: s.Term.Why, Bits: bits[s.Term.Bits]})
	}
	span := report.Span{
		Start: s.Start, End: s.End, Term: term, Text: shorten(s.Text),
		Record: p.first + int64(s.FirstRow), Rows: s.Rows, Path: p.pathsOf(e.root, s.FirstRow).of(s.Path), Depth: s.Depth, Group: s.Group,
	}
	if s.Target >= 0 {
		span.Target = &s.Target
	}
	e.Spans = append(e.Spans, span)
}

// shorten makes a value fit to show: valid UTF-8, and no longer than a glance.
func shorten(text string) string {
	if len(text) > longestText {
		end := longestText
		for end > 0 && !utf8.RuneStart(text[end]) {
			end--
		}
		text = text[:end] + "…"
	}
	return strings.ToValidUTF8(text, string(utf8.RuneError))
}
