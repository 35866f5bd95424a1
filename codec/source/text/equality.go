package text

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"math"
	"slices"

	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// equality finds the values that a JVM set or map takes for the same. It spells each as a key.
type equality struct {
	batch   *record.Batch
	keys    []byte
	entries []keyed
	dropped []bool
	serial  uint64
}

type keyed struct{ start, end, item int }

// distinct drops the repeats from a set's or map's items. A map's key keeps its first position
// and takes its last value.
func (e *equality) distinct(b *record.Batch, t *schema.Type, r rule, items []record.Value) []record.Value {
	width := len(t.Args)
	if len(items) <= width {
		return items
	}
	e.batch, e.keys, e.entries = b, e.keys[:0], e.entries[:0]
	for i := 0; i < len(items); i += width {
		start := len(e.keys)
		e.keys = e.appendKey(e.keys, t.Args[0], items[i], r)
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

// rule is how a collection tells its keys apart.
type rule uint8

const (
	byEquals  rule = iota // Java's equals
	byScala               // Scala's ==
	byCompare             // compareTo, or Scala's natural Ordering
)

// ruleOf returns the rule for the i-th item of t.
func ruleOf(t *schema.Type, i int) rule {
	switch {
	case t.IsSorted() && i%len(t.Args) == 0:
		return byCompare
	case t.IsJava(), t.Kind == schema.Object && t.Class.Flavor == schema.JavaRecord:
		return byEquals
	}
	return byScala
}

// hasIdentity reports whether a value of t equals only itself.
func hasIdentity(t *schema.Type) bool {
	if t.Kind != schema.Object {
		return t.Kind == schema.Array || t.Runtime == "java.util.ArrayDeque"
	}
	return !t.Class.Library && (t.Class.Flavor == schema.ScalaClass || t.Class.Flavor == schema.JavaClass)
}

const (
	nullKey = iota
	valueKey
	identityKey
	wholeKey
	variantKey
)

func (e *equality) appendKey(dst []byte, t *schema.Type, v record.Value, r rule) []byte {
	switch k := t.Kind; {
	case v == record.Null && !t.IsRaw():
		return append(dst, nullKey)
	case r == byScala && (k == schema.Float || k == schema.Double):
		return e.appendNumberKey(dst, t, v)
	case k == schema.ScalaBigDecimal || k == schema.JavaBigDecimal && r == byCompare:
		return e.appendDecimalKey(append(dst, valueKey), v)
	case k.IsScalar():
		return e.batch.AppendKey(append(dst, valueKey), t, v)
	case k == schema.Union:
		return e.appendVariantKey(dst, t, v, r)
	case hasIdentity(t):
		return e.appendIdentity(dst)
	}
	dst = binary.AppendUvarint(append(dst, valueKey), uint64(v.Len()))
	if t.Kind.IsSet() || t.Kind.IsMap() {
		return e.appendUnordered(dst, t, v)
	}
	r = ruleOf(t, 0)
	for i, item := range e.batch.Items(v) {
		if t.Kind != schema.Object || isCompared(t.Class.Fields[i]) {
			dst = e.appendKey(dst, t.Item(i), item, r)
		}
	}
	return dst
}

// isCompared reports whether equals looks at a field: a case class's takes only its parameters.
func isCompared(f *schema.Field) bool { return omissionOf(f)&(omitLazy|omitBody) == 0 && !f.Synthetic }

// appendVariantKey follows ==, for which 1, 1L and 1.0 are equal.
func (e *equality) appendVariantKey(dst []byte, t *schema.Type, v record.Value, r rule) []byte {
	i, v := e.batch.Variant(v)
	if k := t.Args[i].Kind; r == byScala && k.IsPrimitive() && k != schema.Boolean {
		n := e.batch.Item(v, 0)
		if k != schema.Double {
			return binary.AppendVarint(append(dst, wholeKey), n.Int())
		}
		if f := n.Double(); f == math.Trunc(f) && f >= math.MinInt64 && f < math.MaxInt64 {
			return binary.AppendVarint(append(dst, wholeKey), int64(f))
		}
	}
	return e.appendKey(binary.AppendUvarint(append(dst, variantKey), uint64(i)), t.Args[i], v, r)
}

// appendIdentity appends a key that equals no other.
func (e *equality) appendIdentity(dst []byte) []byte {
	e.serial++
	return binary.AppendUvarint(append(dst, identityKey), e.serial)
}

// appendNumberKey follows ==, for which the two zeros are equal and NaN equals nothing.
func (e *equality) appendNumberKey(dst []byte, t *schema.Type, v record.Value) []byte {
	if t.Boxed {
		v = e.batch.Item(v, 0)
	}
	f := v.Double()
	if t.Kind == schema.Float {
		f = float64(v.Float())
	}
	switch {
	case math.IsNaN(f):
		return e.appendIdentity(dst)
	case f == 0:
		v = 0
	}
	return binary.LittleEndian.AppendUint64(append(dst, valueKey), uint64(v))
}

// appendDecimalKey ignores the scale, as Scala's BigDecimal does and Java's does not.
func (e *equality) appendDecimalKey(dst []byte, v record.Value) []byte {
	unscaled, scale := e.batch.Decimal(v)
	if unscaled.Sign() == 0 {
		return append(dst, ';')
	}
	dst = unscaled.Append(dst, 10)
	trimmed := bytes.TrimRight(dst, "0")
	return binary.AppendVarint(append(trimmed, ';'), int64(scale)-int64(len(dst)-len(trimmed)))
}

func (e *equality) appendUnordered(dst []byte, t *schema.Type, v record.Value) []byte {
	width := len(t.Args)
	keys := make([][]byte, v.Len()/width)
	for i, item := range e.batch.Items(v) {
		keys[i/width] = e.appendKey(keys[i/width], t.Item(i), item, ruleOf(t, i))
	}
	slices.SortFunc(keys, bytes.Compare)
	return append(dst, bytes.Join(keys, nil)...)
}
