package forecast_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/internal/runs"
	"github.com/kryoscope/kryoscope/codec/job/api"
	"github.com/kryoscope/kryoscope/codec/lab"
	"github.com/kryoscope/kryoscope/codec/report"
)

func outcomeOf(run runs.Run) (bytes int64, shortage int) {
	shortage = -1
	for _, b := range run.Blocks {
		if bytes += b.Bytes; shortage < 0 && b.Where != report.Memory {
			shortage = b.Index
		}
	}
	return bytes, shortage
}

func off(got, want int64) float64 { return math.Abs(float64(got)/float64(want) - 1) }

func TestFiveThousandRowsProjectTheFullSizeRuns(t *testing.T) {
	for _, run := range runs.All(t, "full-size") {
		e := setUp(run)
		e.Records, e.Cache.Rows = rows(5000), int64(run.Rows)
		answer := predict(t, e, e.Cache)
		row, p := answer.Codecs[0], answer.Codecs[0].Projection
		bytes, shortage := outcomeOf(run)
		if p.LowBytes > bytes || p.HighBytes < bytes || *p.Earliest > shortage || *p.Latest < shortage {
			t.Errorf("%s: Spark's %d bytes and task %d are outside %+v", run.Name, bytes, shortage, row.Reach())
		}
		if len(answer.Warnings) != 1 || !strings.Contains(answer.Warnings[0].Text, "UserInfo.id") || row.Basis != report.Projected {
			t.Errorf("%s: basis %s, warnings %q", run.Name, row.Basis, answer.Warnings)
		}
		if gap := *row.FirstShortage - shortage; off(row.Bytes, bytes) > 0.02 || gap < -2 || gap > 2 {
			t.Errorf("%s: %d bytes and task %d, Spark's %d and %d", run.Name, row.Bytes, *row.FirstShortage, bytes, shortage)
		}
	}
}

func TestAFileSizeGivesRowsWithARange(t *testing.T) {
	run := runs.Load(t, "full-size", "java")
	answer := predict(t, users(5000, api.Java), experiment.CacheInputs{FileBytes: run.FileBytes})
	bytes, _ := outcomeOf(run)
	p := answer.Codecs[0].Projection
	if answer.Partitions != 29 || off(answer.Records, int64(run.Rows)) > 0.02 || p.LowBytes > bytes || p.HighBytes < bytes ||
		!strings.Contains(strings.Join(answer.Warnings.Texts(), ""), "UserInfo.id") {
		t.Errorf("%s %+v %q", answer.Scale(), p, answer.Warnings)
	}
}

func TestAProjectionIsCloseToTheWholeFile(t *testing.T) {
	for _, c := range []struct {
		sample, partitions int
		level, compression string
		bound              float64
	}{
		{2000, 4, "MEMORY_ONLY", "", 0.02},
		{2000, 2000, "MEMORY_ONLY_SER", "", 0.03}, // ten rows a block: the cost per block matters
		{20, 4, "MEMORY_ONLY_SER", "", 0.08},      // fewer rows than Java writes between resets
		{10_000, 1, "MEMORY_ONLY_SER", "zstd", 0.08},
		{10_000, 1, "MEMORY_ONLY_SER", "lz4", 0.08},
	} {
		whole, sample := users(20_000, "java", "kryo", "kryo-registered"), users(c.sample, "java", "kryo", "kryo-registered")
		if c.compression != "" {
			whole.Conf = map[string]string{conf.RDDCompress: "true", conf.CompressionCodec: c.compression}
			whole.Codecs = append(whole.Codecs, "columnar")
			sample.Conf, sample.Codecs = whole.Conf, whole.Codecs
		}
		in := experiment.CacheInputs{Partitions: c.partitions, Level: c.level}
		exact := predict(t, whole, in)
		in.Rows = exact.Records
		for i, row := range predict(t, sample, in).Rows() {
			if want := exact.Rows()[i].Bytes; off(row.Bytes, want) > c.bound {
				t.Errorf("%+v: %s takes %d bytes, and %d from the whole file", c, row.ID, row.Bytes, want)
			}
		}
	}
}

func TestASmallSampleDoesNotChargeEachRowForItsBatch(t *testing.T) {
	in := experiment.CacheInputs{Partitions: 1, Level: "MEMORY_AND_DISK"}
	want := predict(t, users(30_000, "columnar"), in).Codecs[0].Bytes
	in.Rows = 30_000
	if got := predict(t, users(250, "columnar"), in).Codecs[0].Bytes; off(got, want) > 0.1 {
		t.Errorf("%d bytes from 250 rows, and %d from all", got, want)
	}
}

func TestFewerRowsThanPartitionsLeaveEmptyBlocks(t *testing.T) {
	row := predict(t, users(3, "java"), experiment.CacheInputs{Rows: 2, Partitions: 5}).Codecs[0]
	if b := row.Blocks; b[1].Records != 1 || b[2].Records != 0 || b[2].Bytes != 4 || row.Projection.HighBytes <= row.Bytes {
		t.Errorf("blocks = %+v, %+v", b, row.Projection)
	}
}

func TestWarnings(t *testing.T) {
	var steady, growing strings.Builder
	for i := range 2000 {
		fmt.Fprintf(&steady, "%d,%s\n", i*7919%1000, strings.Repeat("x", 1+i*31%17))
		fmt.Fprintf(&growing, "5,%s\n", strings.Repeat("x", 10+i/100))
	}
	for _, c := range []struct{ records, compress, want string }{
		{steady.String(), "false", ""},
		{growing.String(), "false", "Records grow along the sample"},
		{steady.String(), "true", "too small to tell how the whole data set compresses"},
		{"1,a\n", "false", "A sample of 1 row is too small"},
	} {
		e := experiment.Experiment{Records: c.records, Root: "(Int, String)", Conf: map[string]string{conf.RDDCompress: c.compress}}
		got := strings.Join(predict(t, e, experiment.CacheInputs{Rows: 1e8}).Warnings.Texts(), " ")
		if !strings.Contains(got, c.want) || c.want == "" && got != "" {
			t.Errorf("warnings = %q, want %q", got, c.want)
		}
	}
}

func TestTheMostRowsFitAndMoreDoNot(t *testing.T) {
	l := open(t, users(1000, "java", "kryo-registered", "columnar"), lab.Options{})
	for _, in := range []experiment.CacheInputs{
		{Rows: 1e9, Partitions: 100, Level: "MEMORY_ONLY_SER"},
		{Rows: 1000, Partitions: 7, Level: "MEMORY_AND_DISK_SER", Executors: 3, Cores: 2},
		{Rows: 1e9, Partitions: 3, Level: "MEMORY_ONLY", Heap: "40g"},
	} {
		for i, row := range ask(t, l, in).Rows() {
			most, more := in, in
			most.Rows, more.Rows = row.MostRows, row.MostRows+int64(in.Partitions)
			if !ask(t, l, most).Rows()[i].Fits || in.Cores == 0 && ask(t, l, more).Rows()[i].Fits {
				t.Errorf("%+v: %d is not the most rows of %s", in, row.MostRows, row.ID)
			}
		}
	}
}

func TestTheCostDoesNotDependOnTheRowCount(t *testing.T) {
	l := open(t, users(1000), lab.Options{})
	allocations := func(rows int64) float64 {
		return testing.AllocsPerRun(1, func() { ask(t, l, experiment.CacheInputs{Rows: rows, Partitions: 10, Heap: "64t"}) })
	}
	if few, many := allocations(1e6), allocations(experiment.MaxRows/100); many > 2*few {
		t.Errorf("%v allocations for a million rows, %v for a hundred billion", few, many)
	}
}
