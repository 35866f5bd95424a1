package shuffling

import (
	"bytes"
	"math/rand/v2"
	"slices"

	"github.com/kryoscope/kryoscope/codec/measure"
	"github.com/kryoscope/kryoscope/codec/measure/trend"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// followers finds the items of a record that are the same wherever a key comes again, as a
// customer's name is. It is nil for a record without items of its own.
func (s *keyedSample) followers() (follows []bool) {
	const mostPairs, leastPairs = 100, 3
	root := s.route.Root
	if root.Kind != schema.Object && root.Kind != schema.Tuple {
		return nil
	}
	same, pairs := make([]int, max(len(root.Args), len(fieldsOf(root)))), 0
	var x, y []byte
	for i := len(s.keys) - 1; i >= 0 && pairs < mostPairs; i-- {
		if k := s.keys[i]; k.count > 1 && !k.hasNull {
			b, first := s.at(k.first)
			c, last := s.at(k.last)
			for item := range first.Len() {
				x, y = b.AppendKey(x[:0], root.Item(item), b.Item(first, item)), c.AppendKey(y[:0], root.Item(item), c.Item(last, item))
				same[item] += int(record.Bool(bytes.Equal(x, y)))
			}
			pairs++
		}
	}
	for item, count := range same {
		follows = append(follows, pairs < leastPairs && s.route.Key.Takes(item) || pairs >= leastPairs && count == pairs)
	}
	return follows
}

func fieldsOf(t *schema.Type) []*schema.Field {
	if t.Class == nil {
		return nil
	}
	return t.Class.Fields
}

// class is some reducers whose blocks are alike.
type class struct {
	// rows has those of the sample that reach them, by reducer.
	rows []int32
	// pairs is what one task writes to them all, and length to the usual block.
	pairs, length float64
	// stride is the number of a task's rows from one pair of a block to the next.
	stride float64
	// specimens are the likeliest blocks, and then ones that should compress worse and better.
	specimens [3][]measure.Sample
}

// likeness is how the records of a specimen differ from the sample's.
type likeness struct {
	scattered bool
	// counters go on as far as they would in the data set.
	counters []*trend.Counter
	// keys bounds the keys among so many rows of a task. It is nil where they stay as they are.
	keys func(rows float64) float64
}

// pick returns so many rows for a class: its own, in runs from all through them, and then others.
func (s *keyedSample) pick(c *class, count int) (rows []int32) {
	const runs = 4
	if len(c.rows) > count {
		for i := range runs {
			start := (len(c.rows) - count/runs) * i / (runs - 1)
			rows = append(rows, c.rows[start:start+max(count/runs, 1)]...)
		}
		return rows
	}
	rows = slices.Clone(c.rows)
	own := map[int32]bool{}
	for _, row := range rows {
		own[row] = true
	}
	for i := 0; i < count && len(rows) < count; i++ {
		if k := s.keys[i*len(s.keys)/count]; !own[k.first] {
			rows, own[k.first] = append(rows, k.first), true
		}
	}
	return rows
}

// specimen makes blocks such as a task would write. A real block has the keys of one reducer alone,
// so they come again more often than in the sample, and its counters lie far apart.
func (s *keyedSample) specimen(c *class, rows []int32, how likeness, size extent) []measure.Sample {
	root, rng, b := s.route.Root, rand.New(rand.NewPCG(1, 1)), new(record.Batch)
	if how.scattered {
		rows = slices.Clone(rows)
		rng.Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
	}
	length := min(max(int(c.length+0.5), 1), len(rows))
	blocks := len(rows) / length
	seen := map[int32]bool{}
	var position float64
	for i, row := range rows[:blocks*length] {
		place := i % length
		if position += c.stride * rng.ExpFloat64(); place == 0 {
			position = size.total * (float64(i/length) + 0.5) / float64(blocks)
			clear(seen)
		}
		from, v := s.at(row)
		v = trend.Moved(b, root, b.Copy(from, root, v), how.counters, int64(position-float64(row)*size.perSampled))
		if key := s.rows[row].key; how.keys == nil || seen[key] || float64(len(seen)) < 1+how.keys(float64(place)*c.stride)/float64(s.route.Reducers) {
			seen[key] = true
		} else {
			v = s.rekeyed(b, v, b.Records[i-1-rng.IntN(place)])
		}
		b.Records = append(b.Records, v)
	}
	return measure.Sample{Batches: []*record.Batch{b}, Records: len(b.Records)}.Split(blocks)
}

// rekeyed gives a record the key of another, with all that follows from it.
func (s *keyedSample) rekeyed(b *record.Batch, v, other record.Value) record.Value {
	if s.route.Root.Kind.IsScalar() {
		return other
	}
	for item, follows := range s.follows {
		if follows && v != record.Null && other != record.Null {
			b.Set(v, item, b.Item(other, item))
		}
	}
	return v
}
