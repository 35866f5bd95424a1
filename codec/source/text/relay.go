package text

import (
	"context"
	"errors"
)

// Help has other cores read segments ahead of a Reader or of Infer, which give the same results,
// notes and faults with it as without. The zero value is no help.
type Help struct {
	// Ahead is how many segments to ask for at a time.
	Ahead int
	// Ask passes a segment on to ReadSegment, and returns at once.
	Ask func(Segment) (wait func() (SegmentRead, error))
}

// extent is the part of the text that is to be read.
type extent struct {
	// first and last are the least and the greatest offset at which a record's line may start.
	first, last int64
	// oneLine refuses a record of several lines.
	oneLine bool
}

// relay moves through an extent a segment at a time, each of which its owner reads in the window,
// or has from a helper. Those start with the second, which spares them an owner that wants only a few records.
type relay struct {
	extent
	file   *File
	window *window
	notes  *notes
	// until is where the current segment ends.
	until int64

	help Help
	// waiting has the segments that were asked for, up to an offset.
	waiting []func() (SegmentRead, error)
	asked   int64
	// taken is nil unless the current segment is a helper's, and breaks counts those before its end.
	taken  *SegmentRead
	breaks int
}

type relayOwner interface {
	// take may decline a helper's segment.
	take(SegmentRead) bool
	// enter goes on with the records in the relay's window, which is a new one.
	enter() error
}

func (f *File) newRelay(w *window, e extent, n *notes) relay {
	y := relay{extent: e, file: f, window: w, notes: n, until: e.last}
	if f.Splittable() {
		y.last = min(y.last, f.text.src.Size())
		y.until = y.segmentEnd(w.offset())
	}
	return y
}

// segmentEnd returns the end of the segment that has the line which starts at an offset.
func (y *relay) segmentEnd(offset int64) int64 {
	return min((max(offset-1, 0)/segmentBytes+1)*segmentBytes, y.last)
}

func (y *relay) hasMore() bool { return y.until < y.last }

// reached returns how far into the source the owner has come.
func (y *relay) reached() int64 {
	switch {
	case y.taken != nil:
		return y.taken.To
	case y.file.text.None():
		return y.window.offset()
	}
	return y.window.source.n
}

// nextSegment offers the owner a helper's records if they start just where the last ones ended.
// Any others it reads itself, and so only it ever words a fault.
func (y *relay) nextSegment(owner relayOwner) error {
	start := y.until
	y.until = y.segmentEnd(start + 1)
	// What a shell's line means depends on the lines before it.
	if y.help.Ahead == 0 || y.notes.LinesAroundRecords > 0 {
		return nil
	}
	for y.asked = max(y.asked, start); len(y.waiting) < y.help.Ahead && y.asked < y.last; {
		next := Segment{y.file.number, y.asked, y.segmentEnd(y.asked + 1), y.oneLine}
		y.waiting, y.asked = append(y.waiting, y.help.Ask(next)), next.End
	}
	read, err := y.waiting[0]()
	y.waiting[0], y.waiting = nil, y.waiting[1:]
	switch {
	case errors.Is(err, context.Canceled):
		return err
	case err == nil && read.From == y.reached() && read.Notes.LinesAroundRecords == 0 && owner.take(read):
		y.pass(&read)
	case y.taken != nil && y.taken.To < y.file.text.src.Size():
		return y.resume(owner)
	}
	return nil
}

// pass moves over a segment that the owner has taken.
func (y *relay) pass(read *SegmentRead) {
	if y.taken == nil {
		y.breaks = y.window.line(0) - 1
	}
	y.taken, y.breaks = read, y.breaks+read.Breaks
	if y.notes.merge(read.Notes); read.Misfit {
		y.file.noteMisfit()
	}
	if read.SpansLines {
		y.file.found.spansLines.Store(true)
	}
}

// resume goes on where the helpers ended. Its window opens on their last line break, which may
// be only the first half of a CRLF.
func (y *relay) resume(owner relayOwner) error {
	w, err := y.file.text.open(y.taken.To - 1)
	if err == nil {
		w.breaks, err = y.breaks-1, w.skipTo(y.taken.To)
	}
	if err != nil {
		return err
	}
	y.window, y.taken = w, nil
	return owner.enter()
}
