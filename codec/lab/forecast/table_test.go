package forecast_test

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"testing"

	parquetgo "github.com/parquet-go/parquet-go"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/lab"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/source"
	"github.com/kryoscope/kryoscope/codec/source/parquet"
)

type ride struct {
	ID  int64  `parquet:"id"`
	Who string `parquet:"who"`
}

// rides returns a table of one file for each of the counts, in row groups of 25,000.
func rides(t *testing.T, rng *rand.Rand, who func(row int) string, counts ...int) lab.Options {
	t.Helper()
	folder, row := &source.Folder{Name: "rides"}, 0
	for i, count := range counts {
		rows := make([]ride, count)
		for j := range rows {
			rows[j], row = ride{rng.Int64N(1e6), who(row)}, row+1
		}
		var file bytes.Buffer
		if err := parquetgo.Write(&file, rows, parquetgo.MaxRowsPerRowGroup(25_000)); err != nil {
			t.Fatal(err)
		}
		content := io.NewSectionReader(bytes.NewReader(file.Bytes()), 0, int64(file.Len()))
		folder.Files = append(folder.Files, source.FileOf(fmt.Sprintf("part-%05d.parquet", i), content))
	}
	return lab.Options{Folder: folder, Parquet: parquet.Open}
}

// regional has other values in each stretch of the table, as one that is partitioned does.
var regional = family{"regional", func(rng *rand.Rand, rows int) func(int) string {
	regions := make([][]string, 2+rng.IntN(30))
	for i := range regions {
		regions[i] = vocabulary(rng, 5<<rng.IntN(11))
	}
	return func(row int) string {
		all := regions[row*len(regions)/rows]
		return all[rng.IntN(len(all))]
	}
}, 0.7}

// TestATablesFirstAnswerHolds is TestRangesHold for rows that are drawn from all through a table.
func TestATablesFirstAnswerHolds(t *testing.T) {
	const rows, drawn = 200_000, 10_000
	files, err := strconv.Atoi(cmp.Or(os.Getenv("KRYOSCOPE_CASES"), "2"))
	if err != nil {
		t.Fatal(err)
	}
	byKind := make([]tally, len(kinds))
	for f, family := range append(slices.Clone(families), regional) {
		for seed := range uint64(files) {
			rng := rand.New(rand.NewPCG(seed, uint64(f)))
			o := rides(t, rng, family.text(rng, rows), rows/2, rows/8, 3*rows/8)
			whole := open(t, experiment.Experiment{}, o)
			o.Limit = drawn
			first := open(t, experiment.Experiment{}, o)
			for k, kind := range kinds {
				if kind.api == "rdd" && kind.name != "Kryo" {
					continue
				}
				for _, o := range []*opened{&whole, &first} {
					o.experiment.API, o.experiment.Codecs, o.experiment.Types = kind.api, []string{kind.codec}, "case class Ride(id: Long, who: String)"
					o.experiment.Conf = map[string]string{conf.RDDCompress: strconv.FormatBool(kind.compression != "")}
				}
				in := experiment.CacheInputs{Cores: 2, Level: kind.level}
				exact, answer := ask(t, whole, in), ask(t, first, in)
				truth, row := exact.Codecs[0], answer.Codecs[0]
				if answer.Basis != report.Projected || !slices.EqualFunc(row.Blocks, truth.Blocks, func(a, b report.Block) bool { return a.Records == b.Records }) {
					t.Fatalf("%s %d: the %s answer has the blocks %v, want the records of %v", family.name, seed, answer.Basis, row.Blocks, truth.Blocks)
				}
				byKind[k].add(row, truth.Bytes)
				if p := row.Projection; !p.CannotTell && (truth.Bytes < p.LowBytes || truth.Bytes > p.HighBytes) {
					t.Logf("missed: %s %d, %s: %d is outside %d to %d", family.name, seed, kind.name, truth.Bytes, p.LowBytes, p.HighBytes)
				}
			}
		}
	}
	for k, c := range byKind {
		if c.all == 0 {
			continue
		}
		if t.Logf("%s: %v", kinds[k].name, c); float64(c.held) < 0.93*float64(c.told) || float64(c.told) < 0.8*float64(c.all) {
			t.Errorf("%s: too few ranges, or too few that hold", kinds[k].name)
		}
	}
}

func TestOnePartStandsForItsTable(t *testing.T) {
	const parts, each = 12, 30_000
	rng := rand.New(rand.NewPCG(1, 1))
	o := rides(t, rng, func(int) string { return letters(rng, 3+rng.IntN(20)) }, slices.Repeat([]int{each}, parts)...)
	e := experiment.Experiment{Conf: map[string]string{conf.OpenCost: "64k"}}
	exact := ask(t, open(t, e, o), experiment.CacheInputs{Cores: 5})
	var size int64
	for _, f := range o.Folder.Files {
		size += f.Size
	}
	o.Folder = &source.Folder{Name: "rides", Files: o.Folder.Files[:1]}
	for _, in := range []experiment.CacheInputs{{Cores: 5, FileBytes: size}, {Cores: 5, Rows: parts * each}} {
		answer := ask(t, open(t, e, o), in)
		p, truth := answer.Codecs[0].Projection, exact.Codecs[0].Bytes
		if answer.Partitions != exact.Partitions || truth < p.LowBytes || truth > p.HighBytes || p.HighBytes-p.LowBytes > truth/5 {
			t.Errorf("%+v: %d partitions of %d to %d bytes, want %d of %d", in, answer.Partitions, p.LowBytes, p.HighBytes, exact.Partitions, truth)
		}
		if in.Rows > 0 && answer.Records != in.Rows {
			t.Errorf("%d rows, want %d", answer.Records, in.Rows)
		}
	}

	// Far more files than are cut one by one.
	const rows = 100_000_000_007
	answer := ask(t, open(t, e, o), experiment.CacheInputs{Rows: rows})
	if want := float64(rows) / each * float64(size/parts+64<<10) / (128 << 20); answer.Records != rows || float64(answer.Partitions) < 0.97*want || float64(answer.Partitions) > 1.03*want {
		t.Errorf("%d rows in %d partitions, want %d in about %.0f", answer.Records, answer.Partitions, int64(rows), want)
	}
}
