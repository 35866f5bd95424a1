package lab

import (
	"context"
	"errors"
	"fmt"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/source/text"
)

// problem blames err on one of the user's inputs. Nil and a cancellation pass through.
func problem(in experiment.Input, err error) error {
	var known *experiment.Problem
	if err == nil || errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) || errors.As(err, &known) {
		return err
	}
	p := &experiment.Problem{In: in, Message: err.Error()}
	var inRecords *text.Error
	var inTypes *schema.Error
	switch {
	case errors.As(err, &inRecords):
		p.Line = inRecords.Line
	case errors.As(err, &inTypes):
		p.In, p.Line = experiment.InTypes, inTypes.Line
	}
	return p
}

func problemf(in experiment.Input, format string, args ...any) error {
	return &experiment.Problem{In: in, Message: fmt.Sprintf(format, args...)}
}

// codecError is one codec's refusal of the types or of a record. Where a report has a row for
// each codec it goes there, and the other codecs still run.
type codecError struct {
	id    string
	cause error
}

func (e *codecError) Error() string { return e.id + ": " + e.cause.Error() }

func (e *codecError) Unwrap() error { return problemf(experiment.InTypes, "%s", e.Error()) }

// rowError returns err as a codec's own row states it.
func rowError(err error) string {
	var refused *codecError
	if errors.As(err, &refused) {
		return refused.cause.Error()
	}
	return err.Error()
}
