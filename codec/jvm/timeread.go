package jvm

import (
	"fmt"
	"math"
	"time"

	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/wire"
)

// Quantity is a number in a value of java.time.
type Quantity struct {
	// Name and What are for a format's Term. What lacks its full stop.
	Name, What string
	Width      int
	Compact    bool

	number      int // which of Parts.Numbers
	least, most int64
}

const lastYear = 999_999_999

// Quantities lists them. Those without a Name are none.
var Quantities = [...]Quantity{
	offset:      {"totalSeconds", "An offset that is no whole number of quarter hours takes its seconds", 4, false, 2, -mostQuarters * quarterHour, mostQuarters * quarterHour},
	seconds:     {"epoch second", "Seconds since 1970", 8, true, 0, math.MinInt64, math.MaxInt64},
	fullSeconds: {"seconds", "The whole seconds, rounded down", 8, false, 0, math.MinInt64, math.MaxInt64},
	nanos:       {"nanos", "Nanoseconds within the second", 4, true, 1, 0, 1e9 - 1},
	year:        {"year", "The year", 4, true, 0, -lastYear, lastYear},
	month:       {"month", "The month takes one byte", 1, false, 1, 1, 12},
	day:         {"day", "The day takes one byte", 1, false, 2, 1, 31},
	years:       {"years", "The years of the period", 4, true, 0, math.MinInt32, math.MaxInt32},
	months:      {"months", "The months of the period", 4, true, 1, math.MinInt32, math.MaxInt32},
	days:        {"days", "The days of the period", 4, true, 2, math.MinInt32, math.MaxInt32},
}

// TimeReader is the inverse of TimeWriter. It notes what it reads.
type TimeReader interface {
	// Quantity takes an index of Quantities.
	Quantity(i int) int64
	Text(term *wire.Term) []byte
}

var (
	clockTerm = &wire.Term{Name: "hour, minute and second", Kind: wire.Value,
		Why: "They take a byte each; zeros at the end are left off, and the last byte is inverted to say so."}
	offsetTerm = &wire.Term{Name: "offset", Kind: wire.Value,
		Why: "The distance from UTC in quarters of an hour, or 127 if its seconds follow."}
	zoneTypeTerm = &wire.Term{Name: "zone type", Kind: wire.Marker,
		Why: "7 says that the name of a region follows, and 8 that the offset comes once more."}
	zoneTerm = &wire.Term{Name: "zone", Kind: wire.Value,
		Why: "The zone is spelled out with every value."}
)

// timeReading is a value of java.time as far as it has been read.
type timeReading struct {
	TimeReader
	c *wire.Cursor
	record.Parts
}

// ReadTime is the inverse of WriteTime, for a value of this kind.
func ReadTime(r TimeReader, c *wire.Cursor, t Time, k schema.Kind, b *record.Batch) record.Value {
	p := timeReading{TimeReader: r, c: c}
	for _, piece := range t.pieces {
		p.read(piece)
	}
	if k == schema.Temporal {
		return b.AddParts(p.Parts)
	}
	return b.Add(record.Int(p.Numbers[0]), record.Int(p.Numbers[1]))
}

func (p *timeReading) require(holds bool, what string) {
	if !holds {
		p.c.Fail("Java throws DateTimeException: there is no such %s", what)
	}
}

func (p *timeReading) number(which piece) int64 {
	n, q := p.Quantity(int(which)), &Quantities[which]
	p.require(n >= q.least && n <= q.most, q.Name)
	return n
}

func (p *timeReading) read(which piece) {
	switch which {
	case date:
		y, m, d := p.number(year), p.number(month), p.number(day)
		t := time.Date(int(y), time.Month(m), int(d), 0, 0, 0, 0, time.UTC)
		p.require(t.Day() == int(d), "day")
		p.Numbers[0] = t.Unix()
	case clock:
		p.clock()
	case offset:
		quarters := int64(int8(p.c.Byte()))
		if p.c.NoteInt(offsetTerm, quarters); quarters == oddOffset {
			p.Numbers[2] = p.number(offset)
		} else {
			p.require(quarters >= -mostQuarters && quarters <= mostQuarters, "offset")
			p.Numbers[2] = quarters * quarterHour
		}
	case zone:
		tag := p.c.Byte()
		if p.c.NoteInt(zoneTypeTerm, int64(tag)); tag == regionTag {
			p.Region = p.Text(zoneTerm)
		} else {
			p.require(tag == offsetTag, "type of zone")
			p.read(offset)
		}
	case zoneName:
		zone, ok := record.ParseTemporal(zoneID, p.Text(zoneTerm))
		p.require(ok, "zone")
		p.Numbers[2], p.Region = zone.Numbers[2], zone.Region
	default:
		p.Numbers[Quantities[which].number] = p.number(which)
	}
}

func (p *timeReading) clock() {
	var parts [3]int64
	nanoFollows := true
	for i := 0; i < len(parts) && nanoFollows; i++ {
		if parts[i] = int64(int8(p.c.Byte())); parts[i] < 0 {
			parts[i], nanoFollows = ^parts[i], false
		}
	}
	if p.c.Note(clockTerm); p.c.Last() != nil {
		p.c.Last().Text = fmt.Sprintf("%02d:%02d:%02d", parts[0], parts[1], parts[2])
	}
	p.require(parts[0] < 24 && parts[1] < 60 && parts[2] < 60, "time of day")
	if p.Numbers[0] += parts[0]*3600 + parts[1]*60 + parts[2]; nanoFollows {
		p.Numbers[1] = p.number(nanos)
	}
}
