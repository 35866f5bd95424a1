package shuffle

import (
	"fmt"

	"github.com/kryoscope/kryoscope/codec/jvm"
	"github.com/kryoscope/kryoscope/codec/record"
)

// Router finds the reducers of one map task's records after another's. It is not safe for
// concurrent use.
//
// Where a Plan sorts its rows, it gives each reducer as many rows as Spark does, but not the same.
type Router struct {
	*Route
	inspector   *jvm.Inspector
	unsalted    *jvm.Node
	hashColumns func(*record.Batch, record.Value) (int32, error)
	position    int32
	// row is the number that the next record is salted by, and identified that of the next to be identified.
	row, identified int64
}

// Pair is a record on its way.
type Pair struct {
	// Key and Value are what an RDD writes. A Dataset writes no key, but for its salt.
	Key, Value record.Value
	Hash       int32
	Reducer    int
	// KeyHash is Hash before any salt.
	KeyHash, Salt int32
}

// NewRouter returns a Router. Call Start before each task's records.
func (r *Route) NewRouter() *Router {
	router := &Router{Route: r}
	if r.Key.sql {
		router.hashColumns = r.columns.NewHash()
	} else {
		if router.inspector, router.unsalted = r.model.NewInspector(), r.model.Root.Items[0]; r.Salt != nil {
			router.unsalted = router.unsalted.Items[0]
		}
	}
	return router
}

// Start begins the map task of a partition.
func (r *Router) Start(task int) {
	r.position, r.row, r.identified = r.firstPosition(task), r.firstRow(task), r.firstRow(task)
}

// Own returns the batch to route a batch's records in: a copy, where keys are added to it.
func (r *Router) Own(b *record.Batch) *record.Batch {
	if r.builds {
		return b.Clone()
	}
	return b
}

// Pair routes the task's next record, in a batch that Own gave. It fails where Spark would throw.
func (r *Router) Pair(b *record.Batch, v record.Value) (p Pair, err error) {
	switch p.Value = v; {
	case r.RoundRobin():
		p = r.next(v)
	case r.Key.sql:
		p.Hash, err = r.hashColumns(b, v)
	default:
		if p.Key, err = r.key(b, v); err != nil {
			return p, err
		}
		if p.Hash = r.inspector.HashCode(r.unsalted, b, p.Key); r.split {
			p.Value = b.Item(v, 1)
		}
	}
	if p.KeyHash = p.Hash; r.Salt != nil {
		r.salt(b, &p)
	}
	p.Reducer = r.reducer(p.Hash)
	return p, err
}

// next takes a round robin one step on. Its position is an Int, which is its own hash code.
func (r *Router) next(v record.Value) Pair {
	r.position += r.stride
	return Pair{Key: record.Int(int64(r.position)), Value: v, Hash: r.position}
}

func (r *Route) reducer(hash int32) int {
	i := hash % int32(r.Reducers)
	if i < 0 {
		i += int32(r.Reducers)
	}
	return int(i)
}

func (r *Router) key(b *record.Batch, v record.Value) (key record.Value, _ error) {
	fields := r.Key.fields
	if len(fields) > 1 {
		key = b.New(len(fields))
	}
	for i := range fields {
		item, found := fields[i].in(b, v)
		if !found {
			return key, fmt.Errorf("a record has a null on the way to %s, so taking the key throws NullPointerException; filter those out", fields[i].name)
		}
		if fields[i].wrapper != nil {
			item = b.Add(item)
		}
		if len(fields) == 1 {
			return item, nil
		}
		b.Set(key, i, item)
	}
	return key, nil
}
