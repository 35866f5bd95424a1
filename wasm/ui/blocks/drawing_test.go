package blocks

import (
	"slices"
	"testing"

	"github.com/kryoscope/kryoscope/codec/report"
)

func TestOneShortageAmongThousandsStaysVisible(t *testing.T) {
	p := &report.Placement{Partitions: 16_000, Runs: []report.Run{
		{First: 0, Count: 8000, Where: report.Memory},
		{First: 8000, Count: 1, Where: report.Dropped},
		{First: 8001, Count: 3999, Where: report.Memory},
	}}
	want := []band{
		{"place-memory", "flex-grow:8000"}, {"place-dropped", "flex-grow:100"},
		{"place-memory", "flex-grow:3900"}, {"place-unknown", "flex-grow:4000"},
	}
	if got := bands(p); !slices.Equal(got, want) {
		t.Errorf("bands = %v, want %v", got, want)
	}
}

func TestTheCurveRisesTowardsTheLimit(t *testing.T) {
	p := &report.Placement{Limit: 400, Usage: []report.Usage{{Task: 0, Bytes: 100}, {Task: 1, Bytes: 300}, {Task: 3, Bytes: 300}}}
	if got, want := curve(p), "M0 1000L250 750L500 250L1000 250"; got != want {
		t.Errorf("curve = %s, want %s", got, want)
	}
}
