package cache

import (
	"math/rand/v2"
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
	c := NewCluster(shape, defaults)
	c.Broadcast(TextFileBroadcast)
	rdd := c.Persist(level, partitions)
	c.Run(rdd)
	return rdd.Placement()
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
			c := NewCluster(Shape{Limit: run.Limit, Executors: 1, Cores: 1}, defaults)
			c.Broadcast(TextFileBroadcast)
			rdds := map[string]*RDD{"a": c.Persist(level.Storage, partitions), "b": c.Persist(level.Storage, partitions)}
			c.Run(rdds["a"])
			runs.Compare(t, rdds["a"].Placement().Blocks, run.Blocks)
			for _, step := range run.Later {
				if index, err := strconv.Atoi(step.Step[1:]); err == nil {
					c.Run(rdds[step.Step[:1]], index)
				} else if name, ok := strings.CutPrefix(step.Step, "-"); ok {
					c.Unpersist(rdds[name])
				} else {
					c.Run(rdds[step.Step])
				}
				for name, want := range step.RDDs {
					runs.Compare(t, rdds[name].Placement().Blocks, want.Blocks)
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

// steps is a pool in which every size is a step of storage memory.
type steps int64

func (steps) Storage(size int64) int64      { return size }
func (s steps) SizeFor(storage int64) int64 { return roundUp(storage, int64(s)) }

func TestNoSizeBelowTheLeastFits(t *testing.T) {
	const step = 64 << 10
	rng := rand.New(rand.NewPCG(1, 2))
	levels := slices.DeleteFunc(slices.Clone(api.RDD.Levels), func(l api.Level) bool { return !l.Memory })
	for range 300 {
		shape, level := Shape{Executors: 1 + rng.IntN(3), Cores: 1 + rng.IntN(4)}, levels[rng.IntN(len(levels))]
		partitions := make([]Partition, 1+rng.IntN(20))
		for i := range partitions {
			partitions[i] = even(1+rng.Int64N(5000), mib+rng.Int64N(8*mib))
		}
		least := shape.Need(level.Storage, partitions).Least(steps(step))
		for shape.Limit = least; shape.Limit >= least/2; shape.Limit -= step {
			if fits := firstPass(shape, level.Storage, partitions).Fits; fits != (shape.Limit == least) {
				t.Fatalf("%+v at %s: fits = %t, and the least is %d", shape, level.Name, fits, least)
			}
		}
		alike := slices.Repeat(partitions[:1], len(partitions))
		if shape.Limit = shape.NeedAlike(level.Storage, alike[0].Profile, len(alike)); !firstPass(shape, level.Storage, alike).Fits {
			t.Fatalf("%+v at %s does not fit what NeedAlike gave", shape, level.Name)
		}
	}
}

func TestTheProtectedHeapKeepsTheBlocksWithinTheStorageFraction(t *testing.T) {
	heap := Heap{Collectors[0], defaults}
	need := Shape{Executors: 1, Cores: 1}.Need(levelOf("MEMORY_AND_DISK_SER"), slices.Repeat([]Partition{even(1000, 25*mib)}, 16))
	// 400 MiB of blocks need 400 / 0.6 + 300, and with 1 MiB of broadcasts, 401 / 0.5 / 0.6 + 300.
	if least, safe := need.Least(heap)/mib, need.Protected(heap, defaults)/mib; least != 968 || safe != 1638 {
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
