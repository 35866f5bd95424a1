package forecast_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/lab"
	"github.com/kryoscope/kryoscope/codec/report"
)

func TestAllFitFromTheSmallestHeapAndNotBelow(t *testing.T) {
	const step = 2 << 20
	l, rng := open(t, users(1000, "java", "columnar"), lab.Options{}), rand.New(rand.NewPCG(7, 8))
	levels := []string{"MEMORY_ONLY", "MEMORY_ONLY_SER", "MEMORY_AND_DISK", "MEMORY_AND_DISK_SER", "MEMORY_ONLY_2", "MEMORY_AND_DISK_SER_2"}
	for n := range 60 {
		in := experiment.CacheInputs{
			Rows: 5e7 + rng.Int64N(1<<(20+rng.IntN(12))), Partitions: 1 + rng.IntN(200), Level: levels[n%len(levels)],
			Executors: 1 + rng.IntN(2)*rng.IntN(6), Cores: 1 + rng.IntN(2)*rng.IntN(8),
		}
		for i, row := range ask(t, l, in).Rows() {
			at := func(heap int64) *report.CacheRow {
				in := in
				in.Heap = conf.SizeText(max(heap, 450<<20))
				return ask(t, l, in).Rows()[i]
			}
			heap, _ := conf.ParseSize(row.SmallestHeap, 1)
			if (row.Range == nil) != (in.Executors*in.Cores == 1) {
				t.Fatalf("%+v: the range is %+v", in, row.Range)
			}
			if r := at(heap); !r.Fits || r.MayFit || r.InMemory != r.Partitions || r.SmallestContainer.Heap != heap {
				t.Errorf("%+v, %s: %s at its smallest heap of %s", in, row.ID, r.Outcome, row.SmallestHeap)
			}
			// G1 rounds a heap up by less than a thousandth.
			below := func(heap int64) int64 { return heap - step - heap/1000/step*step }
			if r := at(below(heap)); heap > 450<<20 && r.Fits {
				t.Errorf("%+v, %s: all fit below %s", in, row.ID, row.SmallestHeap)
			}
			if row.Range == nil {
				continue
			}
			low := row.Range.SmallestHeap.Low
			if r := at(low); row.Range.SmallestHeap.High != heap || r.MayFit != (low < heap) {
				t.Errorf("%+v, %s: %s at the low end of %v", in, row.ID, r.Outcome, row.Range.SmallestHeap)
			}
			if r := at(below(low)); low > 450<<20 && (r.MayFit || r.Fits || r.FirstShortage == nil) {
				t.Errorf("%+v, %s: %s below %v", in, row.ID, r.Outcome, row.Range.SmallestHeap)
			}
		}
	}
}

func TestAClusterIsPromisedOnlyWhatHoldsInTheWorstOrder(t *testing.T) {
	e := users(20_000, "java")
	e.Conf = map[string]string{conf.UnrollThreshold: "4096"}
	l := open(t, e, lab.Options{})
	for storage, want := range map[int64]string{
		300_000:   "This job does not fit: it ends with ",
		400_000:   "This job may fit in memory. It ends with ",
		1_000_000: "This job fits in memory.",
	} {
		answer := ask(t, l, experiment.CacheInputs{Partitions: 20, Executors: 2, Cores: 2, StorageBytes: storage, Level: "MEMORY_ONLY_SER"})
		own := answer.Codecs[0]
		if !strings.HasPrefix(answer.Text, want) || own.Fits != (own.Range.InMemory.Low == 20) || own.Fits != (own.Outcome == "all fit") {
			t.Errorf("in %d bytes: %q, %q, %+v", storage, answer.Text, own.Outcome, own.Range)
		}
	}
}
