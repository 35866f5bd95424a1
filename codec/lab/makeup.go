package lab

import (
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/lab/madeup"
	"github.com/kryoscope/kryoscope/codec/words"
)

// MakeUp returns e with n made-up records in place of any that it has, or with 0, enough to give
// every class its turn. A fault is an *experiment.Problem.
func MakeUp(e experiment.Experiment, n int) (experiment.Experiment, error) {
	if n < 0 || n > madeup.MaxRecords {
		return e, experiment.Problemf(experiment.InRecords, "from 1 to %s records can be made up", words.Number(madeup.MaxRecords))
	}
	s, _, err := declaredTypes(e, Options{})
	switch {
	case err != nil:
		return e, err
	case s == nil:
		return e, experiment.Problemf(experiment.InTypes, "records are made up from their types; give those")
	case n == 0:
		n = madeup.Enough(s)
	}
	if isBlank(e.Root) && len(s.Roots) > 1 {
		e.Root = s.RootName()
	}
	e.Records, e.Reading, e.MadeUp = madeup.Records(s, n), experiment.Reading{Format: "json"}, true
	return e, nil
}
