// Package chunk decodes the pages of a column chunk, some values at a time.
//
// It stands on the lower layers of parquet-go, since that library's page reader takes as much
// memory as a page claims. A fault in the file is a panic with a *Fault, which keeps the loop over
// the values free of checks.
package chunk

import (
	"fmt"
	"io"

	"github.com/parquet-go/parquet-go/format"

	"github.com/kryoscope/kryoscope/codec/source/parquet/internal/footer"
)

// step is the most entries that are decoded at once.
const step = 1024

// Fault is why a chunk cannot be read.
type Fault struct{ Err error }

// Cursor yields a chunk's entries. Each has its levels, and a value unless it is null or an empty
// list. It keeps its storage from chunk to chunk.
type Cursor struct {
	// defs[at:count] and reps[at:count] are decoded and not yet taken, and so are values[next:].
	at, count, next int
	defs, reps      []int32
	// A value is a number, or the offset and the length of some of data.
	values []int64
	data   []byte

	leaf  *footer.Node
	pages pages
	// left counts the page's entries that are not decoded yet.
	left             int
	defRuns, repRuns runs
	decoder          decoder
	dictionary       dictionary
}

// Open starts on a chunk. It reads at least ahead bytes at a time.
func (c *Cursor) Open(w *Workspace, file io.ReaderAt, leaf *footer.Node, chunk footer.Chunk, ahead int64) {
	c.leaf, c.at, c.count, c.left, c.dictionary.loaded = leaf, 0, 0, 0, false
	c.pages.open(w, file, leaf, chunk, ahead)
	entries := int(min(chunk.Values, step))
	c.defs, c.reps, c.values = grow(w, c.defs, entries), grow(w, c.reps, entries), grow(w, c.values, entries)
	clear(c.defs)
	clear(c.reps)
}

// Preload gives an open cursor a copy of all its chunk, so that it reads nothing itself.
func (c *Cursor) Preload(stored []byte) {
	p := &c.pages
	p.window, p.windowAt = grow(p.Workspace, p.window, len(stored)), p.chunk.Start
	copy(p.window, stored)
}

// Def returns the next entry's definition level.
func (c *Cursor) Def() int32 {
	if c.at == c.count {
		c.need()
	}
	return c.defs[c.at]
}

// Rep returns the next entry's repetition level, which is 0 at the chunk's end.
func (c *Cursor) Rep() int32 {
	if c.at == c.count && !c.fill() {
		return 0
	}
	return c.reps[c.at]
}

// Number takes an entry whose Def has told of a value: an integer, a boolean, or the bits of a float.
func (c *Cursor) Number() int64 {
	c.at++
	c.next++
	return c.values[c.next-1]
}

// Bytes is Number for any other physical type. The bytes last until the next call of a method.
func (c *Cursor) Bytes() []byte {
	span := c.Number()
	return c.data[span>>32:][:uint32(span)]
}

func spanOf(offset, length int) int64 { return int64(offset)<<32 | int64(length) }

// Skip takes an entry, whatever it is.
func (c *Cursor) Skip() {
	if c.Def() == int32(c.leaf.Def) {
		c.next++
	}
	c.at++
}

// SkipRepeats takes an entry, and those after it that repeat at a level deeper than rep.
func (c *Cursor) SkipRepeats(rep int32) {
	for c.Skip(); int32(c.leaf.Rep) > rep && c.Rep() > rep; {
		c.Skip()
	}
}

// Finish checks that the last row has taken the last entry.
func (c *Cursor) Finish() {
	if c.at < c.count || c.fill() {
		c.pages.corrupt("has more values than its rows")
	}
}

func (c *Cursor) need() {
	if !c.fill() {
		c.pages.corrupt("has fewer values than its rows")
	}
}

// fill decodes more entries, unless the chunk has no more.
func (c *Cursor) fill() bool {
	for c.left == 0 {
		if !c.pages.next() {
			return false
		}
		c.startPage()
	}
	if present := c.nextLevels(); present > 0 {
		c.decode(c.values[:present])
	}
	return true
}

// nextLevels decodes the levels of more entries of the page, and counts those with values.
func (c *Cursor) nextLevels() (present int) {
	c.at, c.next, c.count = 0, 0, min(c.left, len(c.defs))
	c.left -= c.count
	present = c.count
	if c.leaf.Rep > 0 {
		c.levels(&c.repRuns, c.reps[:c.count], c.leaf.Rep)
	}
	if c.leaf.Def > 0 {
		present = c.levels(&c.defRuns, c.defs[:c.count], c.leaf.Def)
	}
	return present
}

// levels decodes levels, and counts those that are the highest.
func (c *Cursor) levels(from *runs, dst []int32, highest uint8) (count int) {
	allHighest := from.same >= len(dst) && from.value == int32(highest)
	if !from.read(dst) {
		c.pages.corrupt("has a page with too few levels")
	}
	if allHighest {
		return len(dst)
	}
	for _, level := range dst {
		if level == int32(highest) {
			count++
		} else if level > int32(highest) {
			c.pages.corrupt("has a level that its schema does not allow")
		}
	}
	return count
}

// startPage unpacks the data page whose header has been read.
func (c *Cursor) startPage() {
	h, p := &c.pages.header, &c.pages
	var body []byte
	encoding := h.V2.V.Encoding
	if h.Type == format.DataPageV2 {
		levels, values := p.splitBody()
		c.repRuns, c.defRuns, body = newRuns(levels[:h.V2.V.RepBytes], c.leaf.Rep), newRuns(levels[h.V2.V.RepBytes:], c.leaf.Def), values
	} else {
		body, encoding = p.body(&p.unpacked), h.V1.V.Encoding
		c.repRuns, body = c.cutLevels(body, h.V1.V.RepEncoding, c.leaf.Rep)
		c.defRuns, body = c.cutLevels(body, h.V1.V.DefEncoding, c.leaf.Def)
	}
	c.left = h.entries()
	c.decoder.start(encoding, body, c.left)
}

func (c *Cursor) cutLevels(body []byte, encoding format.Encoding, highest uint8) (_ runs, rest []byte) {
	switch {
	case highest == 0:
		return runs{}, body
	case encoding != format.RLE:
		c.pages.unsupported(fmt.Sprint("has levels in the encoding ", encoding))
	}
	levels, rest, ok := cutPrefixed(body)
	if !ok {
		c.pages.corrupt("has a page whose levels run past its end")
	}
	return newRuns(levels, highest), rest
}
