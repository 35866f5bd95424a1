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
	"github.com/kryoscope/kryoscope/codec/job/api"
	"github.com/kryoscope/kryoscope/codec/lab"
	"github.com/kryoscope/kryoscope/codec/report"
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

// opened is a lab that is asked about one job after another.
type opened struct {
	*lab.Lab
	experiment experiment.Experiment
	options    lab.Options
}

func open(t testing.TB, e experiment.Experiment, o lab.Options) opened {
	t.Helper()
	l, err := lab.Open(t.Context(), e, o)
	if err != nil {
		t.Fatal(err)
	}
	return opened{l, e, o}
}

func (o opened) cache(ctx context.Context, in experiment.CacheInputs) (*report.Cache, error) {
	o.experiment.Cache = in
	l, err := o.Reopen(ctx, o.experiment, o.options)
	if err != nil {
		return nil, err
	}
	return l.Cache(ctx)
}

func ask(t testing.TB, l opened, in experiment.CacheInputs) *report.Cache {
	t.Helper()
	answer, err := l.cache(t.Context(), in)
	if err != nil {
		t.Fatal(err)
	}
	return answer
}

func predict(t testing.TB, e experiment.Experiment, in experiment.CacheInputs) *report.Cache {
	t.Helper()
	e.Cache = in
	answer, err := open(t, e, lab.Options{CacheOnly: true}).Cache(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return answer
}

// setUp returns a recorded run as an experiment without records.
func setUp(run runs.Run) experiment.Experiment {
	e := experiment.Experiment{Types: userinfo.Types, Codecs: []string{api.Java}, Conf: map[string]string{}}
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
		e.Codecs, e.Cache.Level = []string{api.Columnar}, "MEMORY_AND_DISK"
	case run.Conf["spark.kryo.registrator"] != "":
		e.Codecs = []string{api.KryoRegistered}
	case run.Conf["spark.serializer"] != "":
		e.Codecs = []string{api.Kryo}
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
			answer := predict(t, e, e.Cache)
			if answer.StorageBytes != run.Limit || answer.Records != int64(run.Rows) {
				t.Errorf("limit %d and %d records, want %d and %d", answer.StorageBytes, answer.Records, run.Limit, run.Rows)
			}
			row := answer.Codecs[0]
			switch run.Name {
			case "java-lz4", "kryo-zstd": // a stand-in, and a library's matches
				compareSizes(t, row, run, compress.ErrorBound)
			default:
				runs.Compare(t, row.Blocks, run.Blocks)
				if row.Basis != report.Exact {
					t.Errorf("basis = %s", row.Basis)
				}
			}
		})
	}
}

func compareSizes(t *testing.T, row report.CacheRow, run runs.Run, bound float64) {
	t.Helper()
	if row.Basis != report.Estimated || len(row.Blocks) != len(run.Blocks) {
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
	l.experiment.Conf = map[string]string{conf.MemoryFraction: "0.01"}
	answer := ask(t, l, experiment.CacheInputs{Partitions: 4, Heap: "500m", Level: "MEMORY_AND_DISK"})
	if once > len(e.Records)*5/4 || source.read != once || answer.Codecs[0].Fits {
		t.Errorf("read %d bytes of %d, then %d more; %s", once, len(e.Records), source.read-once, answer.Text)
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
	answer := predict(t, users(3, api.Java), experiment.CacheInputs{Partitions: 1000})
	blocks := answer.Codecs[0].Blocks
	// An empty Java stream is its 4-byte header.
	if len(blocks) != len(rows(3)) || answer.Records != 3 || blocks[0].Records != 1 || blocks[1].Records != 0 || blocks[1].Bytes != 4 {
		t.Errorf("%d blocks, %d records, the first %+v", len(blocks), answer.Records, blocks[:2])
	}
}

func TestAGzipFileIsOnePartition(t *testing.T) {
	e := users(5000, api.Kryo)
	want := predict(t, e, experiment.CacheInputs{Partitions: 1}).Codecs[0].Blocks
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = io.WriteString(w, e.Records)
	w.Close()
	e.Records = packed.String()
	answer := predict(t, e, experiment.CacheInputs{Partitions: 8})
	if !reflect.DeepEqual(answer.Codecs[0].Blocks, want) || !strings.Contains(strings.Join(answer.Notes.Texts(), " "), "gzip") {
		t.Errorf("blocks = %+v, notes = %q", answer.Codecs[0].Blocks, answer.Notes)
	}
}

func TestLateSurprisesInALargeFile(t *testing.T) {
	e, in := users(500_000, api.Java), experiment.CacheInputs{Partitions: 5}
	clean := e.Records
	e.Records = "\n" + clean + "\n\n"
	if answer := predict(t, e, in); answer.Records != 500_000 || !strings.Contains(strings.Join(answer.Notes.Texts(), " "), "3 empty rows") {
		t.Errorf("%d records, notes %q", answer.Records, answer.Notes)
	}
	e.Records, e.Reading.Quotes = clean+"7\t\"two\nlines\"\tx\ty\n", "yes"
	if answer := predict(t, e, in); answer.Records != 500_001 || answer.Partitions != 5 {
		t.Errorf("%d records in %d partitions", answer.Records, answer.Partitions)
	}
}

func TestOneCodecsRefusalLeavesTheOthers(t *testing.T) {
	e := experiment.Experiment{Types: "class Point { int x; int y; }", Records: "1,2\n3,4\n", Codecs: []string{"java", "kryo", "avro"}}
	answer := predict(t, e, experiment.CacheInputs{})
	if len(answer.Codecs) != 2 || !strings.Contains(answer.Codecs[0].Error, "Serializable") || !answer.Codecs[1].Fits || !answer.Objects.Fits {
		t.Errorf("report = %+v", answer)
	}
	// Objects that stay in memory are never serialized.
	if row := predict(t, e, experiment.CacheInputs{Level: "MEMORY_ONLY"}).Codecs[0]; row.Error != "" || !row.Fits {
		t.Errorf("row = %+v", row)
	}
}

func TestSpilledObjectsWithTransientFieldsAreAnEstimate(t *testing.T) {
	e := experiment.Experiment{Types: "case class A(n: Int, @transient note: String)", Records: "1,a\n2,b\n"}
	for limit, want := range map[int64]report.Basis{1000: report.Estimated, 1 << 30: report.Exact} {
		if row := predict(t, e, experiment.CacheInputs{Level: "MEMORY_AND_DISK", StorageBytes: limit}).Codecs[0]; row.Basis != want {
			t.Errorf("in %d bytes: basis = %s, want %s", limit, row.Basis, want)
		}
	}
}

func TestBadInputsNameWhatIsAllowed(t *testing.T) {
	l := open(t, users(10), lab.Options{})
	for want, in := range map[string]experiment.CacheInputs{
		"from 450m":            {Heap: "449m"},
		"such as 512m or 4g":   {Heap: "1.5g"},
		"g1, serial, parallel": {Collector: "zgc"},
		"from 1 to 200,000":    {Partitions: -1},
		"from 1 to 1,024":      {Cores: 5000},
		"not both":             {Rows: 1, FileBytes: 1},
		"128m for HDFS":        {BlockSize: "0"},
		"raise the block":      {FileBytes: 1 << 50},
	} {
		var p *experiment.Problem
		if _, err := l.cache(t.Context(), in); !errors.As(err, &p) || p.In != experiment.InCache || !strings.Contains(p.Message, want) {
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
	if _, err := l.cache(ctx, experiment.CacheInputs{}); !errors.Is(err, context.Canceled) {
		t.Fatalf("error = %v", err)
	}
	if answer := ask(t, l, experiment.CacheInputs{}); answer.Records != 50_000 {
		t.Errorf("%d records", answer.Records)
	}
}
