package record

import "encoding/binary"

// Parts is a value of the kind Temporal. What its class has no use for is zero.
//
//	                    Numbers[0]                     [1]          [2]
//	LocalTime           second of the day              nanoseconds
//	OffsetTime          second of the day              nanoseconds  offset in seconds
//	OffsetDateTime      local seconds since 1970       nanoseconds  offset in seconds
//	ZonedDateTime       local seconds since 1970       nanoseconds  offset in seconds
//	ZoneOffset, ZoneId                                              offset in seconds, unless it has a Region
//	Duration            seconds, rounded down          nanoseconds
//	Period              years                          months       days
//	Year, YearMonth     year                           month
//	MonthDay                                           month        day
type Parts struct {
	Numbers [3]int64
	// Region is a zone such as Europe/Paris or UTC. It is empty where the zone is an offset alone.
	Region []byte
}

const numberBytes = 8

// AddParts adds a Temporal.
func (b *Batch) AddParts(p Parts) Value {
	start := len(b.bytes)
	for _, n := range p.Numbers {
		b.bytes = binary.LittleEndian.AppendUint64(b.bytes, uint64(n))
	}
	b.bytes = append(b.bytes, p.Region...)
	return reference(start, len(b.bytes)-start)
}

// Parts returns a Temporal.
func (b *Batch) Parts(v Value) (p Parts) {
	p.Region = b.Bytes(v)
	for i := range p.Numbers {
		p.Numbers[i], p.Region = int64(binary.LittleEndian.Uint64(p.Region)), p.Region[numberBytes:]
	}
	return p
}
