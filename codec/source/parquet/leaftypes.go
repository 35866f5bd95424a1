package parquet

import (
	"cmp"
	"fmt"
	"time"

	"github.com/parquet-go/parquet-go/format"

	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/source/parquet/internal/footer"
)

var (
	plainKinds = [...]schema.Kind{
		format.Boolean: schema.Boolean, format.Int32: schema.Int, format.Int64: schema.Long, format.Int96: schema.Timestamp,
		format.Float: schema.Float, format.Double: schema.Double, format.ByteArray: schema.Array, format.FixedLenByteArray: schema.Array,
	}
	wholeKinds = map[format.IntType]schema.Kind{
		{BitWidth: 8, IsSigned: true}: schema.Byte, {BitWidth: 16, IsSigned: true}: schema.Short,
		{BitWidth: 32, IsSigned: true}: schema.Int, {BitWidth: 64, IsSigned: true}: schema.Long,
		{BitWidth: 8}: schema.Short, {BitWidth: 16}: schema.Int, {BitWidth: 32}: schema.Long, {BitWidth: 64}: schema.JavaBigDecimal,
	}
	decimalDigits = map[format.Type]int32{format.Int32: 9, format.Int64: 18, format.ByteArray: schema.MaxPrecision, format.FixedLenByteArray: schema.MaxPrecision}
)

// leafType returns the type that Spark gives a leaf, or nil if it refuses it.
func leafType(n *footer.Node) *schema.Type {
	t, fits := &schema.Type{Kind: plainKinds[n.Physical]}, false
	switch logical := n.Logical.(type) {
	case nil, *format.NullType:
		fits = true
	case *format.BsonType:
		fits = n.Physical == format.ByteArray
	case *format.StringType, *format.EnumType, *format.JsonType:
		t.Kind, fits = schema.String, n.Physical == format.ByteArray
	case *format.DateType:
		t.Kind, fits = schema.SQLDate, n.Physical == format.Int32
	case *format.IntType:
		if t.Kind = wholeKinds[*logical]; t.Kind == schema.JavaBigDecimal {
			t.Precision = wholeDigits[schema.Long]
		}
		fits = t.Kind != 0 && (n.Physical == format.Int32 && logical.BitWidth < 64 || n.Physical == format.Int64 && logical.BitWidth == 64)
	case *format.DecimalType:
		t = &schema.Type{Kind: schema.JavaBigDecimal, Precision: int(logical.Precision), Scale: int(logical.Scale)}
		fits = logical.Precision >= 1 && logical.Precision <= decimalDigits[n.Physical] && t.Scale >= 0 && t.Scale <= t.Precision
	case *format.TimestampType:
		if t.Kind = schema.Timestamp; !logical.IsAdjustedToUTC {
			t.Kind = schema.LocalDateTime
		}
		fits = n.Physical == format.Int64 && timeUnit(n) >= time.Microsecond
	}
	if !fits {
		return nil
	}
	if t.Kind == schema.Array {
		t.Args = []*schema.Type{{Kind: schema.Byte}}
	}
	return t
}

// timeUnit is 0 for what is no timestamp.
func timeUnit(n *footer.Node) time.Duration {
	if t, ok := n.Logical.(*format.TimestampType); ok && t.Unit.Value != nil {
		return t.Unit.Value.Duration()
	}
	return 0
}

func refuseLeaf(n *footer.Node) error {
	what, remedy := fmt.Sprintf("%v (%v)", n.Physical, n.Logical), ""
	switch n.Logical.(type) {
	case *format.TimestampType:
		if timeUnit(n) == time.Nanosecond {
			what, remedy = "a timestamp in nanoseconds", `write it in microseconds, as pandas does with to_parquet(path, coerce_timestamps="us", allow_truncated_timestamps=True)`
		}
	case *format.TimeType:
		what = "a time of day"
	case *format.DecimalType:
		remedy = fmt.Sprintf("write it with at most %d digits", schema.MaxPrecision)
	}
	return fmt.Errorf("column %s is %s, which Spark refuses; %s", n.Path(), what, cmp.Or(remedy, "write it as a string or a number"))
}
