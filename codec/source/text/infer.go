package text

import (
	"cmp"
	"context"
	"errors"
	"io"
	"math"
)

// Inferred is types that keep every value that was seen.
type Inferred struct {
	// Classes is Scala source, and Root the type of one record.
	Classes, Root string
	Notes         []string
}

// Infer finds types for the first maxRecords records, or for all if that is 0. progress is told now
// and then how much of the source has been read.
func (f *File) Infer(ctx context.Context, maxRecords int64, help Help, progress func(offset int64)) (Inferred, error) {
	in := f.newInference(maxRecords)
	if err := in.read(ctx, f, help, progress); err != nil {
		return Inferred{}, err
	}
	return in.declare(nil)
}

// surveyor learns the types of records.
type surveyor interface {
	// enter moves to the records of a file.
	enter(*File, *window, *notes)
	// next looks at one more record whose line starts no later than last, or returns io.EOF.
	next(last int64) error
	learnt() surveyed
	// absorb takes what was learnt of the next records, or declines it.
	absorb(*surveyed) bool
	declare(d *declarations) (root string, err error)
}

// inference is a survey of one file, or of several that are written alike.
type inference struct {
	relay
	survey              surveyor
	records, maxRecords int64
}

func (f *File) newInference(maxRecords int64) *inference {
	if f.folder != nil {
		f = f.folder.model
	}
	in, c := &inference{maxRecords: cmp.Or(maxRecords, math.MaxInt64)}, classifier{spelling: f.spelling}
	switch f.options.Format {
	case formatJSON:
		in.survey = &jsonSurvey{classifier: c}
	case formatPrinted:
		in.survey = &printedSurvey{classifier: c}
	default:
		in.survey = &tableSurvey{classifier: c, columns: make([]columnSurvey, f.width), header: f.header}
	}
	return in
}

func (in *inference) read(ctx context.Context, f *File, help Help, progress func(offset int64)) error {
	w, err := f.openBody(0)
	if err != nil {
		return err
	}
	in.relay = f.newRelay(w, extent{last: math.MaxInt64}, new(notes))
	in.help = help
	return in.run(func() error {
		progress(in.reached())
		return ctx.Err()
	})
}

// run surveys the relay's extent. It calls pause after each of the window's moves and each segment.
func (in *inference) run(pause func() error) error {
	err := in.enter()
	for base := int64(-1); err == nil && in.records < in.maxRecords; {
		switch {
		case in.taken != nil:
			err = io.EOF
		case in.window.base != base:
			base, err = in.window.base, pause()
		default:
			if err = in.survey.next(in.until); err == nil {
				in.records++
			}
		}
		if errors.Is(err, io.EOF) && in.hasMore() {
			err = cmp.Or(in.nextSegment(in), pause())
		}
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

func (in *inference) enter() error {
	in.survey.enter(in.file, in.window, in.notes)
	return nil
}

func (in *inference) take(read SegmentRead) bool {
	if read.Surveyed.Records > in.maxRecords-in.records || !in.survey.absorb(&read.Surveyed) {
		return false
	}
	in.records += read.Surveyed.Records
	return true
}

func (in *inference) declare(partition []declaredField) (Inferred, error) {
	if in.records == 0 {
		return Inferred{}, errorf("there are no records; give at least one")
	}
	d := newDeclarations(partition)
	root, err := in.survey.declare(d)
	if err != nil {
		return Inferred{}, err
	}
	return Inferred{d.source(), root, d.notes.list()}, nil
}

func tooManyFields() *Error {
	return errorf("the records have more fields than the limit of %d; declare the types, with an Array or a Map for the many", MaxFields)
}
