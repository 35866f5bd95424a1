package lab

import (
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
	// Ask has one of them Run an errand, and returns at once. Any error but a cancellation leaves
	// the work to the lab.
	Ask func(Errand) (wait func() (text.SegmentRead, error))
}

// Errand is to read a Segment or, with types neither declared nor Inferred, to survey it.
type Errand struct {
	Experiment experiment.Experiment
	Inferred   text.Inferred
	Segment    text.Segment
}

// help takes opened options.
func (o Options) help(e experiment.Experiment, inferred text.Inferred) text.Help {
	if o.Helpers.Count == 0 || o.Limit > 0 || o.textBytes(e) < leastHelpedBytes {
		return text.Help{}
	}
	// Two more than there are helpers, so that none is idle while the lab is at a batch.
	return text.Help{Ahead: o.Helpers.Count + 2, Ask: func(at text.Segment) func() (text.SegmentRead, error) {
		return o.Helpers.Ask(Errand{e, inferred, at})
	}}
}

// Helper runs errands on the same records. The zero value is ready to use.
type Helper struct {
	// input was opened for this errand, which the next segments' are like.
	opened *Errand
	input
}

// Run writes any batches to out.
func (h *Helper) Run(errand Errand, o Options, out io.Writer) (text.SegmentRead, error) {
	at := errand.Segment
	if errand.Segment = (text.Segment{}); !reflect.DeepEqual(h.opened, &errand) {
		in, err := errand.open(o)
		if err != nil {
			return text.SegmentRead{}, err
		}
		h.opened, h.input = &errand, in
	}
	return h.file.ReadSegment(h.schema, at, out)
}

func (e Errand) open(o Options) (input, error) {
	l, err := prepare(e.Experiment, o)
	if err != nil {
		return input{}, err
	}
	l.file, err = l.options.openText(e.Experiment, reading(l.work.Job), l.schema)
	if err == nil && e.Inferred.Root != "" {
		_, l.schema, err = inferredTypes(e.Experiment, e.Inferred.Classes, e.Inferred.Root)
	}
	return l.input, err
}
