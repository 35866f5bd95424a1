package runlog

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/report"
)

// summary writes each RDD's outcome and the figures of the Storage tab.
func summary(log *report.Log) (lines []string) {
	for _, rdd := range log.RDDs {
		line := rdd.Subject() + ": " + rdd.Outcome
		for _, f := range rdd.Figures() {
			line += " | " + f.Value
		}
		lines = append(lines, line)
	}
	return lines
}

func wantSummary(t *testing.T, log *report.Log, want ...string) {
	t.Helper()
	if got := summary(log); !slices.Equal(got, want) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func hasNote(log *report.Log, text string) bool {
	return slices.ContainsFunc(log.Notes, func(note string) bool { return strings.Contains(note, text) })
}

func linesOf(text string, keep func(line string) bool) string {
	return strings.Join(slices.DeleteFunc(slices.Collect(strings.Lines(text)), func(line string) bool { return !keep(line) }), "")
}

// Spark's API gave RDD 4 16,032,128 bytes, and RDD 6 64,064,928 on disk. The log rounds each block.
func TestADriversLog(t *testing.T) {
	log := read(t, recorded(t, "driver"))
	wantSummary(t, log,
		"RDD 1: 16 blocks in memory, 8 not cached | 16 | 66% | 121.6 MiB | 0.0 B",
		"RDD 4: all fit | 4 | 100% | 15.3 MiB | 0.0 B",
		"RDD 6: first shortage at task 15 | 24 | 100% | 121.6 MiB | 60.8 MiB",
		"RDD 8: 4 blocks in memory, 4 lost | 4 | 50% | 7.6 MiB | 0.0 B")
	if want := (report.RealJob{Spark: "3.5.5", Partitions: 24, Executors: 2, StorageBytes: 66689434}); !reflect.DeepEqual(log.RDDs[0].Job, want) {
		t.Errorf("the job is %+v", log.RDDs[0].Job)
	}
	if hasNote(log, "applications") || !hasNote(log, "lost executor 0") || !hasNote(log, "ends at line 374") {
		t.Errorf("the notes are %q", log.Notes)
	}
}

func TestTheLinesOfALossAlone(t *testing.T) {
	whole := recorded(t, "driver")
	log := read(t, linesOf(whole, func(line string) bool { return strings.Contains(line, " 17:35:57 ") }))
	wantSummary(t, log, "RDD 8: 4 blocks lost; the number of partitions is unknown | unknown | unknown | unknown | unknown")
	if got := sketch(log); got != "8@0/0: 0 lost 0 3 lost 0 4 lost 0 6 lost 0" {
		t.Error(got)
	}
}

func TestBlocksThatCameBackFromDiskDidNotFit(t *testing.T) {
	wantSummary(t, read(t, recorded(t, "lru-spill")),
		"RDD 3: in memory in the end, but 5 blocks went to disk and came back | 8 | 100% | 9.4 MiB | 5.8 MiB",
		"RDD 5: in memory in the end, but 4 blocks went to disk and came back | 8 | 100% | 9.4 MiB | 4.8 MiB")
}

func TestWarningsAloneLeaveTheFractionUnknown(t *testing.T) {
	log := read(t, recorded(t, "warnings-only"))
	wantSummary(t, log, "RDD 4: first shortage at task 900; the number of partitions is unknown | at least 2 | unknown | unknown | unknown")
	if s := log.RDDs[0].Storage(); s.FractionCached != nil || s.Partitions != nil || s.SizeOnDisk != nil || !reflect.DeepEqual(log.RDDs[0].Job, report.RealJob{}) {
		t.Errorf("%+v, %+v", s, log.RDDs[0].Job)
	}
}

func TestOneExecutorsLogKnowsOnlyItsMemory(t *testing.T) {
	for _, rdd := range read(t, recorded(t, "cluster/executor-0")).RDDs {
		if want := (report.RealJob{StorageBytes: 20447232}); !reflect.DeepEqual(rdd.Job, want) || rdd.Fits {
			t.Errorf("RDD %d: %s, %+v", rdd.ID, rdd.Outcome, rdd.Job)
		}
	}
}

const (
	started = "INFO SparkContext: Running Spark version 3.5.5\n" +
		"Registering block manager a:1 with 4.0 MiB RAM, BlockManagerId(1, a, 1, None)\n" +
		"Registering block manager b:1 with 4.0 MiB RAM, BlockManagerId(2, b, 1, None)\n"
	counted     = "Submitting 2 missing tasks from ResultStage 0 (MapPartitionsRDD[1] at map at A:1) (first 15 tasks are for partitions Vector(0, 1))\n"
	unpersisted = "Removing RDD 1 from persistence list\n"
	aLost       = "ERROR TaskSchedulerImpl: Lost executor 1 on a: heartbeat timed out\n"
)

func added(index int, host string) string {
	return fmt.Sprintf("Added rdd_1_%d in memory on %s:1 (size: 1.0 KiB, free: 3.0 MiB)\n", index, host)
}

func TestWhatADriversLogProves(t *testing.T) {
	const (
		fits    = "all fit | 2 | 100% | 2.0 KiB | 0.0 B"
		unknown = "2 blocks in memory; the number of partitions is unknown | 2 | unknown | 2.0 KiB | 0.0 B"
		oneLost = "1 block in memory, 1 lost | 1 | 50% | 1024.0 B | 0.0 B"
	)
	both := added(0, "a") + added(1, "b")
	under := func(rdd string) string { return strings.Replace(counted, "MapPartitionsRDD[1]", rdd, 1) }
	for name, c := range map[string]struct{ log, want string }{
		"its own stage":                  {counted + both, fits},
		"a descendant with as many":      {under("MapPartitionsRDD[5]") + both, fits},
		"a plan for a name":              {under("*(1) Scan ExistingRDD[id#0]\n+- Range\n MapPartitionsRDD[1]") + both, fits},
		"a coalesce":                     {under("CoalescedRDD[2]") + both, unknown},
		"no stage":                       {both, unknown},
		"a take":                         {"Final stage: ResultStage 0 (take at A:1)\n" + counted + both, unknown},
		"a take's second job":            {strings.Replace(counted, "(0, 1)", "(1, 2)", 1) + both, unknown},
		"a stage that had ended":         {under("MapPartitionsRDD[2]") + "ResultStage 0 (count at A:1) finished in 1 s\n" + both, unknown},
		"a loss":                         {counted + both + aLost, oneLost},
		"a loss, and then a release":     {counted + both + aLost + unpersisted + aLost, oneLost},
		"a release, and then a loss":     {counted + both + unpersisted + aLost, fits},
		"a loss at the end":              {counted + both + "SparkContext is stopping\n" + aLost, fits},
		"removals after a release":       {counted + both + unpersisted + "Removed rdd_1_0 on a:1 in memory (size: 1.0 KiB, free: 4.0 MiB)", fits},
		"cached again, in part":          {counted + both + unpersisted + added(1, "a") + unpersisted, "1 block in memory, 1 not cached | 1 | 50% | 1024.0 B | 0.0 B"},
		"lost and computed again":        {counted + both + aLost + added(0, "b"), "in memory in the end, but 1 block had to be computed again | 2 | 100% | 2.0 KiB | 0.0 B"},
		"a copy lost":                    {counted + both + added(0, "b") + aLost, "in memory in the end, but 1 block lost a copy with an executor | 2 | 100% | 2.0 KiB | 0.0 B"},
		"a copy missing":                 {counted + both + added(0, "b"), "in memory in the end, but 1 block had a copy that was not kept in memory | 2 | 100% | 3.0 KiB | 0.0 B"},
		"evicted by the very next line":  {counted + both + "Updated rdd_1_1 on disk on b:1 (current size: 512.0 B, original size: 0.0 B)", "first shortage at task 1 | 2 | 100% | 1024.0 B | 512.0 B"},
		"a line that is cut in its size": {counted + added(0, "a") + added(1, "b")[:39], "1 block in memory, 1 not cached | 1 | 50% | 1024.0 B | 0.0 B"},
	} {
		t.Run(name, func(t *testing.T) { wantSummary(t, read(t, started+c.log), "RDD 1: "+c.want) })
	}
}

func TestALevelLoweredAfterTheStartProvesNothing(t *testing.T) {
	whole := recorded(t, "java-spill")
	head, rest, _ := strings.Cut(whole, "Starting job")
	log := read(t, head+"\n"+linesOf(rest, func(line string) bool { return strings.Contains(line, " WARN ") }))
	wantSummary(t, log, "RDD 3: first shortage at task 5; the number of partitions is unknown | at least 3 | unknown | unknown | unknown")
}

func TestACutLogSaysWhereItEnded(t *testing.T) {
	head, _, _ := strings.Cut(recorded(t, "driver"), "rdd_1_9 ")
	log := read(t, head)
	wantSummary(t, log, "RDD 1: 8 blocks in memory, 16 not cached | 8 | 33% | 60.8 MiB | 0.0 B")
	if !strings.HasSuffix(log.Text, "The log ends while stage 0 is running.") || !hasNote(log, fmt.Sprint("ends at line ", log.Lines)) || !hasNote(log, "17:35:34") {
		t.Errorf("%s\n%q", log.Text, log.Notes)
	}
}

func TestApplicationsInOneFileStayApart(t *testing.T) {
	run, other := clusterLogs(t), recorded(t, "driver")
	want := slices.Concat(summary(read(t, other)), summary(read(t, strings.Join(run, ""))))
	for _, text := range []string{run[1] + other + run[0] + run[2], run[0] + run[2] + other + run[1]} {
		log := read(t, text)
		if !hasNote(log, "holds 2 applications, numbered by their start: 1 (cl) and 2 (LoggedRun)") || log.RDDs[3].App != 1 || log.RDDs[4].App != 2 {
			t.Errorf("the notes are %q", log.Notes)
		}
		for i := range log.RDDs {
			log.RDDs[i].App = 0
		}
		wantSummary(t, log, want...)
	}
}

func TestEventsMakeTheSameHistory(t *testing.T) {
	var h History
	for _, e := range []Event{
		ApplicationStarted{Spark: "4.1.2"}, ExecutorAdded{ID: "1", StorageBytes: 100}, ExecutorAdded{ID: "2", StorageBytes: 100},
		RDDDescribed{ID: 1, Partitions: 3, Copies: 2}, RDDDescribed{ID: 2, Partitions: 1, Copies: 1},
		BlockUpdated{RDD: 1, Index: 0, Executor: "1", InMemory: true, MemoryBytes: 10},
		BlockUpdated{RDD: 1, Index: 0, Executor: "2", OnDisk: true, DiskBytes: 7},
		BlockUpdated{RDD: 1, Index: 1, Executor: "1", InMemory: true, MemoryBytes: 10},
		ExecutorLost{ID: "1"}, ExecutorAdded{ID: "3", StorageBytes: 100},
	} {
		if err := h.Add(e); err != nil {
			t.Fatal(err)
		}
	}
	log := h.Report()
	wantSummary(t, log,
		"RDD 1: 1 block on disk, 1 lost, 1 not cached | 1 | 33% | 0.0 B | 7.0 B",
		"RDD 2: no block stored, 1 not cached | 0 | 0% | 0.0 B | 0.0 B")
	if job := log.RDDs[0].Job; job.Executors != 2 || !reflect.DeepEqual(h.Report(), log) {
		t.Errorf("the job is %+v, or a second report differs", job)
	}
}

func TestWithoutBlockUpdatesWhatWasCachedIsUnknown(t *testing.T) {
	var h History
	if err := errors.Join(h.Add(ApplicationStarted{}), h.Add(RDDDescribed{ID: 1, Partitions: 5})); err != nil {
		t.Fatal(err)
	}
	wantSummary(t, h.Report(), "RDD 1: 5 partitions; what was cached is unknown | unknown | unknown | unknown | unknown")
}

func TestTooManyBlocksAreRefused(t *testing.T) {
	h := History{counts: counts{blocks: MaxBlocks - 1}}
	if err := h.Add(BlockUpdated{Index: 0, InMemory: true}); err != nil {
		t.Fatal(err)
	}
	if err := h.Add(BlockUpdated{Index: 1, InMemory: true}); err == nil || !strings.Contains(err.Error(), "1,000,000 blocks") {
		t.Errorf("the error is %v", err)
	}
}

func TestCachingAgainWithinASecond(t *testing.T) {
	text := prefixed("25/01/31 10:00:00 ", started+counted+added(0, "a")+added(1, "a")+unpersisted+added(1, "b")+unpersisted)
	for _, log := range []*report.Log{read(t, text), read(t, text+text), readAll(t, text, text)} {
		wantSummary(t, log, "RDD 1: 1 block in memory, 1 not cached | 1 | 50% | 1024.0 B | 0.0 B")
	}
}
