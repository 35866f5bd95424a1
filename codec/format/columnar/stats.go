package columnar

import (
	"bytes"
	"cmp"
	"math"

	"github.com/kryoscope/kryoscope/codec/format/internal/catalyst"
	"github.com/kryoscope/kryoscope/codec/jvm"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/wire"
)

// statKinds has the kind of a column's bounds. The other columns have none.
var statKinds = [catalyst.Map + 1]schema.Kind{
	catalyst.Boolean: schema.Boolean, catalyst.Byte: schema.Byte, catalyst.Short: schema.Short,
	catalyst.Int: schema.Int, catalyst.Date: schema.Int, catalyst.YearMonth: schema.Int, catalyst.DayTime: schema.Long,
	catalyst.Long: schema.Long, catalyst.Timestamp: schema.Long, catalyst.TimestampNTZ: schema.Long,
	catalyst.Float: schema.Float, catalyst.Double: schema.Double, catalyst.String: schema.String,
	catalyst.SmallDecimal: schema.JavaBigDecimal, catalyst.LargeDecimal: schema.JavaBigDecimal,
}

// appendStats appends the five statistics of a column. They point into its values.
func (c *column) appendStats(stats []wire.Stat, t *catalyst.Type, rows int) []wire.Stat {
	lower := wire.Stat{Kind: statKinds[c.kind]}
	upper := lower
	switch kind := lower.Kind; {
	case kind == schema.Float || kind == schema.Double:
		lower.Bits, upper.Bits = c.floatingBounds()
	case kind.IsPrimitive():
		lower.Bits, upper.Bits = c.wholeBounds()
	case kind == 0 || c.count == 0:
		lower, upper = wire.Stat{}, wire.Stat{}
	case kind == schema.String:
		lower.Bytes, upper.Bytes = c.boundsBy(bytes.Compare)
	default:
		lower, upper = c.decimalBounds(t)
	}
	count := func(kind schema.Kind, n int) wire.Stat { return wire.Stat{Kind: kind, Bits: record.Int(int64(n))} }
	return append(stats, lower, upper, count(schema.Int, rows-c.count), count(schema.Int, rows), count(schema.Long, c.statedSize()))
}

// wholeBounds starts from the type's extremes, the wrong way round, and leaves them so if every
// value is null.
func (c *column) wholeBounds() (lower, upper record.Value) {
	least := int64(1)<<(8*c.kind.Width()-1) - 1
	most := ^least
	if c.kind == catalyst.Boolean {
		least, most = 1, 0
	}
	for v := range c.values() {
		n := number(v)
		least, most = min(least, n), max(most, n)
	}
	return record.Int(least), record.Int(most)
}

// floatingBounds is wholeBounds for numbers among which a NaN is never a bound.
func (c *column) floatingBounds() (lower, upper record.Value) {
	value, bits := record.Value.Double, record.Double
	least := math.MaxFloat64
	if c.kind == catalyst.Float {
		value = func(v record.Value) float64 { return float64(v.Float()) }
		bits = func(f float64) record.Value { return record.Float(float32(f)) }
		least = math.MaxFloat32
	}
	most := -least
	for v := range c.values() {
		f := value(record.Int(number(v)))
		if f < least {
			least = f
		}
		if f > most {
			most = f
		}
	}
	return bits(least), bits(most)
}

// boundsBy returns the bounds of values that follow their length.
func (c *column) boundsBy(compare func(a, b []byte) int) (least, most []byte) {
	for v := range c.values() {
		content := v[intWidth:]
		if least == nil || compare(content, least) < 0 {
			least = content
		}
		if most == nil || compare(content, most) > 0 {
			most = content
		}
	}
	return least, most
}

// decimalBounds returns one object twice if no value differs from the first.
func (c *column) decimalBounds(t *catalyst.Type) (lower, upper wire.Stat) {
	lower.Kind = schema.JavaBigDecimal
	lower.Precision, lower.Scale = t.Digits()
	upper = lower
	if c.kind == catalyst.SmallDecimal {
		lower.Bits, upper.Bits = c.wholeBounds()
	} else {
		lower.Bytes, upper.Bytes = c.boundsBy(compareTwos)
	}
	upper.Again = lower.Bits == upper.Bits && bytes.Equal(lower.Bytes, upper.Bytes)
	return lower, upper
}

// compareTwos compares whole numbers in their shortest two's complement.
func compareTwos(a, b []byte) int {
	a, b = jvm.Shortest(a), jvm.Shortest(b)
	signedLength := func(n []byte) int { return len(n) * (1 - 2*int(n[0]>>7)) }
	return cmp.Or(cmp.Compare(signedLength(a), signedLength(b)), bytes.Compare(a, b))
}
