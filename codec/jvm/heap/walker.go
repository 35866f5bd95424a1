package heap

import (
	"slices"

	"github.com/kryoscope/kryoscope/codec/jvm"
	"github.com/kryoscope/kryoscope/codec/jvm/heap/sampling"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// walker turns values into objects. Each of its methods that makes an object returns the fresh
// bytes in and under it, and leaves what else it refers to on refs.
type walker struct {
	*Model
	graph
	inspector *jvm.Inspector
	batch     *record.Batch

	refs []ref
	// structured wraps the refs of each fresh object in a node. Otherwise they lie flat, which is
	// enough unless a walk ends with needsOrder set.
	structured, needsOrder bool
	// hashed is set inside a key whose hash code has been taken.
	hashed bool
	claims jvm.Mark // counts the Parts that have claimed others
	links  []int    // where the refs of each open link of a chain start

	constants  []ref // by jvm.Node.Constant
	singletons [singletons]ref
	interned   map[string]ref // by jvm.Node.AppendIdentity
	names      map[string]ref // of enum constants, which the JVM interns
	key        []byte
}

// singleton is an object that a library shares among its own.
type singleton int

const (
	emptyListSet singleton = iota
	emptyListMap
	emptyHashes
	emptyText
	mathContext
	emptySlice // of a Vector, for each number of dimensions from 1
	singletons = emptySlice + 6
)

func (m *Model) newWalker() *walker {
	return &walker{
		Model: m, graph: graph{nodes: make([]node, 1)}, inspector: m.objects.NewInspector(),
		constants: make([]ref, m.objects.Constants()), interned: map[string]ref{}, names: map[string]ref{},
	}
}

// record returns a record's fresh bytes and its refs, which are valid until the next walk.
func (w *walker) record(b *record.Batch, v record.Value) (int64, []ref) {
	w.batch, w.refs, w.structured, w.needsOrder = b, w.refs[:0], false, false
	size := w.value(w.objects.Root, v)
	if w.needsOrder {
		w.refs, w.structured = w.refs[:0], true
		size = w.value(w.objects.Root, v)
	} else if len(w.refs) > 1 {
		w.forgetVisits()
		w.refs = slices.DeleteFunc(w.refs, func(r ref) bool { return !w.meet(r) })
	}
	return size, w.refs
}

// value makes what stands at a place that holds a reference.
func (w *walker) value(n *jvm.Node, v record.Value) int64 {
	if n.IsNull(v) {
		return 0
	}
	switch n, v = n.Open(w.batch, v); {
	case n.MayRepeat(v):
		return w.repeatable(n, v)
	case n.Kind == schema.String:
		return w.text(w.batch.Bytes(v))
	default:
		return w.object(n, v)
	}
}

// repeatable is value for an object that may have been made before.
func (w *walker) repeatable(n *jvm.Node, v record.Value) int64 {
	if number := n.Constant(w.batch, v); number >= 0 {
		if w.constants[number] == 0 {
			w.share(&w.constants[number], func() int64 { return w.object(n, v) })
		}
		return w.refer(w.constants[number])
	}
	if !n.IsShared(w.batch, v) {
		return w.object(n, v)
	}
	w.key = n.AppendIdentity(w.key[:0], w.batch, v)
	r := w.interned[string(w.key)]
	if r == 0 {
		key := string(w.key)
		w.share(&r, func() int64 { return w.object(n, v) })
		w.interned[key] = r
	}
	return w.refer(r)
}

// share adds an object to the graph. It sets *r before it makes the object, which may lead back to it.
func (w *walker) share(r *ref, object func() int64) {
	start, structured := len(w.refs), w.structured
	*r, w.structured = w.add(node{}, nil), true
	size := object()
	w.fill(*r, node{size: size}, w.refs[start:])
	w.refs, w.structured = w.refs[:start], structured
}

// refer notes a reference to a shared object, which has no fresh bytes.
func (w *walker) refer(r ref) int64 {
	w.refs, w.needsOrder = append(w.refs, r), w.needsOrder || w.nodes[r].ordered
	return 0
}

func (w *walker) singleton(which singleton, size int64) int64 {
	if w.singletons[which] == 0 {
		w.singletons[which] = w.add(node{size: size}, nil)
	}
	return w.refer(w.singletons[which])
}

// close ends a fresh object whose fields have left the refs from start on, and passes on its size.
func (w *walker) close(start int, size int64) int64 {
	if w.structured && len(w.refs) > start {
		w.refs = append(w.refs[:start], w.add(node{}, w.refs[start:]))
	}
	return size
}

// closeArray is close for an array of references, whose last element is visited first.
func (w *walker) closeArray(start, slots int, elements int64) int64 {
	if w.structured {
		slices.Reverse(w.refs[start:])
	}
	return w.close(start, w.arrayOf(slots, w.pointer)+elements)
}

// array makes an array of references, of which the first filled may be other than null.
func (w *walker) array(slots, filled int, element func(i int) int64) (size int64) {
	start := len(w.refs)
	if slots <= sampling.Whole {
		for i := range filled {
			size += element(i)
		}
		return w.closeArray(start, slots, size)
	}
	array := sampledArray{slots: slots}
	for i, slot := range sampling.Draw(slots) {
		if i == sampling.Size {
			array.second = int32(len(w.refs) - start)
		}
		if slot < filled {
			array.sizes[i/sampling.Size] += element(slot)
		}
	}
	size = w.arrayOf(slots, w.pointer)
	if len(w.refs) == start {
		return size + sampling.Extrapolate(array.sizes, slots)
	}
	if w.needsOrder = true; w.structured {
		w.refs = append(w.refs[:start], w.add(node{ordered: true, sampled: new(array)}, w.refs[start:]))
	}
	return size
}

// chain makes objects of which each refers to the next. The call of link with i == count makes
// what the last one refers to.
func (w *walker) chain(count int, link func(i int) int64) (size int64) {
	base := len(w.links)
	for i := range count {
		w.links = append(w.links, len(w.refs))
		size += link(i)
	}
	size += link(count)
	for _, start := range slices.Backward(w.links[base:]) {
		w.close(start, 0)
	}
	w.links = w.links[:base]
	return size
}
