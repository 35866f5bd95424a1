package cache

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/internal/runs"
)

func TestHeapsAreG1s(t *testing.T) {
	// Runtime.maxMemory of HotSpot 17, in MiB.
	for xmx, want := range map[int64]int64{1024: 1024, 1235: 1236, 4097: 4100, 8193: 8200, 20001: 20016, 32735: 32736, 70001: 70016} {
		if got := MaxMemory(xmx*mib) / mib; got != want {
			t.Errorf("MaxMemory(%dm) = %dm, want %dm", xmx, got, want)
		}
	}
	for heap, want := range map[int64]int64{1024 * mib: 455_501_414, 1236 * mib: 588_880_281, 480 * mib: 113_246_208} {
		if got := StorageLimit(heap, defaults); got != want || HeapFor(want, defaults) != heap || HeapFor(want+1, defaults) != heap+2*mib {
			t.Errorf("heap %d: limit %d, and back %d; want %d", heap, got, HeapFor(want, defaults), want)
		}
	}
	if got := HeapFor(1, defaults); got != 450*mib {
		t.Errorf("HeapFor(1) = %d, want Spark's minimum", got)
	}
}

func TestUnrollSkipsToWhatTheUnrollerFinds(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for range 200 {
		s := defaults
		s.UnrollThreshold, s.UnrollCheckPeriod, s.UnrollGrowthFactor = 1+rng.Int64N(5000), 1+rng.IntN(20), 1.05+rng.Float64()
		records, each := rng.Int64N(3000), 1+rng.Int64N(300)
		u := NewUnroller(s)
		for n := range records {
			if u.Add() {
				u.Look((n + 1) * each)
			}
		}
		want, got := u.Finish(records*each), Unroll(s, records, func(n int64) int64 { return n * each }, records*each)
		if got.Records != records || !slices.Equal(got.Reservations, want.Reservations) {
			t.Fatalf("%d records of %d: %+v, want %+v", records, each, got, want)
		}
	}
}

func TestVectorCountsItselfAsSparksDoes(t *testing.T) {
	// SizeTrackingVector.estimateSize less the size of its array, after 0, 1, 2, 64 and 65 objects.
	for _, c := range []struct {
		version conf.Version
		oops    bool
		want    []int64
	}{
		{conf.Spark41, true, []int64{232, 264, 296, 296, 264}},
		{conf.Spark41, false, []int64{392, 424, 456, 456, 424}},
		{conf.Spark35, true, []int64{112, 168, 224, 224, 168}},
		{conf.Spark35, false, []int64{152, 216, 280, 280, 216}},
	} {
		v := NewVector(c.version, c.oops, func(int) int64 { return 0 })
		var got []int64
		for n := range 66 {
			if n <= 2 || n >= 64 {
				got = append(got, v.Size())
			}
			v.MakeRoom()
			v.Added()
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s, compressed %t: %v, want %v", c.version, c.oops, got, c.want)
		}
	}
}

func TestLevels(t *testing.T) {
	if l, err := ParseLevel(" StorageLevel.memory_and_disk "); err != nil || l.Description() != runs.Load(t, "scenarios", "dataset").Level {
		t.Errorf("level = %q, %v", l.Description(), err)
	}
	if _, err := ParseLevel("OFF_HEAP"); err == nil || !strings.Contains(err.Error(), "MEMORY_ONLY_SER") {
		t.Errorf("error = %v, want the allowed levels", err)
	}
}
