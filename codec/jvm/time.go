package jvm

import (
	"time"

	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// piece is a part of a value of java.time, as Java serialization or Kryo writes it.
type piece uint8

const (
	date        piece = iota // the year, month and day of the seconds
	clock                    // their hour, minute and second, with the nanoseconds
	offset                   // in quarters of an hour where it can be
	zone                     // a type, and an offset or a region
	zoneName                 // as text
	seconds                  // compact
	fullSeconds              // never compact
	nanos
	year
	month
	day
	years
	months
	days
)

// timeClass is a row in the table of java.time.
type timeClass struct {
	// tag is the byte by which java.time.Ser says what it stands for.
	tag byte
	// kryo is nil where it is as java.
	java, kryo []piece
	// constant numbers the values that parsing gives one object for, from 0 up to constants.
	constants int
	constant  func(record.Parts) int64
}

const (
	regionTag, offsetTag = 7, 8
	// An offset is within 18 hours.
	quarterHour, mostQuarters = 900, 72
	zoneOffset, zoneID        = "java.time.ZoneOffset", "java.time.ZoneId"
)

var timeTable = map[string]*timeClass{
	"java.time.Duration":       {tag: 1, java: []piece{fullSeconds, nanos}, constants: 1, constant: zeroIsShared},
	"java.time.Instant":        {tag: 2, java: []piece{seconds, nanos}, constants: 1, constant: zeroIsShared},
	"java.time.LocalDate":      {tag: 3, java: []piece{date}},
	"java.time.LocalTime":      {tag: 4, java: []piece{clock}, constants: 24, constant: hoursAreShared},
	"java.time.LocalDateTime":  {tag: 5, java: []piece{date, clock}},
	"java.time.ZonedDateTime":  {tag: 6, java: []piece{date, clock, offset, zone}, kryo: []piece{date, clock, zoneName}},
	"java.time.ZoneRegion":     {tag: regionTag, java: []piece{zoneName}},
	zoneOffset:                 {tag: offsetTag, java: []piece{offset}, constants: 2*mostQuarters + 1, constant: quartersAreShared},
	"java.time.OffsetTime":     {tag: 9, java: []piece{clock, offset}},
	"java.time.OffsetDateTime": {tag: 10, java: []piece{date, clock, offset}},
	"java.time.Year":           {tag: 11, java: []piece{year}},
	"java.time.YearMonth":      {tag: 12, java: []piece{year, month}},
	"java.time.MonthDay":       {tag: 13, java: []piece{month, day}},
	"java.time.Period":         {tag: 14, java: []piece{years, months, days}, constants: 1, constant: zeroIsShared},
}

func zeroIsShared(p record.Parts) int64 { return p.Numbers[0] | p.Numbers[1] | p.Numbers[2] }

func hoursAreShared(p record.Parts) int64 {
	if p.Numbers[0]%3600 != 0 || p.Numbers[1] != 0 {
		return -1
	}
	return p.Numbers[0] / 3600
}

func quartersAreShared(p record.Parts) int64 {
	if p.Numbers[2]%quarterHour != 0 || len(p.Region) > 0 {
		return -1
	}
	return p.Numbers[2]/quarterHour + mostQuarters
}

// timeClasses returns the runtime classes of a place of java.time.
func (m *Model) timeClasses(n *Node) (classes []*Class) {
	names := []string{n.Declared.Name}
	if names[0] == zoneID {
		names = []string{zoneOffset, "java.time.ZoneRegion"}
	}
	for _, name := range names {
		classes = append(classes, m.runtime(name, n.Kind, Plain, 0))
	}
	n.time = timeTable[names[0]]
	return classes
}

func (n *Node) parts(b *record.Batch, v record.Value) record.Parts {
	if n.Kind == schema.Temporal {
		return b.Parts(v)
	}
	return record.Parts{Numbers: [3]int64{b.Item(v, 0).Int(), b.Item(v, 1).Int()}}
}

// Time is how the objects of a class of java.time are written.
type Time struct {
	Tag    byte
	pieces []piece
}

// TimeOf returns that for a view. It has no Tag for any other class.
func TimeOf(c *Class, view View) Time {
	row := timeTable[c.Name]
	switch {
	case row == nil || c.User != nil:
		return Time{}
	case view == KryoSteps && row.kryo != nil:
		return Time{row.tag, row.kryo}
	}
	return Time{row.tag, row.java}
}

// TimeWriter is a format's primitives.
type TimeWriter interface {
	// Fixed writes a number of so many bytes, and Compact one that Kryo may write as a varint.
	Fixed(n int64, width int)
	Compact(n int64, width int)
	Text(text []byte)
}

// oddOffset stands before an offset that is no whole number of quarter hours.
const oddOffset = 127

// WriteTime writes a value that is not null.
func (in *Inspector) WriteTime(w TimeWriter, t Time, n *Node, b *record.Batch, v record.Value) {
	p := n.parts(b, v)
	for _, piece := range t.pieces {
		switch piece {
		case date:
			y, m, d := time.Unix(p.Numbers[0], 0).UTC().Date()
			w.Compact(int64(y), 4)
			w.Fixed(int64(m), 1)
			w.Fixed(int64(d), 1)
		case clock:
			writeClock(w, p.Numbers[0]-floorDiv(p.Numbers[0], secondsPerDay)*secondsPerDay, p.Numbers[1])
		case offset:
			writeOffset(w, p.Numbers[2])
		case zone:
			if len(p.Region) > 0 {
				w.Fixed(regionTag, 1)
				w.Text(p.Region)
			} else {
				w.Fixed(offsetTag, 1)
				writeOffset(w, p.Numbers[2])
			}
		case zoneName:
			in.scratch = record.AppendTemporal(in.scratch[:0], zoneID, p)
			w.Text(in.scratch)
		default:
			if q := &Quantities[piece]; q.Compact {
				w.Compact(p.Numbers[q.number], q.Width)
			} else {
				w.Fixed(p.Numbers[q.number], q.Width)
			}
		}
	}
}

// writeClock leaves the parts that are zero off the end, and inverts the last byte to say so.
func writeClock(w TimeWriter, second, nano int64) {
	for unit := int64(3600); unit > 0; second, unit = second%unit, unit/60 {
		if second%unit == 0 && nano == 0 {
			w.Fixed(^(second / unit), 1)
			return
		}
		w.Fixed(second/unit, 1)
	}
	w.Compact(nano, 4)
}

func writeOffset(w TimeWriter, seconds int64) {
	if seconds%quarterHour == 0 {
		w.Fixed(seconds/quarterHour, 1)
		return
	}
	w.Fixed(oddOffset, 1)
	w.Fixed(seconds, 4)
}
