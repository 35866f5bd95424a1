package lab

import (
	"context"
	"io"
	"reflect"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/source/text"
)

// leastHelpedBytes is the text that takes about as long to read as a helper takes to start.
const leastHelpedBytes = 4 << 20

// Helpers is other cores that share no memory with a lab, but can read its Source or Folder.
type Helpers struct {
	Count int
	// Ask has one of them Run an errand, and returns at once. A fault in the user's input is an
	// *experiment.Problem. Any other error but a cancellation leaves the work to the lab.
	Ask func(Errand, func(experiment.Progress)) (wait func() (Outcome, error))
}

// Errand is to read a Segment or, without one, to infer the types.
type Errand struct {
	Experiment experiment.Experiment
	Inferred   text.Inferred
	Segment    *text.Segment
}

// Outcome has what an Errand asked for.
type Outcome struct {
	Inferred text.Inferred
	Segment  text.SegmentRead
}

func (l *Lab) isHelped() bool {
	o := l.options
	return o.Helpers.Count > 0 && o.Limit == 0 && o.textBytes(l.work.Experiment) >= leastHelpedBytes
}

func (l *Lab) help() text.Help {
	if !l.isHelped() {
		return text.Help{}
	}
	helpers, e, inferred := l.options.Helpers, l.work.Experiment, l.inferred
	// Two more than there are helpers, so that none is idle while the lab is at a batch.
	return text.Help{Ahead: helpers.Count + 2, Ask: func(at text.Segment) func() (text.SegmentRead, error) {
		wait := helpers.Ask(Errand{e, inferred, &at}, func(experiment.Progress) {})
		return func() (text.SegmentRead, error) {
			outcome, err := wait()
			return outcome.Segment, err
		}
	}}
}

// Helper runs errands on the same records. The zero value is ready to use.
type Helper struct {
	// input was opened for this errand, which the next segments' are like.
	opened *Errand
	input
}

// Run writes a segment's batches to out.
func (h *Helper) Run(ctx context.Context, errand Errand, o Options, out io.Writer) (outcome Outcome, err error) {
	at, known := errand.Segment, &errand.Inferred
	if errand.Segment = nil; at == nil {
		in, err := errand.open(ctx, nil, o)
		return Outcome{Inferred: in.inferred}, err
	}
	if !reflect.DeepEqual(h.opened, &errand) {
		in, err := errand.open(ctx, known, o)
		if err != nil {
			return outcome, err
		}
		h.opened, h.input = &errand, in
	}
	outcome.Segment, err = h.file.ReadSegment(h.schema, *at, out)
	return outcome, err
}

func (e Errand) open(ctx context.Context, known *text.Inferred, o Options) (input, error) {
	l, err := prepare(e.Experiment, o)
	if err != nil {
		return input{}, err
	}
	return openInput(ctx, e.Experiment, reading(l.work.Job), l.schema, known, l.options)
}
