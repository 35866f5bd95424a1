package kryo

import (
	"encoding/binary"
	"math/bits"

	"github.com/kryoscope/kryoscope/codec/jvm"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/wire"
)

// bufferSize is the capacity of the Output that Spark puts in front of a stream.
const bufferSize = 4096

// A string starts with its length and these flags, unless it is in the ASCII form, which ends with lastFlag.
const (
	utf8Flag = 0x80
	moreFlag = 0x40
	lastFlag = 0x80
)

// hasASCIIForm reports whether so many characters of ASCII go without a length.
func hasASCIIForm(size int) bool { return size > 1 && size < 64 }

// shortLength is the length of a string of under 63 units.
func shortLength(units int) byte { return utf8Flag | byte(units+1) }

// output is Kryo's Output, or with unsafe set its UnsafeOutput. It appends straight to the block,
// and only keeps count of where the real one's buffer would be flushed: before any write that
// does not fit in what is left of it.
type output struct {
	buf []byte
	// full is the length of buf at which the real buffer would be full.
	full   int
	block  *wire.Output
	unsafe bool
	units  []byte
}

func (o *output) begin(block *wire.Output) {
	o.block, o.buf, o.full = block, block.Bytes, len(block.Bytes)-block.Held+bufferSize
}

func (o *output) end() { o.block.Bytes, o.block.Held = o.buf, len(o.buf)+bufferSize-o.full }

// Close ends a block.
func (o *output) Close(block *wire.Output) {
	o.begin(block)
	o.flush()
	o.end()
}

func (o *output) flush() {
	if full := len(o.buf) + bufferSize; full != o.full {
		o.full = full
		o.block.Flushes = append(o.block.Flushes, o.block.Start+int64(len(o.buf)))
	}
}

func (o *output) require(n int) {
	if len(o.buf)+n > o.full {
		o.flush()
	}
}

// hasRoom reports whether n more bytes need neither a flush nor a larger slice.
func (o *output) hasRoom(n int) bool { return len(o.buf)+n <= o.full && len(o.buf)+n <= cap(o.buf) }

func (o *output) byte(b byte) {
	o.require(1)
	o.buf = append(o.buf, b)
}

// spill accounts for bytes that were appended in bulk, which fill each buffer to the brim.
func (o *output) spill() {
	for ; len(o.buf) > o.full; o.full += bufferSize {
		o.block.Flushes = append(o.block.Flushes, o.block.Start+int64(o.full))
	}
}

func (o *output) bytes(p []byte) {
	o.buf = append(o.buf, p...)
	o.spill()
}

// fixed writes a number of 1, 2, 4 or 8 bytes. UnsafeOutput copies it from memory, low byte first.
func (o *output) fixed(n uint64, width int) {
	o.require(width)
	o.appendFixed(n, width)
}

func (o *output) appendFixed(n uint64, width int) {
	end := len(o.buf) + width
	if o.unsafe {
		o.buf = binary.LittleEndian.AppendUint64(o.buf, n)[:end]
	} else {
		o.buf = binary.BigEndian.AppendUint64(o.buf, n<<(64-8*width))[:end]
	}
}

// varint is writeVarInt, which is a varint under both kinds of Output.
func (o *output) varint(n int) {
	if n < 0x80 {
		o.byte(byte(n))
		return
	}
	if n < 1<<14 && o.hasRoom(4) { // as most of Spark's own class IDs are
		o.buf = append(o.buf, byte(n)|0x80, byte(n>>7))
		return
	}
	width := varintLength(uint64(n))
	if o.unsafe { // it stores a whole int or long, then steps back
		width = (width + 3) &^ 3
	}
	o.require(width)
	o.buf = binary.AppendUvarint(o.buf, uint64(n))
}

// varlong writes seven bits a byte, except that a ninth byte takes the last eight.
func (o *output) varlong(n uint64) {
	width := varintLength(n)
	o.require(width)
	for range width - 1 {
		o.buf = append(o.buf, byte(n)|0x80)
		n >>= 7
	}
	o.buf = append(o.buf, byte(n))
}

func varintLength(n uint64) int { return min((bits.Len64(n|1)+6)/7, 9) }

// positive is writeInt or writeLong with optimizePositive, which UnsafeOutput ignores.
func (o *output) positive(n int64, width int) {
	if o.unsafe {
		o.fixed(uint64(n), width)
	} else {
		o.varlong(uint64(n) << (64 - 8*width) >> (64 - 8*width))
	}
}

// signed is writeInt or writeLong without optimizePositive.
func (o *output) signed(n int64, width int) {
	if o.unsafe {
		o.fixed(uint64(n), width)
	} else {
		o.varlong(uint64(n<<1 ^ n>>63))
	}
}

func (o *output) primitive(k schema.Kind, v record.Value) {
	if !o.unsafe && isVariable(k) {
		o.signed(v.Int(), 0)
	} else {
		o.fixed(jvm.CanonicalBits(k, v), jvm.Width(k))
	}
}

// isVariable reports whether the safe Output writes this primitive as a varint.
func isVariable(k schema.Kind) bool { return k == schema.Int || k == schema.Long }

func (o *output) primitives(k schema.Kind, items []record.Value) {
	if !o.unsafe {
		for _, v := range items {
			o.primitive(k, v)
		}
		return
	}
	for _, v := range items {
		o.appendFixed(jvm.CanonicalBits(k, v), jvm.Width(k))
	}
	o.spill()
}

// string is writeString.
func (o *output) string(text []byte) {
	units, pairs := jvm.CountUnits(text)
	switch {
	case units == len(text) && !pairs && hasASCIIForm(units):
		o.bytes(text)
		o.buf[len(o.buf)-1] |= lastFlag
		return
	case units+1 < moreFlag:
		o.byte(shortLength(units))
	default:
		o.longStringLength(units + 1)
	}
	if !pairs && len(o.buf)+len(text) <= o.full {
		o.buf = append(o.buf, text...)
	} else {
		o.stringUnits(text)
	}
}

// stringUnits writes as Kryo does near the end of its buffer: a unit's first byte may fill it.
func (o *output) stringUnits(text []byte) {
	o.units = jvm.AppendUnits(o.units[:0], text, false)
	for rest := o.units; len(rest) > 0; {
		width := jvm.UnitWidth(rest[0])
		o.byte(rest[0])
		o.require(width - 1)
		o.buf, rest = append(o.buf, rest[1:width]...), rest[width:]
	}
}

func (o *output) longStringLength(n int) {
	o.require(1 + varintLength(uint64(n>>6)))
	o.buf = binary.AppendUvarint(append(o.buf, utf8Flag|moreFlag|byte(n)), uint64(n>>6))
}

// Fixed implements jvm.TimeWriter.
func (o *output) Fixed(n int64, width int) { o.fixed(uint64(n), width) }

// Compact implements jvm.TimeWriter.
func (o *output) Compact(n int64, width int) { o.positive(n, width) }

// Text implements jvm.TimeWriter.
func (o *output) Text(text []byte) { o.string(text) }
