package explain

import (
	"slices"

	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/wire"
)

// margin is how far on each side of a window a long part's spans are kept, for scrolling.
const margin = 32 << 10

// part is the bytes of one record with the stream markers before it, or of one batch of columns.
type part struct {
	start, end int64
	// first is the index of its first record.
	first int64
	// records is nil without types, and for a last part that is only markers or does not decode.
	records *record.Batch
	// spans has those that touch the bytes from..to, which is all of them unless the part is long.
	spans    []wire.Span
	from, to int64
	long     bool
	// paths is filled in for each row as it is asked about.
	paths map[int]keyedPaths
}

// explain moves past one part, and returns it. After a fault, the part ends at the fault.
func (b *Block) explain(at *position) *part {
	p := &part{start: at.offset, first: at.record, paths: map[int]keyedPaths{}}
	notes := wire.Notes{KeepSpans: true}
	notes.Keep = func(wire.Span) bool {
		p.long, notes.KeepSpans = true, false
		return false
	}
	p.records, _ = b.advance(at, &notes) // the report has the fault
	if p.end = at.offset; !p.long {
		p.spans, p.from, p.to = notes.Spans, p.start, p.end
	}
	b.latest = p
	return p
}

func (p *part) rows() int64 {
	if p.records == nil {
		return 0
	}
	return int64(len(p.records.Records))
}

// sift offers keep all of a part's spans in order, and returns those that it takes. A long part is
// decoded again for that, and then a group may come for the sake of its members.
func (b *Block) sift(p *part, keep func(wire.Span) bool) (kept []wire.Span) {
	if !p.long {
		for _, s := range p.spans {
			if keep(s) {
				kept = append(kept, s)
			}
		}
		return kept
	}
	at := b.checkpointBefore(func(c position) bool { return c.offset > p.start }).fork()
	for at.offset < p.start {
		_, _ = b.advance(&at, nil) // a fault has no part after it
	}
	notes := wire.Notes{KeepSpans: true, Keep: keep}
	_, _ = b.advance(&at, &notes) // the report has the fault
	notes.Sift()
	for _, s := range slices.Backward(notes.Spans) {
		if !s.Group || len(kept) > 0 && kept[len(kept)-1].Depth > s.Depth {
			kept = append(kept, s)
		}
	}
	slices.Reverse(kept)
	return kept
}

// spansNear returns the spans of a part that touch some bytes, and perhaps others.
func (b *Block) spansNear(p *part, start, end int64) []wire.Span {
	if max(start, p.start) < p.from || min(end, p.end) > p.to {
		p.from, p.to = start-margin, end+margin
		p.spans = b.sift(p, func(s wire.Span) bool { return s.End > p.from && s.Start < p.to })
	}
	return p.spans
}
