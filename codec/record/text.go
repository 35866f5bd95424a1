package record

import (
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"
	"time"

	"github.com/kryoscope/kryoscope/codec/schema"
)

// Text spells a scalar as a record file would, without quotes. Null is "null". A Union is spelled
// as its variant, and an object, such as a case object, by the name of its class.
func (b *Batch) Text(t *schema.Type, v Value) string {
	if t, v = b.Open(t, v); t.IsRaw() {
		return primitiveText(t.Kind, v)
	}
	if v == Null {
		return "null"
	}
	switch t.Kind {
	case schema.String:
		return string(b.Bytes(v))
	case schema.JavaBigInteger, schema.ScalaBigInt:
		return b.BigInt(v).String()
	case schema.JavaBigDecimal, schema.ScalaBigDecimal:
		return decimalText(b.Decimal(v))
	case schema.UUID:
		high, low := uint64(b.Item(v, 0)), uint64(b.Item(v, 1))
		return fmt.Sprintf("%08x-%04x-%04x-%04x-%012x", high>>32, high>>16&0xffff, high&0xffff, low>>48, low&(1<<48-1))
	case schema.SQLDate, schema.LocalDate:
		return b.Time(v).Format(time.DateOnly)
	case schema.Timestamp:
		return b.Time(v).Format("2006-01-02 15:04:05.999999999")
	case schema.LocalDateTime:
		return b.Time(v).Format(isoLayout(t))
	case schema.UtilDate, schema.Instant:
		return b.Time(v).Format(isoLayout(t)) + "Z"
	case schema.Temporal:
		return string(AppendTemporal(nil, t.Runtime, b.Parts(v)))
	case schema.Object:
		return t.Class.SimpleName()
	case schema.Enum:
		return t.Class.Constants[b.Item(v, 0)]
	default:
		return primitiveText(t.Kind, b.Item(v, 0))
	}
}

// IsJoda reports whether t is one of Joda's dates and times, which hold milliseconds.
func IsJoda(t *schema.Type) bool { return strings.HasPrefix(t.Name, "org.joda.") }

func isoLayout(t *schema.Type) string {
	if IsJoda(t) {
		return "2006-01-02T15:04:05.000"
	}
	return "2006-01-02T15:04:05.999999999"
}

func primitiveText(k schema.Kind, v Value) string {
	switch k {
	case schema.Boolean:
		return strconv.FormatBool(v.Bool())
	case schema.Char:
		return string(AppendRune(nil, rune(uint16(v))))
	case schema.Float:
		return floatText(float64(v.Float()), 32)
	case schema.Double:
		return floatText(v.Double(), 64)
	default:
		return strconv.FormatInt(v.Int(), 10)
	}
}

func floatText(f float64, bits int) string {
	switch size := math.Abs(f); {
	case math.IsInf(f, 1):
		return "Infinity"
	case math.IsInf(f, -1):
		return "-Infinity"
	case size == 0 || size >= 1e-6 && size < 1e21:
		return strconv.FormatFloat(f, 'f', -1, bits)
	default:
		return strconv.FormatFloat(f, 'e', -1, bits)
	}
}

// decimalText keeps the scale, as BigDecimal's constructor reads it back.
func decimalText(unscaled *big.Int, scale int32) string {
	sign, digits := "", unscaled.String()
	if unscaled.Sign() < 0 {
		sign, digits = "-", digits[1:]
	}
	const mostLeadingZeros = 40
	switch whole := len(digits) - int(scale); {
	case scale == 0:
		return sign + digits
	case scale < 0 || whole < -mostLeadingZeros:
		return fmt.Sprintf("%s%sE%+d", sign, digits, -int64(scale))
	case whole > 0:
		return sign + digits[:whole] + "." + digits[whole:]
	default:
		return sign + "0." + strings.Repeat("0", -whole) + digits
	}
}
