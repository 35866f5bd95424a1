//go:build conformance

package conformance

import (
	"os"
	"slices"
	"testing"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/conformance/spark"
	"github.com/kryoscope/kryoscope/codec/internal/sample"
)

// TestSerializers compares the three JVM codecs, the classes to register and the sizes as objects
// with Spark's, on random schemas, records, registrations and settings.
func TestSerializers(t *testing.T) {
	var cases []sample.Case
	for _, seed := range seeds(t, 200) {
		cases = append(cases, sample.New(seed, sample.Options{With: sample.AllExtras}))
	}
	chosen := os.Getenv(chosenSeeds) != ""
	for _, version := range conf.Versions {
		t.Run(string(version), func(t *testing.T) {
			t.Parallel()
			s := spark.Install(t, version)
			var failed []trial
			compared := map[string]int{}
			for _, tr := range runTrials(s, cases) {
				if found := tr.compare(version, compared); found != nil {
					t.Errorf("seed %d, %v", tr.Seed, found)
					failed = append(failed, tr)
					if chosen {
						t.Log(tr)
					}
				}
			}
			t.Logf("%d cases, %d differ; compared %v", len(cases), len(failed), compared)
			checkFloor(t, "blocks", compared["blocks"], 0.8*3*float64(len(cases)))
			checkFloor(t, "heaps", compared["heaps"], 0.9*float64(len(cases)))
			if len(failed) > 0 && (!chosen || os.Getenv(shrinkRuns) != "") {
				shortest := slices.MinFunc(failed, func(a, b trial) int { return len(a.Records) - len(b.Records) })
				small := shrinkTrial(t, s, shortest)
				t.Errorf("%v\n%v\nRun it alone with %s=%d.", small.compare(version, compared), small, chosenSeeds, small.Seed)
			}
		})
	}
}

// shrinkTrial returns a smaller trial that differs from Spark in the same respect.
func shrinkTrial(t *testing.T, s *spark.Spark, tr trial) trial {
	const casesPerRun = 48
	respect := tr.compare(s.Version, map[string]int{}).respect
	runs := int(numberIn(t, shrinkRuns, 12))
	sample.ShrinkInBatches(tr.Case, casesPerRun, runs, func(batch []sample.Case) int {
		for i, smaller := range runTrials(s, batch) {
			if found := smaller.compare(s.Version, map[string]int{}); found != nil && found.respect == respect {
				tr = smaller
				return i
			}
		}
		return -1
	})
	return tr
}
