package chunk

import (
	"encoding/binary"
	"fmt"

	"github.com/parquet-go/parquet-go/encoding/bytestreamsplit"
	"github.com/parquet-go/parquet-go/encoding/delta"
	"github.com/parquet-go/parquet-go/format"
)

// maxWholeValues limits a page that is decoded at once.
const maxWholeValues = MaxPageBytes / 8

// decodeWhole has the library decode all of a page, once it is known how much that makes.
func (c *Cursor) decodeWhole() {
	d, w, physical := &c.decoder, c.pages.Workspace, c.leaf.Physical
	var err error
	switch {
	case d.encoding == format.DeltaBinaryPacked && (physical == format.Int64 || physical == format.Int32):
		count, _ := c.measureDeltas(d.body)
		d.whole, err = new(delta.BinaryPackedEncoding).DecodeInt64(grow(w, d.whole, count), d.body)
		// DuckDB writes unsigned 32-bit numbers as if they were 64 bits wide.
		for i := 0; physical == format.Int32 && i < len(d.whole); i++ {
			d.whole[i] = int64(int32(d.whole[i]))
		}
	case d.encoding == format.DeltaLengthByteArray && physical == format.ByteArray:
		c.cutStrings(new(delta.LengthByteArrayEncoding).DecodeByteArray, 1)
	case d.encoding == format.DeltaByteArray && (physical == format.ByteArray || physical == format.FixedLenByteArray):
		c.cutStrings(new(delta.ByteArrayEncoding).DecodeByteArray, 2)
	case d.encoding == format.ByteStreamSplit && physical != format.Boolean && physical != format.ByteArray:
		d.bytes, err = new(bytestreamsplit.Encoding).DecodeFixedLenByteArray(grow(w, d.bytes, len(d.body)), d.body, c.leastWidth())
		c.data, d.whole = d.bytes, grow(w, d.whole, len(d.bytes)/c.leastWidth())
		c.plain(d.whole, d.bytes, 0)
	default:
		c.pages.unsupported(fmt.Sprintf("has %v values in the encoding %v", physical, d.encoding))
	}
	c.check(err)
}

func (c *Cursor) check(err error) {
	if err != nil {
		c.pages.corrupt("has a page that cannot be decoded (%v)", err)
	}
}

// cutStrings decodes byte arrays that start with so many lists of lengths.
func (c *Cursor) cutStrings(decode func(dst, src []byte, offsets []uint32) ([]byte, []uint32, error), lists int) {
	d, w := &c.decoder, c.pages.Workspace
	size, rest := 0, d.body
	for range lists {
		rest = c.deltas(rest)
		for _, length := range d.lengths {
			if size += int(length); length < 0 || size > MaxPageBytes {
				c.pages.corrupt("has a page whose values claim over %d MiB", MaxPageBytes>>20)
			}
		}
	}
	var err error
	d.bytes, d.offsets, err = decode(grow(w, d.bytes, size), d.body, grow(w, d.offsets, len(d.lengths)+1))
	c.check(err)
	c.data, d.whole = d.bytes, grow(w, d.whole, max(0, len(d.offsets)-1))
	for i := range d.whole {
		d.whole[i] = spanOf(int(d.offsets[i]), int(d.offsets[i+1]-d.offsets[i]))
	}
}

// deltas decodes 32-bit numbers into the decoder's lengths, and returns what follows them.
func (c *Cursor) deltas(src []byte) (rest []byte) {
	count, rest := c.measureDeltas(src)
	var err error
	c.decoder.lengths, err = new(delta.BinaryPackedEncoding).DecodeInt32(grow(c.pages.Workspace, c.decoder.lengths, count), src)
	c.check(err)
	return rest
}

// measureDeltas walks delta-packed numbers, to see that as many are there as they claim.
func (c *Cursor) measureDeltas(src []byte) (count int, rest []byte) {
	varint := func() uint64 {
		n, size := binary.Uvarint(src)
		if size <= 0 {
			c.tooFew()
		}
		src = src[size:]
		return n
	}
	const largestBlock = 1 << 16
	inBlock, parts, claimed, _ := varint(), varint(), varint(), varint()
	if claimed > uint64(min(c.decoder.entries, maxWholeValues)) || inBlock > largestBlock || parts == 0 || parts > inBlock {
		c.pages.corrupt("has a page of %d values that claims %d, in blocks of %d", c.decoder.entries, claimed, inBlock)
	}
	inPart := int(inBlock / parts)
	for left := int(claimed) - 1; left > 0; {
		if varint(); int(parts) > len(src) {
			c.tooFew()
		}
		widths := src[:parts]
		for src = src[parts:]; len(widths) > 0 && left > 0; widths, left = widths[1:], left-inPart {
			if widths[0] > 64 || min(left, inPart)*int(widths[0]) > 8*len(src) {
				c.tooFew()
			}
			src = src[min(len(src), inPart*int(widths[0])/8):]
		}
	}
	return int(claimed), src
}
