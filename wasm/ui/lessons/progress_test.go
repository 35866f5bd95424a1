package lessons

import (
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/site/course"
)

func TestAStepSaysWhyItDoesNotAcceptAChange(t *testing.T) {
	before := experiment.Experiment{Records: "1", Types: "A"}
	with := func(change func(*experiment.Experiment)) experiment.Experiment {
		e := before
		change(&e)
		return e
	}
	rename := &course.Step{Before: before, After: with(func(e *experiment.Experiment) { e.Types = "B" })}
	turn := &course.Step{Before: before, After: with(func(e *experiment.Experiment) { e.View.Record = 2 })}
	for _, c := range []struct {
		step *course.Step
		now  experiment.Experiment
		want string
	}{
		{rename, with(func(e *experiment.Experiment) { e.View.Tab = "cache" }), ""},
		{rename, with(func(e *experiment.Experiment) { e.Types = "C" }), "changed the types, but not just as"},
		{rename, with(func(e *experiment.Experiment) { e.Records = "2" }), "changed the records, and this step is about the types"},
		{rename, with(func(e *experiment.Experiment) { e.Types, e.Cache.Heap = "B", "2g" }), "changed the heap as well"},
		{turn, with(func(e *experiment.Experiment) { e.View.Record = 1 }), "This is record 1, and the step is about record 2"},
	} {
		if got := unmet(c.step, c.now, nil); !strings.Contains(got, c.want) || (got == "") != (c.want == "") {
			t.Errorf("%+v: got %q", c.now, got)
		}
	}
}
