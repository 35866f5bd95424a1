package parquet

import (
	"cmp"
	"math"
	"strconv"
	"time"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"

	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/words"
)

// scalar is a value of a column's type, as Spark SQL holds it: a number, the bits of a float, days,
// microseconds or bytes. A decimal's unscaled value is in bytes only if it does not fit the number.
type scalar struct {
	n     int64
	bytes []byte
}

// cast makes a column's value one of the declared type. It leaves a primitive without its box.
type cast func(a *assembler, at *place, s scalar) record.Value

const (
	secondsPerDay   = 24 * 60 * 60
	microsPerSecond = 1_000_000
)

// wholeDigits has the precision of the decimal that Spark takes each whole number for.
var wholeDigits = map[schema.Kind]int{schema.Byte: 3, schema.Short: 5, schema.Int: 10, schema.Long: 20}

func isWhole(k schema.Kind) bool { return wholeDigits[k] > 0 }

func isMoment(k schema.Kind) bool { return k == schema.Timestamp || k == schema.LocalDateTime }

// castOf returns nil for what is not one of Spark's up-casts. A schema may also narrow whole numbers.
func castOf(from, to *schema.Type, narrows bool) cast {
	switch f, t := from.Kind, to.Kind; {
	case record.IsJoda(to):
	case t == schema.String:
		return textCast(from)
	case t == schema.Enum && f == schema.String:
		return enumCast(to.Class)
	case to.IsBinary() && f == schema.Array:
		return castBinary
	case t.IsPrimitive():
		return primitiveCast(from, t, narrows)
	case t >= schema.JavaBigDecimal && t <= schema.ScalaBigInt:
		return decimalCast(from, to)
	case t == schema.SQLDate || t == schema.LocalDate || t == schema.Instant || isMoment(t):
		return timeCast(f, t)
	case to.Runtime == "java.time.Duration" && f == schema.Long:
		return func(a *assembler, _ *place, s scalar) record.Value {
			at := time.UnixMicro(s.n)
			return a.batch.AddParts(record.Parts{Numbers: [3]int64{at.Unix(), int64(at.Nanosecond())}})
		}
	case to.Runtime == "java.time.Period" && f == schema.Int:
		return func(a *assembler, _ *place, s scalar) record.Value {
			return a.batch.AddParts(record.Parts{Numbers: [3]int64{s.n / 12, s.n % 12}})
		}
	}
	return nil
}

func castSame(_ *assembler, _ *place, s scalar) record.Value { return record.Int(s.n) }

func primitiveCast(from *schema.Type, to schema.Kind, narrows bool) cast {
	switch f := from.Kind; {
	case f == to, isWhole(f) && isWhole(to) && f < to:
		return castSame
	case isWhole(f) && isWhole(to) && narrows, f == schema.JavaBigDecimal && from.Scale == 0 && from.Precision < wholeDigits[to]:
		return castNarrower
	case isWhole(f) && to == schema.Float:
		return func(_ *assembler, _ *place, s scalar) record.Value { return record.Float(float32(s.n)) }
	case isWhole(f) && to == schema.Double:
		return func(_ *assembler, _ *place, s scalar) record.Value { return record.Double(float64(s.n)) }
	case f == schema.Float && to == schema.Double:
		return func(_ *assembler, _ *place, s scalar) record.Value {
			return record.Double(float64(record.Value(s.n).Float()))
		}
	case f == schema.Timestamp && to == schema.Long:
		return func(_ *assembler, _ *place, s scalar) record.Value { return record.Int(time.UnixMicro(s.n).Unix()) }
	default:
		return nil
	}
}

var spareBits = [...]int{schema.Byte: 56, schema.Short: 48, schema.Int: 32, schema.Long: 0}

func castNarrower(a *assembler, at *place, s scalar) record.Value {
	if spare := spareBits[at.target.Kind]; s.bytes != nil || s.n<<spare>>spare != s.n {
		fail("column %s holds %s, which is too large for %s; declare it as %s",
			at.path, a.decimals.appendText(nil, s, 0), schema.ColumnType(at.target), schema.ColumnType(at.column))
	}
	return record.Int(s.n)
}

func timeCast(from, to schema.Kind) cast {
	switch {
	case from == schema.SQLDate:
		return func(a *assembler, _ *place, s scalar) record.Value {
			return a.batch.Add(record.Int(s.n*secondsPerDay), 0)
		}
	case isMoment(from) && to != schema.SQLDate && to != schema.LocalDate:
		return func(a *assembler, _ *place, s scalar) record.Value { return a.batch.AddTime(time.UnixMicro(s.n)) }
	case from == schema.Long && (to == schema.Timestamp || to == schema.Instant):
		return func(a *assembler, _ *place, s scalar) record.Value {
			const most = math.MaxInt64 / microsPerSecond
			return a.batch.Add(record.Int(max(-most, min(s.n, most))), 0)
		}
	default:
		return nil
	}
}

func castBinary(a *assembler, _ *place, s scalar) record.Value {
	a.checkRoom(8 * len(s.bytes))
	v := a.batch.New(len(s.bytes))
	items := a.batch.Items(v)
	for i, b := range s.bytes {
		items[i] = record.Int(int64(int8(b)))
	}
	return v
}

func enumCast(class *schema.Class) cast {
	ordinals := map[string]int64{}
	for i := len(class.Constants) - 1; i >= 0; i-- {
		name := class.Constants[i]
		if class.Values != nil {
			name = cmp.Or(class.Values[i].Label, class.Values[i].JVMName)
		}
		ordinals[name] = int64(i)
	}
	return func(a *assembler, at *place, s scalar) record.Value {
		ordinal, known := ordinals[string(s.bytes)]
		if !known {
			fail("column %s holds %.60q, which is no constant of %s; add it there, or declare the field as String", at.path, s.bytes, class.Title())
		}
		return a.batch.Add(record.Int(ordinal))
	}
}

func castText(a *assembler, at *place, s scalar) record.Value {
	if a.checkRoom(len(s.bytes)); utf8.Valid(s.bytes) {
		return a.batch.AddBytes(s.bytes)
	}
	if !a.keepsLengths {
		replaced, _ := unicode.UTF8.NewDecoder().Bytes(s.bytes) // It cannot fail.
		return a.batch.AddBytes(replaced)
	}
	a.note("Column " + at.path + " holds bytes that are not UTF-8. Each is read as a question mark, which takes the same room.")
	v := a.batch.AddBytes(s.bytes)
	for text := a.batch.Bytes(v); len(text) > 0; {
		r, size := utf8.DecodeRune(text)
		if r == utf8.RuneError && size == 1 {
			text[0] = '?'
		}
		text = text[size:]
	}
	return v
}

// textCast prints a value as Spark's cast does, in UTC.
func textCast(from *schema.Type) cast {
	if from.Kind == schema.String || from.Kind == schema.Array {
		return castText
	}
	return func(a *assembler, _ *place, s scalar) record.Value {
		switch text := a.text[:0]; from.Kind {
		case schema.Boolean:
			a.text = strconv.AppendBool(text, s.n != 0)
		case schema.Float:
			a.text = words.AppendJavaFloat(text, float64(record.Value(s.n).Float()), 32)
		case schema.Double:
			a.text = words.AppendJavaFloat(text, record.Value(s.n).Double(), 64)
		case schema.SQLDate:
			a.text = appendTime(text, time.Unix(s.n*secondsPerDay, 0), time.DateOnly)
		case schema.Timestamp, schema.LocalDateTime:
			a.text = appendTime(text, time.UnixMicro(s.n), time.DateTime+".999999")
		default:
			a.text = a.decimals.appendText(text, s, from.Scale)
		}
		return a.batch.AddBytes(a.text)
	}
}

func appendTime(dst []byte, at time.Time, layout string) []byte {
	if at = at.UTC(); at.Year() > 9999 {
		dst = append(dst, '+')
	}
	return at.AppendFormat(dst, layout)
}
