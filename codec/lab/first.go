package lab

import (
	"errors"
	"fmt"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/words"
)

// First returns e, the lab's experiment, with only its first n records, as a sample of the rest.
// It is read and typed as all of them were, which so few might not show by themselves.
func (l *Lab) First(e experiment.Experiment, n int64) (experiment.Experiment, error) {
	if err := l.needsRecords(); err != nil {
		return e, err
	}
	if SharedAsSample(e, l.options) {
		return e, errors.New("these records are shared as a sample from all through them, not by their first")
	}
	if n < 1 || n >= l.work.Data.Records {
		return e, fmt.Errorf("there are %s; keep at least one, and fewer than all", words.Count(l.work.Data.Records, "record"))
	}
	var err error
	if e.Records, err = l.alone().First(l.schema, n, experiment.MaxLinkContent+1); err != nil {
		return e, problem(experiment.InRecords, err)
	}
	if !e.Cache.Projects() && !l.work.Data.Partial {
		e.Cache.Rows = l.work.Data.Records
	}
	return l.pinned(e), nil
}
