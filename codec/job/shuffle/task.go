package shuffle

import (
	"cmp"
	"encoding/binary"
	"slices"

	"github.com/kryoscope/kryoscope/codec/format/unsaferow"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/wire"
)

// MostSorted is the most bytes of rows that a task sorts at once. It sorts more in several runs.
const MostSorted = 256 << 20

// Task runs one map task after another, and keeps none of their bytes. It is not safe for
// concurrent use.
type Task struct {
	plan   *Plan
	router *Router
	blocks *blocks
	result Written

	// A combine holds the first pair of each key, and a sort its rows. Either is then written in the
	// order of waiting, whose upper half is a rank and whose lower half an index.
	waiting  []uint64
	keys     map[string]struct{}
	key      []byte
	equality record.Equality
	firsts   record.Batch
	rows     wire.Output
	starts   []uint32
}

// Written is what a map task wrote.
type Written struct {
	// Blocks are those that have records, for the reducers before Until. If that is not all of
	// them, the task must be run again from there.
	Blocks []Block
	Until  int
	// InRuns says that the rows were not sorted as one, so each reducer's are not Spark's.
	InRuns bool
}

// NewTask returns a Task whose open blocks take up to about so much memory.
func (p *Plan) NewTask(memory int) *Task {
	return &Task{plan: p, router: p.NewRouter(), blocks: newBlocks(p, memory), keys: map[string]struct{}{}}
}

// Start begins the task of a partition. It leaves out the reducers before from.
func (t *Task) Start(partition, from int) {
	t.router.Start(partition)
	t.blocks.start(from)
	t.result, t.waiting, t.starts = Written{}, t.waiting[:0], t.starts[:0]
	t.firsts.Reset()
	t.rows.Reset()
	clear(t.keys)
}

// Add takes the task's next records. It fails where Spark would throw.
func (t *Task) Add(b *record.Batch, records []record.Value) error {
	if t.plan.SortsRows() {
		return t.holdRows(b, records)
	}
	b = t.router.Own(b)
	for _, v := range records {
		p, err := t.router.Pair(b, v)
		if err == nil && t.plan.Combine {
			t.combine(b, v, p)
		} else if err == nil {
			err = t.write(b, p)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (t *Task) write(b *record.Batch, p Pair) error {
	s := t.blocks.of(p.Reducer)
	if s == nil {
		return nil
	}
	err := s.encoder.Encode(&s.out, b, p.Key, p.Value)
	t.blocks.added(s)
	return err
}

// Finish ends the task. Its blocks are valid until the next Start.
func (t *Task) Finish() (_ Written, err error) {
	if t.plan.Combine {
		err = t.writeCombined()
	} else {
		t.dealRows()
	}
	t.blocks.close()
	t.result.Blocks, t.result.Until = t.blocks.closed, t.blocks.until
	return t.result, err
}

func rank(hash int32, index int) uint64 { return uint64(uint32(hash)^1<<31)<<32 | uint64(index) }

// isFirst reports whether a pair's key is new, and notes it.
func (t *Task) isFirst(b *record.Batch, p Pair) bool {
	t.key = t.equality.Append(binary.AppendUvarint(t.key[:0], uint64(p.Reducer)), b, t.plan.model.Root.Items[0].Type, p.Key)
	if _, known := t.keys[string(t.key)]; known {
		return false
	}
	t.keys[string(t.key)] = struct{}{}
	return true
}

func (t *Task) combine(b *record.Batch, v record.Value, p Pair) {
	if !t.isFirst(b, p) {
		return
	}
	t.waiting = append(t.waiting, rank(p.Hash, len(t.firsts.Records)))
	t.firsts.Records = append(t.firsts.Records, t.firsts.Copy(b, t.plan.Root, v))
}

// writeCombined writes each block in the order of its keys' hash codes, as ExternalSorter does.
func (t *Task) writeCombined() error {
	slices.Sort(t.waiting)
	for _, place := range t.waiting {
		p, _ := t.router.Pair(&t.firsts, t.firsts.Records[uint32(place)]) // it was routed before
		if err := t.write(&t.firsts, p); err != nil {
			return err
		}
	}
	return nil
}

func (t *Task) holdRows(b *record.Batch, rows []record.Value) error {
	for _, row := range rows {
		if len(t.rows.Bytes) >= MostSorted {
			t.dealRows()
			t.result.InRuns = true
		}
		start := len(t.rows.Bytes)
		if err := t.blocks.shared.Encode(&t.rows, b, record.Null, row); err != nil {
			return err
		}
		t.waiting, t.starts = append(t.waiting, rank(unsaferow.HashCode(t.rows.Bytes[start:]), len(t.starts))), append(t.starts, uint32(start))
	}
	return nil
}

func (t *Task) dealRows() {
	t.dealSorted(func(reducer, _ int, row []byte) {
		if s := t.blocks.of(reducer); s != nil {
			s.out.Bytes = append(s.out.Bytes, row...)
			t.blocks.added(s)
		}
	})
}

// dealSorted sorts the rows that are held by their hash codes, and deals them out.
func (t *Task) dealSorted(to func(reducer, index int, row []byte)) {
	t.starts = append(t.starts, uint32(len(t.rows.Bytes)))
	row := func(place uint64) []byte { return t.rows.Bytes[t.starts[uint32(place)]:t.starts[uint32(place)+1]] }
	slices.SortFunc(t.waiting, func(x, y uint64) int {
		if x>>32 != y>>32 {
			return cmp.Compare(x, y)
		}
		return unsaferow.Compare(row(x), row(y))
	})
	for _, place := range t.waiting {
		to(t.plan.reducer(t.router.next(record.Null).Hash), int(uint32(place)), row(place))
	}
	t.waiting, t.starts = t.waiting[:0], t.starts[:0]
	t.rows.Reset()
}
