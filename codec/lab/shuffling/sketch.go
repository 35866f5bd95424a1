package shuffling

import (
	"cmp"
	"hash/maphash"
	"slices"

	"github.com/kryoscope/kryoscope/codec/job/shuffle"
	"github.com/kryoscope/kryoscope/codec/order"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/report"
)

const (
	// sketchKeys is how many keys a task counts at once, and mostKept how many all the tasks keep.
	sketchKeys = 2048
	mostKept   = 1 << 19
	// mostShown is how many keys a report has of the largest reducer, and of the others.
	mostShown = 5
)

var keySeed = maphash.MakeSeed()

// sketch counts one task's frequent keys in fixed memory. When it is full it forgets the rarest, so
// a key that comes back may have been met up to floor times before.
type sketch struct {
	router *shuffle.Router
	keys   []counted
	// slots finds them by open addressing. Each has an index plus one.
	slots        [8 * sketchKeys]uint16
	floor, nulls int64
	id           []byte
}

// counted is a key that occurs from count to count+missed times.
type counted struct {
	hash          uint64
	count, missed int64
	// about is nil until the key has come twice, since most never do.
	about *report.FrequentKey
}

// taskKeys is a task's most frequent keys. Any other occurs at most floor times.
type taskKeys struct {
	keys         []counted
	floor, nulls int64
}

func newSketch(route *shuffle.Route) *sketch { return &sketch{router: route.NewRouter()} }

func (s *sketch) reset(task int) {
	s.router.Start(task)
	s.keys, s.floor, s.nulls = s.keys[:0], 0, 0
	clear(s.slots[:])
}

func (s *sketch) add(b *record.Batch, records []record.Value) {
	b = s.router.Own(b)
	for _, v := range records {
		var hasNull bool
		if s.id, hasNull = s.router.Identify(s.id[:0], b, v); hasNull {
			s.nulls++
		}
		if len(s.keys) == sketchKeys {
			s.forget()
		}
		hash := maphash.Bytes(keySeed, s.id)
		slot := s.slot(hash)
		if *slot == 0 {
			s.keys = append(s.keys, counted{hash: hash, missed: s.floor})
			*slot = uint16(len(s.keys))
		}
		k := &s.keys[*slot-1]
		if k.count++; k.count == 2 {
			k.about = describeKey(s.router, b, v, hasNull)
		}
	}
}

func describeKey(router *shuffle.Router, b *record.Batch, v record.Value, hasNull bool) *report.FrequentKey {
	pair, _ := router.Pair(b, v) // the task that writes the record fails on it too
	return &report.FrequentKey{Text: router.KeyText(b, v, pair.KeyHash, pair.Salt), Hash: pair.KeyHash, HasNull: hasNull, Reducer: pair.Reducer}
}

func (s *sketch) slot(hash uint64) *uint16 {
	for i := hash; ; i++ {
		if slot := &s.slots[i%uint64(len(s.slots))]; *slot == 0 || s.keys[*slot-1].hash == hash {
			return slot
		}
	}
}

// forget frees half of the room or more. Each step of the floor stands for that many records.
func (s *sketch) forget() {
	for len(s.keys) > sketchKeys/2 {
		s.floor++
		s.keys = slices.DeleteFunc(s.keys, func(k counted) bool { return k.count+k.missed <= s.floor })
	}
	clear(s.slots[:])
	for i, k := range s.keys {
		*s.slot(k.hash) = uint16(i + 1)
	}
}

// summary ends a task, and keeps so many of its keys, or one.
func (s *sketch) summary(most int) taskKeys {
	t := taskKeys{floor: s.floor, nulls: s.nulls}
	order.Sort(s.keys, func(a, b counted) int { return cmp.Compare(b.count, a.count) })
	for _, k := range s.keys {
		if len(t.keys) < max(most, 1) {
			t.keys = append(t.keys, k)
		} else {
			t.floor = max(t.floor, k.count+k.missed)
		}
	}
	return t
}

// mergeKeys adds the tasks up.
func mergeKeys(tasks []taskKeys, reducers []load) (keys []report.FrequentKey, nulls int64) {
	var sums []counted
	var floors int64
	index := map[uint64]int{}
	for _, t := range tasks {
		floors, nulls = floors+t.floor, nulls+t.nulls
		for _, k := range t.keys {
			i, known := index[k.hash]
			if !known {
				i, index[k.hash], sums = len(sums), len(sums), append(sums, counted{})
			}
			sums[i] = counted{count: sums[i].count + k.count, missed: sums[i].missed + k.missed - t.floor, about: cmp.Or(sums[i].about, k.about)}
		}
	}
	for _, k := range sums {
		// A key that was counted less often than another may have been missed is not known to be frequent.
		if k.about != nil && k.count > floors {
			key := *k.about
			key.Records, key.Basis, key.Low, key.High = k.count, report.Exact, k.count, k.count+k.missed+floors
			if key.High > key.Low {
				key.Basis = report.AtLeast
			}
			keys = append(keys, key)
		}
	}
	return shown(keys, reducers), nulls
}

// shown returns the most frequent keys of the largest reducer, and of the others, if they matter.
func shown(keys []report.FrequentKey, reducers []load) []report.FrequentKey {
	const ofLargest, ofAll = 20, 200
	largest, all := largestOf(reducers), sum(reducers)
	keys = slices.DeleteFunc(keys, func(k report.FrequentKey) bool {
		return k.Records*ofAll < all.Records && (k.Reducer != largest || k.Records*ofLargest < reducers[largest].Records)
	})
	var best [2][]report.FrequentKey
	byRecords := func(a, b report.FrequentKey) int { return cmp.Compare(b.Records, a.Records) }
	for _, k := range keys {
		if top := &best[record.Bool(k.Reducer != largest)]; len(*top) < mostShown || k.Records > (*top)[mostShown-1].Records {
			*top = append(*top, k)
			order.Sort(*top, byRecords)
			*top = (*top)[:min(len(*top), mostShown)]
		}
	}
	keys = slices.Concat(best[0], best[1])
	order.Sort(keys, byRecords)
	return keys
}
