package wire

import (
	"strconv"

	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// A decoder reads, then notes. Each note takes all the bytes since the one before, so spans
// cannot overlap or leave gaps. With notes off, each method here is one inlined comparison.

// Noting reports whether notes are taken at all. If not, a decoder may read many things at once.
func (c *Cursor) Noting() bool { return c.notes != nil }

// Explaining reports whether spans are being kept, and so whether their text is worth making.
func (c *Cursor) Explaining() bool { return c.notes != nil && c.notes.KeepSpans }

// Note says what the bytes read since the last note are.
func (c *Cursor) Note(term *Term) {
	if c.notes != nil {
		c.note(term)
	}
}

// NoteText is Note with the decoded value. Guard text that is costly to make with Explaining.
func (c *Cursor) NoteText(term *Term, text string) {
	if c.notes != nil {
		c.noteText(term, text)
	}
}

// NoteInt is Note with a decoded number.
func (c *Cursor) NoteInt(term *Term, n int64) {
	if c.notes != nil {
		c.noteInt(term, n)
	}
}

// NoteValue is Note with a decoded scalar.
func (c *Cursor) NoteValue(term *Term, b *record.Batch, t *schema.Type, v record.Value) {
	if c.notes != nil {
		c.noteValue(term, b, t, v)
	}
}

// Last returns the span or group just noted, for its Target, Rows or Text to be set. It is nil
// unless Explaining, and after a fault.
func (c *Cursor) Last() *Span {
	if !c.Explaining() || c.err != nil || len(c.notes.Spans) == 0 {
		return nil
	}
	return &c.notes.Spans[len(c.notes.Spans)-1]
}

// Open starts a group that is part of the current value, such as a class descriptor.
func (c *Cursor) Open(term *Term, text string) {
	if c.notes != nil {
		c.open(term, text)
	}
}

// OpenField starts the group of a field's value.
func (c *Cursor) OpenField(f *schema.Field) {
	if c.notes != nil {
		c.openField(f)
	}
}

// OpenItem starts the group of the i-th element of a sequence, member of a tuple or entry of a
// map, counted from 0. An entry's group holds its key and its value; an Option's content has no
// group.
func (c *Cursor) OpenItem(i int) {
	if c.notes != nil {
		c.openItem(i)
	}
}

// Close ends the innermost group.
func (c *Cursor) Close() {
	if n := c.notes; n != nil {
		last := len(n.outer) - 1
		n.inner, n.outer = n.outer[last], n.outer[:last]
	}
}

// note returns the new span, if one was listed.
func (c *Cursor) note(term *Term) *Span {
	n, size := c.notes, int64(c.pos-c.noted)
	c.noted = c.pos
	n.Total[term.Kind] += size
	n.inner.tally[term.Kind] += size
	if n.Each != nil {
		n.Each(term, c.data[c.pos-int(size):c.pos])
	}
	if !n.KeepSpans || size == 0 {
		return nil
	}
	return n.add(term, c.Offset()-size, c.Offset())
}

// Inlined, this would put NoteText over the inliner's budget.
//
//go:noinline
func (c *Cursor) noteText(term *Term, text string) {
	if s := c.note(term); s != nil {
		s.Text = text
	}
}

func (c *Cursor) noteInt(term *Term, n int64) {
	if s := c.note(term); s != nil {
		s.Text = strconv.FormatInt(n, 10)
	}
}

func (c *Cursor) noteValue(term *Term, b *record.Batch, t *schema.Type, v record.Value) {
	if s := c.note(term); s != nil {
		s.Text = b.Text(t, v)
	}
}

var (
	fieldTerm = &Term{Name: "field", Why: "All the bytes of one field."}
	itemTerm  = &Term{Name: "item", Why: "All the bytes of one item of a collection or tuple."}
)

// open returns the new group, if one was listed.
func (c *Cursor) open(term *Term, text string) (group *Span) {
	n := c.notes
	if n.KeepSpans {
		at := c.start + int64(c.noted)
		group = n.add(term, at, at)
		group.Text, group.Group = text, true
	}
	n.outer, n.inner.span = append(n.outer, n.inner), len(n.Spans)-1
	return group
}

func (c *Cursor) openField(f *schema.Field) {
	// Among thousands of fields, even a look at the name misses the processor's cache.
	if group := c.open(fieldTerm, ""); group != nil {
		group.Path, group.Text = FieldPath(group.Path, f.Name), f.Name
	}
	n := c.notes
	if n.latest.next.field != f {
		n.latest.next = n.find(f)
	}
	n.latest = n.latest.next
	n.inner.tally = &n.latest.Tally
}

func (c *Cursor) openItem(i int) {
	if group := c.open(itemTerm, ""); group != nil {
		group.Path, group.Text = ItemPath(group.Path, i), strconv.Itoa(i)
	}
}

// FieldPath returns the Span.Path of a field of the value at parent.
func FieldPath(parent, name string) string {
	if parent == "" {
		return name
	}
	return parent + "." + name
}

// ItemPath returns the Span.Path of an item of the value at parent.
func ItemPath(parent string, i int) string { return parent + "[" + strconv.Itoa(i) + "]" }
