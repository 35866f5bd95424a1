package catalyst

import (
	"bytes"
	"math/big"

	"github.com/kryoscope/kryoscope/codec/jvm"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// The limits and defaults of Spark SQL's decimals.
const (
	longDigits   = 18
	mostDigits   = 38
	defaultScale = 18
	// decimalRoom is the most bytes of an unscaled value. A row always keeps that many for one.
	decimalRoom = 16
)

func isWhole(k schema.Kind) bool { return k == schema.JavaBigInteger || k == schema.ScalaBigInt }

var powersOfTen = func() (powers [2*mostDigits + 1]*big.Int) {
	for i := range powers {
		powers[i] = new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(i)), nil)
	}
	return powers
}()

func powerOfTen(n int64) *big.Int {
	if n < int64(len(powersOfTen)) {
		return powersOfTen[n]
	}
	return new(big.Int).Exp(powersOfTen[1], big.NewInt(n), nil)
}

// rescaler fits numbers to decimal columns, and reuses its storage.
type rescaler struct {
	given, fitted, remainder big.Int
	magnitude                []byte
}

// fit returns the magnitude and sign of a value at its column's scale, rounded half up, and whether
// it has few enough digits. The magnitude lasts until the next call.
func (r *rescaler) fit(t *Type, b *record.Batch, v record.Value) (magnitude *big.Int, sign int, fits bool) {
	shift := int64(t.scale)
	if !isWhole(t.node.Kind) {
		v, shift = b.Item(v, 0), shift-b.Item(v, 1).Int()
	}
	r.magnitude, sign = jvm.AppendMagnitude(r.magnitude[:0], b.Bytes(v))
	r.given.SetBytes(r.magnitude)
	switch {
	case sign == 0 || -shift > int64(r.given.BitLen()):
		r.fitted.SetInt64(0)
	case shift > mostDigits:
		return nil, 0, false
	case shift >= 0:
		r.fitted.Mul(&r.given, powersOfTen[shift])
	default:
		divisor := powerOfTen(-shift)
		r.fitted.QuoRem(&r.given, divisor, &r.remainder)
		if r.remainder.Lsh(&r.remainder, 1).Cmp(divisor) >= 0 {
			r.fitted.Add(&r.fitted, powersOfTen[0])
		}
	}
	return &r.fitted, sign * r.fitted.Sign(), r.fitted.Cmp(powersOfTen[t.precision]) < 0
}

func appendUnscaled(dst []byte, magnitude *big.Int, sign int) []byte {
	var room [decimalRoom]byte
	return jvm.AppendSigned(dst, bytes.TrimLeft(magnitude.FillBytes(room[:]), "\x00"), sign)
}

const (
	secondsPerDay   = 24 * 60 * 60
	monthsPerYear   = 12
	microsPerSecond = 1_000_000
	// The ten days before 15 October 1582 are in neither calendar of java.sql's classes.
	gapEnd   = -141427 * secondsPerDay
	gapStart = gapEnd - 10*secondsPerDay
)

// count returns a date in days, a Period in months, or a time or a Duration in microseconds, and
// whether that fits its column. Spark keeps the fields of a Julian java.sql date, so both calendars
// give the same count.
func (t *Table) count(typ *Type, b *record.Batch, v record.Value) (count int64, fits bool) {
	var seconds, micros int64
	switch typ.Kind {
	case YearMonth:
		period := b.Parts(v).Numbers
		count = period[0] * monthsPerYear
		return count + period[1], count == int64(int32(count)) && count+period[1] == int64(int32(count+period[1]))
	case DayTime:
		duration := b.Parts(v).Numbers
		seconds, micros = duration[0], duration[1]/1000
	default:
		seconds, micros = b.Item(v, 0).Int(), b.Item(v, 1).Int()/1000
	}
	if k := typ.node.Kind; seconds >= gapStart && seconds < gapEnd && (k == schema.SQLDate || k == schema.Timestamp) && !t.fromSQL {
		seconds += gapEnd - gapStart
	}
	if typ.Kind == Date {
		days, _ := floorDivide(seconds, secondsPerDay)
		return days, days == int64(int32(days))
	}
	count = seconds*microsPerSecond + micros
	whole, _ := floorDivide(count, microsPerSecond)
	return count, whole == seconds
}

func floorDivide(a, b int64) (quotient, remainder int64) {
	if a%b < 0 {
		return a/b - 1, a%b + b
	}
	return a / b, a % b
}

// appendText appends a String as getBytes does, with a question mark for half of a surrogate pair.
func appendText(dst, text []byte) []byte {
	const surrogateLead = 0xed
	for {
		i := bytes.IndexByte(text, surrogateLead)
		if i < 0 {
			return append(dst, text...)
		}
		r, size := record.DecodeRune(text[i:])
		if r >= 0xd800 && r <= 0xdfff {
			dst = append(append(dst, text[:i]...), '?')
		} else {
			dst = append(dst, text[:i+size]...)
		}
		text = text[i+size:]
	}
}

// Signed widens the low bytes of bits.
func Signed(bits uint64, width int) int64 { return int64(bits<<(64-8*width)) >> (64 - 8*width) }
