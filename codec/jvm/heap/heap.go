// Package heap gives the size of records as objects, as Spark's SizeEstimator reckons it. That is
// the figure by which Spark fills its cache, and it is not quite the JVM's own: a long array is
// only sampled, and spark-submit does not open java.math and java.time, so the objects inside a
// big number or a LocalDateTime count nothing.
package heap

import (
	"encoding/binary"
	"sync"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/jvm"
	"github.com/kryoscope/kryoscope/codec/jvm/heap/sampling"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// Model sizes the records of one schema. It is safe for concurrent use.
type Model struct {
	layout
	library library
	objects *jvm.Model
	classes []class // by jvm.Class.ID
	walkers sync.Pool
}

// New returns the model of a JVM with 4-byte references or, without compressedOops, 8-byte ones.
func New(s *schema.Schema, v conf.Version, compressedOops bool) *Model {
	m := &Model{layout: newLayout(compressedOops), objects: jvm.New(s, v)}
	m.library = m.newLibrary()
	m.walkers.New = func() any { return m.newWalker() }
	for _, c := range m.objects.Classes {
		m.classes = append(m.classes, m.classOf(c))
	}
	return m
}

// Record returns SizeEstimator.estimate of one record.
func (m *Model) Record(b *record.Batch, v record.Value) int64 {
	w := m.walkers.Get().(*walker)
	size, refs := w.record(b, v)
	w.forgetVisits()
	size += w.visit(refs...)
	// A walker remembers every shared object, which must not add up over a whole file.
	const mostRemembered = 1 << 14
	if len(w.nodes) < mostRemembered {
		m.walkers.Put(w)
	}
	return size
}

// Partition is the records of one block. It keeps about three bytes for each, and two more for each
// shared object in it.
type Partition struct {
	*walker
	count int
	// log has, for each record, its own size in words, a count, and that many refs.
	log []byte
	// index has the offset in log of every indexStep-th record.
	index []int
	// last is the latest estimate. It holds until a record fills a slot that it would visit.
	last struct {
		slots, until int
		size         int64
	}
}

const indexStep = 8

// NewPartition returns an empty partition. It is not safe for concurrent use.
func (m *Model) NewPartition() *Partition { return &Partition{walker: m.newWalker()} }

// Add adds a record. It does not keep b.
func (p *Partition) Add(b *record.Batch, v record.Value) {
	if p.objects.Root.Raw {
		return
	}
	if p.count%indexStep == 0 {
		p.index = append(p.index, len(p.log))
	}
	p.count++
	size, refs := p.record(b, v)
	p.log = binary.AppendUvarint(binary.AppendUvarint(p.log, uint64(size/alignment)), uint64(len(refs)))
	for _, r := range refs {
		p.log = binary.AppendUvarint(p.log, uint64(r))
	}
}

// Estimate returns SizeEstimator.estimate of an array of so many slots that starts with the
// records so far. Primitive records make an array of primitives.
func (p *Partition) Estimate(slots int) int64 {
	if root := p.objects.Root; root.Raw {
		return p.arrayOf(slots, jvm.Width(root.Kind))
	}
	if last := &p.last; last.size == 0 || slots != last.slots || p.count > last.until {
		p.forgetVisits()
		last.slots, last.until = slots, sampling.NextVisited(slots, p.count)
		last.size = p.arrayOf(slots, p.pointer) + sampling.Elements(slots, p.visitRecord)
	}
	return p.last.size
}

func (p *Partition) visitRecord(i int) (size int64) {
	if i >= p.count {
		return 0
	}
	log := p.log[p.index[i/indexStep]:]
	next := func() uint64 {
		n, width := binary.Uvarint(log)
		log = log[width:]
		return n
	}
	for range i%indexStep + 1 {
		size, p.refs = int64(next())*alignment, p.refs[:0]
		for range next() {
			p.refs = append(p.refs, ref(next()))
		}
	}
	return size + p.visit(p.refs...)
}
