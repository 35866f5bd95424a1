package text

import (
	"strings"
	"time"

	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
)

func (b *builder) dateOrTime(t *schema.Type, p []byte) (record.Value, *Error) {
	if t.Kind == schema.UtilDate && record.IsJoda(t) {
		if millis, isCount := parseLong(p); isCount && !isCompactDate(p) {
			b.notes.add("Read whole numbers as milliseconds since 1970 where the field is " + aType(t) + ".")
			return b.batch.AddTime(time.UnixMilli(millis)), nil
		}
	}
	m, ok := b.parseMoment(p)
	if !ok {
		return 0, errorf("%s is not %s; write it as 2024-01-31 or 2024-01-31 23:59:00, or declare the field as String", quote(p), aType(t))
	}
	if !m.settle(b.dateOrder) {
		return 0, unclearOrder(p)
	}
	at, exists := m.time()
	switch k := t.Kind; {
	case !exists && m.yearLast && b.dateOrder != "":
		return 0, errorf("%s is no day of the calendar in the date order %s; change the value, or set the date order", quote(p), b.dateOrder)
	case !exists:
		return 0, errorf("%s is no day of the calendar; change the value, or declare the field as String", quote(p))
	case (k == schema.SQLDate || k == schema.LocalDate) && (m.hour|m.minute|m.second|m.nano|m.offset) != 0:
		return 0, errorf("%s has a time of day, which %s cannot hold; declare the field as java.sql.Timestamp", quote(p), aType(t))
	case k == schema.LocalDateTime && m.offset != 0:
		return 0, errorf("%s has a zone, which %s cannot hold; declare the field as java.time.Instant", quote(p), aType(t))
	case (k <= schema.Timestamp || record.IsJoda(t)) && max(m.year, -m.year) > maxMillisecondYear:
		return 0, outOfRange(t, p)
	case m.nano%1e6 != 0 && (k == schema.UtilDate || record.IsJoda(t)):
		b.notes.add("Cut times to the millisecond, which is all that " + aType(t) + " holds.")
		at = at.Truncate(time.Millisecond)
	case m.nano%1e3 != 0 && b.columns[t]:
		b.notes.add("Cut times to the microsecond, which is all that a column holds.")
		at = at.Truncate(time.Microsecond)
	}
	if m.shortYear {
		b.notes.add("Read years of two digits as 1969 to 2068.")
	}
	return b.batch.AddTime(at), nil
}

func isCompactDate(p []byte) bool {
	m, ok := parseMoment(p)
	_, exists := m.time()
	return ok && exists
}

// temporal takes Java's own text, and a date or a clock in the spellings that other times have.
func (b *builder) temporal(t *schema.Type, p []byte) (record.Value, *Error) {
	parts, ok := record.ParseTemporal(t.Runtime, p)
	switch {
	case ok:
		return b.batch.AddParts(parts), nil
	case strings.HasSuffix(t.Runtime, "DateTime"):
		if m, ok := b.parseMoment(p); ok {
			v, fault := b.dateOrTime(t, p)
			if fault != nil {
				return 0, fault
			}
			offset := int64(m.offset)
			return b.batch.AddParts(record.Parts{Numbers: [3]int64{b.batch.Item(v, 0).Int() + offset, int64(m.nano), offset}}), nil
		}
	case strings.HasSuffix(t.Runtime, "Time") && countDigits(p) > 0 && countDigits(p) <= 2:
		var m moment
		if rest, ok := m.parseClock(p); ok && len(rest) == 0 && m.hasZone == strings.HasSuffix(t.Runtime, "OffsetTime") {
			return b.batch.AddParts(record.Parts{Numbers: [3]int64{int64(m.hour*3600 + m.minute*60 + m.second), int64(m.nano), int64(m.offset)}}), nil
		}
	}
	return 0, errorf("%s is not %s; write it as %s, or declare the field as String", quote(p), aType(t), record.TemporalExample(t.Runtime))
}

// maxMillisecondYear is about the last year whose milliseconds since 1970 fit a Long.
const maxMillisecondYear = 292_000_000

// parseMoment also reads a count since 1970, whose unit its length tells for 2001 to 2286.
func (b *builder) parseMoment(p []byte) (moment, bool) {
	if len(p) != 10 && len(p) != 13 || countDigits(p) < len(p) {
		return parseMoment(p)
	}
	n, _ := parseLong(p)
	b.notes.add("Read times of 10 digits as seconds since 1970, and of 13 digits as milliseconds.")
	if len(p) == 10 {
		n *= 1000
	}
	t := time.UnixMilli(n).UTC()
	return moment{year: t.Year(), month: int(t.Month()), day: t.Day(), hour: t.Hour(), minute: t.Minute(), second: t.Second(), nano: t.Nanosecond()}, true
}

func unclearOrder(p []byte) *Error {
	return errorf("day and month could swap in %s; set the date order to dmy or mdy, or declare the field as String", quote(p))
}
