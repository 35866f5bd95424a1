package cache

import (
	"testing"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/lab"
)

func TestEveryStopIsAValidInputAndKeepsItsPlace(t *testing.T) {
	for _, k := range knobs {
		for i, stop := range k.stops {
			e := experiment.Experiment{Conf: map[string]string{}}
			if err := k.set(&e, stop); err != nil {
				t.Errorf("%s %q: %v", k.id, stop, err)
			}
			if err := lab.Validate(e); err != nil || k.nearest(k.get(e)) != i {
				t.Errorf("%s %q: %v, at stop %d of the slider, want %d", k.id, stop, err, k.nearest(k.get(e)), i)
			}
		}
	}
}

func TestBadTextChangesNothing(t *testing.T) {
	before := experiment.CacheInputs{Rows: 5, Partitions: 3}
	for _, k := range knobs[:4] {
		if e := (experiment.Experiment{Cache: before}); k.set(&e, "0") == nil || e.Cache != before {
			t.Errorf("%s: 0 gives %+v", k.id, e.Cache)
		}
	}
}
