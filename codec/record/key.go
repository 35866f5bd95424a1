package record

import (
	"bytes"
	"encoding/binary"
	"math"
	"slices"

	"github.com/kryoscope/kryoscope/codec/schema"
)

// AppendKey appends bytes that are the same for two values of type t just when the values are:
// sets and maps in any order, every NaN alike, and 1.0 apart from 1.00. It lets a Go map find
// equal values across batches.
func (b *Batch) AppendKey(dst []byte, t *schema.Type, v Value) []byte {
	return keyer{batch: b}.append(dst, Place{Type: t}, v)
}

// keyer makes keys, without the places that omit reports.
type keyer struct {
	batch *Batch
	omit  func(Place) bool
}

func (x keyer) append(dst []byte, at Place, v Value) []byte {
	b, t := x.batch, at.Type
	if x.omit != nil && x.omit(at) {
		return dst
	}
	if t.IsRaw() {
		return binary.LittleEndian.AppendUint64(dst, uint64(canonical(t.Kind, v)))
	}
	if v == Null {
		return append(dst, 0)
	}
	dst = binary.AppendUvarint(dst, uint64(v.Len())+1)
	switch k := t.Kind; {
	case holdsBytes(k):
		return append(dst, b.Bytes(v)...)
	case isDecimal(k):
		dst = b.AppendKey(dst, unscaledType, b.Item(v, 0))
		return binary.AppendVarint(dst, b.Item(v, 1).Int())
	case k.IsScalar():
		for _, item := range b.Items(v) {
			dst = binary.LittleEndian.AppendUint64(dst, uint64(canonical(k, item)))
		}
	case k == schema.Union:
		i, v := b.Variant(v)
		return x.append(binary.AppendUvarint(dst, uint64(i)), Place{at.Field, t.Args[i]}, v)
	case k.IsSet() || k.IsMap():
		for _, e := range x.sortedEntries(at, v, len(t.Args)) {
			dst = append(dst, e.key...)
		}
	default:
		for i, item := range b.Items(v) {
			dst = x.append(dst, at.item(i), item)
		}
	}
	return dst
}

var unscaledType = &schema.Type{Kind: schema.JavaBigInteger}

func holdsBytes(k schema.Kind) bool {
	return k == schema.String || k == schema.JavaBigInteger || k == schema.ScalaBigInt || k == schema.Temporal
}

func isDecimal(k schema.Kind) bool { return k == schema.JavaBigDecimal || k == schema.ScalaBigDecimal }

func canonical(k schema.Kind, v Value) Value {
	if k == schema.Float && math.IsNaN(float64(v.Float())) || k == schema.Double && math.IsNaN(v.Double()) {
		return math.MaxUint64
	}
	return v
}

// entry is a set's element or a map's pair, by the index of its first item.
type entry struct {
	key   []byte
	index int
}

// sortedEntries orders a set's or map's entries by the key of their first keyed items.
func (x keyer) sortedEntries(at Place, v Value, keyed int) []entry {
	width := len(at.Type.Args)
	var keys []byte
	entries := make([]entry, 0, v.Len()/width)
	for i := 0; i < v.Len(); i += width {
		start := len(keys)
		for j := i; j < i+keyed; j++ {
			keys = x.append(keys, at.item(j), x.batch.Item(v, j))
		}
		entries = append(entries, entry{keys[start:], i})
	}
	slices.SortStableFunc(entries, func(a, b entry) int { return bytes.Compare(a.key, b.key) })
	return entries
}
