package text

import (
	"bytes"
	"strings"
	"time"
)

// moment is a date, perhaps with a time, as people write it. time.Parse would need a layout for
// each of some hundred spellings, and allocates for each one that fails.
type moment struct {
	year, month, day           int
	hour, minute, second, nano int
	offset                     int // seconds east of UTC

	hasClock, hasZone bool
	// shortYear marks a year of two digits, and compact a date such as 20240131.
	shortYear, compact bool
	// yearLast marks a date such as 01/02/2024. Its day comes first until settle has been called.
	yearLast, dotted bool
}

// dateParts holds the numbers of a date in the order written, and a month that was named.
type dateParts struct {
	values, digits [3]int
	n, month       int
}

// parseMoment reads p, and reports whether it has the form of a date. Call settle next.
func parseMoment(p []byte) (m moment, ok bool) {
	var parts dateParts
	sign := 1
	if len(p) > 5 && (p[0] == '-' || p[0] == '+') && countDigits(p[1:]) >= 4 {
		sign, p = signOf(p[0]), p[1:]
	}
	for ok = true; ok && len(p) > 0; {
		switch digits := countDigits(p); {
		case digits > 0 && digits <= 2 && hasPrefix(p[digits:], ":") && parts.n > 0 && !m.hasClock:
			p, ok = m.parseClock(p)
		case digits > 0:
			ok = parts.add(p[:digits])
			p = p[digits:]
		case isLetter(p[0]):
			word := p[:countLetters(p)]
			ok = parts.n > 0 && isFiller(word) || parts.addName(word)
			p = p[len(word):]
		case hasPrefix(p, "年") || hasPrefix(p, "月") || hasPrefix(p, "日"):
			p = p[len("年"):]
		default:
			m.dotted = m.dotted || p[0] == '.'
			ok = parts.n+parts.month > 0 && strings.IndexByte("-/., :", p[0]) >= 0 || hasPrefix(p, ", ") || p[0] == ' '
			p = p[1:]
		}
	}
	ok = ok && m.arrange(parts)
	m.year *= sign
	return m, ok
}

func (d *dateParts) add(digits []byte) bool {
	if d.n == len(d.values) || len(digits) > 9 {
		return false
	}
	d.values[d.n], d.digits[d.n] = atoi(digits), len(digits)
	d.n++
	return true
}

// addName takes the English name of a month or weekday, whole or shortened.
func (d *dateParts) addName(word []byte) bool {
	shortens := func(name string) bool {
		return len(word) >= 3 && len(word) <= len(name) && word[0]|0x20 == name[0]|0x20 && equalFold(word[1:], name[1:len(word)])
	}
	for month := time.January; month <= time.December && d.month == 0; month++ {
		if shortens(month.String()) {
			d.month = int(month)
			return true
		}
	}
	for day := time.Sunday; day <= time.Saturday && d.n == 0; day++ {
		if shortens(day.String()) {
			return true
		}
	}
	return false
}

func isFiller(word []byte) bool {
	for _, filler := range [...]string{"t", "st", "nd", "rd", "th", "at"} {
		if equalFold(word, filler) {
			return true
		}
	}
	return false
}

// arrange tells which number is which.
func (m *moment) arrange(d dateParts) bool {
	v, yearDigits := d.values, 4
	switch {
	case d.month > 0 && d.n == 2 && d.digits[0] == 4:
		m.year, m.month, m.day = v[0], d.month, v[1]
	case d.month > 0 && d.n == 2:
		m.year, m.month, m.day, yearDigits = v[1], d.month, v[0], d.digits[1]
	case d.month > 0:
		return false
	case d.n == 1 && d.digits[0] == 8:
		m.year, m.month, m.day, m.compact = v[0]/10000, v[0]/100%100, v[0]%100, true
	case d.n != 3 || d.digits[1] > 2:
		return false
	case d.digits[0] >= 4 && d.digits[2] <= 2:
		m.year, m.month, m.day = v[0], v[1], v[2]
	case d.digits[0] <= 2:
		m.year, m.month, m.day, yearDigits, m.yearLast = v[2], v[1], v[0], d.digits[2], true
	default:
		return false
	}
	if m.shortYear = yearDigits == 2; m.shortYear {
		m.year = 1969 + (m.year+31)%100
	}
	return yearDigits == 4 || m.shortYear
}

// parseClock reads h:mm[:ss[.fraction]] [AM|PM] [zone].
func (m *moment) parseClock(p []byte) (rest []byte, ok bool) {
	digits := countDigits(p)
	m.hasClock, m.hour = true, atoi(p[:digits])
	if m.minute, p, ok = cutSixtieths(p[digits:]); !ok {
		return p, false
	}
	var hasSeconds bool
	m.second, p, hasSeconds = cutSixtieths(p)
	if hasSeconds && len(p) > 1 && (p[0] == '.' || p[0] == ',') && isDigit(p[1]) {
		digits = min(countDigits(p[1:]), 9)
		m.nano, p = atoi(p[1:1+digits]), p[1+digits:]
		for ; digits < 9; digits++ {
			m.nano *= 10
		}
	}
	if word, after := cutWord(p); equalFold(word, "am") || equalFold(word, "pm") {
		ok, m.hour, p = m.hour >= 1 && m.hour <= 12, m.hour%12, after
		if equalFold(word, "pm") {
			m.hour += 12
		}
	}
	return m.parseZone(p), ok && m.hour < 24
}

// parseZone reads Z, UTC, GMT or an offset, if one is there. Names such as CST are ambiguous.
func (m *moment) parseZone(p []byte) (rest []byte) {
	if word, after := cutWord(p); equalFold(word, "z") || equalFold(word, "utc") || equalFold(word, "gmt") {
		m.hasZone, p = true, after
	}
	zone := p[skipBlanks(p, 0):]
	if len(zone) < 2 || zone[0] != '+' && zone[0] != '-' {
		return p
	}
	digits := countDigits(zone[1:])
	if digits != 1 && digits != 2 && digits != 4 {
		return p
	}
	hours := atoi(zone[1 : 1+digits])
	minutes, rest, _ := cutSixtieths(zone[1+digits:])
	if digits == 4 {
		hours, minutes = hours/100, hours%100
	}
	if hours > 18 || minutes > 59 {
		return p
	}
	m.hasZone, m.offset = true, signOf(zone[0])*(hours*60+minutes)*60
	return rest
}

// cutSixtieths cuts ":mm" off the start of p.
func cutSixtieths(p []byte) (n int, rest []byte, ok bool) {
	if !hasPrefix(p, ":") || countDigits(p[1:]) != 2 || p[1] > '5' {
		return 0, p, false
	}
	return atoi(p[1:3]), p[3:], true
}

// cutWord cuts the letters off the start of p, after any space. Java puts a narrow one before PM.
func cutWord(p []byte) (word, rest []byte) {
	if len(p) > 0 && !isLetter(p[0]) {
		p = bytes.TrimPrefix(p[skipBlanks(p, 0):], []byte("\u202f"))
	}
	n := countLetters(p)
	return p[:n], p[n:]
}

// order returns the only order in which the date can be read, or "" if there is no such order.
func (m *moment) order() string {
	switch {
	case !m.yearLast || m.day > 12 == (m.month > 12):
		return ""
	case m.day > 12:
		return dayFirst
	}
	return monthFirst
}

// settle puts day and month in the given order, or in the only possible one. It reports false if
// they could swap. Nobody writes the month first with dots.
func (m *moment) settle(order string) bool {
	if order == "" {
		order = m.order()
	}
	if m.yearLast && order == monthFirst {
		m.day, m.month = m.month, m.day
	}
	return !m.yearLast || order != "" || m.dotted || m.day == m.month || m.day > 12
}

// time returns the moment in UTC, and whether the calendar has such a day.
func (m *moment) time() (time.Time, bool) {
	t := time.Date(m.year, time.Month(m.month), m.day, m.hour, m.minute, m.second, m.nano, time.UTC)
	_, month, day := t.Date()
	return t.Add(-time.Duration(m.offset) * time.Second), int(month) == m.month && day == m.day
}

func signOf(c byte) int {
	if c == '-' {
		return -1
	}
	return 1
}

func isLetter(c byte) bool { return (c|0x20)-'a' < 26 }

func countLetters(p []byte) int {
	n := 0
	for n < len(p) && isLetter(p[n]) {
		n++
	}
	return n
}

// atoi reads what is known to be a few digits.
func atoi(digits []byte) (n int) {
	for _, c := range digits {
		n = n*10 + int(c-'0')
	}
	return n
}
