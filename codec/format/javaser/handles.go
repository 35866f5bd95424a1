package javaser

import (
	"cmp"
	"slices"

	"github.com/kryoscope/kryoscope/codec/jvm"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// maxHandles is how many objects a decoder remembers from before the current record. In a stream
// that goes longer without a reset, it keeps only the classes and the objects that can come again.
const maxHandles = 1 << 16

// handle is something that the stream can refer back to.
type handle struct {
	number int
	offset int64
	// class is the descriptor itself if tag is tcClassDesc, and nil for a string.
	class *descriptor
	// node is set once the object has been read as a value of a record.
	node  *jvm.Node
	value record.Value
	// constant is the class of an object that was read for no place, and that the whole JVM shares.
	constant *jvm.Class
	// footprint is the size of the value with all that it refers to.
	footprint int32
	tag       byte
	reused    bool
}

// table is the handles since the last reset, with their values.
type table struct {
	b record.Batch
	// recent has every handle from first on, and kept some of those before, in order.
	kept, recent []handle
	first        int
}

func (t *table) reset() {
	t.b.Reset()
	t.kept, t.recent, t.first = t.kept[:0], t.recent[:0], 0
}

func (t *table) clone() table {
	return table{*t.b.Clone(), slices.Clone(t.kept), slices.Clone(t.recent), t.first}
}

// next returns the number of the next handle.
func (t *table) next() int { return t.first + len(t.recent) }

// add returns the new handle's index in recent.
func (t *table) add(tag byte, class *descriptor, offset int64) int {
	index := len(t.recent)
	t.recent = append(t.recent, handle{}) // filled in place, since copying one in stalls the processor
	h := &t.recent[index]
	h.number, h.offset, h.class, h.tag = t.first+index, offset, class, tag
	return index
}

// find returns a handle that has been given out, or nil if it was forgotten.
func (t *table) find(number int) *handle {
	if number >= t.first {
		return &t.recent[number-t.first]
	}
	i, found := slices.BinarySearchFunc(t.kept, number, func(h handle, number int) int { return cmp.Compare(h.number, number) })
	if !found {
		return nil
	}
	return &t.kept[i]
}

// prune forgets fresh objects once there are many. It waits for as many as it kept the last time,
// so that its cost stays in proportion to the stream.
func (t *table) prune() {
	if len(t.recent) <= max(maxHandles, len(t.kept)) {
		return
	}
	old := *t
	*t = table{recent: old.recent[:0], first: old.next()}
	for _, h := range slices.Concat(old.kept, old.recent) {
		if !h.mayRepeat(&old.b) || t.b.Footprint() > jvm.MaxExpansion {
			continue
		}
		if h.node != nil {
			h.value = t.b.Copy(&old.b, h.node.Type, h.value)
		} else if h.tag == tcString {
			h.value = t.b.AddBytes(old.b.Bytes(h.value))
		}
		t.kept = append(t.kept, h)
	}
}

func (h *handle) mayRepeat(b *record.Batch) bool {
	switch n := h.node; {
	case h.reused || h.tag == tcClassDesc || h.constant != nil:
		return true
	case n == nil:
		return false
	default:
		return n.Shared || n.Constant(b, h.value) >= 0 || n.Kind == schema.JavaBigInteger && jvm.ValueOfCaches(b.Bytes(h.value))
	}
}
