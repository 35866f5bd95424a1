package columnar

import (
	"math"

	"github.com/kryoscope/kryoscope/codec/jvm"
	"github.com/kryoscope/kryoscope/codec/jvm/heap/sampling"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/wire"
)

// object is what one slot of an array holds. The zero value is a null.
type object struct {
	// size takes in all that only this object reaches.
	size int32
	// id is set if other slots may hold the same object, and reaches if it points to a constant.
	id, reaches int32
}

// batchObjects is a DefaultCachedBatch, as far as its size goes.
type batchObjects struct {
	buffers, stats []object
}

// The IDs of objects that are counted once. The JVM keeps one box of each kind for each value from
// -128 to 127. After those comes one ID for each column, for a value that is both its bounds.
const (
	stringFlagsID = 1 + iota
	mathContextID
	emptyArrayID
	firstBoxID
	boxesOfAKind  = 256
	firstColumnID = firstBoxID + boxesOfAKind*int32(schema.Long+1)
)

// meter sizes batches as SizeEstimator does, in a JVM that spark-submit started.
type meter struct {
	header, pointer int
	spark3          bool
	visited         []bool
}

func (c *codec) newMeter(compressedOops bool) *meter {
	m := &meter{header: 16, pointer: 8, spark3: c.settings.Spark.IsSpark3()}
	if compressedOops {
		m.header, m.pointer = 12, 4
	}
	m.visited = make([]bool, int(firstColumnID)+len(c.table.Columns))
	return m
}

func align(n int) int { return (n + 7) &^ 7 }

// shell returns the size of an object with so many references, and bytes of primitives.
func (m *meter) shell(references, primitives int) int32 {
	return int32(align(m.header + references*m.pointer + primitives))
}

func (m *meter) byteArray(length int) int32 { return m.shell(0, intWidth) + int32(align(length)) }

// array returns the size of an array of references, without what they point to.
func (m *meter) array(slots int) int64 {
	return int64(m.shell(0, intWidth)) + int64(align(slots*m.pointer))
}

// constant returns the size of all that is behind an object's reaches.
func (m *meter) constant(id int32) int32 {
	if id == mathContextID { // java.math is closed to SizeEstimator, so its rounding mode is not followed
		return m.shell(1, 4)
	}
	const name = "UNKNOWN" // of a constant in each of two enums
	return 2*m.shell(1, 4) + m.shell(1, 6) + m.byteArray(len(name))
}

// describe fills in the objects of a batch.
func (m *meter) describe(into *batchObjects, batch *wire.CachedBatch) {
	into.buffers, into.stats = into.buffers[:0], into.stats[:0]
	for _, buffer := range batch.Buffers {
		into.buffers = append(into.buffers, object{size: m.byteArray(len(buffer))})
	}
	for i, stat := range batch.Stats {
		if into.stats = append(into.stats, m.object(stat)); stat.Again {
			id := firstColumnID + int32(i*len(batch.Buffers)/len(batch.Stats))
			into.stats[i-1].id, into.stats[i].id = id, id
		}
	}
}

func (m *meter) object(s wire.Stat) object {
	switch s.Kind {
	case 0:
		return object{}
	case schema.String: // a UTF8String, with its own copy of the bytes
		if m.spark3 {
			return object{size: m.shell(1, 8+4) + m.byteArray(len(s.Bytes))}
		}
		return object{size: m.shell(3, 8+3*4) + m.byteArray(len(s.Bytes)), reaches: stringFlagsID}
	case schema.JavaBigDecimal:
		decimal := object{size: m.shell(1, 8+2*4)}
		if s.Bytes != nil { // Scala's BigDecimal, and the shell of Java's
			decimal.size, decimal.reaches = decimal.size+m.shell(2, 4)+m.shell(2, 8+2*4), mathContextID
		}
		return decimal
	}
	box := object{size: m.shell(0, jvm.Width(s.Kind))}
	if n := s.Bits.Int(); s.Kind <= schema.Long && n >= math.MinInt8 && n <= math.MaxInt8 {
		box.id = firstBoxID + boxesOfAKind*int32(s.Kind) + int32(uint8(n))
	}
	return box
}

// visit returns what a batch adds to those that were visited before it.
func (m *meter) visit(b *batchObjects) int64 {
	clear(m.visited[firstColumnID:])
	batch, statsRow := m.shell(2, intWidth), m.shell(1, 0)
	size := int64(batch+statsRow) + m.visitArray(b.buffers)
	if m.spark3 && len(b.stats) == 0 && !m.isNew(emptyArrayID) { // Scala 2.12 shares the array of no values
		return size
	}
	return size + m.visitArray(b.stats)
}

func (m *meter) visitArray(objects []object) int64 {
	return m.array(len(objects)) + sampling.Elements(len(objects), func(i int) int64 {
		o, size := objects[i], int32(0)
		if m.isNew(o.id) {
			size = o.size
		}
		if o.reaches != 0 && m.isNew(o.reaches) {
			size += m.constant(o.reaches)
		}
		return int64(size)
	})
}

func (m *meter) isNew(id int32) bool {
	seen := m.visited[id]
	m.visited[id] = id != 0
	return !seen
}

// whole returns about what a batch takes if no array is sampled, and the JVM's boxes are there already.
func (m *meter) whole(b *batchObjects) int64 {
	size := int64(m.shell(2, intWidth)+m.shell(1, 0)) + m.array(len(b.buffers)) + m.array(len(b.stats))
	for _, objects := range [][]object{b.buffers, b.stats} {
		for _, o := range objects {
			if o.id == 0 {
				size += int64(o.size)
			}
		}
	}
	return size
}
