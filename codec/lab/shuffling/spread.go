package shuffling

import (
	"math"
	"slices"
)

// spread is how a data set's records fall on the reducers.
type spread struct {
	// read has, for each reducer, the rows of one task that belong to it, and written the pairs that
	// the task makes of them.
	read    []float64
	written []span
	// pairs bounds their sum, and burst is the number of rows that come together with one key.
	pairs span
	burst float64
}

// spread lets the frequent keys keep their share of a task's rows, and deals out the rest.
func (s *keyedSample) spread(rows, tasks float64) spread {
	reducers, n := s.route.Reducers, float64(s.Records)
	p := spread{read: make([]float64, reducers), written: make([]span, reducers), pairs: sure(rows), burst: n / float64(s.runs)}
	if s.route.RoundRobin() {
		for r := range reducers {
			p.read[r], p.written[r] = rows/float64(reducers), sure(rows/float64(reducers))
			p.written[r].high = math.Ceil(p.read[r])
		}
		return p
	}
	if !s.isGrouped() {
		p.burst = 1
	}
	var kept, present float64
	for i := range s.keys {
		kept += s.share(&s.keys[i])
	}
	for i := range s.keys {
		if k, count := &s.keys[i], s.share(&s.keys[i])/max(kept, 1)*rows; count > 0 {
			chance := -math.Expm1(-count / p.burst)
			p.read[k.reducer], p.written[k.reducer].likely, present = p.read[k.reducer]+count, p.written[k.reducer].likely+chance, present+chance
		}
	}
	weights := s.rareWeights()
	for r := range reducers {
		p.read[r] += max(1-kept, 0) * rows * weights[r]
	}
	if s.route.Combine {
		p.combine(s.keysInTask(rows), present, weights)
	} else {
		p.bound(s, rows, tasks)
	}
	return p
}

// rareWeights returns each reducer's part of the keys that the sample lacks. They are even, unless
// those that it has show a pattern, as multiples of ten do among 200 reducers.
func (s *keyedSample) rareWeights() []float64 {
	weights, reducers, keys := make([]float64, s.route.Reducers), float64(s.route.Reducers), float64(len(s.keys))
	for _, k := range s.keys {
		weights[k.reducer]++
	}
	var chiSquare, trust float64
	for _, count := range weights {
		chiSquare += (count - keys/reducers) * (count - keys/reducers) / (keys / reducers)
	}
	if chiSquare > reducers+6*math.Sqrt(2*reducers)+2*reducers/keys {
		trust = 1 - reducers/chiSquare
	}
	for r, count := range weights {
		weights[r] = trust*count/keys + (1-trust)/reducers
	}
	return weights
}

// bound goes by each reducer's own count in the sample, which holds whatever the keys are like.
func (p *spread) bound(s *keyedSample, rows, tasks float64) {
	const deviations = 3.5
	n := float64(s.Records)
	counts, variances := make([]float64, len(p.read)), make([]float64, len(p.read))
	for i := range s.keys {
		k := &s.keys[i]
		counts[k.reducer], variances[k.reducer] = counts[k.reducer]+k.count, variances[k.reducer]+k.variance(n)
	}
	for r, likely := range p.read {
		doubt := deviations * math.Sqrt(variances[r]+counts[r]*n/(rows*tasks))
		p.written[r] = sure(likely).including(span{low: max(counts[r]-doubt-p.burst, 0) / n * rows, high: min((counts[r]+doubt+deviations*p.burst)/n, 1) * rows})
	}
}

// combine deals out a task's keys, of which so many are frequent ones that have their reducers.
func (p *spread) combine(keys span, frequent float64, weights []float64) {
	const deviations = 5
	p.pairs = keys
	scale := min(keys.likely/max(frequent, 1e-9), 1)
	for r, known := range p.written {
		rare := func(keys float64) float64 { return max(keys-frequent*scale, 0) * weights[r] }
		pairs := span{known.likely * scale * min(keys.low/max(frequent*scale, 1e-9), 1), known.likely*scale + rare(keys.likely), known.likely + rare(keys.high)}
		pairs.high += deviations * (math.Sqrt(pairs.high) + 1)
		p.written[r] = pairs
	}
}

// classes sorts the reducers that get records by the length of their blocks, which decides how
// those compress. The busiest is a class of its own, since its records may be unlike the others.
func (p *spread) classes() (byReducer []int, count int) {
	const ratio = 8
	busiest := slices.Index(p.read, slices.Max(p.read))
	var lengths []int
	byReducer = make([]int, len(p.read))
	for r, pairs := range p.written {
		length := int(math.Log(max(pairs.likely, 1)) / math.Log(ratio))
		if r == busiest {
			length = -1
		}
		if byReducer[r] = slices.Index(lengths, length); byReducer[r] < 0 {
			byReducer[r], lengths = len(lengths), append(lengths, length)
		}
	}
	return byReducer, len(lengths)
}
