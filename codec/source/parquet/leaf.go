package parquet

import (
	"encoding/binary"
	"math"
	"time"

	"github.com/parquet-go/parquet-go/format"

	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/source/parquet/internal/chunk"
	"github.com/kryoscope/kryoscope/codec/source/parquet/internal/footer"
)

// fetch takes a leaf's next value, as one of its column's type.
type fetch func(a *assembler, c *chunk.Cursor) scalar

func fetchNumber(_ *assembler, c *chunk.Cursor) scalar { return scalar{n: c.Number()} }

func fetchBytes(_ *assembler, c *chunk.Cursor) scalar { return scalar{bytes: c.Bytes()} }

// isPlain reports whether a leaf's numbers are the very values of a column of this kind.
func isPlain(leaf *footer.Node, k schema.Kind) bool {
	return k != schema.Float && k.IsPrimitive() && plainKinds[leaf.Physical] == k
}

// fetchOf returns nil where Spark cannot read a leaf as a column's type. A file's type may be narrower
// than the table's, as from Spark 4.
func fetchOf(leaf *footer.Node, column *schema.Type) fetch {
	stored, own := plainKinds[leaf.Physical], leafType(leaf)
	if own == nil {
		own = &schema.Type{}
	}
	switch k := column.Kind; {
	case isPlain(leaf, k), stored == schema.Int && k == schema.SQLDate:
		return fetchNumber
	case stored == schema.Array && (k == schema.Array || k == schema.String):
		return fetchBytes
	case stored == schema.Int && k == schema.Long && own.Kind == schema.Long, stored == schema.Float && k == schema.Float:
		return func(_ *assembler, c *chunk.Cursor) scalar { return scalar{n: int64(uint32(c.Number()))} }
	case stored == schema.Int && isWhole(k):
		spare := spareBits[k]
		return func(_ *assembler, c *chunk.Cursor) scalar { return scalar{n: c.Number() << spare >> spare} }
	case stored == schema.Int && k == schema.Double:
		return func(_ *assembler, c *chunk.Cursor) scalar { return scalar{n: record.Double(float64(c.Number())).Int()} }
	case stored == schema.Float && k == schema.Double:
		return func(_ *assembler, c *chunk.Cursor) scalar {
			return scalar{n: record.Double(float64(record.Value(c.Number()).Float())).Int()}
		}
	case leaf.Physical == format.Int96 && isMoment(k):
		return fetchInt96
	case isMoment(own.Kind) && isMoment(k):
		return fetchMicros(leaf, timeUnit(leaf).Microseconds())
	case own.Kind == schema.SQLDate && k == schema.LocalDateTime:
		return fetchMicros(leaf, secondsPerDay*microsPerSecond)
	case k == schema.JavaBigDecimal && holds(column.Precision, column.Scale, own):
		return fetchDecimal(leaf, own, column.Scale-own.Scale)
	default:
		return nil
	}
}

// fetchInt96 reads the nanoseconds of a day, and its Julian number.
func fetchInt96(_ *assembler, c *chunk.Cursor) scalar {
	const julianDayOf1970 = 2_440_588
	p := c.Bytes()
	sinceMidnight, day := time.Duration(binary.LittleEndian.Uint64(p)), int64(int32(binary.LittleEndian.Uint32(p[8:])))
	return scalar{n: (day-julianDayOf1970)*secondsPerDay*microsPerSecond + sinceMidnight.Microseconds()}
}

func fetchMicros(leaf *footer.Node, unit int64) fetch {
	least, most := math.MinInt64/unit, math.MaxInt64/unit
	return func(_ *assembler, c *chunk.Cursor) scalar {
		n := c.Number()
		if n < least || n > most {
			fail("column %s holds a time beyond the year 294247, on which Spark fails too; remove that row", leaf.Path())
		}
		return scalar{n: n * unit}
	}
}

func fetchDecimal(leaf *footer.Node, own *schema.Type, shift int) fetch {
	_, isInteger := leaf.Logical.(*format.IntType)
	switch {
	case plainKinds[leaf.Physical] == schema.Array:
		return func(a *assembler, c *chunk.Cursor) scalar {
			s := unscaled(c.Bytes())
			if len(s.bytes) > unscaledBytes {
				fail("column %s holds a decimal of over %d digits, on which Spark fails too; remove that row", leaf.Path(), schema.MaxPrecision)
			}
			return a.decimals.shift(s, shift)
		}
	case isInteger && own.Kind == schema.JavaBigDecimal:
		return func(a *assembler, c *chunk.Cursor) scalar {
			return a.decimals.shift(a.decimals.unsigned(c.Number()), shift)
		}
	default:
		return func(a *assembler, c *chunk.Cursor) scalar { return a.decimals.shift(scalar{n: c.Number()}, shift) }
	}
}
