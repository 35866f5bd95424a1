package cache

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/kryoscope/kryoscope/codec/conf"
)

func TestHeapsAreHotSpots(t *testing.T) {
	// Runtime.maxMemory of HotSpot 17, by -Xmx in MiB.
	for id, heaps := range map[string]map[int64]int64{
		"g1":                 {1024: 1024 * mib, 1235: 1236 * mib, 4097: 4100 * mib, 8193: 8200 * mib, 20001: 20016 * mib, 32735: 32736 * mib, 70001: 70016 * mib},
		"serial":             {451: 458162176, 777: 788660224, 1024: 1037959168, 3001: 3042902016, 9999: 10136256512, 32767: 33214431232},
		"-XX:+UseParallelGC": {451: 421527552, 777: 725614592, 1024: 954728448, 3001: 2798125056, 9999: 9320792064, 32767: 30542397440},
	} {
		collector, err := ParseCollector(id)
		for xmx, want := range heaps {
			if got := collector.MaxMemory(xmx * mib); got != want || err != nil {
				t.Errorf("%s: MaxMemory(%dm) = %d (%v), want %d", id, xmx, got, err, want)
			}
		}
	}
	g1 := Heap{Collectors[0], defaults}
	for heap, want := range map[int64]int64{1024 * mib: 455_501_414, 1236 * mib: 588_880_281, 480 * mib: 113_246_208} {
		if got := g1.Storage(heap); got != want || g1.SizeFor(want) != heap || g1.SizeFor(want+1) != heap+2*mib {
			t.Errorf("heap %d: limit %d, and back %d; want %d", heap, got, g1.SizeFor(want), want)
		}
	}
	if got := g1.SizeFor(1); got != 450*mib {
		t.Errorf("SizeFor(1) = %d, want Spark's minimum", got)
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
