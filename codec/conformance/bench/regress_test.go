//go:build conformance

package bench

import (
	"math"
	"testing"

	"github.com/kryoscope/kryoscope/codec/lab/jvmtime"
	"github.com/kryoscope/kryoscope/codec/wire"
)

// observation is what was done for a record, and the time that it took.
type observation struct {
	counts wire.Counts
	took   jvmtime.Time
}

// regress finds costs that are not negative, and rounds them as the table has them.
func regress(all []observation) jvmtime.Costs {
	encode := leastSquares(all, func(t jvmtime.Time) float64 { return t.Encode })
	decode := leastSquares(all, func(t jvmtime.Time) float64 { return t.Decode })
	costs := jvmtime.Costs{}
	for op := range wire.Operations {
		if cost := (jvmtime.Time{Encode: math.Round(100*encode[op]) / 100, Decode: math.Round(100*decode[op]) / 100}); cost != (jvmtime.Time{}) {
			costs[op] = cost
		}
	}
	return costs
}

// leastSquares descends one cost at a time. Its weights make errors relative, and keep a few
// classes that are far off from pulling the rest.
func leastSquares(all []observation, side func(jvmtime.Time) float64) (costs wire.Counts) {
	const reweighings, sweeps, farOff = 20, 200, 0.15
	predicted, weights := make([]float64, len(all)), make([]float64, len(all))
	for round := range reweighings {
		for i, o := range all {
			took := side(o.took)
			if weights[i] = 1 / (took * took); round > 0 && predicted[i] > 0 {
				weights[i] = min(1, farOff/math.Abs(math.Log(predicted[i]/took))) / (took * predicted[i])
			}
		}
		for step := range sweeps * len(costs) {
			op := step % len(costs)
			var slope, curve float64
			for i := range all {
				count := all[i].counts[op]
				slope, curve = slope+weights[i]*count*(side(all[i].took)-predicted[i]), curve+weights[i]*count*count
			}
			if curve == 0 {
				continue
			}
			change := max(slope/curve, -costs[op])
			costs[op] += change
			for i := range all {
				predicted[i] += change * all[i].counts[op]
			}
		}
	}
	return costs
}

func TestRegressFindsKnownCostsDespiteAnOutlier(t *testing.T) {
	var all []observation
	for i := range 60 {
		objects, bytes := float64(1+i%7), float64(10+i*i%97)
		all = append(all, observation{wire.Counts{wire.Objects: objects, wire.Bytes: bytes}, jvmtime.Time{Encode: 40*objects + bytes, Decode: 100*objects - bytes/10}})
	}
	all[0].took.Encode *= 20
	costs := regress(all)
	if math.Abs(costs[wire.Objects].Encode-40) > 1 || math.Abs(costs[wire.Bytes].Encode-1) > 0.05 || costs[wire.Bytes].Decode != 0 {
		t.Errorf("got %v", costs)
	}
}
