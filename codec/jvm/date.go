package jvm

import (
	"time"

	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
)

const (
	secondsPerDay = 24 * 60 * 60
	// gregorianStart is 15 October 1582. The valueOf of java.sql's classes reads an earlier date
	// in the Julian calendar.
	gregorianStart = -141427 * secondsPerDay
	// julianEpoch is the day, counted from 1970, of 1 March of the year 0 in that calendar.
	julianEpoch = -719470
)

// Millis returns getTime of a java.util.Date, a java.sql.Date or a Timestamp.
func Millis(k schema.Kind, b *record.Batch, v record.Value) int64 {
	seconds := b.Item(v, 0).Int()
	if k != schema.UtilDate && seconds < gregorianStart {
		seconds = toJulian(seconds)
	}
	return seconds*1000 + b.Item(v, 1).Int()/1e6
}

// Seconds returns the seconds and nanoseconds of the value that has these Millis.
func Seconds(k schema.Kind, millis int64) (seconds, nanos record.Value) {
	whole := floorDiv(millis, 1000)
	nanos = record.Int((millis - whole*1000) * 1e6)
	if k != schema.UtilDate && whole < gregorianStart {
		whole = fromJulian(whole)
	}
	return record.Int(whole), nanos
}

// The Julian conversions count years from March, which puts the leap day last.

func toJulian(seconds int64) int64 {
	y, m, day := time.Unix(seconds, 0).UTC().Date()
	year, month := int64(y)-int64(12-m)/10, int64(m+9)%12
	days := julianEpoch + 365*year + floorDiv(year, 4) + (153*month+2)/5 + int64(day) - 1
	return seconds + (days-floorDiv(seconds, secondsPerDay))*secondsPerDay
}

func fromJulian(seconds int64) int64 {
	days := floorDiv(seconds, secondsPerDay)
	year := floorDiv(4*(days-julianEpoch)+3, 1461)
	dayOfYear := days - julianEpoch - 365*year - floorDiv(year, 4)
	month := (5*dayOfYear + 2) / 153
	date := time.Date(int(year), time.Month(month+3), int(dayOfYear-(153*month+2)/5+1), 0, 0, 0, 0, time.UTC)
	return date.Unix() + seconds - days*secondsPerDay
}

func floorDiv(a, b int64) int64 {
	if a%b < 0 {
		return a/b - 1
	}
	return a / b
}
