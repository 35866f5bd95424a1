package source

import (
	"slices"
	"testing"

	"github.com/kryoscope/kryoscope/codec/internal/runs"
)

const mib = 1 << 20

func TestSplitsAreSparks(t *testing.T) {
	for _, run := range slices.Concat(runs.All(t, "scenarios"), runs.All(t, "full-size")) {
		splits, _ := Cut{Requested: run.Requested, Largest: 32 * mib}.Splits(run.FileBytes)
		var got [][2]int64
		for i := range int(splits.Count) {
			start, length := splits.At(i)
			got = append(got, [2]int64{start, length})
			if first, last := splits.Owner(start+1), splits.Owner(start+length); first != i || last != i {
				t.Errorf("%s: split %d's lines go to %d and %d", run.Name, i, first, last)
			}
		}
		if !slices.Equal(got, run.Splits) {
			t.Errorf("%s: splits = %v, want %v", run.Name, got, run.Splits)
		}
	}
}

func TestSplitCounts(t *testing.T) {
	for _, c := range []struct {
		bytes, blockSize int64
		requested        int
		want             int64
	}{{110, 100, 1, 1}, {111, 100, 1, 2}, {950_429_153, 32 * mib, 2, 29}, {5, 100, 10, 5}, {19, 100, 10, 19}, {43, 100, 4, 5}, {41, 100, 4, 4}} {
		if got, _ := (Cut{Requested: c.requested, Largest: c.blockSize}).Splits(c.bytes); got.Count != c.want {
			t.Errorf("%+v: %d splits", c, got.Count)
		}
	}
}
