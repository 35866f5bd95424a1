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

// Infer finds types for the first maxRecords records, or for all if that is 0. goOn is told now and
// then how much of the source has been read, and may settle for that.
func (f *File) Infer(ctx context.Context, maxRecords int64, goOn func(offset int64) bool) (Inferred, error) {
	in := f.newInference(maxRecords)
	if err := in.read(ctx, f, goOn); err != nil {
		return Inferred{}, err
	}
	return in.declare(nil)
}

// surveyor learns the types of records.
type surveyor interface {
	// enter moves to the records of a file.
	enter(f *File, w *window)
	// next looks at one more record, or returns io.EOF.
	next() error
	declare(d *declarations) (root string, err error)
}

// inference is a survey of one file, or of several that are written alike.
type inference struct {
	survey              surveyor
	records, maxRecords int64
}

func (f *File) newInference(maxRecords int64) *inference {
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

func (in *inference) read(ctx context.Context, f *File, goOn func(offset int64) bool) error {
	w, err := f.openBody(0)
	if err != nil {
		return err
	}
	in.survey.enter(f, w)
	for reported := int64(-1); in.records < in.maxRecords; in.records++ {
		// The window moves once in about a hundred kilobytes.
		if w.base != reported {
			if reported = w.base; !goOn(f.progress(w)) {
				in.maxRecords = in.records + 1
			}
			if err := ctx.Err(); err != nil {
				return err
			}
		}
		if err := in.survey.next(); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return err
		}
	}
	return nil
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
