package text

import (
	"context"
	"errors"
	"io"
	"math"
)

// Infer returns Scala source that declares types for the first maxRecords records, or for all if
// that is 0, and the type of one record. The types keep every value that was seen. progress, if
// not nil, is told now and then how much of the source has been read.
func (f *File) Infer(ctx context.Context, maxRecords int64, progress func(offset int64)) (source, root string, err error) {
	w, err := f.openBody(0)
	if err != nil {
		return "", "", err
	}
	var survey surveyor
	switch f.options.Format {
	case formatJSON:
		survey = &jsonSurvey{documents: f.newDocuments(w), classifier: classifier{spelling: f.spelling}}
	case formatPrinted:
		survey = f.newPrintedSurvey(w)
	default:
		survey = f.newTableSurvey(w)
	}
	if maxRecords == 0 {
		maxRecords = math.MaxInt64
	}
	var records int64
	for reported := int64(-1); records < maxRecords; records++ {
		// The window moves once in about a hundred kilobytes.
		if w.base != reported {
			if reported = w.base; progress != nil {
				progress(f.progress(w))
			}
			if err := ctx.Err(); err != nil {
				return "", "", err
			}
		}
		if err := survey.next(); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return "", "", err
		}
	}
	if records == 0 {
		return "", "", errorf("there are no records; give at least one")
	}
	return survey.declare()
}

// surveyor learns the types of records.
type surveyor interface {
	// next looks at one more record, or returns io.EOF.
	next() error
	declare() (source, root string, err error)
}

func tooManyFields() *Error {
	return errorf("the records have more fields than the limit of %d; declare the types, with an Array or a Map for the many", MaxFields)
}
