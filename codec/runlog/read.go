package runlog

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/words"
)

// Read reports what was cached, from the text logs of a run in any order. One that is damaged is
// read as far as it goes. Any other fault is an *experiment.Problem.
func Read(ctx context.Context, sources ...Source) (*report.Log, error) {
	r := &reader{}
	for _, source := range sources {
		r.streams, r.container = map[string]*stream{}, ""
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
	// streams has each origin of the present source. A line without one is of the last container that was announced.
	streams   map[string]*stream
	container string

	lines, cacheLines int64
	sawStored         bool
	damage            []string
}

func (r *reader) line(text []byte) error {
	if name, ok := containerIn(text); ok {
		r.container = name
		return nil
	}
	// Most lines are passed over here, without a copy.
	if !slices.ContainsFunc(marks, func(mark []byte) bool { return bytes.Contains(text, mark) }) {
		return nil
	}
	l := parseLine(text)
	if l.origin == "" {
		l.origin = r.container
	}
	s := r.streams[l.origin]
	if s == nil {
		s = &stream{reader: r, origin: label(l.origin), tangled: new(false)}
		r.streams[l.origin] = s
		r.counts.others++
	}
	s.take(l)
	return r.checkSize()
}
