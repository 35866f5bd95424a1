package record

import (
	"bytes"
	"math"
	"strings"
	"time"
)

// isoText reads the text of a Temporal into its Parts. Once it has failed, they mean nothing.
type isoText struct {
	Parts
	rest   []byte
	failed bool
}

const (
	maxYear   = 999_999_999
	maxOffset = 18 * 60 * 60
	leapYear  = 2000
)

// part reads what a letter of a layout stands for.
func (s *isoText) part(letter byte) {
	n := &s.Numbers
	switch letter {
	case 'd':
		n[0] = s.date()
		s.require(s.take('T'))
	case 't':
		n[0] += s.clock()
	case 'o', 'O':
		n[2] = s.offset()
	case '[':
		s.zoneOfDateTime()
	case 'Z':
		if offset, _ := s.zone(); len(s.Region) == 0 {
			n[2] = offset
		}
	case 'D':
		s.duration()
	case 'P':
		s.period()
	case 'Y':
		n[0] = s.year(1)
	case 'y':
		n[0] = s.year(4)
	case 'm':
		n[1] = s.twoDigits(1, 12)
	case 'n':
		n[2] = s.twoDigits(1, daysIn(leapYear, n[1]))
	default:
		s.require(s.take(letter))
	}
}

func (s *isoText) require(holds bool) { s.failed = s.failed || !holds }

// take passes c if that is next. A capital stands for its small letter too.
func (s *isoText) take(c byte) bool {
	found := len(s.rest) > 0 && (s.rest[0] == c || c >= 'A' && c <= 'Z' && s.rest[0] == c|0x20)
	if found {
		s.rest = s.rest[1:]
	}
	return found
}

func (s *isoText) atDigit() bool { return len(s.rest) > 0 && s.rest[0]-'0' < 10 }

func (s *isoText) sign() int64 {
	if s.take('-') {
		return -1
	}
	s.take('+')
	return 1
}

// digits reads up to so many, and counts them.
func (s *isoText) digits(sign int64, most int) (n int64, count int) {
	for ; count < most && s.atDigit(); count++ {
		n, s.rest = s.sum(sign*int64(s.rest[0]-'0'), n, 10), s.rest[1:]
	}
	return n, count
}

// sum returns total + n × unit, and fails if that is past a Long.
func (s *isoText) sum(total, n, unit int64) int64 {
	product := n * unit
	s.require(product/unit == n && (total+product < total) == (product < 0))
	return total + product
}

func (s *isoText) twoDigits(least, most int64) int64 {
	n, count := s.digits(1, 2)
	s.require(count == 2 && n >= least && n <= most)
	return n
}

func (s *isoText) year(leastDigits int) int64 {
	n, count := s.digits(s.sign(), len(s.rest))
	s.require(count >= leastDigits && n >= -maxYear && n <= maxYear)
	return n
}

func daysIn(year, month int64) int64 {
	return int64(time.Date(int(year), time.Month(month+1), 0, 0, 0, 0, 0, time.UTC).Day())
}

func (s *isoText) date() (seconds int64) {
	year := s.year(4)
	s.require(s.take('-'))
	month := s.twoDigits(1, 12)
	s.require(s.take('-'))
	return time.Date(int(year), time.Month(month), int(s.twoDigits(1, daysIn(year, month))), 0, 0, 0, 0, time.UTC).Unix()
}

func (s *isoText) clock() (seconds int64) {
	seconds = 3600 * s.twoDigits(0, 23)
	s.require(s.take(':'))
	if seconds += 60 * s.twoDigits(0, 59); !s.take(':') {
		return seconds
	}
	if seconds += s.twoDigits(0, 59); s.take('.') {
		s.Numbers[1] = s.fraction()
	}
	return seconds
}

func (s *isoText) fraction() (nanos int64) {
	nanos, count := s.digits(1, 9)
	for ; count < 9; count++ {
		nanos *= 10
	}
	return nanos
}

// offset reads Z, +2, +02, +02:30 or +02:30:15, with or without the colons.
func (s *isoText) offset() (seconds int64) {
	if s.take('Z') {
		return 0
	}
	signed := len(s.rest) > 0 && !s.atDigit()
	sign := s.sign()
	hours, count := s.digits(1, 2)
	seconds = 3600 * hours
	for unit := int64(60); unit > 0 && count == 2 && (s.take(':') || s.atDigit()); unit /= 60 {
		seconds += unit * s.twoDigits(0, 59)
	}
	s.require(signed && count > 0 && seconds <= maxOffset)
	return sign * seconds
}

// zone reads all the rest as ZoneId.of does. It returns the zone's offset if the name tells that.
func (s *isoText) zone() (offset int64, fixed bool) {
	name := s.rest
	if len(name) <= 1 || name[0] == '+' || name[0] == '-' {
		return s.offset(), true
	}
	prefix := name
	if i := bytes.IndexAny(name, "+-"); i >= 0 {
		prefix = name[:i]
	}
	if p := string(prefix); p == "UTC" || p == "GMT" || p == "UT" {
		if s.Region, s.rest = prefix, name[len(prefix):]; len(s.rest) > 0 {
			offset = s.offset()
		}
		if offset != 0 {
			s.Region = appendOffset(bytes.Clone(prefix), offset)
		}
		return offset, true
	}
	for i, c := range name {
		s.require((c|0x20)-'a' < 26 || i > 0 && strings.IndexByte("0123456789~/._+-", c) >= 0)
	}
	s.Region, s.rest = name, nil
	return 0, false
}

// zoneOfDateTime reads a zone in brackets, if there is one. The moment stays, in that zone's time.
func (s *isoText) zoneOfDateTime() {
	if !s.take('[') {
		return
	}
	var closed bool
	s.rest, closed = bytes.CutSuffix(s.rest, []byte("]"))
	s.require(closed)
	if offset, fixed := s.zone(); fixed {
		s.Numbers[0], s.Numbers[2] = s.Numbers[0]+offset-s.Numbers[2], offset
	}
}

// amount reads such as -3D, if a number with that unit is next.
func (s *isoText) amount(unit byte) int64 {
	before := s.rest
	if n, count := s.digits(s.sign(), len(s.rest)); count > 0 && s.take(unit) {
		return n
	}
	s.rest = before
	return 0
}

func (s *isoText) period() {
	sign := s.sign()
	s.require(s.take('P') && len(s.rest) > 0)
	years, months, weeks := s.amount('Y'), s.amount('M'), s.amount('W')
	for i, n := range [...]int64{years, months, s.sum(s.amount('D'), weeks, 7)} {
		s.Numbers[i] = sign * n
		s.require(sign*n >= math.MinInt32 && sign*n <= math.MaxInt32)
	}
}

func (s *isoText) duration() {
	sign := s.sign()
	s.require(s.take('P') && len(s.rest) > 0)
	seconds, nanos := s.sum(0, s.amount('D'), secondsPerDay), int64(0)
	if s.take('T') {
		s.require(len(s.rest) > 0)
		seconds = s.sum(s.sum(seconds, s.amount('H'), 3600), s.amount('M'), 60)
		if len(s.rest) > 0 {
			sign := s.sign()
			whole, count := s.digits(sign, len(s.rest))
			if seconds = s.sum(seconds, whole, 1); s.take('.') || s.take(',') {
				nanos = sign * s.fraction()
			}
			s.require(count > 0 && s.take('S'))
		}
	}
	if nanos < 0 {
		seconds, nanos = s.sum(seconds, -1, 1), nanos+nanosPerSecond
	}
	switch {
	case sign > 0:
	case nanos > 0:
		seconds, nanos = -1-seconds, nanosPerSecond-nanos
	default:
		s.require(seconds != math.MinInt64)
		seconds = -seconds
	}
	s.Numbers[0], s.Numbers[1] = seconds, nanos
}
