package cache

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/internal/runs"
)

var defaults = conf.Default(conf.Spark41)

// even returns a partition whose records are all of one size.
func even(records, bytes int64) Partition {
	p := Unroll(defaults, records, func(n int64) int64 { return bytes * n / records }, bytes)
	return Partition{Profile: &p, DiskBytes: bytes}
}

func firstPass(shape Shape, level Level, partitions []Partition) experiment.Placement {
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
			level, err := ParseLevel(run.Level)
			if err != nil {
				t.Fatal(err)
			}
			c := NewCluster(Shape{Limit: run.Limit, Executors: 1, Cores: 1}, defaults)
			c.Broadcast(TextFileBroadcast)
			rdds := map[string]*RDD{"a": c.Persist(level, partitions), "b": c.Persist(level, partitions)}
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
		level          Level
		limit, bytes   int64
		where          experiment.Where
		why, inOutcome string
	}{
		{MemoryOnlySer, 20 * mib, 9 * mib, experiment.Memory, "reserved 11.4 MiB of the 20.0 MiB left", "all fit"},
		{MemoryOnlySer, 10 * mib, 9 * mib, experiment.Dropped, "would fit in the 10.0 MiB left", "first shortage at task 0"},
		{MemoryAndDiskSer, 10 * mib, 9 * mib, experiment.Memory, "in memory after all", "first warning at task 0"},
		{MemoryAndDisk, 10 * mib, 9 * mib, experiment.Disk, "reads it from disk", "first shortage at task 0"},
		{MemoryOnly, mib + 5000, 1000, experiment.Dropped, "before any block's first record", "first shortage at task 0"},
		{DiskOnly, 20 * mib, 1000, experiment.Disk, "without a try for memory", "all on disk"},
	} {
		p := firstPass(Shape{c.limit, 1, 1}, c.level, []Partition{even(100_000, c.bytes)})
		if b := p.Blocks[0]; b.Where != c.where || !strings.Contains(b.Why(), c.why) || !strings.Contains(p.Outcome, c.inOutcome) {
			t.Errorf("%s, %d of %d: %s, %q, %q", c.level.Name, c.bytes, c.limit, b.Where, b.Why(), p.Outcome)
		}
	}
}

func TestNeedIsTheLeastLimitThatFits(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		shape, level := Shape{Executors: 1 + rng.IntN(3), Cores: 1 + rng.IntN(4)}, Levels[rng.IntN(4)]
		partitions := make([]Partition, 1+rng.IntN(20))
		for i := range partitions {
			partitions[i] = even(1+rng.Int64N(5000), mib+rng.Int64N(8*mib))
		}
		shape.Limit = shape.Need(level, partitions)
		if !firstPass(shape, level, partitions).Fits {
			t.Fatalf("%+v at %s does not fit its own need", shape, level.Name)
		}
		if shape.Limit--; shape.Cores == 1 && firstPass(shape, level, partitions).Fits {
			t.Fatalf("%+v at %s fits below its need", shape, level.Name)
		}
		alike := slices.Repeat(partitions[:1], len(partitions))
		if got, want := shape.NeedAlike(level, alike[0].Profile, len(alike)), shape.Need(level, alike); got != want {
			t.Fatalf("%+v at %s: NeedAlike = %d, Need = %d", shape, level.Name, got, want)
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
	one, eight := firstPass(Shape{run.Limit, 1, 1}, MemoryOnlySer, partitions), firstPass(Shape{run.Limit, 1, 8}, MemoryOnlySer, partitions)
	if *eight.FirstShortage >= *one.FirstShortage || *eight.FirstShortage < 24 {
		t.Errorf("first shortage = %d on one core, %d on eight", *one.FirstShortage, *eight.FirstShortage)
	}
	if five := firstPass(Shape{run.Limit, 5, 1}, MemoryOnlySer, partitions); !five.Fits || five.Limit != 5*run.Limit {
		t.Errorf("on five executors: %s, limit %d", five.Outcome, five.Limit)
	}
}
