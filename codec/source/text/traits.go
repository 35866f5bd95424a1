package text

import (
	"bytes"
	"slices"
	"strconv"
)

// traits says what sorts of value have been seen in one place.
type traits uint32

const (
	isNull traits = 1 << iota
	isText
	isTruth
	isInt
	isLong
	isHuge     // a whole number past a Long
	isFraction // surely a number, and no whole one
	isCode     // 1e5 or -0: a number only among fractions
	isInexact  // a number with more digits than a Double keeps
	isEndless  // NaN or an infinity
	isDate
	isTimestamp
	isInstant
	isObject
	isArray
	isBytes

	// These go with other traits, and are of no sort.
	isUnset    // printed as null, which any reference can be
	isEmpty    // printed as nothing
	isAmount   // 1,234 or 2.5: no list
	isPair     // 101,102
	isLongList // 101,102,103

	sortless  = isNull | isUnset | isEmpty | isAmount | isPair | isLongList
	anyNumber = isInt | isLong | isHuge | isFraction | isCode | isInexact | isEndless
	anyLocal  = isDate | isTimestamp
)

// sort returns the one group of traits that has all of t's, or 0 where values are mixed or absent.
func (t traits) sort() traits {
	t &^= sortless
	for _, group := range [...]traits{isText, isTruth, anyNumber, anyLocal, isInstant, isObject, isArray, isBytes} {
		if t != 0 && t&^group == 0 {
			return group
		}
	}
	return 0
}

func (t traits) mixed() bool { return t&^sortless != 0 && t.sort() == 0 }

// mayBeLists reports whether some numbers have separators, and none shows that they mark thousands.
func (t traits) mayBeLists() bool { return t&(isAmount|isFraction) == 0 && t&(isPair|isLongList) != 0 }

// scalarType returns the narrowest of the usual types that keeps every value.
func (t traits) scalarType() string {
	switch t.sort() {
	case isTruth:
		return "Boolean"
	case anyNumber:
		return t.numberType()
	case anyLocal:
		if t&isTimestamp != 0 {
			return "java.sql.Timestamp"
		}
		return "java.sql.Date"
	case isInstant:
		return "java.time.Instant"
	case isBytes:
		return "Array[Byte]"
	}
	return "String"
}

func (t traits) numberType() string {
	switch has := func(some traits) bool { return t&some != 0 }; {
	case has(isFraction) && !has(isInexact):
		return "Double"
	case has(isFraction) && !has(isEndless):
		return "BigDecimal"
	case has(isEndless) && has(isInt|isLong) && !has(isInexact|isHuge|isCode):
		return "Double"
	case has(isFraction | isHuge | isCode | isEndless):
		return "String"
	case has(isLong):
		return "Long"
	}
	return "Int"
}

// classifier finds the traits of values.
type classifier struct {
	spelling
	number           numeral
	digits, shortest []byte
}

// cell returns the traits of a cell. If it could be read in two ways, unclear words the question.
func (c *classifier) cell(p []byte) (t traits, unclear func([]byte) *Error) {
	if isSmallInt(p) {
		return isInt, nil
	}
	if p = bytes.TrimSpace(p); len(p) == 0 || isNullWord(p) || c.shown && c.marksNull(p) {
		return isNull, nil
	}
	if isBoolean(p) {
		return isTruth, nil
	}
	if _, special := nonFinite(p); special {
		return isEndless, nil
	}
	if n := &c.number; len(p) <= MaxDigits && n.parse(p, c.decimalMark()) {
		// Phone numbers have plus signs and spaces, IP addresses three points, and headings one.
		if n.plus || n.group == ' ' || n.group == '.' && n.groups == 3 && n.point == 0 || n.point != 0 && (n.fraction == 0 || n.point != c.decimalMark()) {
			return isText, nil
		}
		if c.isUnclear(n) {
			unclear = unclearMark
		}
		t = c.numberTraits(n.scientific && n.point == 0 && !bytes.ContainsAny(p[1:], "+-"))
		if n.groups > 0 && t != isText {
			t |= n.grouping()
		}
		return t, unclear
	}
	return c.moment(p)
}

// isSmallInt tells the commonest values by far.
func isSmallInt(p []byte) bool {
	return len(p) > 0 && len(p) < 10 && p[0] != '0' && countDigits(p) == len(p)
}

// literal returns the traits of a JSON value that is no string, array or object.
func (c *classifier) literal(p []byte) traits {
	if isSmallInt(p) {
		return isInt
	}
	switch _, special := nonFinite(p); {
	case string(p) == "null":
		return isNull
	case isBoolean(p):
		return isTruth
	case special:
		return isFraction | isEndless
	case len(p) > MaxDigits || !c.number.parse(p, '.'):
		return isText
	}
	return c.numberTraits(false)
}

func (c *classifier) numberTraits(couldBeCode bool) (t traits) {
	n := &c.number
	if whole, _ := n.digits(); len(whole) > 1 && whole[0] == '0' || max(n.exponent, -n.exponent) > MaxExponent {
		return isText
	}
	if !c.fitsDouble() {
		t = isInexact
	}
	switch whole, fits := parseLong(n.text); {
	case couldBeCode || fits && whole == 0 && n.negative:
		return t | isCode
	case n.point != 0 || n.scientific:
		return t | isFraction
	case !fits:
		return t | isHuge
	case int64(int32(whole)) != whole:
		return t | isLong
	}
	return t | isInt
}

// fitsDouble reports whether the nearest Double is printed with the number's own digits.
func (c *classifier) fitsDouble() bool {
	const safeDigits, safeExponent = 15, 290
	n := &c.number
	if n.whole+n.fraction <= safeDigits && max(n.exponent, -n.exponent) <= safeExponent {
		return true
	}
	f, err := strconv.ParseFloat(string(n.text), 64)
	c.digits = n.appendUnscaled(c.digits[:0])
	c.shortest = strconv.AppendFloat(c.shortest[:0], f, 'e', -1, 64)
	mantissa, _, _ := bytes.Cut(c.shortest, []byte("e"))
	mantissa = slices.DeleteFunc(mantissa, func(c byte) bool { return c == '.' })
	return err == nil && bytes.Equal(bytes.Trim(mantissa, "-0"), bytes.Trim(c.digits, "-0"))
}

// moment takes for dates only those that no code resembles, and that java.sql's types keep whole.
func (c *classifier) moment(p []byte) (t traits, unclear func([]byte) *Error) {
	const firstGregorianYear, lastYear = 1583, 9999
	m, ok := parseMoment(p)
	version := m.dotted && !m.yearLast && len(p) < len("2024.01.31")
	if !ok || version || m.compact || m.shortYear || m.offset != 0 || m.year < firstGregorianYear || m.year > lastYear {
		return isText, nil
	}
	if !m.settle(c.dateOrder) {
		unclear = unclearOrder
	}
	switch _, exists := m.time(); {
	case !exists:
		return isText, nil
	case m.hasZone:
		return isInstant, unclear
	case m.hasClock:
		return isTimestamp, unclear
	}
	return isDate, unclear
}
