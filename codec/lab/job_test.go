package lab

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/userinfo"
)

func mustCache(t *testing.T, e experiment.Experiment) *report.Cache {
	t.Helper()
	cache, err := mustOpen(t, e).Cache(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return cache
}

func TestTheJobFollowsFromWhatWasGiven(t *testing.T) {
	const class, table = "case class A(n: Int)", "n int"
	for want, e := range map[string]experiment.Experiment{
		"Scala RDD · MEMORY_AND_DISK_SER · Java serialization":                 {Types: class},
		"Scala RDD of Rows (df.rdd) · MEMORY_AND_DISK_SER · unregistered Kryo": {Types: table, API: "rdd", Codecs: []string{"avro", "kryo", "java"}},
		"Dataset · MEMORY_AND_DISK · Java serialization":                       {Types: class, Current: "columnar"},
		"DataFrame · MEMORY_AND_DISK · registered Kryo":                        {Types: table, Current: "kryo-registered"},
		"PySpark DataFrame · MEMORY_AND_DISK_DESER · Java serialization":       {API: "pyspark"},
		"PySpark DataFrame · MEMORY_ONLY · Java serialization · lz4":           {API: "pyspark", Cache: experiment.CacheInputs{Level: "memory_only"}},
	} {
		e.Records = "1\n2\n"
		if sizes, cache := mustSizes(t, mustOpen(t, e)), mustCache(t, e); sizes.Job.Words != want || cache.Job.Words != sizes.Job.Words || cache.Codecs[0].Level != cache.Job.Level {
			t.Errorf("got %+v and %+v, want %s", sizes.Job, cache.Job, want)
		}
	}
}

func TestAnEmptyCellIsWhatTheJobsReaderMakesOfIt(t *testing.T) {
	e := experiment.Experiment{Types: "id int, note string", Records: strings.Repeat("1,\n", 1000), Codecs: []string{"json"}}
	l := mustOpen(t, e)
	for _, c := range [][3]string{{"dataset", "", "null"}, {"rdd", "", `""`}, {"pyspark", "", "null"}, {"pyspark", "text", `""`}} {
		e.API, e.Reading.EmptyCells = c[0], c[1]
		var block strings.Builder
		l, err := l.Reopen(t.Context(), e, Options{})
		if err == nil {
			err = l.Encode(t.Context(), "json", &block)
		}
		if err != nil || !strings.HasPrefix(block.String(), `{"id":1,"note":`+c[2]+"}") {
			t.Errorf("%v: %.30s, %v", c, block.String(), err)
		}
	}
}

func TestOnlyAClassTagSwitchesToKryo(t *testing.T) {
	e := experiment.Experiment{Root: "String", Records: strings.Repeat("some text\n", 500), Cache: experiment.CacheInputs{Partitions: 1}}
	sizes := mustSizes(t, mustOpen(t, e)).Codecs
	for id, want := range map[string]int64{"java-rdd": sizes[0].Bytes, "rdd": sizes[1].Bytes} {
		if e.API = id; mustCache(t, e).Codecs[0].Bytes != want || mustSizes(t, mustOpen(t, e)).Held.Bytes != want {
			t.Errorf("%s does not cache %d bytes", id, want)
		}
	}
}

func TestEverythingFitsOnlyWhereEveryRowDoes(t *testing.T) {
	e := userInfos(5000)
	for heap, want := range map[string]string{"1g": "This job does not fit", "4g": "This job fits in memory.", "20g": "Everything fits in memory."} {
		e.Cache = experiment.CacheInputs{Rows: userinfo.BenchmarkRows, Partitions: 122, Heap: heap}
		wantText(t, mustCache(t, e).Lead, want)
	}
}

func TestADataFramesAnswersSayNothingOfKryo(t *testing.T) {
	e := experiment.Experiment{Types: "id int, name string, gender string, party string", Records: userinfo.Rows(500)}
	sizes, cache := mustSizes(t, mustOpen(t, e)), mustCache(t, e)
	if said := sizes.Text + cache.Text + mustAdvise(t, e).Text; strings.Contains(said, "Kryo") || len(cache.Rows()) != 1 {
		t.Errorf("%d rows, and: %s", len(cache.Rows()), said)
	}
}

func TestEverySampleIsFromAllThroughTheFile(t *testing.T) {
	// The first half compresses to nothing, and alone fills the memory for records.
	rng := rand.New(rand.NewPCG(1, 2))
	var records strings.Builder
	records.WriteString(strings.Repeat("1,"+strings.Repeat("a", 2000)+"\n", 13_000))
	for range 13_000 {
		records.WriteString("1,")
		for range 125 {
			fmt.Fprintf(&records, "%016x", rng.Uint64())
		}
		records.WriteString("\n")
	}
	e := experiment.Experiment{Root: "(Int, String)", Records: records.String(), Codecs: []string{"java"}}
	grid, err := mustOpen(t, e).Compression(t.Context(), false)
	if zstd := grid.Rows[0].Cells[3].PerRecord; err != nil || zstd < 450 || zstd > 600 {
		t.Errorf("zstd takes %.0f bytes a record (%v), where half the records take about 1,000", zstd, err)
	}
}

// In PySpark 4.1.2, count() left 15 of 16 blocks in a store that had under 1 MiB to spare.
func TestADatasetNeedsRoomForTheNextStagesCode(t *testing.T) {
	e := experiment.Experiment{API: "dataset", Types: userinfo.Types, Records: userinfo.Rows(300_000), Cache: experiment.CacheInputs{Level: "MEMORY_AND_DISK_SER"}}
	bytes := mustCache(t, e).Codecs[0].Bytes
	for spare, want := range map[int64]bool{1<<20 - 1: false, 1 << 20: true} {
		if e.Cache.StorageBytes = bytes + spare; mustCache(t, e).Codecs[0].Fits != want {
			t.Errorf("with %d bytes to spare, fits is not %t", spare, want)
		}
	}
}

func TestADatasetsLaterStagesPushBlocksOutOfAFullStore(t *testing.T) {
	e := userInfos(5000)
	e.API, e.Cache = "dataset", experiment.CacheInputs{Partitions: 4}
	roomy := mustCache(t, e).Codecs[0]
	e.Cache.StorageBytes = 1<<20 + roomy.Bytes/2
	full := mustCache(t, e).Codecs[0]
	if roomy.Basis != report.Exact || full.Basis != report.Estimated || full.Blocks[0].Where != report.Disk || *full.FirstShortage == 0 {
		t.Errorf("with room the row is %s; without, %s, %s, and its first block is in %s", roomy.Basis, full.Basis, full.Outcome, full.Blocks[0].Where)
	}
}
