package runs

import (
	"encoding/json"
	"math"
	"os"
	"slices"
	"testing"

	"github.com/kryoscope/kryoscope/codec/report"
)

// Logged is what Spark's API said of a run on two executors; see conformance/LoggedRun.scala.
type Logged struct {
	RDDs   []LoggedRDD
	Stages []LoggedStage
	// Storage is one executor's storage memory.
	Storage int64
}

// LoggedRDD is an RDD in the end, or just before it was unpersisted.
type LoggedRDD struct {
	ID    int
	Story string
	// These four are getRDDStorageInfo's.
	Partitions, Cached int
	Memory, Disk       int64
	Unpersisted        bool
	// Told is the copies as the driver knew them, and Held as their executors did.
	Told, Held []Copy
}

// Copy is a block on one executor.
type Copy struct {
	Index        int
	Executor     string
	Memory, Disk int64
}

// LoggedStage is a stage's metrics.
type LoggedStage struct {
	ID, Tasks                                                                int
	WriteBytes, WriteRecords, ReadBytes, ReadRecords, MemorySpill, DiskSpill int64
}

// LoadLogged reads LoggedRun's answer.
func LoadLogged(t testing.TB, path string) (run Logged) {
	t.Helper()
	text, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(text, &run)
	}
	if err != nil {
		t.Fatal(err)
	}
	return run
}

// View is what a log can see of a run.
type View struct {
	// Executors says that it has their own words, which know of blocks that returned to memory.
	Executors bool
	// Rounding is the part by which its sizes may be off.
	Rounding float64
}

// TextRounding is the most that a tenth of a unit is off, from two units up.
const TextRounding = 0.025

// Tally counts the figures that a log proved, of five for each RDD, and the RDDs said to fit.
type Tally struct{ Proven, Floors, Fit int }

// Check fails for whatever a log claims that Spark's API did not say.
func (run Logged) Check(t testing.TB, log *report.Log, view View) (tally Tally) {
	t.Helper()
	for _, got := range log.RDDs {
		i := slices.IndexFunc(run.RDDs, func(r LoggedRDD) bool { return r.ID == got.ID })
		if i < 0 || got.App != 0 {
			t.Errorf("%s was never cached", got.Subject())
			continue
		}
		want := run.RDDs[i]
		copies := want.Told
		if view.Executors {
			copies, want.Memory, want.Disk = want.Held, 0, 0
			for _, c := range copies {
				want.Memory, want.Disk = want.Memory+c.Memory, want.Disk+c.Disk
			}
		}
		figure := func(name string, c report.Certainty, got, truth, rounding float64) {
			var off float64
			switch c {
			case report.Proven:
				tally.Proven, off = tally.Proven+1, math.Abs(got-truth)
			case report.Floor:
				tally.Floors, off = tally.Floors+1, got-truth
			}
			if off > truth*rounding {
				t.Errorf("RDD %d, %s: %s is %s %v, and Spark says %v", want.ID, want.Story, name, c, got, truth)
			}
		}
		figure("partitions", got.Known.Partitions, float64(got.Partitions), float64(want.Partitions), 0)
		figure("cached", got.Known.Cached, float64(got.InMemory+got.OnDisk), float64(want.Cached), 0)
		figure("fraction", got.Known.Fraction, got.FractionCached, float64(want.Cached)/float64(want.Partitions), 0)
		figure("memory", got.Known.SizeInMemory, float64(got.SizeInMemory), float64(want.Memory), view.Rounding)
		figure("disk", got.Known.SizeOnDisk, float64(got.SizeOnDisk), float64(want.Disk), view.Rounding)
		if got.Fits {
			tally.Fit++
		}
		if got.Fits && (want.Cached < want.Partitions || want.Disk > 0) || got.Unpersisted && !want.Unpersisted {
			t.Errorf("%s, %s: %s, and Spark says %+v", got.Title(), want.Story, got.Outcome, want)
		}
		checkCopies(t, got, copies)
		run.checkJob(t, got.Job, want, view)
	}
	return tally
}

// checkCopies looks up each block that a named executor is said to hold, or to have lost.
func checkCopies(t testing.TB, got report.LoggedRDD, copies []Copy) {
	t.Helper()
	for _, e := range got.Executors {
		for _, b := range e.Blocks {
			where := report.Dropped
			if i := slices.IndexFunc(copies, func(c Copy) bool { return c.Index == b.Index && c.Executor == e.Name }); i >= 0 && copies[i].Memory > 0 {
				where = report.Memory
			} else if i >= 0 {
				where = report.Disk
			}
			if e.Name != "" && e.Known.Cached != report.Unknown && b.Where != where && (b.Where != report.Lost || where != report.Dropped) {
				t.Errorf("RDD %d, block %d on %s is %s, and Spark says %s", got.ID, b.Index, e.Title(), b.Where, where)
			}
		}
	}
}

func (run Logged) checkJob(t testing.TB, job report.RealJob, want LoggedRDD, view View) {
	t.Helper()
	const executors = 2
	if job.Executors != 0 && job.Executors != executors || job.Partitions != 0 && job.Partitions != want.Partitions ||
		job.StorageBytes != 0 && math.Abs(float64(job.StorageBytes-run.Storage)) > float64(run.Storage)*view.Rounding {
		t.Errorf("RDD %d's job is %+v", want.ID, job)
	}
}
