package report

import (
	"slices"
	"testing"
)

func TestACellTakesTheWorstPlaceInIt(t *testing.T) {
	p := Placement{Partitions: 10, Runs: []Run{{0, 3, Memory}, {3, 1, Dropped}, {4, 1, Disk}, {5, 1, Memory}, {9, 1, Memory}}}
	want := []Run{{0, 2, Memory}, {2, 2, Dropped}, {4, 2, Disk}, {6, 2, ""}, {8, 2, Memory}}
	if got := p.Cells(5); !slices.Equal(got, want) {
		t.Errorf("cells = %v, want %v", got, want)
	}
	if got := p.Cells(50); len(got) != 10 || got[3] != (Run{3, 1, Dropped}) {
		t.Errorf("cells = %v, want one for each block", got)
	}
}
