package sample

import (
	"fmt"
	"math"
	"math/bits"
	"strconv"
	"strings"
	"time"
)

func quoted(text string) *value { return &value{text: text, quoted: true} }

func whole(n int64) *value { return &value{text: strconv.FormatInt(n, 10)} }

// scalar makes a scalar, which may equal one in another field.
func (g *generator) scalar(kind Feature) *value {
	if earlier := g.scalars[kind]; len(earlier) > 0 && g.oneIn(8) {
		return pick(g, earlier...)
	}
	v := g.newScalar(kind)
	g.scalars[kind] = append(g.scalars[kind], v)
	return v
}

func (g *generator) newScalar(kind Feature) *value {
	switch kind {
	case Boolean:
		return &value{text: strconv.FormatBool(g.oneIn(2))}
	case Byte:
		return whole(int64(int8(g.integer())))
	case Short:
		return whole(int64(int16(g.integer())))
	case Int:
		return whole(int64(int32(g.integer())))
	case Long:
		return whole(g.integer())
	case Float:
		return g.float(32)
	case Double:
		return g.float(64)
	case Char:
		return quoted(g.char())
	case String:
		return quoted(g.text())
	case JavaBigInteger, ScalaBigInt:
		return &value{text: g.bigInteger(), quoted: g.oneIn(2)}
	case JavaBigDecimal, ScalaBigDecimal:
		return &value{text: g.decimal(), quoted: g.oneIn(2)}
	case UUID:
		return uuid(pick(g, 0, math.MaxUint64, g.Uint64(), g.Uint64(), g.Uint64()), g.Uint64())
	default:
		return quoted(g.time(kind))
	}
}

// integer favours the edges of the caches of boxes, and of each width of a varint.
func (g *generator) integer() int64 {
	switch g.IntN(4) {
	case 0:
		return g.Int64N(12) - 2
	case 1:
		return pick[int64](g, 1, -1)<<pick(g, 6, 7, 8, 10, 13, 14, 15, 20, 21, 27, 28, 31, 32, 35, 53, 55, 56, 62, 63) + g.Int64N(3) - 1
	case 2:
		return g.Int64N(3000) - 1000
	default:
		return int64(g.Uint64()) >> g.IntN(64)
	}
}

func (g *generator) float(width int) *value {
	if g.sometimes(NonFinite, 12) {
		return quoted(pick(g, "NaN", "Infinity", "-Infinity"))
	}
	return g.finite(width)
}

func (g *generator) finite(width int) *value {
	least, most := math.SmallestNonzeroFloat64, math.MaxFloat64
	if width == 32 {
		least, most = math.SmallestNonzeroFloat32, math.MaxFloat32
	}
	f := pick(g, pick(g, 0, math.Copysign(0, -1), least, most, -most), float64(g.integer()), float64(g.IntN(1000))/8, g.NormFloat64()*100)
	if f == 0 {
		return &value{text: strconv.FormatFloat(f, 'f', 1, width)}
	}
	return &value{text: strconv.FormatFloat(f, 'g', -1, width)}
}

var (
	words = []string{"", "", "a", "é", "ab", "amber", "null", "007", "true", " x ", "café", "Łódź", "北京", "😀", `\\N`, `a\tb\n`, `\"q\"`, "1,5"}
	// The units lie at the edges of ASCII, Latin-1 and each width of UTF-8.
	units = []string{"a", "Z", "0", " ", `\u0000`, `\u007f`, `\u0080`, "ÿ", "Ā", `\u07ff`, `\u0800`, "男", `\uffff`}
)

func (g *generator) char() string {
	if g.sometimes(LoneSurrogates, 25) {
		return pick(g, `\ud83d`, `\ude00`)
	}
	return pick(g, units...)
}

func (g *generator) text() string {
	length := 1 + g.IntN(12)
	switch {
	case g.oneIn(3):
		return pick(g, words...)
	case g.budget > 100 && g.sometimes(LongStrings, 100):
		// Kryo's buffer, and the longest string with a 16-bit length in a Java stream.
		length = pick(g, 4090+g.IntN(10), 8191, 8192, 21846, 65535, 65536)
		g.budget -= length / 16
	case g.oneIn(10):
		length = pick(g, 31, 32, 33, 62, 63, 64, 65, 127, 128, 255, 256, 300)
	}
	var s strings.Builder
	foreign := g.oneIn(3)
	for range length {
		if foreign && g.oneIn(3) {
			s.WriteString(g.char())
		} else {
			s.WriteByte(byte('a' + g.IntN(26)))
		}
	}
	return s.String()
}

func (g *generator) digits(n int) string {
	digits := []byte{byte('1' + g.IntN(9))}
	for len(digits) < n {
		digits = append(digits, byte('0'+g.IntN(10)))
	}
	return string(digits)
}

func (g *generator) bigInteger() string {
	sign := when(g.oneIn(3), "-")
	switch {
	case g.sometimes(HugeDecimals, 8):
		return sign + g.digits(39+g.IntN(60))
	case g.oneIn(4):
		return sign + pick(g, "9223372036854775808", "18446744073709551616", g.digits(18+g.IntN(3)))
	default:
		return strconv.FormatInt(g.integer(), 10)
	}
}

func (g *generator) decimal() string {
	sign := when(g.oneIn(3), "-")
	switch {
	case g.sometimes(HugeDecimals, 6):
		return sign + pick(g, g.digits(1+g.IntN(45))+"."+g.digits(19+g.IntN(20)), g.scientific())
	case g.oneIn(4):
		return pick(g, "0", "0.00", "1", "1.0", "1.00", "10", "1E+1", "0.1", "0.5", "0.001", "12E+3")
	}
	if g.oneIn(4) {
		return strconv.FormatInt(g.integer(), 10)
	}
	return sign + g.digits(1+g.IntN(pick(g, 4, 19))) + "." + pick(g, "00", "50", "25", g.digits(1+g.IntN(18)))
}

// scientific avoids a digit or two at the scales that people write with zeros. A value does not
// remember its spelling, and there the spelling decides which objects the JVM shares.
func (g *generator) scientific() string {
	digits, exponent := g.digits(1+g.IntN(20)), g.IntN(800)-400
	if len(digits) <= 2 && exponent >= -40 && exponent <= -17 {
		exponent = -exponent
	}
	return fmt.Sprintf("%sE%+d", digits, exponent)
}

func uuid(high, low uint64) *value {
	return quoted(fmt.Sprintf("%08x-%04x-%04x-%04x-%012x", high>>32, high>>16&0xffff, high&0xffff, low>>48, low&(1<<48-1)))
}

func (g *generator) time(kind Feature) string {
	year := pick(g, 1969, 1970, 2024, 2038, 1901+g.IntN(300))
	if g.sometimes(FarDates, 8) {
		// The older classes count in the Julian calendar up to 1582.
		year = pick(g, 1, 1000, 1581, 1583, 1677, 1899, 2263, 9999)
	}
	// Java serialization leaves out a time's trailing zero parts.
	second := pick(g, 0, 3600*g.IntN(24), 60*g.IntN(1440), g.IntN(86400), g.IntN(86400), 86399)
	nanos := pick(g, 0, 0, 1e6*g.IntN(1e3), 1e3*g.IntN(1e6))
	if g.sometimes(Nanoseconds, 5) {
		nanos = pick(g, 1, 999_999_999, g.IntN(1e9))
	}
	t := time.Date(year, time.January, pick(g, 1, 60, 365, 1+g.IntN(365)), 0, 0, second, nanos, time.UTC)
	switch kind {
	case SQLDate, LocalDate:
		return t.Format(time.DateOnly)
	case Timestamp:
		return t.Format("2006-01-02 15:04:05.999999999")
	case LocalDateTime:
		return t.Format("2006-01-02T15:04:05.999999999")
	case UtilDate:
		return t.Format("2006-01-02T15:04:05.999Z")
	default:
		return t.Format(time.RFC3339Nano)
	}
}

// collidingKey makes one of about 2×size keys that share a hash code or, for Int, its low bits.
func (g *generator) collidingKey(kind Feature, size int) *value {
	width := bits.Len(uint(size)) + 1
	n := g.Int64N(1 << width)
	switch kind {
	case Int:
		return whole(n << 10)
	case Long:
		return whole(n<<32 | n)
	case UUID:
		return uuid(uint64(n), uint64(n))
	default:
		return quoted(strings.NewReplacer("0", "Aa", "1", "BB").Replace(fmt.Sprintf("%0*b", width, n)))
	}
}
