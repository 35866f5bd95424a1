package text

import (
	"context"
	"errors"
)

// Help has other cores read segments ahead of a Reader, which gives the same batches, notes and
// faults with it as without. The zero value is no help.
type Help struct {
	// Ahead is how many segments to ask for at a time.
	Ahead int
	// Ask passes a segment on to ReadSegment, and returns at once.
	Ask func(Segment) (wait func() (SegmentRead, error))
}

// relay is a Reader's dealings with its helpers. It starts with the second segment, which spares
// them a reader that wants only a few records.
type relay struct {
	Help
	part int
	// waiting has the segments that were asked for, up to an offset.
	waiting []func() (SegmentRead, error)
	asked   int64
	// current is the Reader's segment while it is replaying one, and breaks counts those before its end.
	replaying bool
	current   SegmentRead
	breaks    int
}

// segmentEnd returns the end of the segment that has the line which starts at an offset.
func (r *Reader) segmentEnd(offset int64) int64 {
	return min((max(offset-1, 0)/segmentBytes+1)*segmentBytes, r.last)
}

// nextSegment takes a helper's records if they start just where the last ones ended. Any others
// the Reader reads itself, and so only it ever words a fault.
func (r *Reader) nextSegment() error {
	y := &r.relay
	for y.asked = max(y.asked, r.until); len(y.waiting) < y.Ahead && y.asked < r.last; {
		next := Segment{y.part, y.asked, r.segmentEnd(y.asked + 1), r.oneLine}
		y.waiting, y.asked = append(y.waiting, y.Ask(next)), next.End
	}
	if r.until = r.segmentEnd(r.until + 1); y.Ahead == 0 {
		return nil
	}
	read, err := y.waiting[0]()
	y.waiting[0], y.waiting = nil, y.waiting[1:]
	// What a shell's line means depends on the lines before it.
	amongShell := r.builder.notes.LinesAroundRecords+read.Notes.LinesAroundRecords > 0
	switch {
	case errors.Is(err, context.Canceled):
		return err
	case err == nil && read.From == r.Offset() && !amongShell:
		r.take(read)
	case y.replaying && y.current.To < r.file.text.src.Size():
		return r.resume()
	}
	return nil
}

func (r *Reader) take(read SegmentRead) {
	y := &r.relay
	if !y.replaying {
		y.breaks = r.window.line(0) - 1
	}
	y.replaying, y.current, y.breaks = true, read, y.breaks+read.Breaks
	if r.builder.notes.merge(read.Notes); read.Misfit {
		r.file.noteMisfit()
	}
	if read.SpansLines {
		r.file.found.spansLines.Store(true)
	}
}

// resume goes on where the helpers ended. Its window opens on their last line break, which may
// be only the first half of a CRLF.
func (r *Reader) resume() error {
	y := &r.relay
	w, err := r.file.text.open(y.current.To - 1)
	if err == nil {
		w.breaks, err = y.breaks-1, w.skipTo(y.current.To)
	}
	if y.replaying = false; err != nil {
		return err
	}
	return r.enter(w)
}
