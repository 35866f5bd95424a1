package shuffling

import (
	"hash/maphash"
	"math"

	"github.com/kryoscope/kryoscope/codec/job/shuffle"
	"github.com/kryoscope/kryoscope/codec/measure"
	"github.com/kryoscope/kryoscope/codec/record"
)

const (
	// mostVisits is the number of stretches that a sample is seen as. A key counts one visit for all
	// its records within a stretch's length, so that a run of them is not taken for a frequent key.
	mostVisits = 64
	// sureVisits is the number from which the sample shows a key's own share.
	sureVisits = 8
)

// keyedSample is a sample on one route.
type keyedSample struct {
	measure.Sample
	route *shuffle.Route
	// err says why Spark would throw. The rest is then void.
	err  error
	rows []sampledRow
	keys []sampledKey
	// visited counts the keys by their visits, and runs the rows whose key is not that of the one before.
	visited [sureVisits + 1]float64
	runs    int
	// follows marks the items of a record that its key decides.
	follows []bool
}

// sampledRow is one of its records.
type sampledRow struct {
	value      record.Value
	batch, key int32
	// previous is the last row before it that has its key, or -1. distinct counts the keys up to here.
	previous, distinct int32
}

// sampledKey is one of its keys. In a round robin, each record has its own.
type sampledKey struct {
	first, last, reducer int32
	hash, salt           int32
	hasNull              bool
	count, visits        float64
	// The latest visit began at this row, after so many records. squares sums those of the earlier visits.
	visitRow        int32
	before, squares float64
}

func newKeyedSample(some measure.Sample, route *shuffle.Route) *keyedSample {
	s := &keyedSample{Sample: some, route: route, rows: make([]sampledRow, 0, some.Records), keys: make([]sampledKey, 0, some.Records)}
	router, known, stretch := route.NewRouter(), make(map[uint64]int32, some.Records), int32(max(some.Records/mostVisits, 1))
	router.Start(0)
	var id []byte
	for batch, b := range some.Batches {
		b = router.Own(b)
		for _, v := range b.Records {
			i, hasNull := int32(len(s.rows)), false
			id, hasNull = router.Identify(id[:0], b, v)
			hash := maphash.Bytes(keySeed, id)
			key, isKnown := known[hash]
			if !isKnown || route.RoundRobin() {
				pair, err := router.Pair(b, v)
				if s.err = err; err != nil {
					return s
				}
				key, known[hash] = int32(len(s.keys)), int32(len(s.keys))
				s.keys = append(s.keys, sampledKey{first: i, last: -1, reducer: int32(pair.Reducer), hash: pair.KeyHash, salt: pair.Salt, hasNull: hasNull, visitRow: -stretch})
			}
			k := &s.keys[key]
			if i-k.visitRow >= stretch {
				k.visits, k.visitRow, k.before, k.squares = k.visits+1, i, k.count, k.squares+(k.count-k.before)*(k.count-k.before)
			}
			if k.last < 0 || k.last != i-1 {
				s.runs++
			}
			s.rows = append(s.rows, sampledRow{v, int32(batch), key, k.last, int32(len(s.keys))})
			k.count, k.last = k.count+1, i
		}
	}
	for _, k := range s.keys {
		s.visited[min(int(k.visits), sureVisits)]++
	}
	s.follows = s.followers()
	return s
}

func (s *keyedSample) at(row int32) (*record.Batch, record.Value) {
	return s.Batches[s.rows[row].batch], s.rows[row].value
}

// variance returns that of the key's count, as its visits show it.
func (k *sampledKey) variance(rows float64) float64 {
	last := k.count - k.before
	return max(k.squares+last*last-k.count*k.count/mostVisits, k.count*(1-k.count/rows))
}

// share returns the likeliest share of a key in all the data. One that was seen only a few times
// was mostly lucky, by as much as Good and Turing's rule says.
func (s *keyedSample) share(k *sampledKey) float64 {
	visits := k.visits
	if v := int(visits); v == 1 {
		return 0
	} else if v < sureVisits-1 {
		visits = min((visits+1)*s.visited[v+1]+visits, (visits+1)*(s.visited[v]+1)) / (s.visited[v] + 1)
	}
	return k.count / k.visits * visits / float64(s.Records)
}

// isGrouped reports whether equal keys stand together, so that the sample shows few of the others.
func (s *keyedSample) isGrouped() bool {
	return s.Records >= 2*s.runs && float64(s.runs) < 1.2*float64(len(s.keys))
}

// keysIn returns how many keys so many consecutive rows have. Beyond the sample's length, new keys
// may go on coming at the last rate, or stop at the fewest that the sample allows, as Chao bounds them.
func (s *keyedSample) keysIn(rows float64) span {
	n := float64(s.Records)
	if rows <= n {
		return sure(float64(s.rows[max(int(rows), 1)-1].distinct))
	}
	const deviations = 2.5
	once, twice, further := s.visited[1], s.visited[2], rows/n-1
	unseen := func(once, twice float64) float64 {
		if once <= 0 {
			return 0
		}
		all := once * once / (2 * twice)
		return -all * math.Expm1(-once*further/all)
	}
	doubt := func(count float64) float64 { return deviations * math.Sqrt(count*(1-count/n)) }
	more := span{unseen(once-doubt(once), twice+doubt(twice)+deviations), unseen(once, max(twice, 1e-9)), (once + doubt(once) + deviations) * further}
	more.likely = math.Sqrt(more.likely * once * further)
	keys := more.plus(sure(float64(len(s.keys))))
	keys.high = min(keys.high, rows)
	return keys
}

// keysInTask is keysIn, from every stretch of the sample that is long enough.
func (s *keyedSample) keysInTask(rows float64) span {
	length := max(int(math.Round(rows)), 1)
	if length > s.Records {
		return s.keysIn(rows)
	}
	whole, firsts := s.rows[:s.Records/length*length], 0.0
	for i, row := range whole {
		if int(row.previous) < i/length*length {
			firsts++
		}
	}
	keys := sure(firsts/float64(len(whole))*rows).widened(3/math.Sqrt(firsts), 3/math.Sqrt(firsts))
	keys.high = min(keys.high, rows)
	return keys
}
