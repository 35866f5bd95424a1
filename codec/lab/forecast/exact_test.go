package forecast_test

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"io"
	"math"
	"reflect"
	"strings"
	"sync"
	"testing"

	"github.com/kryoscope/kryoscope/codec/compress"
	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/internal/runs"
	"github.com/kryoscope/kryoscope/codec/lab"
	"github.com/kryoscope/kryoscope/codec/userinfo"
)

var millionRows = sync.OnceValue(func() string { return userinfo.Rows(1_000_000) })

// rows returns the first n UserInfo rows.
func rows(n int) string {
	end := 0
	for range n {
		end += strings.IndexByte(millionRows()[end:], '\n') + 1
	}
	return millionRows()[:end]
}

func users(n int, codecs ...string) experiment.Experiment {
	return experiment.Experiment{Records: rows(n), Types: userinfo.Types, Codecs: codecs}
}

func open(t testing.TB, e experiment.Experiment, o lab.Options) *lab.Lab {
	t.Helper()
	l, err := lab.Open(t.Context(), e, o)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func ask(t testing.TB, l *lab.Lab, in experiment.CacheInputs) *experiment.Cache {
	t.Helper()
	report, err := l.Cache(t.Context(), in)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func predict(t testing.TB, e experiment.Experiment, in experiment.CacheInputs) *experiment.Cache {
	t.Helper()
	return ask(t, open(t, e, lab.Options{CacheOnly: true}), in)
}

// setUp returns a recorded run as an experiment without records.
func setUp(run runs.Run) experiment.Experiment {
	e := experiment.Experiment{Types: userinfo.Types, Codecs: []string{experiment.Java}, Conf: map[string]string{}}
	e.Cache = experiment.CacheInputs{Partitions: run.Requested, Level: run.Level}
	if run.MaxMemory > 0 {
		e.Cache.Heap = conf.SizeText(run.MaxMemory)
	}
	for key, value := range run.Conf {
		if _, modelled := conf.Defaults()[key]; modelled {
			e.Conf[key] = value
		}
	}
	switch {
	case run.Element == "Dataset":
		e.Codecs, e.Cache.Level = []string{experiment.Columnar}, "MEMORY_AND_DISK"
	case run.Conf["spark.kryo.registrator"] != "":
		e.Codecs = []string{experiment.KryoRegistered}
	case run.Conf["spark.serializer"] != "":
		e.Codecs = []string{experiment.Kryo}
	}
	return e
}

// withElements fills in the records, which every run read from the same file.
func withElements(e experiment.Experiment, run runs.Run) experiment.Experiment {
	e.Records = rows(run.Rows)
	if root, ok := map[string]string{"String": "String", "Long": "Long", "Pair": "(Long, String)"}[run.Element]; ok {
		e.Types, e.Root = "", root
	}
	return e
}

func TestRecordedRuns(t *testing.T) {
	for _, run := range runs.All(t, "scenarios") {
		t.Run(run.Name, func(t *testing.T) {
			t.Parallel()
			e := withElements(setUp(run), run)
			report := predict(t, e, e.Cache)
			if report.StorageBytes != run.Limit || report.Records != int64(run.Rows) {
				t.Errorf("limit %d and %d records, want %d and %d", report.StorageBytes, report.Records, run.Limit, run.Rows)
			}
			row := report.Codecs[0]
			switch {
			case run.Element == "Dataset":
				compareSizes(t, row, run, 0.01)
			case e.Conf[conf.RDDCompress] != "":
				compareSizes(t, row, run, compress.ErrorBound)
			default:
				runs.Compare(t, row.Blocks, run.Blocks)
				if row.Basis != experiment.Exact {
					t.Errorf("basis = %s", row.Basis)
				}
			}
		})
	}
}

func compareSizes(t *testing.T, row experiment.CacheRow, run runs.Run, bound float64) {
	t.Helper()
	if row.Basis != experiment.Estimated || len(row.Blocks) != len(run.Blocks) {
		t.Fatalf("basis %s, %d blocks", row.Basis, len(row.Blocks))
	}
	for i, want := range run.Blocks {
		if got := row.Blocks[i]; got.Records != want.Records || want.Bytes > 0 && math.Abs(float64(got.Bytes)/float64(want.Bytes)-1) > bound {
			t.Errorf("block = %+v, Spark's %+v", got, want)
		}
	}
}

// countingSource counts the bytes that are read from it.
type countingSource struct {
	*strings.Reader
	mu   sync.Mutex
	read int
}

func (s *countingSource) ReadAt(p []byte, offset int64) (int, error) {
	n, err := s.Reader.ReadAt(p, offset)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.read += n
	return n, err
}

func TestTheFileIsReadOnceForAllCodecsHeapsAndLevels(t *testing.T) {
	e := users(100_000)
	source := &countingSource{Reader: strings.NewReader(e.Records)}
	o := lab.Options{Source: io.NewSectionReader(source, 0, source.Size())}
	l := open(t, e, o)
	source.read = 0
	ask(t, l, experiment.CacheInputs{Partitions: 4})
	once := source.read
	e.Conf = map[string]string{conf.MemoryFraction: "0.01"}
	l, err := l.Reopen(t.Context(), e, o)
	if err != nil {
		t.Fatal(err)
	}
	report := ask(t, l, experiment.CacheInputs{Partitions: 4, Heap: "500m", Level: "MEMORY_AND_DISK"})
	if once > len(e.Records)*5/4 || source.read != once || report.Codecs[0].Fits {
		t.Errorf("read %d bytes of %d, then %d more; %s", once, len(e.Records), source.read-once, report.Verdict)
	}
}

func TestTheSmallestHeapIsTheSmallest(t *testing.T) {
	e := users(60_000)
	e.Conf = map[string]string{conf.ReservedMemory: "0"}
	l := open(t, e, lab.Options{})
	for _, level := range []string{"MEMORY_ONLY", "MEMORY_ONLY_SER", "MEMORY_AND_DISK", "MEMORY_AND_DISK_SER"} {
		for _, projectedRows := range []int64{0, 400_000_000} {
			in := experiment.CacheInputs{Partitions: 3, Level: level, Rows: projectedRows}
			for i, row := range ask(t, l, in).Rows() {
				in.Heap = row.SmallestHeap
				heap, _ := conf.ParseSize(in.Heap, 1)
				fits := ask(t, l, in).Rows()[i].Fits
				in.Heap = conf.SizeText(heap - max(2<<20, heap>>30<<20))
				if !fits || ask(t, l, in).Rows()[i].Fits {
					t.Errorf("%s at %s, %d rows: %s is not the smallest heap", row.ID, level, projectedRows, row.SmallestHeap)
				}
			}
		}
	}
}

func TestEverySplitIsABlockEvenIfEmpty(t *testing.T) {
	report := predict(t, users(3, experiment.Java), experiment.CacheInputs{Partitions: 1000})
	blocks := report.Codecs[0].Blocks
	// An empty Java stream is its 4-byte header.
	if len(blocks) != len(rows(3)) || report.Records != 3 || blocks[0].Records != 1 || blocks[1].Records != 0 || blocks[1].Bytes != 4 {
		t.Errorf("%d blocks, %d records, the first %+v", len(blocks), report.Records, blocks[:2])
	}
}

func TestAGzipFileIsOnePartition(t *testing.T) {
	e := users(5000, experiment.Kryo)
	want := predict(t, e, experiment.CacheInputs{Partitions: 1}).Codecs[0].Blocks
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = io.WriteString(w, e.Records)
	w.Close()
	e.Records = packed.String()
	report := predict(t, e, experiment.CacheInputs{Partitions: 8})
	if !reflect.DeepEqual(report.Codecs[0].Blocks, want) || !strings.Contains(strings.Join(report.Notes, " "), "gzip") {
		t.Errorf("blocks = %+v, notes = %q", report.Codecs[0].Blocks, report.Notes)
	}
}

func TestLateSurprisesInALargeFile(t *testing.T) {
	e, in := users(500_000, experiment.Java), experiment.CacheInputs{Partitions: 5}
	clean := e.Records
	e.Records = "\n" + clean + "\n\n"
	if report := predict(t, e, in); report.Records != 500_000 || !strings.Contains(strings.Join(report.Notes, " "), "3 empty rows") {
		t.Errorf("%d records, notes %q", report.Records, report.Notes)
	}
	e.Records, e.Reading.Quotes = clean+"7\t\"two\nlines\"\tx\ty\n", "yes"
	if report := predict(t, e, in); report.Records != 500_001 || report.Partitions != 5 {
		t.Errorf("%d records in %d partitions", report.Records, report.Partitions)
	}
}

func TestOneCodecsRefusalLeavesTheOthers(t *testing.T) {
	e := experiment.Experiment{Types: "class Point { int x; int y; }", Records: "1,2\n3,4\n", Codecs: []string{"java", "kryo", "avro"}}
	report := predict(t, e, experiment.CacheInputs{})
	if len(report.Codecs) != 2 || !strings.Contains(report.Codecs[0].Error, "Serializable") || !report.Codecs[1].Fits || !report.Objects.Fits {
		t.Errorf("report = %+v", report)
	}
	// Objects that stay in memory are never serialized.
	if row := predict(t, e, experiment.CacheInputs{Level: "MEMORY_ONLY"}).Codecs[0]; row.Error != "" || !row.Fits {
		t.Errorf("row = %+v", row)
	}
}

func TestSpilledObjectsWithTransientFieldsAreAnEstimate(t *testing.T) {
	e := experiment.Experiment{Types: "case class A(n: Int, @transient note: String)", Records: "1,a\n2,b\n"}
	for limit, want := range map[int64]experiment.Basis{1000: experiment.Estimated, 1 << 30: experiment.Exact} {
		if row := predict(t, e, experiment.CacheInputs{Level: "MEMORY_AND_DISK", StorageBytes: limit}).Codecs[0]; row.Basis != want {
			t.Errorf("in %d bytes: basis = %s, want %s", limit, row.Basis, want)
		}
	}
}

func TestBadInputsNameWhatIsAllowed(t *testing.T) {
	l := open(t, users(10), lab.Options{})
	for want, in := range map[string]experiment.CacheInputs{
		"from 450m":          {Heap: "449m"},
		"such as 512m or 4g": {Heap: "1.5g"},
		"MEMORY_ONLY_SER":    {Level: "OFF_HEAP"},
		"from 1 to 200,000":  {Partitions: -1},
		"from 1 to 1,024":    {Cores: 5000},
		"not both":           {Rows: 1, FileBytes: 1},
		"128m for HDFS":      {BlockSize: "0"},
		"raise the block":    {FileBytes: 1 << 50},
	} {
		var p *experiment.Problem
		if _, err := l.Cache(t.Context(), in); !errors.As(err, &p) || p.In != experiment.InCache || !strings.Contains(p.Message, want) {
			t.Errorf("%+v: error = %v, want %q", in, err, want)
		}
	}
}

func TestACancelledPassLeavesNothingBehind(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	l := open(t, users(50_000), lab.Options{Progress: func(p experiment.Progress) {
		if strings.Contains(p.Step, "partitions") {
			cancel()
		}
	}})
	if _, err := l.Cache(ctx, experiment.CacheInputs{}); !errors.Is(err, context.Canceled) {
		t.Fatalf("error = %v", err)
	}
	if report := ask(t, l, experiment.CacheInputs{}); report.Records != 50_000 {
		t.Errorf("%d records", report.Records)
	}
}
