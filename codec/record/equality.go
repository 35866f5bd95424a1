package record

import (
	"bytes"
	"encoding/binary"
	"math"
	"slices"

	"github.com/kryoscope/kryoscope/codec/schema"
)

// Equality spells values as keys that are the same just when the JVM takes the values for the
// same. One that equals nothing, as NaN does, never gets the same key twice. The zero value is ready to use.
type Equality struct {
	batch  *Batch
	serial uint64
}

// Append follows Scala's ==.
func (e *Equality) Append(dst []byte, b *Batch, t *schema.Type, v Value) []byte {
	e.batch = b
	return e.appendUnder(dst, t, v, byScala)
}

// AppendMember follows the rule of a set for its elements, or of a map for its keys.
func (e *Equality) AppendMember(dst []byte, b *Batch, of *schema.Type, v Value) []byte {
	e.batch = b
	return e.appendUnder(dst, of.Args[0], v, ruleOf(of, 0))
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

func (e *Equality) appendUnder(dst []byte, t *schema.Type, v Value, r rule) []byte {
	switch k := t.Kind; {
	case v == Null && !t.IsRaw():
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
		if t.Kind != schema.Object || isCompared(t.Class, i) {
			dst = e.appendUnder(dst, t.Item(i), item, r)
		}
	}
	return dst
}

// isCompared reports whether equals looks at a field: a case class's takes only its parameters.
func isCompared(c *schema.Class, i int) bool {
	return c.Flavor != schema.CaseClass || i < len(c.Parameters) && c.Parameters[i] == c.Fields[i] || slices.Contains(c.Parameters, c.Fields[i])
}

// appendVariantKey follows ==, for which 1, 1L and 1.0 are equal.
func (e *Equality) appendVariantKey(dst []byte, t *schema.Type, v Value, r rule) []byte {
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
	return e.appendUnder(binary.AppendUvarint(append(dst, variantKey), uint64(i)), t.Args[i], v, r)
}

// appendIdentity appends a key that equals no other.
func (e *Equality) appendIdentity(dst []byte) []byte {
	e.serial++
	return binary.AppendUvarint(append(dst, identityKey), e.serial)
}

// appendNumberKey follows ==, for which the two zeros are equal and NaN equals nothing.
func (e *Equality) appendNumberKey(dst []byte, t *schema.Type, v Value) []byte {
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
func (e *Equality) appendDecimalKey(dst []byte, v Value) []byte {
	unscaled, scale := e.batch.Decimal(v)
	if unscaled.Sign() == 0 {
		return append(dst, ';')
	}
	dst = unscaled.Append(dst, 10)
	trimmed := bytes.TrimRight(dst, "0")
	return binary.AppendVarint(append(trimmed, ';'), int64(scale)-int64(len(dst)-len(trimmed)))
}

func (e *Equality) appendUnordered(dst []byte, t *schema.Type, v Value) []byte {
	width := len(t.Args)
	keys := make([][]byte, v.Len()/width)
	for i, item := range e.batch.Items(v) {
		keys[i/width] = e.appendUnder(keys[i/width], t.Item(i), item, ruleOf(t, i))
	}
	slices.SortFunc(keys, bytes.Compare)
	return append(dst, bytes.Join(keys, nil)...)
}
