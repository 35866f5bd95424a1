package runlog

import (
	"context"
	"errors"
	"fmt"
	"iter"

	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/words"
)

// Read reports what was cached, from a text log. One that is damaged is read as far as it goes.
// Any other fault is an *experiment.Problem.
func Read(ctx context.Context, source Source) (*report.Log, error) {
	return ReadAll(ctx, func(yield func(Source, error) bool) { yield(source, nil) })
}

// ReadAll is Read for the logs of a run, in any order. It is done with each before it asks for the next.
func ReadAll(ctx context.Context, sources iter.Seq2[Source, error]) (*report.Log, error) {
	r := &reader{}
	for source, err := range sources {
		if err != nil {
			return nil, err
		}
		r.streams, r.headings = map[string]*stream{}, headings{}
		lines, err := eachLine(ctx, source, r.line)
		var cut *damage
		if errors.As(err, &cut) && lines > 0 {
			r.damage = append(r.damage, fmt.Sprintf("%s is cut short or damaged, and ends at line %s: %v. It is read as far as that.",
				words.UpperFirst(source.title()), words.Number(lines), cut.cause))
		} else if err != nil {
			return nil, problemOf(err)
		}
		r.lines += lines
	}
	return r.report(), nil
}

// reader turns lines into events.
type reader struct {
	History
	// streams has each origin of the present source. A line without one has that of its heading.
	streams  map[string]*stream
	headings headings

	lines, cacheLines int64
	sawStored         bool
	damage            []string
}

func (r *reader) line(text []byte) error {
	text = tidy(text)
	r.headings.take(text)
	if !hasMark(text) {
		return nil
	}
	l := parseLine(text)
	if l.origin == "" {
		l.origin = r.headings.origin
	}
	s := r.streams[l.origin]
	if s == nil {
		s = &stream{reader: r, origin: label(l.origin), tangled: new(false), known: map[processKey]*process{}}
		r.streams[l.origin] = s
		r.counts.others++
	}
	s.take(l)
	return r.checkSize()
}
