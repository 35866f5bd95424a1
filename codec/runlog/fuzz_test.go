package runlog

import (
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/report"
)

func FuzzRead(f *testing.F) {
	f.Add("INFO MemoryStore: Block rdd_3_0 stored as values in memory (estimated size 1.0 KiB, free 7.6 MiB)\nINFO BlockManager: Removing RDD 3\nDropping block rdd_3_0 from memory")
	f.Add(started + "Added rdd_2_1 on disk on a:1 (size: 3.0 MB)\nRemoved rdd_2_1 on a:1 on disk (size: 1 B)\nRemoving RDD 2 from persistence list")
	f.Add(started + counted + added(0, "a") + "Lost executor 1 on a\nNo more replicas available for rdd_1_0 !\nSparkContext is stopping")
	f.Add(`[pod/a-exec-1/b] {"ts":"2025-01-31T10:00:00Z","msg":"Will not store rdd_3_5","logger":"MemoryStore"}` + "\nStarting executor ID 1 on\nRECEIVED SIGNAL TERM")
	f.Add("Container: container_1_01_02 on a\nStarted daemon with process name\nRunning task 1.0 in stage 0.0 (TID 1)\n\x1b[1mPersisting block rdd_1_1 to disk\nEnd of LogType:")
	f.Add(gzipped("MemoryStore started with capacity 9.6 MiB\nFound block rdd_1_1 locally"))
	f.Fuzz(func(t *testing.T, text string) {
		_, filterErr := Filter(t.Context(), io.Discard, source(text))
		log, err := Read(t.Context(), source(text))
		if err != nil && filterErr == nil {
			t.Fatalf("only Read fails: %v", err)
		} else if err != nil {
			return
		}
		checkSanity(t, log)
	})
}

// Random bytes seldom make two lines of one block, so this draws whole lines.
func TestAnyDrawOfRealLinesGivesASaneReport(t *testing.T) {
	text := strings.Join(clusterLogs(t), "") + recorded(t, "driver") + recorded(t, "lru-spill")
	lines := slices.Collect(strings.Lines(linesOf(text, func(line string) bool { return hasMark([]byte(line)) })))
	for seed := range uint64(100) {
		rng := rand.New(rand.NewPCG(seed, 0))
		var drawn strings.Builder
		for range 1 + rng.IntN(12) {
			first := rng.IntN(len(lines))
			drawn.WriteString(strings.Join(lines[first:min(len(lines), first+rng.IntN(60))], ""))
		}
		checkSanity(t, read(t, drawn.String()))
	}
}

func checkSanity(t *testing.T, log *report.Log) {
	t.Helper()
	for _, rdd := range log.RDDs {
		if rdd.InMemory+rdd.OnDisk+rdd.Dropped+rdd.Lost != len(rdd.Blocks) || len(rdd.Blocks) > rdd.Partitions ||
			rdd.SizeInMemory < 0 || len(rdd.Holders()) != len(rdd.Blocks) || len(rdd.Cells(50)) == 0 || rdd.Outcome == "" {
			t.Fatalf("RDD = %+v", rdd)
		}
		if rdd.Fits && (rdd.Known.Fraction != report.Proven || rdd.InMemory != rdd.Partitions || rdd.SizeOnDisk > 0 || rdd.FellShort()) {
			t.Fatalf("it is said to fit: %+v", rdd)
		}
	}
}
