package wire

import (
	"encoding/binary"
	"fmt"
	"math/bits"

	"github.com/kryoscope/kryoscope/codec/words"
)

// MaxDepth is how deep a decoder follows values inside values.
const MaxDepth = 2000

// Error is a fault in a stream.
type Error struct {
	Offset int64
	Cause  string
}

func (e *Error) Error() string { return fmt.Sprintf("byte %d: %s", e.Offset, e.Cause) }

// Cursor reads a block's bytes in order, and can note what each range is.
//
// The first fault sticks: after it every read returns zero and More is false, so a decoder
// checks Err only where it loops or would act on a bad value.
type Cursor struct {
	data  []byte
	pos   int
	start int64
	depth int
	err   *Error

	noted int // how much of data the notes cover
	notes *Notes
}

// NewCursor reads data, which begins at offset start of its block. Notes may be nil.
func NewCursor(data []byte, start int64, notes *Notes) *Cursor {
	if notes != nil {
		notes.begin()
	}
	return &Cursor{data: data, start: start, notes: notes}
}

// Offset returns the position in the block.
func (c *Cursor) Offset() int64 { return c.start + int64(c.pos) }

// More reports whether any bytes are left.
func (c *Cursor) More() bool { return c.pos < len(c.data) }

// Rest returns the unread bytes without consuming them, for a library's Consume functions.
func (c *Cursor) Rest() []byte { return c.data[c.pos:] }

// Has reports whether n bytes are left.
func (c *Cursor) Has(n int) bool { return c.pos+n <= len(c.data) }

// Ahead returns the first n bytes of Rest, which must have that many. It is cheaper than Rest for a constant n.
func (c *Cursor) Ahead(n int) []byte { return c.data[c.pos : c.pos+n] }

// Failed reports whether the cursor has met a fault.
func (c *Cursor) Failed() bool { return c.err != nil }

// Err returns the first fault, as an *Error, or nil.
func (c *Cursor) Err() error {
	if c.err == nil {
		return nil
	}
	return c.err
}

// Fail records a fault, unless there is one already. When noting, the fault lies at the first
// byte that has no note; otherwise at the cursor.
func (c *Cursor) Fail(format string, args ...any) {
	if c.err != nil {
		return
	}
	if c.notes != nil {
		c.pos = c.noted
	}
	c.err = &Error{c.Offset(), fmt.Sprintf(format, args...)}
	c.data = c.data[:c.pos]
}

func (c *Cursor) cut(n int) {
	if n < 0 {
		c.Fail("the length %d is negative", n)
		return
	}
	c.Fail("the stream is cut short: it needs %s, and has %s left", words.Count(n, "more byte"), words.Number(len(c.data)-c.pos))
}

// Take consumes n bytes, and returns nil if there are not that many.
func (c *Cursor) Take(n int) []byte {
	if uint(n) > uint(len(c.data)-c.pos) {
		c.cut(n)
		return nil
	}
	c.pos += n
	return c.data[c.pos-n : c.pos]
}

// Skip consumes the first n bytes of Rest, which must have that many.
func (c *Cursor) Skip(n int) { c.pos += n }

// Byte consumes one byte.
func (c *Cursor) Byte() (b byte) {
	if c.pos < len(c.data) {
		b = c.data[c.pos]
		c.pos++
	} else {
		c.cut(1)
	}
	return b
}

// Peek returns the next byte without consuming it, and 0 at the end.
func (c *Cursor) Peek() byte {
	if c.pos >= len(c.data) {
		return 0
	}
	return c.data[c.pos]
}

// BigEndian consumes an unsigned number of 1 to 8 bytes.
func (c *Cursor) BigEndian(width int) (n uint64) {
	if len(c.data)-c.pos < 8 {
		return bits.ReverseBytes64(c.nearEnd(width)) >> unused(width)
	}
	n = binary.BigEndian.Uint64(c.data[c.pos:])
	c.pos += width
	return n >> unused(width)
}

// LittleEndian consumes an unsigned number of 1 to 8 bytes.
func (c *Cursor) LittleEndian(width int) (n uint64) {
	if len(c.data)-c.pos < 8 {
		return c.nearEnd(width)
	}
	n = binary.LittleEndian.Uint64(c.data[c.pos:])
	c.pos += width
	return n << unused(width) >> unused(width)
}

// unused returns the bits that a number of 1 to 8 bytes leaves of 64. The mask spares each shift a check.
func unused(width int) int { return (64 - 8*width) & 63 }

// nearEnd is LittleEndian where a whole word cannot be loaded.
func (c *Cursor) nearEnd(width int) (n uint64) {
	for i, b := range c.Take(width) {
		n |= uint64(b) << (8 * i)
	}
	return n
}

// Count checks a count that the stream claims against the bytes that are left, given the least
// that each item takes (1 or more). It returns the count, or 0 after a fault.
func (c *Cursor) Count(claimed int64, bytesEach int) int {
	if left := len(c.data) - c.pos; uint64(claimed) > uint64(left) || claimed*int64(bytesEach) > int64(left) {
		c.Fail("a length of %d cannot be right with %s left; the stream is cut short or corrupt", claimed, words.Count(left, "byte"))
		return 0
	}
	return int(claimed)
}

// Descend enters a nested value, and reports whether decoding may go on. Pair it with Ascend.
func (c *Cursor) Descend() bool {
	if c.depth++; c.depth > MaxDepth {
		c.Fail("values are nested more than %d deep", MaxDepth)
	}
	return c.err == nil
}

// Ascend leaves a nested value.
func (c *Cursor) Ascend() { c.depth-- }
