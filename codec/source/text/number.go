package text

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/big"
	"math/bits"
	"strconv"

	"github.com/kryoscope/kryoscope/codec/record"
)

// numeral is a number as people write it, brought to the form that strconv reads.
type numeral struct {
	// text is [-]digits[.digits][e[-]digits].
	text []byte
	// whole and fraction count the digits on each side of the point.
	whole, fraction int
	exponent        int

	negative, plus, scientific bool
	// point is the decimal mark, if there was one.
	point byte
	// group is the thousands separator, if there was one; groups counts them.
	group  rune
	groups int
}

// parse reads p with the given decimal mark, and reports whether it is a number. Thousands
// separators must stand where they belong. It reuses n's storage.
func (n *numeral) parse(p []byte, mark byte) bool {
	*n = numeral{text: n.text[:0]}
	p, n.negative, n.plus = cutSign(p)
	if n.negative {
		n.text = append(n.text, '-')
	}
	p, ok := n.parseWhole(p, mark)
	// A point that is no thousands separator can only be a decimal mark.
	if len(p) > 0 && (p[0] == mark || p[0] == '.' && n.groups == 0) {
		n.point, n.fraction = p[0], countDigits(p[1:])
		n.text = append(append(n.text, '.'), p[1:1+n.fraction]...)
		p = p[1+n.fraction:]
	}
	if len(p) > 0 && p[0]|0x20 == 'e' {
		ok = n.parseExponent(p[1:]) && ok
		p = nil
	}
	return ok && len(p) == 0 && n.whole+n.fraction > 0
}

func (n *numeral) parseWhole(p []byte, mark byte) (rest []byte, ok bool) {
	n.whole = countDigits(p)
	n.text = append(n.text, p[:n.whole]...)
	mayGroup := n.whole >= 1 && n.whole <= 3 && p[0] != '0'
	if p = p[n.whole:]; !mayGroup {
		return p, true
	}
	for last := 3; ; {
		group, size := groupSeparator(p, mark)
		digits := countDigits(p[size:])
		// India groups by two, but for the last three digits.
		lakh := digits == 2 && group == ',' && hasPrefix(p[size+digits:], ",")
		if size == 0 || digits != 3 && !lakh || n.groups > 0 && group != n.group {
			return p, last == 3
		}
		n.text = append(n.text, p[size:size+digits]...)
		n.group, n.groups, n.whole, last = group, n.groups+1, n.whole+digits, digits
		p = p[size+digits:]
	}
}

func groupSeparator(p []byte, mark byte) (group rune, size int) {
	if len(p) == 0 || p[0] == mark {
		return 0, 0
	}
	for _, group := range ",. '\u00a0\u202f\u2009’" {
		if s := string(group); hasPrefix(p, s) {
			return group, len(s)
		}
	}
	return 0, 0
}

func (n *numeral) parseExponent(p []byte) bool {
	p, negative, _ := cutSign(p)
	if len(p) == 0 || countDigits(p) < len(p) {
		return false
	}
	for _, c := range p {
		n.exponent = min(n.exponent*10+int(c-'0'), 10*(MaxExponent+MaxDigits))
	}
	if negative {
		n.exponent = -n.exponent
	}
	n.scientific = true
	n.text = strconv.AppendInt(append(n.text, 'e'), int64(n.exponent), 10)
	return true
}

func cutSign(p []byte) (rest []byte, negative, plus bool) {
	const minusSign = "\u2212"
	switch {
	case hasPrefix(p, "-"):
		return p[1:], true, false
	case hasPrefix(p, minusSign):
		return p[len(minusSign):], true, false
	case hasPrefix(p, "+"):
		return p[1:], false, true
	}
	return p, false, false
}

func countDigits(p []byte) int {
	n := 0
	for n < len(p) && isDigit(p[n]) {
		n++
	}
	return n
}

// couldBeFraction reports whether the one thousands separator could be a decimal mark: 1,234.
func (n *numeral) couldBeFraction() bool {
	return n.groups == 1 && n.point == 0 && (n.group == ',' || n.group == '.')
}

// couldBeThousands reports whether the decimal mark could be a thousands separator: 1.234.
func (n *numeral) couldBeThousands() bool {
	whole, _ := n.digits()
	return n.fraction == 3 && n.whole >= 1 && n.whole <= 3 && whole[0] != '0' && !n.scientific
}

// grouping tells thousands from what could as well be a list of numbers, such as 101,102.
func (n *numeral) grouping() traits {
	whole, _ := n.digits()
	if n.groups == 0 && n.point == 0 {
		return 0
	}
	listed := n.point == 0 && !n.negative && len(whole) == 3*(n.groups+1)
	for i := 0; listed && i < len(whole); i += 3 {
		listed = whole[i] != '0'
	}
	switch {
	case !listed:
		return isAmount
	case n.groups > 1:
		return isLongList
	}
	return isPair
}

// digits returns the digits before and after the point.
func (n *numeral) digits() (whole, fraction []byte) {
	p := bytes.TrimPrefix(n.text, []byte("-"))
	if n.point == 0 {
		return p[:n.whole], nil
	}
	return p[:n.whole], p[n.whole+1:][:n.fraction]
}

// integer returns the sign and digits of a whole number, which may be written as 12.0 or 1.2e1.
// It refuses 1.23457E+11, which is what a spreadsheet leaves of a longer number. It uses n up.
func (n *numeral) integer() (text []byte, ok bool) {
	const mostDigitsInSpreadsheet = 11
	whole, fraction := n.digits()
	zeros := max(0, n.exponent-n.fraction)
	if n.whole == 0 || n.exponent < 0 || zeros > 0 && n.whole+n.exponent > mostDigitsInSpreadsheet || len(bytes.TrimRight(fraction, "0")) > n.exponent {
		return nil, false
	}
	end := len(whole)
	if n.negative {
		end++
	}
	n.text = append(n.text[:end], fraction[:n.exponent-zeros]...)
	n.text = append(n.text, "00000000000"[:zeros]...)
	return n.text, true
}

// appendUnscaled appends the number without its point and exponent.
func (n *numeral) appendUnscaled(dst []byte) []byte {
	if n.negative {
		dst = append(dst, '-')
	}
	whole, fraction := n.digits()
	return append(append(dst, whole...), fraction...)
}

// parseLong reads [-]digits, if it fits a Long.
func parseLong(p []byte) (int64, bool) {
	negative := len(p) > 0 && p[0] == '-'
	limit := uint64(math.MaxInt64)
	if negative {
		p, limit = p[1:], limit+1
	}
	var n uint64
	for _, c := range p {
		if !isDigit(c) || n > math.MaxInt64/10 {
			return 0, false
		}
		n = n*10 + uint64(c-'0')
	}
	if negative {
		return -int64(n), len(p) > 0 && n <= limit
	}
	return int64(n), len(p) > 0 && n <= limit
}

// addInteger adds [-]digits as a BigInteger. One that fits a Long needs no big.Int on the way.
func addInteger(b *record.Batch, digits []byte) record.Value {
	n, ok := parseLong(digits)
	if !ok {
		large, _ := new(big.Int).SetString(string(digits), 10)
		return b.AddBigInt(large)
	}
	var p [8]byte
	binary.BigEndian.PutUint64(p[:], uint64(n))
	return b.AddBytes(p[7-bits.Len64(uint64(n^n>>63))/8:])
}

// nonFinite reads NaN and the infinities as Java, JavaScript, Python and R spell them.
func nonFinite(p []byte) (float64, bool) {
	p, negative, _ := cutSign(p)
	switch {
	case equalFold(p, "nan"):
		// Go's own NaN has other bits than the JVM's.
		return math.Float64frombits(0x7ff8 << 48), true
	case !equalFold(p, "infinity") && !equalFold(p, "inf"):
		return 0, false
	case negative:
		return math.Inf(-1), true
	}
	return math.Inf(1), true
}

// equalFold compares p with a word in lower-case ASCII.
func equalFold(p []byte, word string) bool {
	if len(p) != len(word) {
		return false
	}
	for i, c := range p {
		if c != word[i] && (c < 'A' || c > 'Z' || c|0x20 != word[i]) {
			return false
		}
	}
	return true
}
