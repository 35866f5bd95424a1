package forecast_test

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/lab"
	"github.com/kryoscope/kryoscope/codec/report"
)

// family makes the rows of one kind of data set. Each has an ID and a text.
type family struct {
	name string
	// text returns the maker of each row's text, for one data set of so many rows.
	text func(rng *rand.Rand, rows int) func(row int) string
	// tells is the least share of projections that must give a range.
	tells float64
}

func letters(rng *rand.Rand, n int) string {
	text := make([]byte, n)
	for i := range text {
		text[i] = byte('a' + rng.IntN(26))
	}
	return string(text)
}

func vocabulary(rng *rand.Rand, size int) []string {
	all := make([]string, size)
	for i := range all {
		all[i] = letters(rng, 6+rng.IntN(24))
	}
	return all
}

var families = []family{
	{"skewed", func(rng *rand.Rand, _ int) func(int) string {
		sigma, tail := 0.8+1.2*rng.Float64(), 1.3+rng.Float64()
		if rng.IntN(2) == 0 {
			return func(int) string { return letters(rng, 1+int(min(4*math.Exp(sigma*rng.NormFloat64()), 1e5))) }
		}
		return func(int) string { return letters(rng, int(min(5*math.Pow(1-rng.Float64(), -1/tail), 1e5))) }
	}, 0.7},
	{"repetitive", func(rng *rand.Rand, _ int) func(int) string {
		all := vocabulary(rng, int(50*math.Pow(400, rng.Float64())))
		if zipf := rand.NewZipf(rng, 1.05+rng.Float64()/2, 2, uint64(len(all)-1)); rng.IntN(2) == 0 {
			return func(int) string { return all[zipf.Uint64()] }
		}
		return func(int) string { return all[rng.IntN(len(all))] }
	}, 0.7},
	{"counting", func(rng *rand.Rand, _ int) func(int) string {
		prefix, first, step := letters(rng, 1+rng.IntN(8)), rng.IntN(3)*rng.IntN(900), 1+rng.IntN(2)*rng.IntN(40)
		return func(row int) string { return prefix + strconv.Itoa(first+step*row) }
	}, 0.7},
	{"sorted", func(rng *rand.Rand, rows int) func(int) string {
		all := vocabulary(rng, int(3*math.Pow(float64(rows)/3, rng.Float64())))
		if slices.Sort(all); rng.IntN(2) == 0 {
			slices.SortStableFunc(all, func(a, b string) int { return len(a) - len(b) })
		}
		return func(row int) string { return all[row*len(all)/rows] }
	}, 0},
}

// kinds has a job for each kind of row.
var kinds = []struct {
	name, api, codec, level, compression string
}{
	{"Java", "rdd", "java", "MEMORY_ONLY_SER", ""},
	{"Kryo", "rdd", "kryo-registered", "MEMORY_ONLY_SER", ""},
	{"objects", "rdd", "java", "MEMORY_ONLY", ""},
	{"lz4", "rdd", "kryo-registered", "MEMORY_ONLY_SER", "lz4"},
	{"zstd", "rdd", "java", "MEMORY_ONLY_SER", "zstd"},
	{"columns", "dataset", "columnar", "MEMORY_ONLY", ""},
	{"columns, lz4", "pyspark", "columnar", "MEMORY_ONLY", "lz4"},
}

// tally counts projections, those that gave a range, and those whose range held.
type tally struct {
	all, told, held int
	width           float64
}

func (c *tally) add(row report.CacheRow, truth int64) {
	if c.all++; !row.Projection.CannotTell {
		c.told, c.width = c.told+1, c.width+float64(row.Projection.HighBytes-row.Projection.LowBytes)/float64(row.Bytes)
		if row.Projection.LowBytes <= truth && truth <= row.Projection.HighBytes {
			c.held++
		}
	}
}

func (c tally) String() string {
	return fmt.Sprintf("%d of %d gave a range; %d held; mean width %.0f%%", c.told, c.all, c.held, 100*c.width/float64(max(c.told, 1)))
}

// TestRangesHold projects whole files from their first rows. KRYOSCOPE_CASES sets the number of
// files of each family, and -v prints the coverage.
func TestRangesHold(t *testing.T) {
	const rows, partitions = 60_000, 2
	files, err := strconv.Atoi(cmp.Or(os.Getenv("KRYOSCOPE_CASES"), "12"))
	if err != nil {
		t.Fatal(err)
	}
	byKind, byFamily := make([]tally, len(kinds)), make([]tally, len(families))
	for f, family := range families {
		for seed := range uint64(files) {
			rng := rand.New(rand.NewPCG(seed, uint64(f)))
			text, sampled := family.text(rng, rows), 3000+rng.IntN(3000)
			lines := make([]string, rows)
			for i := range lines {
				lines[i] = strconv.Itoa(rng.IntN(1e6)) + "\t" + text(i) + "\n"
			}
			whole := open(t, experiment.Experiment{Types: "case class Ride(id: Long, who: String)", Records: strings.Join(lines, "")}, lab.Options{})
			sample := open(t, experiment.Experiment{Types: whole.experiment.Types, Records: strings.Join(lines[:sampled], "")}, lab.Options{})
			for k, kind := range kinds {
				for _, o := range []*opened{&whole, &sample} {
					o.experiment.API, o.experiment.Codecs, o.experiment.Reading.EmptyCells = kind.api, []string{kind.codec}, "text"
					o.experiment.Conf = map[string]string{conf.RDDCompress: strconv.FormatBool(kind.compression != ""), conf.CompressionCodec: cmp.Or(kind.compression, "lz4")}
				}
				in := experiment.CacheInputs{Partitions: partitions, Level: kind.level}
				truth := ask(t, whole, in).Codecs[0].Bytes
				in.Rows = rows
				row := ask(t, sample, in).Codecs[0]
				byKind[k].add(row, truth)
				byFamily[f].add(row, truth)
				if p := row.Projection; !p.CannotTell && (truth < p.LowBytes || truth > p.HighBytes) {
					t.Logf("missed: %s %d, %s: %d is outside %d to %d", family.name, seed, kind.name, truth, p.LowBytes, p.HighBytes)
				}
			}
		}
	}
	check := func(name string, c tally, tells float64) {
		if t.Logf("%s: %v", name, c); float64(c.held) < 0.93*float64(c.told) || float64(c.told) < tells*float64(c.all) {
			t.Errorf("%s: too few ranges, or too few that hold", name)
		}
	}
	for k, kind := range kinds {
		check(kind.name, byKind[k], 0.4)
	}
	for f, family := range families {
		check(family.name, byFamily[f], family.tells)
	}
}
