package record

import (
	"strings"
	"time"
)

// temporal is how one class of java.time is read and written.
type temporal struct {
	class string
	// layout has a letter for each part of the text, in order: see isoText.part.
	layout  string
	example string
}

var temporals = [...]temporal{
	{"ZonedDateTime", "dto[", "2024-01-31T23:59:00+01:00[Europe/Paris]"},
	{"OffsetDateTime", "dto", "2024-01-31T23:59:00+01:00"},
	{"LocalTime", "t", "23:59:00"},
	{"OffsetTime", "to", "23:59:00+01:00"},
	{"Duration", "D", "PT1H30M"},
	{"Period", "P", "P1Y2M3D"},
	{"Year", "Y", "2024"},
	{"YearMonth", "y-m", "2024-01"},
	{"MonthDay", "--m-n", "--01-31"},
	{"ZoneOffset", "O", "+01:00"},
	{"ZoneId", "Z", "Europe/Paris"},
}

func temporalOf(runtime string) temporal {
	class := strings.TrimPrefix(runtime, "java.time.")
	for i := range temporals {
		if temporals[i].class == class {
			return temporals[i]
		}
	}
	panic("record: " + runtime + " is no Temporal")
}

// TemporalExample returns the text of some value of a Temporal's Runtime, for a message.
func TemporalExample(runtime string) string { return temporalOf(runtime).example }

// ParseTemporal reads what parse, or for a zone of, takes in the class that is a Temporal's Runtime.
// The result's Region may lie in text. With no database of zones, any well-formed name passes for
// a region, and the offset before it is taken to be the region's.
func ParseTemporal(runtime string, text []byte) (_ Parts, ok bool) {
	s := isoText{rest: text}
	for _, letter := range []byte(temporalOf(runtime).layout) {
		s.part(letter)
	}
	return s.Parts, !s.failed && len(s.rest) == 0
}

const (
	secondsPerDay  = 24 * 60 * 60
	nanosPerSecond = 1_000_000_000
)

// AppendTemporal appends what toString gives in the class that is a Temporal's Runtime.
func AppendTemporal(dst []byte, runtime string, p Parts) []byte {
	n := p.Numbers
	for _, letter := range []byte(temporalOf(runtime).layout) {
		switch letter {
		case 'd':
			year, month, day := time.Unix(n[0], 0).UTC().Date()
			if year > 9999 {
				dst = append(dst, '+')
			}
			dst = appendPadded(dst, "", int64(year), 4)
			dst = append(appendPadded(appendPadded(dst, "-", int64(month), 2), "-", int64(day), 2), 'T')
		case 't':
			dst = appendClock(dst, (n[0]%secondsPerDay+secondsPerDay)%secondsPerDay, n[1])
		case 'o', 'O':
			dst = appendOffset(dst, n[2])
		case '[':
			if len(p.Region) > 0 {
				dst = append(append(append(dst, '['), p.Region...), ']')
			}
		case 'Z':
			if dst = append(dst, p.Region...); len(p.Region) == 0 {
				dst = appendOffset(dst, n[2])
			}
		case 'D':
			dst = appendDuration(dst, n[0], n[1])
		case 'P':
			dst = appendPeriod(dst, n)
		case 'Y':
			dst = appendPadded(dst, "", n[0], 1)
		case 'y':
			dst = appendPadded(dst, "", n[0], 4)
		case 'm':
			dst = appendPadded(dst, "", n[1], 2)
		case 'n':
			dst = appendPadded(dst, "", n[2], 2)
		default:
			dst = append(dst, letter)
		}
	}
	return dst
}
