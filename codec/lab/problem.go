package lab

import (
	"context"
	"errors"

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
		for _, cause := range append([]*schema.Error{inTypes}, inTypes.Others...) {
			p.Causes = append(p.Causes, experiment.Cause{Line: cause.Line, Message: cause.Message, Field: cause.Field})
		}
	}
	return p
}
