package words

import (
	"bytes"
	"fmt"
	"math"
	"strconv"
)

// Tenths writes a number with one decimal, or grouped and with none from 1,000.
func Tenths(x float64) string {
	if math.Abs(x) >= 999.95 {
		return Number(int64(math.Round(x)))
	}
	return strconv.FormatFloat(x, 'f', 1, 64)
}

// Nanoseconds writes a time to three figures.
func Nanoseconds(ns float64) string {
	time, unit := inUnit(ns)
	decimals := 0
	for _, below := range []float64{99.95, 9.995} {
		if time < below {
			decimals++
		}
	}
	return fmt.Sprintf("%.*f %s", decimals, time, unit)
}

// RoundTime writes a time that is a round number, as on an axis.
func RoundTime(ns float64) string {
	time, unit := inUnit(ns)
	return fmt.Sprintf("%.3g %s", time, unit)
}

func inUnit(ns float64) (time float64, unit string) {
	time, unit = ns, "ns"
	for _, larger := range []string{"µs", "ms", "s"} {
		if time >= 999.5 {
			time, unit = time/1000, larger
		}
	}
	return time, unit
}

// AppendJavaFloat writes a number of 32 or 64 bits as Java's toString does, and so Spark's cast to a string.
func AppendJavaFloat(dst []byte, f float64, bits int) []byte {
	var room [32]byte
	format, size := byte('E'), math.Abs(f)
	switch {
	case math.IsNaN(f):
		return append(dst, "NaN"...)
	case math.IsInf(f, 1):
		return append(dst, "Infinity"...)
	case math.IsInf(f, -1):
		return append(dst, "-Infinity"...)
	case size == 0 || size >= 1e-3 && size < 1e7:
		format = 'f'
	}
	mantissa, exponent, found := bytes.Cut(strconv.AppendFloat(room[:0], f, format, -1, bits), []byte("E"))
	if dst = append(dst, mantissa...); bytes.IndexByte(mantissa, '.') < 0 {
		dst = append(dst, ".0"...)
	}
	if found {
		power, _ := strconv.Atoi(string(exponent))
		dst = strconv.AppendInt(append(dst, 'E'), int64(power), 10)
	}
	return dst
}
