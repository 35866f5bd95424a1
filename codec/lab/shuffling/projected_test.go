package shuffling_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/report"
)

func TestAFrequentKeyKeepsItsShareAndTheRestSpread(t *testing.T) {
	e := users(5000, 0, by(2000, "name"))
	e.Cache.Rows = 1e9
	answer := predicted(t, e)
	row := answer.Codecs[0]
	const share = 0.646 // of the rows that have no name
	if k := row.Keys[0]; len(row.Keys) != 1 || k.Text != `"\N"` || k.Reducer != row.Largest || k.Basis != report.Projected || k.Low > share*1e9 || k.High < share*1e9 {
		t.Errorf("the keys are %+v, and the largest reducer %d", row.Keys, row.Largest)
	}
	if even := (1 - share) * 1e9 / 2000; row.Records != 1e9 || math.Abs(float64(row.Median.Records)/even-1) > 0.1 {
		t.Errorf("%d records, of which the median has %d; want about %.0f", row.Records, row.Median.Records, even)
	}
	if !row.Skewed || !answer.Warnings.Has(report.PastLimit) || !answer.Warnings.Has(report.Spills) || !strings.Contains(answer.Lead, `the key "\N"`) {
		t.Errorf("%s\n%v", answer.Lead, answer.Warnings)
	}
	if each := row.RawBytes / int64(row.SensibleReducers); each < 100<<20 || each > 128<<20 {
		t.Errorf("%d reducers get %d bytes each", row.SensibleReducers, each)
	}

	e.Shuffle.Key = []string{"id"}
	if answer := predicted(t, e); answer.Codecs[0].Skewed || len(answer.Codecs[0].Keys) > 0 || answer.Warnings.Has(report.PastLimit) {
		t.Errorf("by ID: %s\n%v", answer.Lead, answer.Warnings)
	}
}

// pairs returns a sample of 100 million.
func pairs(key func(i int) int, in experiment.ShuffleInputs) experiment.Experiment {
	var text strings.Builder
	for i := range 4000 {
		fmt.Fprintf(&text, "%d,%d\n", key(i), i*7919%1000)
	}
	return experiment.Experiment{Records: text.String(), Root: "(Int, Int)", Shuffle: in, Cache: experiment.CacheInputs{Rows: 1e8, Partitions: 100}}
}

func TestACombinesSavingIsARangeUnlessEveryKeyWasSeen(t *testing.T) {
	combined := experiment.ShuffleInputs{Combine: true, Reducers: 10}
	answer := predicted(t, pairs(func(i int) int { return i * 7919 % 100_003 }, combined))
	if p := answer.Codecs[0].Projection; p.LowRecords > 0.9e8 || p.HighRecords != 1e8 || !strings.Contains(answer.Text, "cannot tell more closely how many keys") {
		t.Errorf("with every key new: %+v\n%s", p, answer.Text)
	}
	row := predicted(t, pairs(func(i int) int { return i * i % 41 }, combined)).Codecs[0]
	if row.Records != 21*100 || row.Projection.LowRecords != row.Records {
		t.Errorf("21 keys in 100 tasks make %d records, %+v", row.Records, row.Projection)
	}
}

func TestRunsOfAKeyAreNotTakenForFrequentKeys(t *testing.T) {
	row := predicted(t, pairs(func(i int) int { return i / 40 * 7919 % 100_003 }, by(1000, "_1"))).Codecs[0]
	if row.Skewed || len(row.Keys) > 0 || !row.Projection.CannotTell || !row.Warnings.Has(report.Untypical) {
		t.Errorf("skewed %v, keys %v, %+v, %v", row.Skewed, row.Keys, row.Projection, row.Warnings)
	}
}

func TestAPatternInRareKeysIsKept(t *testing.T) {
	row := predicted(t, pairs(func(i int) int { return i * 7919 % 100_003 * 100 }, by(200, "_1"))).Codecs[0]
	if both := row.Reducers[0].Records + row.Reducers[100].Records; !row.Skewed || both < 0.99e8 {
		t.Errorf("multiples of 100 give reducers 0 and 100 only %d records", both)
	}
}

// The smallest samples and data sets, and the largest, must still add up.
func TestProjectionsAtTheEdges(t *testing.T) {
	for _, sampled := range []int{1, 2, 300} {
		for _, size := range []experiment.CacheInputs{{Rows: 1}, {Rows: 7, Partitions: 50}, {Rows: 1e13, Partitions: 200_000}, {FileBytes: 1 << 30}} {
			for _, in := range []experiment.ShuffleInputs{by(1), by(3000), by(3000, "name"), by(1, "id", "gender"), {Key: []string{"gender"}, Combine: true, Reducers: 9}} {
				e := users(sampled, 0, in, "java")
				e.Cache = size
				answer := predicted(t, e)
				row := answer.Codecs[0]
				p, largest := row.Projection, row.Reducers[row.Largest].Bytes
				if row.Records < 1 || row.Records > answer.Records || !in.Combine && math.Abs(float64(row.Records-answer.Records)) > 1e-12*float64(row.Records) ||
					row.Bytes < row.Records || p.LowBytes < 0 || p.LowBytes > row.Bytes || p.HighBytes < row.Bytes || p.LowLargest > largest || p.HighLargest < largest ||
					row.Blocks > row.Records || row.HeaderBytes < 0 || row.HeaderBytes+row.LostCompression > row.Bytes {
					t.Errorf("%d rows, %+v, %v: %+v of %d rows in %d blocks, %d + %d, %+v", sampled, size, in, row.Load, answer.Records, row.Blocks, row.HeaderBytes, row.LostCompression, p)
				}
			}
		}
	}
}
