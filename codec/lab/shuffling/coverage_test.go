package shuffling_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/report"
)

// keyings are ways to draw a key.
var keyings = []struct {
	name string
	new  func(*rand.Rand) func(row int) int
}{
	{"unique", func(*rand.Rand) func(int) int { return func(row int) int { return row } }},
	{"few", func(r *rand.Rand) func(int) int { return func(int) int { return r.IntN(12) } }},
	{"some", func(r *rand.Rand) func(int) int { return func(int) int { return r.IntN(900) } }},
	{"many", func(r *rand.Rand) func(int) int { return func(int) int { return r.IntN(15_000) } }},
	{"zipf", func(r *rand.Rand) func(int) int {
		z := rand.NewZipf(r, 1.05+r.Float64()/2, 1+r.Float64()*5, 1e6)
		return func(int) int { return int(z.Uint64()) }
	}},
	{"hot", func(r *rand.Rand) func(int) int {
		share := r.Float64() * 0.8
		return func(int) int { return r.IntN(1e6) * int(math.Ceil(r.Float64()-share)) }
	}},
	{"round", func(r *rand.Rand) func(int) int { return func(int) int { return 100 * r.IntN(50_000) } }},
}

// orders returns rows in which the name follows from the customer.
func orders(r *rand.Rand, customer func(int) int, rows int) []string {
	lines, longest := make([]string, rows), 1+r.IntN(12)
	for i := range lines {
		c := customer(i)
		note := make([]string, 1+r.IntN(longest))
		for j := range note {
			note[j] = []string{"red", "large", "gift", "express", "returned", "blue", "cotton"}[r.IntN(7)]
		}
		lines[i] = fmt.Sprintf("%d\t%d\tn%x\t%s\t%d.%02d\n", i+1, c, uint32(c)*2654435761, strings.Join(note, " "), r.IntN(500), r.IntN(100))
	}
	return lines
}

// TestRangesHold projects from the first rows of random data sets, and sets that against all of them.
func TestRangesHold(t *testing.T) {
	const trials, rows, least = 42, 24_000, 0.95
	held, widths, misses, told := map[string]int{}, map[string]float64{}, map[string]float64{}, 0
	for seed := range uint64(trials) {
		r := rand.New(rand.NewPCG(seed, 15))
		keying := keyings[seed%uint64(len(keyings))]
		lines := orders(r, keying.new(r), rows)
		e := experiment.Experiment{
			Records: strings.Join(lines, ""), Types: "case class Order(id: Long, customer: Int, name: String, note: String, price: Double)",
			Codecs: []string{[]string{"java", "kryo", "kryo-registered", "unsaferow"}[r.IntN(4)]},
			Conf:   map[string]string{conf.ShuffleCompress: fmt.Sprint(r.IntN(4) > 0)},
			Cache:  experiment.CacheInputs{Partitions: []int{1, 2, 5, 40}[r.IntN(4)]},
		}
		e.Shuffle = by([]int{2, 8, 50, 200, 1000}[r.IntN(5)], [][]string{{"customer"}, {"customer"}, {"name"}, {"name"}, {"customer", "name"}, nil}[r.IntN(6)]...)
		e.Shuffle.Combine = r.IntN(3) == 0 && e.Shuffle.Key != nil && e.Codecs[0] != "unsaferow"
		whole := predicted(t, e)
		sampled := []int{1000, 3000}[r.IntN(2)]
		e.Records, e.Cache.Rows, e.Cache.Partitions = strings.Join(lines[:sampled], ""), rows, whole.Tasks
		exact, row := whole.Codecs[0], predicted(t, e).Codecs[0]
		p := row.Projection
		if p.CannotTell {
			continue
		}
		told++
		for what, x := range map[string][4]int64{
			"bytes":   {p.LowBytes, row.Bytes, p.HighBytes, exact.Bytes},
			"records": {p.LowRecords, row.Records, p.HighRecords, exact.Records},
			"largest": {p.LowLargest, row.Reducers[row.Largest].Bytes, p.HighLargest, exact.Reducers[exact.Largest].Bytes},
		} {
			if x[0] > x[1] || x[1] > x[2] || row.Basis != report.Projected {
				t.Errorf("seed %d: the %s %v lie outside their own range", seed, what, x[:3])
			}
			widths[what] += math.Log(float64(x[2]) / float64(x[0]))
			if misses[what] += math.Abs(math.Log(float64(x[1]) / float64(x[3]))); x[0] <= x[3] && x[3] <= x[2] {
				held[what]++
			} else {
				t.Logf("seed %d, %s keys, %v, %s, %d tasks, from %d rows: the %s are %d, not in %v", seed, keying.name, e.Shuffle, row.Form, whole.Tasks, sampled, what, x[3], x[:3])
			}
		}
	}
	if told < trials*3/4 {
		t.Errorf("only %d of %d samples gave a range", told, trials)
	}
	// A range that is too wide to be of use would hold too.
	for what, widest := range map[string]float64{"bytes": 1.7, "records": 1.4, "largest": 3} {
		width := math.Exp(widths[what] / float64(told))
		t.Logf("%s: %d of %d held; on average high is %.2f times low, and the figure is off by %.1f%%", what, held[what], told, width, 100*math.Expm1(misses[what]/float64(told)))
		if float64(held[what]) < least*float64(told) || width > widest {
			t.Errorf("the range of the %s does not hold, or is too wide", what)
		}
	}
}
