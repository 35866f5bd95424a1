package eventlog

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/report"
)

func stageOf(t *testing.T, log *report.Log, id int) report.Stage {
	t.Helper()
	i := slices.IndexFunc(log.Application.Stages, func(s report.Stage) bool { return s.ID == id })
	if i < 0 {
		t.Fatalf("there is no stage %d", id)
	}
	return log.Application.Stages[i]
}

// The status API adds up failed tasks too, so it is the truth for an attempt that had none.
func TestFiguresAreThoseOfSparksAPI(t *testing.T) {
	compared := 0
	for _, version := range versions {
		for _, run := range []string{"rdd", "quiet", "dataset", "cluster", "retries"} {
			name := run + "-" + version
			log := readRecorded(t, name+".zstd")
			for line := range strings.Lines(string(bytesOf(t, name+".api"))) {
				var id, attempt, tasks, failed int
				var got string
				if n, _ := fmt.Sscanf(line, "stage %d %d %d %d", &id, &attempt, &tasks, &failed); n == 4 && attempt+failed == 0 {
					s := stageOf(t, log, id)
					got = fmt.Sprintln("stage", s.ID, s.Attempts-1, s.Done, s.Uncounted, s.Input.Bytes, s.Input.Records, s.Write.Bytes, s.Write.Records,
						s.Read.Bytes, s.Read.Records, s.MemorySpill, s.DiskSpill, s.Write.Median, s.Write.Largest, s.Read.Median, s.Read.Largest)
				} else if n, _ := fmt.Sscanf(line, "rdd %d", &id); n == 1 && run != "quiet" {
					r := log.RDDs[slices.IndexFunc(log.RDDs, func(r report.LoggedRDD) bool { return r.ID == id })].Storage()
					got = fmt.Sprintln("rdd", id, *r.Partitions, *r.Cached, *r.SizeInMemory, *r.SizeOnDisk)
				} else {
					continue
				}
				if compared++; got != line {
					t.Errorf("%s:\n got %swant %s", name, got, line)
				}
			}
		}
	}
	if compared != 58 {
		t.Errorf("only %d lines were compared", compared)
	}
}

func TestEachPartitionCountsOnce(t *testing.T) {
	for version, spilled := range map[string]int64{"3.5": 86622, "4.1": 86910} {
		// Stage 0 has a task that fails, and runs again after stage 1 cannot fetch. Stage 3 reads the same shuffle with no trouble.
		log := readRecorded(t, "retries-"+version+".zstd")
		wrote, retried, clean, failed := stageOf(t, log, 0), stageOf(t, log, 1), stageOf(t, log, 3), stageOf(t, log, 5)
		if wrote.Attempts != 2 || wrote.Done != 4 || wrote.Uncounted != 6 || wrote.Status != report.Complete ||
			wrote.Write.Load != clean.Read.Load || wrote.Input.Records != 600 || wrote.DiskSpill != 6387 || wrote.MemorySpill != spilled {
			t.Errorf("%s: the stage that ran twice is %+v", version, wrote)
		}
		if retried.Attempts != 2 || retried.Status != report.Complete || retried.Read != clean.Read {
			t.Errorf("%s: the stage that could not fetch is %+v", version, retried)
		}
		if failed.Status != report.StageFailed || failed.Done != 2 || failed.Tasks != 3 || failed.Uncounted != 3 {
			t.Errorf("%s: the stage that failed is %+v", version, failed)
		}
		if lead := log.Application.Lead(report.ShuffleLead, 5); lead.Job.Rows != 0 || lead.Ran.Bytes != 0 {
			t.Errorf("%s: part of a shuffle passes for all of it: %+v", version, lead)
		}
		if len(log.Application.Stages) != 4 {
			t.Errorf("%s: skipped stages are among %+v", version, log.Application.Stages)
		}

		log = readRecorded(t, "cluster-"+version+".zstd")
		if speculated := stageOf(t, log, 1); speculated.Uncounted == 0 || speculated.Done != 6 || speculated.Write.Load != stageOf(t, log, 2).Read.Load {
			t.Errorf("%s: the stage with a speculative task is %+v", version, speculated)
		}
	}
}

func TestTasksThatRunAgain(t *testing.T) {
	submitted, completed := stageEvent("Submitted", 0, 0, 3, 3, ""), stageEvent("Completed", 0, 0, 3, 3, "")
	success := func(attempt, index, partition, bytes int) string {
		return taskEnd(0, attempt, index, partition, "Success", bytes, 0)
	}
	for name, events := range map[string][]string{
		"a twin that also succeeds": {submitted, success(0, 0, 0, 10), success(0, 0, 0, 10), success(0, 1, 1, 20), success(0, 2, 2, 90), completed},
		"a twin after the end":      {submitted, success(0, 0, 0, 10), success(0, 1, 1, 20), success(0, 2, 2, 90), completed, success(0, 2, 2, 90)},
		"output lost with an executor": {submitted, success(0, 0, 0, 10), taskEnd(0, 0, 0, 0, "Resubmitted", 0, 0), success(0, 0, 0, 10),
			success(0, 1, 1, 20), success(0, 2, 2, 90), completed},
		"an attempt that numbers its tasks anew": {submitted, success(0, 0, 0, 10), stageEvent("Submitted", 0, 1, 2, 3, ""),
			success(1, 0, 1, 20), success(0, 1, 1, 20), success(1, 1, 2, 90), stageEvent("Completed", 0, 1, 2, 3, "")},
		"the same before Spark 3.3": {submitted, success(0, 0, -1, 10), taskEnd(0, 0, 1, -1, "FetchFailed", 500, 0), stageEvent("Submitted", 0, 1, 2, 3, ""),
			success(1, 0, -1, 20), success(1, 1, -1, 90), stageEvent("Completed", 0, 1, 2, 3, "")},
	} {
		s := stageOf(t, readLines(t, events...), 0)
		want := report.Traffic{Load: report.Load{Records: 12, Bytes: 120}, PerRecord: 10, Largest: 90, Median: 20}
		if s.Write != want || s.Tasks != 3 || s.Done != 3 || s.Uncounted != 1 || s.Status != report.Complete {
			t.Errorf("%s: %+v", name, s)
		}
	}
}

func TestTheMedianCountsEmptyTasks(t *testing.T) {
	for sizes, want := range map[[4]int]int64{{0, 0, 0, 50}: 0, {0, 30, 0, 50}: 30, {10, 40, 0, 50}: 40} {
		var events []string
		for i, size := range sizes {
			events = append(events, taskEnd(0, 0, i, i, "Success", 0, size))
		}
		if got := stageOf(t, readLines(t, events...), 0).Read; got.Median != want || got.Largest != 50 {
			t.Errorf("%v: %+v", sizes, got)
		}
	}
}

func TestOnlyTheCostliestStagesAreKept(t *testing.T) {
	var events []string
	for id := range 2*mostStages + 1 {
		bytes := 10
		if id == 7 {
			bytes = 1000
		}
		events = append(events, taskEnd(id, 0, 0, 0, "Success", bytes, 0), stageEvent("Completed", id, 0, 1, 1, ""))
	}
	log := readLines(t, events...)
	if app := log.Application; len(app.Stages) != mostStages+1 || app.Leads[0].ID != 7 || !reflect.DeepEqual(app.Busiest(1), []report.Stage{stageOf(t, log, 7)}) {
		t.Errorf("%d stages are kept, and %s leads", len(app.Stages), app.Leads[0].Subject())
	}
	says(t, log, "The 10,000 stages that shuffled least are left out.")
}
