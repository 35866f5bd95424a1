package eventlog

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/words"
)

// mostFlaws bounds the notes on what is wrong with a log.
const mostFlaws = 10

// reading is how far a log was read, and what was wrong with it.
type reading struct {
	// file is empty for a log of one file.
	file  string
	index int
	// line counts within the file, and lines in all.
	line, lines int64
	// cut says that the file ends inside its last line.
	cut bool
	// holes says that events are missing which may undo earlier ones.
	holes bool

	skipped      int64
	firstSkipped string
	flaws        []string
}

func (r *reading) begin(p part, several bool) {
	switch {
	case p.compact:
		r.hole("The History Server compacted this log, which leaves out the jobs that had finished and the executors that had gone.")
	case p.index > r.index+1:
		r.holes = r.holes || r.lines > 0
		r.flaw(fmt.Sprintf("The rolling log lacks %s before %s.", words.Count(p.index-r.index-1, "file"), baseName(p.Name)))
	case r.cut:
		r.hole("The log breaks off in " + r.place() + ", and goes on in the next file.")
	}
	if r.index, r.line, r.cut = p.index, 0, false; several {
		r.file = baseName(p.Name)
	}
}

func (r *reading) nextLine() { r.line, r.lines = r.line+1, r.lines+1 }

func (r *reading) place() string {
	if r.file == "" {
		return "line " + words.Number(r.line)
	}
	return "line " + words.Number(r.line) + " of " + r.file
}

// skip notes a line that is no event. It matters if it began as one that is read.
func (r *reading) skip(last, matters bool) {
	if r.cut = last; last {
		return
	}
	r.holes = r.holes || matters
	if r.skipped++; r.skipped == 1 {
		r.firstSkipped = r.place()
	}
}

// end notes why a file ended. A compressed one that Spark is still writing stops inside a chunk.
func (r *reading) end(failure error) {
	if failure != nil && !errors.Is(failure, io.ErrUnexpectedEOF) {
		r.flaw(fmt.Sprintf("Nothing could be read after %s: %v.", r.place(), failure))
	}
	r.cut = r.cut || failure != nil
}

func (r *reading) hole(text string) {
	r.holes = true
	r.flaw(text)
}

func (r *reading) flaw(text string) {
	if len(r.flaws) < mostFlaws {
		r.flaws = append(r.flaws, text)
	}
}

func (r *reading) ending(finished bool) report.Ending {
	end := report.Ending{Finished: finished, File: r.file, Line: r.line}
	switch {
	case finished:
	case r.cut:
		end.Text = "The log breaks off in " + r.place() + ", before the application's end."
	default:
		end.Text = "The log stops at " + r.place() + ", before the application's end."
	}
	return end
}

func (r *reading) notes() []string {
	if r.skipped == 0 {
		return r.flaws
	}
	return append(slices.Clip(r.flaws), fmt.Sprintf("Skipped as no whole event: %s, from %s on.", words.Count(r.skipped, "line"), r.firstSkipped))
}
