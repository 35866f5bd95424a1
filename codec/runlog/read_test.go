package runlog

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/internal/runs"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/source/plain"
	"github.com/kryoscope/kryoscope/codec/source/plain/charset"
)

// source unpacks and decodes a log, as Read's callers do.
func source(text string) Source {
	r, _, err := plain.Open(strings.NewReader(text), "", charset.Decode)
	if err != nil {
		r = iotest.ErrReader(err)
	}
	return Source{Reader: r}
}

func read(t *testing.T, text string) *report.Log {
	t.Helper()
	log, err := Read(t.Context(), source(text))
	if err != nil {
		t.Fatal(err)
	}
	return log
}

func recorded(t testing.TB, name string) string {
	t.Helper()
	text, err := os.ReadFile(runs.Path("logs", name+".log"))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestRecordedLogsGiveTheirRunsBlocks(t *testing.T) {
	for _, name := range []string{"java-spill", "objects-drop", "small-blocks-spill", "lru-spill"} {
		t.Run(name, func(t *testing.T) {
			run, log := runs.Load(t, "scenarios", name), read(t, recorded(t, name))
			want := [][]report.Block{run.Blocks}
			if name == "lru-spill" { // the first RDD as it was when unpersisted, and the second at the end
				want = [][]report.Block{run.Later[2].RDDs["a"].Blocks, run.Later[4].RDDs["b"].Blocks}
			}
			if len(log.RDDs) != len(want) || log.RDDs[0].Unpersisted != (name == "lru-spill") || log.Spark != "4.1.2" {
				t.Fatalf("log = %+v", log)
			}
			for i, rdd := range log.RDDs {
				if len(rdd.Blocks) != len(want[i]) || len(rdd.Executors) != 1 || conf.FormatSize(rdd.Limit) != conf.FormatSize(run.Limit) {
					t.Fatalf("RDD = %+v", rdd)
				}
				for j, b := range rdd.Blocks {
					if w := want[i][j]; b.Where != w.Where || b.DiskCopy > 0 && conf.FormatSize(b.DiskCopy) != conf.FormatSize(w.DiskCopy) || b.Where == report.Memory && conf.FormatSize(b.Bytes) != conf.FormatSize(w.Bytes) {
						t.Errorf("RDD %d: %+v, want %+v", rdd.ID, b, w)
					}
				}
			}
		})
	}
}

func gzipped(text string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = io.WriteString(w, text)
	w.Close()
	return packed.String()
}

// sketch writes each executor's blocks as index, place and KiB.
func sketch(log *report.Log) string {
	var parts []string
	for _, rdd := range log.RDDs {
		for _, e := range rdd.Executors {
			part := fmt.Sprintf("%d@%s/%d:", rdd.ID, e.Name, e.Limit>>10)
			for _, b := range e.Blocks {
				part += fmt.Sprintf(" %d %s %d", b.Index, b.Where, b.Bytes>>10)
			}
			parts = append(parts, part)
		}
	}
	return strings.Join(parts, "; ")
}

func TestOtherVersionsAndClusters(t *testing.T) {
	for _, c := range []struct{ name, log, want, outcome string }{
		{"1.x executor", `
15/04/15 11:12:30 INFO MemoryStore: MemoryStore started with capacity 2.0 MB.
15/04/15 11:12:31 INFO MemoryStore: ensureFreeSpace(1024) called with curMem=0, maxMem=2097152
15/04/15 11:12:31 INFO MemoryStore: Block rdd_1_0 stored as values to memory (estimated size 1500.0 KB, free 548.0 KB)
15/04/15 11:12:32 INFO MemoryStore: Will not store rdd_1_1 as it would require dropping another block from the same RDD
15/04/15 11:12:32 WARN CacheManager: Not enough space to cache partition rdd_1_1 in memory! Free memory is 5 bytes.
15/04/15 11:12:32 WARN CacheManager: Persisting partition rdd_1_1 to disk instead.`,
			"1@/2048: 0 memory 1500 1 disk 0", "first shortage at task 1; the number of partitions is unknown"},
		{"2.x driver", `
17/11/20 11:11:40 INFO storage.BlockManagerMasterEndpoint: Registering block manager a:1 with 4.0 MB RAM, BlockManagerId(1, a, 1, None)
17/11/20 11:11:40 INFO storage.BlockManagerMasterEndpoint: Registering block manager b:1 with 4.0 MB RAM, BlockManagerId(2, b, 1, None)
17/11/20 11:11:41 INFO scheduler.DAGScheduler: Submitting 6 missing tasks from ResultStage 0 (MapPartitionsRDD[2] at map at A.scala:1)
17/11/20 11:11:48 INFO storage.BlockManagerInfo: Added rdd_2_1 in memory on b:1 (size: 3.0 MB, free: 1024.0 KB)
17/11/20 11:11:48 INFO storage.BlockManagerInfo: Added rdd_2_0 in memory on a:1 (size: 2.0 MB, free: 2.0 MB)
17/11/20 11:11:48 INFO storage.BlockManagerInfo: Added rdd_2_2 in memory on a:1 (size: 1024.0 KB, free: 1024.0 KB)
17/11/20 11:11:49 INFO storage.BlockManagerInfo: Added rdd_2_3 on disk on b:1 (size: 3.0 MB)
17/11/20 11:11:50 INFO storage.BlockManagerInfo: Added rdd_2_0 on disk on a:1 (size: 512.0 KB)
17/11/20 11:11:51 INFO storage.BlockManagerInfo: Removed rdd_2_2 on a:1 in memory (size: 1024.0 KB, free: 4.0 MB)`,
			"2@1/4096: 0 disk 512 2 dropped 1024; 2@2/4096: 1 memory 3072 3 disk 3072", "first shortage at task 0, 2 not in this log"},
		{"3.5 local, filtered", `
26/12/31 09:57:15 INFO MemoryStore: MemoryStore started with capacity 3.0 MiB
26/12/31 09:57:15 INFO MemoryStore: Block rdd_3_0 stored as values in memory (estimated size 1500.0 KiB, free 1572.0 KiB)
26/12/31 09:57:15 INFO BlockManagerInfo: Added rdd_3_0 in memory on h:7 (size: 1500.0 KiB, free: 1572.0 KiB)
26/12/31 09:57:16 WARN MemoryStore: Not enough space to cache rdd_3_1 in memory! (computed 1024.0 KiB so far)
26/12/31 09:57:16 INFO BlockManagerInfo: Added rdd_3_1 on disk on h:7 (size: 1500.0 KiB)
26/12/31 09:57:16 INFO MemoryStore: Block rdd_3_1 stored as bytes in memory (estimated size 1500.0 KiB, free 72.0 KiB)`,
			"3@h:7/3072: 0 memory 1500 1 memory 1500", "2 blocks in memory; the number of partitions is unknown"},
		{"executors one after another", `
INFO CoarseGrainedExecutorBackend: Started daemon with process name: 1@a
INFO MemoryStore: MemoryStore started with capacity 3.0 MiB
INFO Executor: Starting executor ID 10 on host a
INFO MemoryStore: Block rdd_3_1 stored as values in memory (estimated size 10.0 KiB, free 2.9 MiB)
WARN MemoryStore: Not enough space to cache rdd_3_0 in memory! (computed 3.0 MiB so far)
INFO CoarseGrainedExecutorBackend: Started daemon with process name: 1@b
INFO Executor: Starting executor ID 9 on host b
INFO MemoryStore: MemoryStore started with capacity 5.0 MiB
INFO MemoryStore: Block rdd_3_0 stored as values in memory (estimated size 4.0 MiB, free 1024.0 KiB)`,
			"3@9/5120: 0 memory 4096; 3@10/3072: 0 dropped 0 1 memory 10", "2 blocks in memory; the number of partitions is unknown"},
		{"a driver that hears nothing of the dropped", `
INFO BlockManagerInfo:54 - Added rdd_0_0 in memory on a:1 (size: 10.0 KB, free: 20.0 KB)
INFO BlockManagerInfo:54 - Updated rdd_0_0 on disk on a:1 (current size: 9.0 KB, original size: 9.0 KB)
INFO BlockManagerInfo:54 - Added rdd_0_2 in memory on a:1 (size: 10.0 KB, free: 10.0 KB)`,
			"0@a:1/0: 0 disk 9 2 memory 10", "first shortage at task 0; the number of partitions is unknown"},
	} {
		if log := read(t, c.log); sketch(log) != c.want || log.RDDs[0].Outcome != c.outcome {
			t.Errorf("%s:\n got %s (%s)\nwant %s (%s)", c.name, sketch(log), log.RDDs[0].Outcome, c.want, c.outcome)
		}
	}
}

func TestALogWithoutCacheLinesNamesTheLevel(t *testing.T) {
	log := read(t, "26/12/31 09:58:38 WARN NativeCodeLoader: Unable to load\nrdd_x rdd_1_ Block rdd_1_99999999999 stored as values")
	if len(log.RDDs) != 0 || log.Lines != 2 || !strings.Contains(log.Text, "INFO") {
		t.Errorf("log = %+v", log)
	}
}

func TestACutGzipFileIsReadAsFarAsItGoes(t *testing.T) {
	packed := gzipped(recorded(t, "small-blocks-spill"))
	log := read(t, packed[:len(packed)*3/4])
	if want := fmt.Sprintf("is cut short or damaged, and ends at line %d", log.Lines); len(log.RDDs) != 1 || !strings.Contains(log.Notes[0], want) {
		t.Errorf("%s\n%q", log.Text, log.Notes)
	}
	var p *experiment.Problem
	if _, err := Read(t.Context(), source(packed[:12])); !errors.As(err, &p) || !strings.Contains(p.Message, "cut short") {
		t.Errorf("with no line to read, the error is %v", err)
	}
}

func TestFilterKeepsOnlyTheTwoLoggers(t *testing.T) {
	kept := `26/12/31 09:58:48 INFO MemoryStore: MemoryStore cleared
17/11/20 11:11:48 INFO storage.BlockManagerInfo: Added broadcast_0_piece0 in memory on a:1
2019-01-01 00:00:00 INFO  BlockManagerInfo:54 - Added rdd_0_0
host spark[1]: 2019-01-01 WARN [task 1] org.apache.spark.storage.memory.MemoryStore (Logging.scala:66): Not enough space
{"ts":"2026-12-31T09:58:48Z","level":"INFO","msg":"Will not store rdd_3_5","logger":"MemoryStore"}
`
	skipped := `26/12/31 09:58:48 INFO BlockManager: Found block rdd_3_0 locally
26/12/31 09:58:48 INFO MyApp: the MemoryStore: full
	at org.apache.spark.storage.memory.MemoryStore.putIterator(MemoryStore.scala:221)
26/12/31 09:58:48 INFO MyMemoryStore: hello
{"level":"INFO","msg":"INFO MemoryStore: x","logger":"MyApp"}
`
	var out strings.Builder
	if n, err := Filter(t.Context(), &out, source(gzipped(skipped+kept+skipped))); err != nil || n != 5 || out.String() != kept {
		t.Errorf("kept %d, %v:\n%s", n, err, out.String())
	}
}

func TestOtherLinesCostNoMemory(t *testing.T) {
	allocations := func(lines int) float64 {
		text := strings.Repeat("26/12/31 09:58:49 INFO TaskSetManager: Starting task 0.0 in stage 0.0 (TID 0)\n", lines)
		return testing.AllocsPerRun(1, func() { read(t, text) })
	}
	if few, many := allocations(10), allocations(50_000); many > few+10 {
		t.Errorf("%v allocations for 10 lines, %v for 50,000", few, many)
	}
}

func TestAFailedTaskIsNoShortage(t *testing.T) {
	const stored = "INFO MemoryStore: Block rdd_1_0 stored as values in memory (estimated size 1.0 MB, free 9.0 MB)\n"
	want := read(t, stored).Verdict
	if got := read(t, stored+"WARN BlockManager: Putting block rdd_1_1 failed due to exception org.apache.spark.TaskKilledException.").Verdict; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAnExcerptShowsThatARefusedBlockWasOnDisk(t *testing.T) {
	const refusal = "WARN  MemoryStore:66 - Not enough space to cache rdd_2_0 in memory! (computed 3.5 MB so far)\n"
	blocks := read(t, refusal+"INFO  BlockManager:54 - Found block rdd_2_0 locally").RDDs[0].Blocks
	if blocks[0].Where != report.Disk {
		t.Errorf("got %+v", blocks)
	}
}

func TestTheVerdictCountsOnlyTheLoggedBlocks(t *testing.T) {
	got := read(t, "WARN MemoryStore: Not enough space to cache rdd_1_6 in memory! (computed 5.1 MB so far)").Text
	if !strings.Contains(got, "0 of its 1 logged partition in memory") {
		t.Errorf("got %q", got)
	}
}
