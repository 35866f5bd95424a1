package cache

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/internal/runs"
	"github.com/kryoscope/kryoscope/codec/job/api"
	"github.com/kryoscope/kryoscope/codec/report"
)

var defaults = conf.Default(conf.Spark41)

// even returns a partition whose records are all of one size.
func even(records, bytes int64) Partition {
	p := Unroll(defaults, records, func(n int64) int64 { return bytes * n / records }, bytes)
	return Partition{Profile: &p, DiskBytes: bytes}
}

func levelOf(name string) api.Storage {
	level, _ := api.RDD.ParseLevel(name)
	return level.Storage
}

func firstPass(shape Shape, level api.Storage, partitions []Partition) report.Placement {
	p, _ := Job{Shape: shape, Level: level, Settings: defaults}.Place(partitions)
	return p
}

func TestLaterPassesAndASecondRDDMatchSpark(t *testing.T) {
	// Each run takes its blocks' sizes from one that kept them all.
	for name, sizesFrom := range map[string]string{
		"lru-spill": "lru-spill", "lru-drop": "lru-drop", "java-spill": "java-spill", "java-drop": "java-spill",
	} {
		t.Run(name, func(t *testing.T) {
			run := runs.Load(t, "scenarios", name)
			var partitions []Partition
			for _, b := range runs.Load(t, "scenarios", sizesFrom).Blocks {
				partitions = append(partitions, even(b.Records, b.Bytes))
			}
			level, err := api.RDD.ParseLevel(run.Level)
			if err != nil {
				t.Fatal(err)
			}
			c := newCluster(Shape{Limit: run.Limit, Executors: 1, Cores: 1}, defaults)
			c.broadcast(textFileBroadcast)
			rdds := map[string]*rdd{"a": c.persist(level.Storage, partitions), "b": c.persist(level.Storage, partitions)}
			c.run(rdds["a"])
			runs.Compare(t, rdds["a"].placement().Blocks, run.Blocks)
			for _, step := range run.Later {
				if strings.HasPrefix(step.Step, "-") { // Unpersisting is not modelled.
					break
				}
				r := rdds[step.Step[:1]]
				if index, err := strconv.Atoi(step.Step[1:]); err == nil {
					c.lockCode(r)
					c.runWave(&c.stores[0], r, []int{index})
					c.stores[0].pinned = nil
				} else {
					c.run(r)
				}
				for name, want := range step.RDDs {
					runs.Compare(t, rdds[name].placement().Blocks, want.Blocks)
				}
			}
		})
	}
}

func TestEachBlockSaysWhy(t *testing.T) {
	for _, c := range []struct {
		level          string
		limit, bytes   int64
		where          report.Where
		why, inOutcome string
	}{
		{"MEMORY_ONLY_SER", 20 * mib, 9 * mib, report.Memory, "reserved 11.4 MiB of the 20.0 MiB left", "all fit"},
		{"MEMORY_ONLY_SER", 10 * mib, 9 * mib, report.Dropped, "would fit in the 10.0 MiB left", "first shortage at task 0"},
		{"MEMORY_AND_DISK_SER", 10 * mib, 9 * mib, report.Memory, "in memory after all", "first warning at task 0"},
		{"MEMORY_AND_DISK", 10 * mib, 9 * mib, report.Disk, "reads it from disk", "first shortage at task 0"},
		{"MEMORY_ONLY", mib + 5000, 1000, report.Dropped, "before any block's first record", "first shortage at task 0"},
		{"DISK_ONLY", 20 * mib, 1000, report.Disk, "without a try for memory", "all on disk"},
	} {
		p := firstPass(Shape{c.limit, 1, 1}, levelOf(c.level), []Partition{even(100_000, c.bytes)})
		if b := p.Blocks[0]; b.Where != c.where || !strings.Contains(b.Why(), c.why) || !strings.Contains(p.Outcome, c.inOutcome) {
			t.Errorf("%s, %d of %d: %s, %q, %q", c.level, c.bytes, c.limit, b.Where, b.Why(), p.Outcome)
		}
	}
}

func TestTheProtectedHeapKeepsTheBlocksWithinTheStorageFraction(t *testing.T) {
	heap := Heap{Collectors[0], defaults}
	job := Job{Shape: Shape{Executors: 1, Cores: 1}, Level: levelOf("MEMORY_AND_DISK_SER"), Settings: defaults}
	need := job.Need(Load{}.Add(even(1000, 25*mib), 16))
	// 400 MiB of blocks need 400 / 0.6 + 300, and with 1 MiB of broadcasts, 401 / 0.5 / 0.6 + 300.
	if least, safe := heap.SizeFor(need.Storage)/mib, heap.SizeFor(job.Protected(need))/mib; least != 968 || safe != 1638 {
		t.Errorf("the least heap is %dm, and the protected one %dm", least, safe)
	}
}

func TestEachCopyTakesMemoryOnAnotherExecutor(t *testing.T) {
	partitions := slices.Repeat([]Partition{even(1000, 4*mib)}, 6)
	for _, c := range []struct {
		executors    int
		limit        int64
		inMemory     int64
		fits, cached bool
	}{{1, 30 * mib, 24 * mib, true, true}, {2, 30 * mib, 48 * mib, true, true}, {2, 22 * mib, 40 * mib, false, true}} {
		p := firstPass(Shape{c.limit, c.executors, 1}, levelOf("MEMORY_ONLY_SER_2"), partitions)
		if p.SizeInMemory != c.inMemory || p.Fits != c.fits || (p.FractionCached == 1) != c.cached {
			t.Errorf("%+v: %d bytes, %s, %v cached", c, p.SizeInMemory, p.Outcome, p.FractionCached)
		}
	}
}

func TestTasksSideBySideRunShortSooner(t *testing.T) {
	run := runs.Load(t, "full-size", "kryo")
	var partitions []Partition
	for _, b := range run.Blocks {
		partitions = append(partitions, even(b.Records, b.Bytes))
	}
	// On eight threads, Spark's lowest failing partition fell from 30 to 24.
	one, eight := firstPass(Shape{run.Limit, 1, 1}, levelOf("MEMORY_ONLY_SER"), partitions), firstPass(Shape{run.Limit, 1, 8}, levelOf("MEMORY_ONLY_SER"), partitions)
	if *eight.FirstShortage >= *one.FirstShortage || *eight.FirstShortage < 24 {
		t.Errorf("first shortage = %d on one core, %d on eight", *one.FirstShortage, *eight.FirstShortage)
	}
	if five := firstPass(Shape{run.Limit, 5, 1}, levelOf("MEMORY_ONLY_SER"), partitions); !five.Fits || five.Limit != 5*run.Limit {
		t.Errorf("on five executors: %s, limit %d", five.Outcome, five.Limit)
	}
}
