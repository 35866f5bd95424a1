package jvm

import (
	"bytes"
	"encoding/binary"
	"slices"

	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// The reach of the caches behind valueOf and apply, on each side of zero.
const (
	cachedBoxes       = 128
	cachedBigIntegers = 16
	cachedBigInts     = 1024
	// BigDecimal.valueOf has the whole numbers from 1 up to this, and zero at so many scales.
	cachedDecimals, cachedZeroScales = 10, 16
	// At these scales even a small decimal has a text too long to be parsed into a long. Past
	// them, it is taken to be written with an exponent.
	firstLongScale, lastLongScale = 17, 40
)

// constantRanges numbers the objects that the whole JVM shares, for the types in use.
type constantRanges struct {
	first map[*Class]int
	count int
}

func (m *Model) firstConstant(n *Node) int {
	count := 0
	switch n.Kind {
	case schema.Boolean, schema.Byte, schema.Short, schema.Char, schema.Int, schema.Long:
		count = 2 * cachedBoxes
	case schema.Option, schema.Seq, schema.Set, schema.Map:
		count = 1
	case schema.String:
		if !n.inRow {
			count = 1
		}
	case schema.JavaBigDecimal:
		if n.isCompactColumn() {
			count = cachedZeroScales + cachedDecimals
		}
	case schema.Instant, schema.Temporal:
		count = n.time.constants
	case schema.Enum:
		count = len(n.Type.Class.Constants)
	case schema.JavaBigInteger:
		count = 2*cachedBigInts + 1
	case schema.ScalaBigInt:
		if !m.Scala212 {
			count = 2*cachedBigInts + 1
		}
	}
	if count == 0 {
		return -1
	}
	ranges := &m.constants
	first, known := ranges.first[n.Family]
	if !known {
		first = m.newConstants(count)
		ranges.first[n.Family] = first
	}
	return first
}

func (m *Model) newConstants(count int) (first int) {
	m.constants.count += count
	return m.constants.count - count
}

// isCompactColumn reports whether Spark SQL keeps the decimals here as longs, and so makes them with valueOf.
func (n *Node) isCompactColumn() bool {
	const mostDigits = 18
	if column := n.Type.Column; column != nil {
		return column.Kind == schema.JavaBigDecimal && column.Precision <= mostDigits
	}
	return n.inRow && n.Type.Precision <= mostDigits
}

// Constants returns how many numbers Node.Constant can give.
func (m *Model) Constants() int { return m.constants.count }

// Constant returns the number of the object that the whole JVM uses for this value, or -1 if it
// makes a new one. The constants are "", the small boxes and BigInts, enums, Scala objects,
// some of java.time and Scala's empty collections. The value must not be null.
func (n *Node) Constant(b *record.Batch, v record.Value) int {
	if n.constant < 0 {
		return -1
	}
	switch k := n.Kind; {
	case k.IsPrimitive():
		return n.within(n.Bits(b, v).Int(), -cachedBoxes, cachedBoxes-1)
	case k == schema.Enum:
		return n.constant + int(b.Item(v, 0))
	case k == schema.ScalaBigInt:
		if small, fits := Int64(b.Bytes(v)); fits {
			return n.within(small, -cachedBigInts, cachedBigInts)
		}
	case k == schema.JavaBigDecimal:
		switch unscaled, fits := Int64(b.Bytes(b.Item(v, 0))); {
		case fits && unscaled == 0:
			return n.within(b.Item(v, 1).Int(), 0, cachedZeroScales-1)
		case fits && unscaled > 0 && b.Item(v, 1) == 0:
			return n.within(unscaled, 1-cachedZeroScales, cachedDecimals)
		}
	case n.time != nil:
		return n.within(n.time.constant(n.parts(b, v)), 0, int64(n.time.constants-1))
	case v.Len() == 0:
		return n.constant
	}
	return -1
}

// MayRepeat is a quick test that rules out most values that are fresh objects.
func (n *Node) MayRepeat(v record.Value) bool {
	return n.Shared || n.twin || n.constant >= 0 && (v.Len() == 0 || n.Kind != schema.String && n.Kind.IsScalar())
}

// isAlwaysFresh reports whether each object here is one of its own, unless it is a constant.
func (n *Node) isAlwaysFresh() bool { return !n.Shared && !n.twin }

// IsPlain reports whether each object here is fresh, has the class Family, and is just its fields.
func (n *Node) IsPlain() bool {
	return n.Kind == schema.Object && n.Family.Form == Plain && n.isAlwaysFresh()
}

// IsFreshString reports whether v is a String that is surely an object of its own.
func (n *Node) IsFreshString(v record.Value) bool {
	return n.Kind == schema.String && v.Len() > 0 && n.isAlwaysFresh()
}

// HoldsFreshStrings reports whether a field of an Object has an item that IsFreshString unless it is
// null or empty, wherever the object stands.
func (f *Field) HoldsFreshStrings() bool {
	return f.Item != Unused && f.Type == scalarNames[schema.String] && !f.repeats
}

// markRepeats must follow each change to which places are shared or twins.
func (m *Model) markRepeats() {
	for _, n := range m.Nodes {
		for i := 0; n.Kind == schema.Object && !n.Composed && i < len(n.Family.Fields); i++ {
			if f := &n.Family.Fields[i]; f.Item != Unused && !n.Items[f.Item].isAlwaysFresh() {
				f.repeats = true
			}
		}
	}
}

// IsShared reports whether a value that is no constant is one object with those equal to it.
func (n *Node) IsShared(b *record.Batch, v record.Value) bool {
	return n.Shared && (n.literal == nil || bytes.Equal(b.Bytes(v), n.literal))
}

// NoItems is an empty collection, in any batch.
var NoItems = new(record.Batch).Add()

// UnscaledConstant is Constant for the BigInteger that a java.math.BigDecimal makes when it is
// serialized. That comes from valueOf, unless a long text made the decimal keep one of its own.
func (n *Node) UnscaledConstant(b *record.Batch, v record.Value) int {
	scale := b.Item(v, 1).Int()
	byValueOf := n.isCompactColumn() || !n.inRow && (scale < firstLongScale || scale > lastLongScale)
	if small, fits := Int64(b.Bytes(b.Item(v, 0))); fits && byValueOf && (n.ofBigInt || small >= -cachedBigIntegers && small <= cachedBigIntegers) {
		return n.Inner.within(small, -cachedBigInts, cachedBigInts)
	}
	return -1
}

// ValueOfCaches reports whether BigInteger.valueOf has one object for this number.
func ValueOfCaches(twos []byte) bool {
	n, fits := Int64(twos)
	return fits && n >= -cachedBigIntegers && n <= cachedBigIntegers
}

func (n *Node) within(value, lowest, highest int64) int {
	if value < lowest || value > highest {
		return -1
	}
	return n.constant + int(value-lowest)
}

// AppendIdentity appends bytes that are the same for two values at Shared places just when they
// are one object: they have one type, and the same contents in the same order.
func (n *Node) AppendIdentity(dst []byte, b *record.Batch, v record.Value) []byte {
	return n.appendContents(binary.AppendUvarint(dst, uint64(n.typeID)), b, v)
}

func (n *Node) appendContents(dst []byte, b *record.Batch, v record.Value) []byte {
	switch k := n.Kind; {
	case n.IsNull(v):
		return append(dst, 0)
	case k.IsPrimitive():
		return binary.LittleEndian.AppendUint64(append(dst, 1), CanonicalBits(k, n.Bits(b, v)))
	case k.IsScalar():
		return b.AppendKey(dst, n.Type, v)
	case k == schema.Union:
		variant, v := n.Open(b, v)
		return variant.AppendIdentity(append(dst, 1), b, v)
	}
	dst = binary.AppendUvarint(dst, uint64(v.Len())+1)
	for i, item := range b.Items(v) {
		dst = n.Item(i).appendContents(dst, b, item)
	}
	return dst
}

// MaxExpansion is how many bytes of values the back-references in one record may stand for. A
// short stream could otherwise describe a record too large to walk.
const MaxExpansion = 256 << 20

// Adopt returns the object that stands as v at the place from, as a value of this place. It
// reports whether such an object can stand here.
func (n *Node) Adopt(b *record.Batch, from *Node, v record.Value) (record.Value, bool) {
	switch {
	case n.Kind == schema.Union:
		if i := n.VariantOf(from.Family); i >= 0 {
			v, fits := n.Items[i].Adopt(b, from, v)
			return b.AddVariant(i, v), fits
		}
		return record.Null, false
	case n.Family != from.Family:
		return record.Null, false
	case n.Kind.IsPrimitive():
		return n.Box(b, from.Bits(b, v)), true
	default:
		return v, n.typeID == from.typeID || v.Len() == 0 && n.Kind != schema.Object
	}
}

// AdoptConstant is Adopt for an object that a stream first had inside a library's own. It goes by the
// object's class, and by its text or the bits of its first field.
func (n *Node) AdoptConstant(b *record.Batch, c *Class, v record.Value) (record.Value, bool) {
	switch {
	case n.Kind == schema.Union:
		if i := n.VariantOf(c); i >= 0 {
			v, fits := n.Items[i].AdoptConstant(b, c, v)
			return b.AddVariant(i, v), fits
		}
	case c != n.Family:
	case n.Kind == schema.String:
		return v, true
	case n.Kind.IsPrimitive():
		return n.Box(b, v), true
	case n.Kind == schema.Enum && n.Composed:
		return n.holder.recover(n, b, v.Int())
	case c.Form == Empty:
		return NoItems, true
	}
	return record.Null, false
}

// Repeats reports whether the i-th field of an object here holds the very object that another
// does, which then counts for both.
func (n *Node) Repeats(items []record.Value, i int) bool {
	if n.uncounted != nil && n.uncounted[i] {
		return true
	}
	item := n.Items[i]
	return item.twin && n.Kind == schema.Object && item.Field.Same != nil && items[i] == items[slices.Index(n.Type.Class.Fields, item.Field.Same)]
}
