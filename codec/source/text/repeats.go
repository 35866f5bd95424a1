package text

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// repeats finds the values that a JVM set or map takes for the same.
type repeats struct {
	equality record.Equality
	keys     []byte
	entries  []keyed
	dropped  []bool
}

type keyed struct{ start, end, item int }

// drop returns a set's or map's items without them. A map's key keeps its first position
// and takes its last value.
func (e *repeats) drop(b *record.Batch, t *schema.Type, items []record.Value) []record.Value {
	width := len(t.Args)
	if len(items) <= width {
		return items
	}
	e.keys, e.entries = e.keys[:0], e.entries[:0]
	for i := 0; i < len(items); i += width {
		start := len(e.keys)
		e.keys = e.equality.AppendMember(e.keys, b, t, items[i])
		e.entries = append(e.entries, keyed{start, len(e.keys), i})
	}
	compare := func(x, y keyed) int { return bytes.Compare(e.keys[x.start:x.end], e.keys[y.start:y.end]) }
	slices.SortFunc(e.entries, func(x, y keyed) int { return cmp.Or(compare(x, y), x.item-y.item) })

	e.dropped = append(e.dropped[:0], make([]bool, len(items))...)
	first := e.entries[0]
	for _, entry := range e.entries[1:] {
		if compare(first, entry) != 0 {
			first = entry
			continue
		}
		e.dropped[entry.item] = true
		copy(items[first.item+1:first.item+width], items[entry.item+1:])
	}
	kept := items[:0]
	for i := 0; i < len(items); i += width {
		if !e.dropped[i] {
			kept = append(kept, items[i:i+width]...)
		}
	}
	return kept
}
