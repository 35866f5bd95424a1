package columnar

import (
	"bytes"
	"encoding/binary"
	"hash/maphash"
	"math"
	"math/bits"
	"slices"

	"github.com/kryoscope/kryoscope/codec/format/internal/catalyst"
)

// encoding is one of Spark's compression schemes, by its type ID.
type encoding int

// Of two that are equally small, Spark takes the earlier.
const (
	passThrough encoding = iota
	runLength
	dictionaryEncoding
	booleanBitSet
	intDelta
	longDelta
	encodings
)

// hasEncoding reports whether a column of this kind names an encoding, if only PassThrough.
func hasEncoding(k catalyst.Kind) bool { return k.Width() > 0 || k == catalyst.String }

func (e encoding) supports(k catalyst.Kind) bool {
	isInt := k == catalyst.Int || k == catalyst.Date || k == catalyst.YearMonth
	isLong := k == catalyst.Long || k == catalyst.Timestamp || k == catalyst.TimestampNTZ || k == catalyst.DayTime
	switch e {
	case runLength:
		return isInt || isLong || k == catalyst.String || k == catalyst.Boolean || k == catalyst.Byte || k == catalyst.Short
	case dictionaryEncoding:
		return isInt || isLong || k == catalyst.String
	case booleanBitSet:
		return k == catalyst.Boolean
	case intDelta:
		return isInt
	case longDelta:
		return isLong
	default:
		return e == passThrough
	}
}

// worthwhile is the ratio that an encoding must beat, or the column stays as it is.
const worthwhile = 0.8

// appendEncoded appends the ID of the smallest encoding, and the values in it. Each is written out
// in turn, and given up as soon as it is no smaller than the best so far.
func (b *builder) appendEncoded(dst []byte, c *column) []byte {
	start, best := len(dst), len(c.plain)
	dst = append(appendInt(dst, int(passThrough)), c.plain...)
	for e := runLength; e < encodings && b.settings.ColumnarCompressed; e++ {
		if !e.supports(c.kind) {
			continue
		}
		end := len(dst)
		trial, complete := b.appendAs(e, appendInt(dst, int(e)), c, end+intWidth+best)
		if size := len(trial) - end - intWidth; complete && size < best && float64(size)/float64(len(c.plain)) < worthwhile {
			dst, best = slices.Delete(trial, start, end), size
		} else {
			dst = trial[:end]
		}
	}
	return dst
}

// appendAs may stop short once dst would grow past limit.
func (b *builder) appendAs(e encoding, dst []byte, c *column, limit int) (_ []byte, complete bool) {
	switch e {
	case runLength:
		return appendRuns(dst, c, limit)
	case dictionaryEncoding:
		return b.dictionary.append(dst, c, limit)
	case booleanBitSet:
		return appendBitSet(dst, c.plain), true
	default:
		return appendDeltas(dst, c), true
	}
}

func appendRuns(dst []byte, c *column, limit int) (_ []byte, complete bool) {
	var current []byte
	run := 0
	for v := range c.values() {
		if run > 0 && !bytes.Equal(v, current) {
			if dst, run = appendInt(append(dst, current...), run), 0; len(dst) > limit {
				return dst, false
			}
		}
		current = v
		run++
	}
	return appendInt(append(dst, current...), run), true
}

func appendBitSet(dst, flags []byte) []byte {
	dst = appendInt(dst, len(flags))
	for chunk := range slices.Chunk(flags, 64) {
		var word uint64
		for i, flag := range chunk {
			word |= uint64(flag) << i
		}
		dst = binary.LittleEndian.AppendUint64(dst, word)
	}
	return dst
}

// escape, in place of a delta, says that a whole value follows.
const escape = 0x80

func appendDeltas(dst []byte, c *column) []byte {
	var previous int64
	first := true
	for v := range c.values() {
		n := number(v)
		// The difference wraps around, as the JVM's arithmetic does.
		if delta := catalyst.Signed(uint64(n-previous), len(v)); !first && delta > math.MinInt8 && delta <= math.MaxInt8 {
			dst = append(dst, byte(delta))
		} else {
			dst = append(append(dst, escape), v...)
		}
		previous, first = n, false
	}
	return dst
}

// number reads a whole number of up to 8 bytes.
func number(v []byte) int64 {
	if len(v) == 8 {
		return int64(binary.LittleEndian.Uint64(v))
	}
	var word [8]byte
	copy(word[:], v)
	return catalyst.Signed(binary.LittleEndian.Uint64(word[:]), len(v))
}

const (
	mostEntries = math.MaxInt16
	indexWidth  = 2
)

// dictionary numbers a column's distinct values. A Go map would allocate for each of them.
type dictionary struct {
	// table is open-addressed, and holds indexes into entries, plus one.
	table   []uint16
	entries [][]byte
	indexes []byte
}

var hashSeed = maphash.MakeSeed()

func (d *dictionary) append(dst []byte, c *column, limit int) (_ []byte, complete bool) {
	buckets := 2 << bits.Len(uint(min(c.count, mostEntries)))
	d.table, d.entries, d.indexes = append(d.table[:0], make([]uint16, buckets)...), d.entries[:0], d.indexes[:0]
	start := len(dst)
	dst = appendInt(dst, 0)
	for v := range c.values() {
		slot := d.find(v)
		if *slot == 0 {
			if dst = append(dst, v...); len(d.entries) == mostEntries || len(dst)+indexWidth*c.count > limit {
				return dst, false
			}
			d.entries = append(d.entries, v)
			*slot = uint16(len(d.entries))
		}
		d.indexes = binary.LittleEndian.AppendUint16(d.indexes, *slot-1)
	}
	binary.LittleEndian.PutUint32(dst[start:], uint32(len(d.entries)))
	return append(dst, d.indexes...), true
}

func (d *dictionary) find(v []byte) *uint16 {
	for i := maphash.Bytes(hashSeed, v); ; i++ {
		slot := &d.table[i&uint64(len(d.table)-1)]
		if *slot == 0 || bytes.Equal(d.entries[*slot-1], v) {
			return slot
		}
	}
}
