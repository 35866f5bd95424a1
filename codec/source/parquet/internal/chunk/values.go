package chunk

import (
	"encoding/binary"
	"fmt"

	"github.com/parquet-go/parquet-go/format"
)

// decoder is the state of a page's values.
type decoder struct {
	encoding format.Encoding
	// entries is at least the number of values. Nothing of body is looked at before one is needed.
	entries int
	body    []byte
	started bool
	// at is the place of the next value: a byte or a bit of body, or an index of whole.
	at   int
	runs runs
	// whole has all the values, for the encodings that cannot be decoded piece by piece.
	whole   []int64
	bytes   []byte
	lengths []int32
	offsets []uint32
}

func (d *decoder) start(encoding format.Encoding, body []byte, entries int) {
	d.encoding, d.body, d.entries, d.started, d.at = encoding, body, entries, false, 0
}

type dictionary struct {
	loaded bool
	values []int64
	data   []byte
}

func isDictionary(e format.Encoding) bool {
	return e == format.RLEDictionary || e == format.PlainDictionary //nolint:staticcheck // Spark still writes it.
}

// decode fills dst with the page's next values.
func (c *Cursor) decode(dst []int64) {
	d, isFirst := &c.decoder, !c.decoder.started
	switch d.started = true; {
	case d.encoding == format.Plain:
		c.data, d.at = d.body, c.plain(dst, d.body, d.at)
	case isDictionary(d.encoding):
		if len(d.body) == 0 {
			c.tooFew()
		} else if isFirst {
			d.runs = runs{src: d.body[1:], width: int(d.body[0])}
		}
		c.lookUp(dst)
	case d.encoding == format.RLE && c.leaf.Physical == format.Boolean:
		if isFirst {
			src, _, _ := cutPrefixed(d.body)
			d.runs = newRuns(src, 1)
		}
		for i, bit := range c.indices(len(dst)) {
			dst[i] = int64(bit & 1)
		}
	default:
		if isFirst {
			c.decodeWhole()
		}
		if copy(dst, d.whole[d.at:]) < len(dst) {
			c.tooFew()
		}
		d.at += len(dst)
	}
}

// discard is decode for values that nobody wants. It leaves the first of a page to decode.
func (c *Cursor) discard(n int) {
	switch d := &c.decoder; {
	case d.started && d.encoding == format.Plain && c.leaf.Physical != format.ByteArray:
		d.at += n * c.leastWidth()
	case d.started && isDictionary(d.encoding):
		if !d.runs.skip(c.pages.indices[:n]) {
			c.tooFew()
		}
	default:
		c.decode(c.values[:n])
	}
}

func (c *Cursor) tooFew() { c.pages.corrupt("has a page with fewer values than it claims") }

func (c *Cursor) indices(n int) []int32 {
	indices := c.pages.indices[:n]
	if !c.decoder.runs.read(indices) {
		c.tooFew()
	}
	return indices
}

func (c *Cursor) lookUp(dst []int64) {
	if !c.dictionary.loaded {
		c.loadDictionary()
	}
	values := c.dictionary.values
	for i, index := range c.indices(len(dst)) {
		if uint(index) >= uint(len(values)) {
			c.pages.corrupt("refers to entry %d of a dictionary of %d", uint32(index), len(values))
		}
		dst[i] = values[index]
	}
	c.data = c.dictionary.data
}

// loadDictionary goes back to the chunk's first page. Writers give up a dictionary that grows too
// large, so a reader that starts in a later page often needs none.
func (c *Cursor) loadDictionary() {
	p, d := &c.pages, &c.dictionary
	header, offset, following := p.header, p.offset, p.following
	p.following = p.chunk.Start
	p.readHeader()
	about, count := p.header.Dictionary, int(p.header.Dictionary.V.NumValues)
	switch {
	case p.header.Type != format.DictionaryPage || !about.Valid:
		p.corrupt("lacks its dictionary")
	case about.V.Encoding != format.Plain && !isDictionary(about.V.Encoding):
		p.unsupported(fmt.Sprint("has a dictionary in the encoding ", about.V.Encoding))
	case count < 0 || count > max(2, int(p.header.Unpacked)/c.leastWidth()):
		p.corrupt("claims %d values in a dictionary of %d bytes", count, p.header.Unpacked)
	}
	p.body(&d.data)
	d.values, d.loaded = grow(p.Workspace, d.values, count), true
	c.plain(d.values, d.data, 0)
	p.header, p.offset, p.following = header, offset, following
}

var widths = [...]int{format.Boolean: 1, format.Int32: 4, format.Int64: 8, format.Int96: 12, format.Float: 4, format.Double: 8, format.ByteArray: 4}

// leastWidth returns the bytes of a plain value, or of its length.
func (c *Cursor) leastWidth() int {
	if c.leaf.Physical == format.FixedLenByteArray {
		return c.leaf.Length
	}
	return widths[c.leaf.Physical]
}

// plain decodes values that are not encoded from a place in src, and returns the place after them.
func (c *Cursor) plain(dst []int64, src []byte, at int) int {
	physical, width := c.leaf.Physical, c.leastWidth()
	end := at + len(dst)*width
	if end > len(src) && (physical != format.Boolean || end > 8*len(src)) {
		c.tooFew()
	}
	switch physical {
	case format.Boolean:
		for i := range dst {
			dst[i] = int64(src[(at+i)>>3] >> ((at + i) & 7) & 1)
		}
	case format.Int32, format.Float:
		for i := range dst {
			dst[i] = int64(int32(binary.LittleEndian.Uint32(src[at+4*i:])))
		}
	case format.Int64, format.Double:
		for i := range dst {
			dst[i] = int64(binary.LittleEndian.Uint64(src[at+8*i:]))
		}
	case format.ByteArray:
		for i := range dst {
			if at += 4; at > len(src) {
				c.tooFew()
			}
			length := int(binary.LittleEndian.Uint32(src[at-4:]))
			dst[i] = spanOf(at, length)
			if at += length; at > len(src) {
				c.pages.corrupt("has a value that runs past the end of its page")
			}
		}
		return at
	default:
		for i := range dst {
			dst[i] = spanOf(at+i*width, width)
		}
	}
	return end
}
