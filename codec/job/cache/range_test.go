package cache

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/kryoscope/kryoscope/codec/job/api"
	"github.com/kryoscope/kryoscope/codec/report"
)

// randomJob has partitions that are alike, nearly so, or far apart. Its Limit is not set.
func randomJob(rng *rand.Rand) (Job, []Partition) {
	levels := slices.DeleteFunc(slices.Clone(api.RDD.Levels), func(l api.Level) bool { return !l.Memory })
	j := Job{Shape: Shape{Executors: 1 + rng.IntN(4), Cores: 1 + rng.IntN(4)}, Level: levels[rng.IntN(len(levels))].Storage, Settings: defaults}
	if rng.IntN(4) == 0 {
		j.Executors, j.Cores = 1, 1
	}
	usual, spread := float64(mib)*math.Pow(100, rng.Float64())/4, []float64{1, 1.02, 3, 100}[rng.IntN(4)]
	partitions := make([]Partition, 1+rng.IntN(40))
	for i := range partitions {
		if partitions[i] = even(5000, int64(usual/math.Pow(spread, rng.Float64()))); spread == 1 && i > 0 {
			partitions[i] = partitions[0]
		} else if !j.Level.Serialized {
			partitions[i].DiskBytes /= 2 + rng.Int64N(2)
		}
	}
	for range rng.IntN(2) * rng.IntN(len(partitions)) { // as after a shuffle on few keys
		partitions[rng.IntN(len(partitions))] = even(0, 0)
	}
	if rng.IntN(5) == 0 { // or on a hot one
		partitions[rng.IntN(len(partitions))] = even(5000, int64(30*usual))
	}
	return j, partitions
}

func TestTheNeedIsWhereAllStartToFit(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		j, partitions := randomJob(rng)
		j.Query = rng.IntN(4) == 0
		least, need := j.LeastNeed(LoadOf(partitions)), j.Need(LoadOf(partitions)).Storage
		if least > need || j.Exact() && least != need {
			t.Fatalf("%+v needs from %d to %d", j.Shape, least, need)
		}
		for _, j.Limit = range []int64{need, need + rng.Int64N(need), least - 1, rng.Int64N(least+1) - 1} {
			if j.Limit < defaults.UnrollThreshold { // So small a store takes no broadcast.
				continue
			}
			if p, _ := j.Place(partitions); p.Fits != (j.Limit >= need) {
				t.Fatalf("%+v at %+v: %s, and it needs from %d to %d", j.Shape, j.Level, p.Outcome, least, need)
			}
		}
	}
}

func TestTheRangeHoldsInAnyOrder(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for i := range 2000 {
		j, partitions := randomJob(rng)
		load := LoadOf(partitions)
		least, need := j.LeastNeed(load), j.Need(load).Storage
		j.Limit = []int64{need, max(least-1, 0), least + rng.Int64N(need-least+1), rng.Int64N(least + 1)}[i%4]
		if j.Exact() {
			continue
		}
		r := j.Range(load, rng.IntN(4) == 0)
		likely, _ := j.Place(partitions)
		for n, p := range []report.Placement{likely, race(j, partitions, rng), race(j, partitions, rng), race(j, partitions, rng)} {
			if !r.InMemory.Holds(int64(p.InMemory)) || !r.SizeInMemory.Holds(p.SizeInMemory) || !r.SizeOnDisk.Holds(p.SizeOnDisk) ||
				p.Fits && j.Limit < least || !p.Fits && j.Limit >= need {
				t.Errorf("case %d, run %d, %+v at %+v: %d of %d in memory, %d bytes, %d on disk; the range is %+v, the need %d to %d",
					i, n, j.Shape, j.Level, p.InMemory, len(partitions), p.SizeInMemory, p.SizeOnDisk, r, least, need)
			}
		}
	}
}

// race runs a job apart from the scheduler: tasks make their requests in random order, some stall
// for long, and one that is refused holds on to its reservation for a while.
func race(j Job, partitions []Partition, rng *rand.Rand) report.Placement {
	type task struct {
		index, executor, step int
		held                  int64
		refused, again        bool
		speed                 float64
	}
	blocks, used, started := make([]report.Block, len(partitions)), make([]int64, j.Executors), make([]int64, j.Executors)
	var running []*task
	var total int64
	next, busy := 0, make([]int, j.Executors)
	for next < len(partitions) || len(running) > 0 {
		for turn := 0; turn < j.Executors*j.Cores && next < len(partitions); turn++ {
			if e := turn % j.Executors; busy[e] < j.Cores && (next < j.Executors*j.Cores || started[e] <= total/int64(j.Executors)) {
				running = append(running, &task{index: next, executor: e, speed: math.Pow(rng.Float64(), 3) + 0.01})
				busy[e], started[e], total, next = busy[e]+1, started[e]+partitions[next].Bytes, total+partitions[next].Bytes, next+1
			}
		}
		at := rng.IntN(len(running))
		t := running[at]
		b, p, free := &blocks[t.index], partitions[t.index], j.Limit-used[t.executor]+t.held
		hold := func(bytes int64) { used[t.executor], t.held = used[t.executor]+bytes-t.held, bytes }
		switch {
		case rng.Float64() > t.speed:
			continue
		case t.refused && j.Level.Disk && !t.again:
			hold(0)
			b.Where, b.Bytes, t.step, t.again = report.Disk, p.DiskBytes, 0, true
			if t.refused = j.Level.Serialized && p.Bytes > free; j.Level.Serialized && !t.refused {
				hold(p.Bytes)
				t.step = len(p.Reservations)
			}
			continue
		case t.refused:
			if hold(0); !t.again {
				b.Where = report.Dropped
			}
		case t.step == len(p.Reservations):
			hold(p.Bytes)
			b.Where, b.Bytes, b.DiskCopy = report.Memory, p.Bytes, b.Bytes
		default:
			if t.refused = p.Reservations[t.step] > free; !t.refused {
				hold(p.Reservations[t.step])
				t.step++
			}
			continue
		}
		if j.Copies() > 1 && b.Where != report.Dropped {
			peer, replica := (t.executor+1+rng.IntN(j.Executors-1))%j.Executors, report.Block{Where: report.Dropped}
			if j.Level.Serialized && used[peer]+p.Bytes <= j.Limit || used[peer]+p.Peak() <= j.Limit {
				used[peer], replica = used[peer]+p.Bytes, report.Block{Where: report.Memory, Bytes: p.Bytes}
			} else if j.Level.Disk {
				replica = report.Block{Where: report.Disk, Bytes: p.DiskBytes}
			}
			b.Replicas = new(report.Replicas)
			b.Replicas.Add(replica)
		}
		b.Index, running = t.index, slices.Delete(running, at, at+1)
		busy[t.executor]--
	}
	return Summarize(len(blocks), blocks, nil, 0)
}

// Ten blocks of 10 MiB, each of which reserves 12 MiB.
func TestRangesByHand(t *testing.T) {
	block := reserving(10*mib, 12*mib)
	block.DiskBytes = block.Bytes
	load := Load{}.Add(block, 10)
	for _, c := range []struct {
		level       string
		shape       Shape
		least, need int64
		inMemory    report.Interval
	}{
		// Three tasks waste 2 MiB each, so the fourth can be refused once 57 MiB are kept.
		{"MEMORY_ONLY", Shape{75 * mib, 1, 4}, 102, 108, report.Interval{Low: 6, High: 7}},
		{"MEMORY_AND_DISK_SER", Shape{105 * mib, 1, 4}, 100, 106, report.Interval{Low: 9, High: 10}},
		// One executor may run seven of the tasks, and then needs 1 MiB for a broadcast.
		{"MEMORY_ONLY", Shape{55 * mib, 2, 1}, 52, 73, report.Interval{Low: 8, High: 10}},
		{"MEMORY_ONLY_SER_2", Shape{200 * mib, 2, 2}, 100, 105, report.Only(10)},
	} {
		j := Job{Shape: c.shape, Level: levelOf(c.level), Settings: defaults}
		if least, need, r := j.LeastNeed(load)/mib, j.Need(load).Storage/mib, j.Range(load, false); least != c.least || need != c.need || r.InMemory != c.inMemory {
			t.Errorf("%s on %+v needs %d to %d MiB, and keeps %v", c.level, c.shape, least, need, r.InMemory)
		}
	}
}

func TestOneHugePartitionSpoilsOnlyItsExecutor(t *testing.T) {
	load := Load{}.Add(even(1000, mib), 9).Add(even(1000, 900*mib), 1).Add(even(1000, mib), 190)
	j := Job{Shape: Shape{100 * mib, 10, 4}, Level: levelOf("MEMORY_ONLY_SER"), Settings: defaults}
	// An executor runs up to seven waves of four.
	if r := j.Range(load, false); r.InMemory != (report.Interval{Low: 200 - 28, High: 199}) {
		t.Errorf("it keeps %v", r.InMemory)
	}
}

// On two real executors, a Dataset whose blocks left 466,024 bytes free lost one to a broadcast.
func TestAQueryOnExecutorsKeepsMoreRoomForBroadcasts(t *testing.T) {
	j := Job{Shape: Shape{1_868_295, 2, 2}, Level: levelOf("MEMORY_ONLY_SER_2"), Settings: defaults, Query: true}
	j.Settings.UnrollThreshold = 4096
	if need := j.Need(Load{}.Add(lump(1_402_271), 1)).Storage; need <= j.Limit {
		t.Errorf("all are said to fit in %d bytes", need)
	}
}
