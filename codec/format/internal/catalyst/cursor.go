package catalyst

import (
	"fmt"

	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/wire"
	"github.com/kryoscope/kryoscope/codec/words"
)

// Cursor is a wire.Cursor whose spans say which rows of a batch they cover.
type Cursor struct {
	*wire.Cursor
	firstRow, rows int
	// stamped is the last span that was given its rows. A note of no bytes adds none.
	stamped *wire.Span
}

// Cover sets the rows of the spans that follow.
func (c *Cursor) Cover(firstRow, rows int) { c.firstRow, c.rows = firstRow, rows }

func (c *Cursor) stamp() {
	if s := c.Last(); s != nil && s != c.stamped {
		s.FirstRow, s.Rows, c.stamped = c.firstRow, c.rows, s
	}
}

// Note is wire.Cursor's.
func (c *Cursor) Note(term *wire.Term) {
	c.Cursor.Note(term)
	c.stamp()
}

// NoteText is wire.Cursor's.
func (c *Cursor) NoteText(term *wire.Term, text string) {
	c.Cursor.NoteText(term, text)
	c.stamp()
}

// NoteInt is wire.Cursor's.
func (c *Cursor) NoteInt(term *wire.Term, n int64) {
	c.Cursor.NoteInt(term, n)
	c.stamp()
}

func (c *Cursor) noteValue(term *wire.Term, b *record.Batch, t *schema.Type, v record.Value) {
	c.NoteValue(term, b, t, v)
	c.stamp()
}

func (c *Cursor) noteOffset(slot uint64) {
	text := ""
	if c.Explaining() {
		text = fmt.Sprintf("%s at offset %d", words.Count(int64(uint32(slot)), "byte"), slot>>32)
	}
	c.NoteText(offsetTerm, text)
}

// Open is wire.Cursor's.
func (c *Cursor) Open(term *wire.Term, text string) {
	c.Cursor.Open(term, text)
	c.stamp()
}

// OpenItem is wire.Cursor's.
func (c *Cursor) OpenItem(i int) {
	c.Cursor.OpenItem(i)
	c.stamp()
}

var valueColumnTerm = &wire.Term{Name: "column", Why: "A record that is no class or tuple becomes a single column named value."}

// OpenColumn starts the group of a field, of a tuple's member or of the column value.
func (c *Cursor) OpenColumn(f *Field) {
	switch {
	case f.source != nil:
		c.OpenField(f.source)
		c.stamp()
	case f.Name == valueColumn:
		c.Open(valueColumnTerm, f.Name)
	default:
		c.OpenItem(f.index)
	}
}
