package folder

import (
	"strconv"
	"strings"
	"time"

	"github.com/kryoscope/kryoscope/codec/schema"
)

// nullName stands for null in a folder's name.
const nullName = "__HIVE_DEFAULT_PARTITION__"

const timestampLayout = time.DateTime + ".9"

// columnType is what Spark infers of a folder's name. A null's is the zero value.
type columnType struct {
	kind schema.Kind
	// digits is the precision of a decimal that holds any such whole number.
	digits int
}

// parseValue tries Spark's types in Spark's order. Only a timestamp and a string are unescaped first.
func parseValue(raw string) Value {
	v := Value{Text: unescape(raw), Null: raw == nullName}
	n, notLong := strconv.ParseInt(raw, 10, 64)
	whole, isWhole := wholeDigits(raw)
	_, isDouble := parseDouble(raw)
	_, notDate := time.Parse(time.DateOnly, raw)
	_, notTimestamp := time.Parse(timestampLayout, v.Text)
	switch {
	case v.Null:
	case notLong == nil && n == int64(int32(n)):
		v.columnType = columnType{schema.Int, 10}
	case notLong == nil:
		v.columnType = columnType{schema.Long, 20}
	case isWhole:
		v.columnType = columnType{schema.JavaBigDecimal, len(strings.TrimPrefix(whole, "-"))}
	case isDouble:
		v.kind = schema.Double
	case notDate == nil:
		v.kind = schema.SQLDate
	case notTimestamp == nil && v.Text[13] == ':' && !strings.Contains(v.Text, ",") && len(v.Text) <= len(timestampLayout):
		v.kind = schema.Timestamp
	default:
		v.kind = schema.String
	}
	return v
}

// wholeDigits spells out a number that BigDecimal reads with no digits after the point, as it does
// 1.0E7, if a decimal column can hold it.
func wholeDigits(text string) (string, bool) {
	mantissa, exponent, found := strings.Cut(strings.ToLower(text), "e")
	zeros, err := strconv.Atoi(exponent)
	sign := ""
	if rest, negative := strings.CutPrefix(mantissa, "-"); negative {
		sign, mantissa = "-", rest
	} else {
		mantissa = strings.TrimPrefix(mantissa, "+")
	}
	before, after, _ := strings.Cut(mantissa, ".")
	digits := before + after
	if found && err != nil || digits == "" || strings.Trim(digits, "0123456789") != "" || zeros < len(after) || zeros-len(after) > schema.MaxPrecision {
		return "", false
	}
	digits = strings.TrimLeft(digits[:len(digits)-1], "0") + digits[len(digits)-1:] + strings.Repeat("0", zeros-len(after))
	return sign + digits, len(digits) <= schema.MaxPrecision
}

// parseDouble takes what Java's does, such as 1d or " 2", and not Go's inf or 1_0.
func parseDouble(text string) (float64, bool) {
	text = strings.TrimFunc(text, func(r rune) bool { return r <= ' ' })
	switch unsigned := strings.TrimLeft(text, "+-"); {
	case unsigned == "NaN" && len(text) <= len("+NaN"):
		text = unsigned
	case unsigned == "Infinity":
	case unsigned == "" || strings.ContainsAny(text, "_nN"):
		return 0, false
	case strings.ContainsAny(text[len(text)-1:], "dDfF"):
		text = text[:len(text)-1]
	}
	f, err := strconv.ParseFloat(text, 64)
	return f, err == nil || f != 0 // Java rounds what is too large to infinity.
}

// widen returns a type that holds the values of both without loss, or else String.
func (a columnType) widen(b columnType) columnType {
	if a.kind > b.kind {
		a, b = b, a
	}
	switch {
	case a.digits > 0 && b.digits > 0:
		return columnType{b.kind, max(a.digits, b.digits)}
	case a.kind == 0, a.kind == b.kind, a.kind == schema.Int && b.kind == schema.Double, a.kind == schema.SQLDate && b.kind == schema.Timestamp:
		return b
	default:
		return columnType{kind: schema.String}
	}
}
