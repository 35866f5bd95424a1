package main

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/userinfo"
)

func cacheArgs(more string) []string {
	return append([]string{"cache", "-", "--types", vector("userinfo/types.scala")}, strings.Fields(more)...)
}

func TestCacheGivesSparksBlocksFromStandardInput(t *testing.T) {
	var run struct{ Blocks []report.Block }
	if err := json.Unmarshal([]byte(readVector(t, "../cache/scenarios/java-spill.json")), &run); err != nil {
		t.Fatal(err)
	}
	out := kryoscope(t, userinfo.Rows(400_000), cacheArgs("--json --codec java --partitions 8 --level MEMORY_AND_DISK_SER --storage-bytes 10066329")...).ok(t)
	var answer report.Cache
	if err := json.Unmarshal([]byte(out), &answer); err != nil || len(answer.Codecs) != 1 || answer.Codecs[0].ID != "java" {
		t.Fatalf("%v in %s", err, out)
	}
	if !slices.EqualFunc(answer.Codecs[0].Blocks, run.Blocks, func(a, b report.Block) bool {
		return a.Index == b.Index && a.Records == b.Records && a.Bytes == b.Bytes && a.Where == b.Where
	}) {
		t.Errorf("blocks = %+v, Spark's %+v", answer.Codecs[0].Blocks, run.Blocks)
	}
	wantText(t, out, `"why": "Unrolling it`)
}

func TestCacheProjectsInText(t *testing.T) {
	out := kryoscope(t, userinfo.Rows(5000), cacheArgs("--rows 42,903,237 --partitions 122 --heap 1236m --level MEMORY_AND_DISK_SER --block 3")...).ok(t)
	wantText(t, out, "This job does not fit", "java: first shortage at task 4", "objects: first shortage", "##dd", "Fraction Cached",
		"Smallest heap", "Block 3, 351,666 records", "Values grow along the sample")
}

func TestAClusterGetsARange(t *testing.T) {
	rows, flags := userinfo.Rows(5000), "--rows 42,903,237 --partitions 122 --executors 2 --cores 4 --heap 1700m"
	wantText(t, kryoscope(t, rows, cacheArgs(flags)...).ok(t), "This job may fit in memory. It ends with 110 to 122 of 122 partitions in memory",
		"java: may fit", "122 (110 to 122)", "1474m (in a container of 1858m)", "a heap of 1878m. That heap takes a container of 2262m", "a container of 2084m with 384m of overhead")

	var answer report.Cache
	if err := json.Unmarshal([]byte(kryoscope(t, rows, cacheArgs(flags+" --json")...).ok(t)), &answer); err != nil {
		t.Fatal(err)
	}
	if own := answer.Codecs[0]; own.Fits || !own.MayFit || own.SmallestHeap != "1878m" || own.Range.SmallestHeap != (report.Interval{Low: 1474 << 20, High: 1878 << 20}) {
		t.Errorf("fits = %t, may fit = %t, from %s, within %+v", own.Fits, own.MayFit, own.SmallestHeap, own.Range)
	}
	advise := slices.Replace(cacheArgs(flags), 0, 1, "advise")
	wantText(t, kryoscope(t, rows, advise...).ok(t), "The job may fit in memory as it is", "May fit, 110 to 122 of 122 partitions")
}

func TestCacheRefusals(t *testing.T) {
	for _, c := range []struct {
		flags  string
		status int
		want   string
	}{
		{"--partitions 0 --level DISK_ONLY --heap 1g", exitBadInput, "from 1 to 200,000"},
		{"--partitions 2 --level SOMEWHERE --heap 1g", exitBadInput, "MEMORY_AND_DISK_SER"},
		{"--partitions 2 --level DISK_ONLY --heap 100m", exitBadInput, "from 450m"},
		{"--partitions 2 --level DISK_ONLY --heap 1g --block 2", exitBadInput, "from 0 to 1"},
		{"--api pyspark --level MEMORY_ONLY_SER", exitBadInput, "MEMORY_AND_DISK_DESER"},
		{"--api sql", exitBadUsage, "rdd, java-rdd, dataset, pyspark"},
		{"--collector serial --heap 450m", exitBadInput, "from 466m"},
		{"--partitions 2 --level DISK_ONLY --heap 1g --storage-bytes 5", exitBadUsage, "not both"},
		{"--partitions 2 --level DISK_ONLY --heap 1g --codec avro", exitBadUsage, "cannot cache with avro"},
	} {
		if got := kryoscope(t, userinfo.Rows(10), cacheArgs(c.flags)...); got.status != c.status || got.stdout != "" || !strings.Contains(got.stderr, c.want) {
			t.Errorf("%s: %+v, want status %d and %q", c.flags, got, c.status, c.want)
		}
	}
}

func TestLogs(t *testing.T) {
	path := vector("../cache/logs/java-spill.log")
	wantText(t, kryoscope(t, "", "logs", path).ok(t), "RDD 3: first shortage at task 5", "[#####ddd]")

	var answer struct{ Blocks []map[string]any }
	if err := json.Unmarshal([]byte(kryoscope(t, "", "logs", "--json", path).ok(t)), &answer); err != nil || len(answer.Blocks) != 8 {
		t.Fatalf("%v, %v", err, answer)
	}
	if first, last := answer.Blocks[0], answer.Blocks[7]; first["rdd"] != 3.0 || first["bytes"] != 1806643.0 || last["where"] != "disk" || last["bytes"] != nil {
		t.Errorf("blocks = %v", answer.Blocks)
	}

	filtered := kryoscope(t, "", "logs", "--filter", path).ok(t)
	if n := strings.Count(filtered, "\n"); n == 0 || n != strings.Count(filtered, " MemoryStore: ") {
		t.Errorf("filtered:\n%s", filtered)
	}
	wantText(t, kryoscope(t, "nothing\n", "logs", "-").ok(t), "no cache lines", "INFO")
	wantText(t, kryoscope(t, "nothing\n", "logs", "--filter", "-").stderr, "no cache lines")
}
