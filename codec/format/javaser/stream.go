package javaser

import (
	"fmt"
	"maps"

	"github.com/kryoscope/kryoscope/codec/jvm"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/wire"
	"github.com/kryoscope/kryoscope/codec/words"
)

// decoder reads a stream: as records if it has a plan, and otherwise by its grammar alone.
type decoder struct {
	*plan
	c *wire.Cursor
	table

	started bool
	// wasReset defers a reset to the next unit, so that the last record stays valid until then.
	wasReset bool
	// named and lastNumber are the last class and the last primitive inside a library's own object.
	named      *descriptor
	lastNumber record.Value
	// repeated is the footprint that this record's back-references stand for.
	repeated int
	// fields has the fields that an untyped stream has described, for their spans.
	fields  map[[2]string]*schema.Field
	writers *writers

	stack   []record.Value
	scratch []byte
}

// NewDecoder implements wire.Codec.
func (p *plan) NewDecoder() wire.Decoder { return &decoder{plan: p} }

// Untyped returns a decoder that explains any Java serialization stream, with no types. Its
// batches hold no records. Each unit is one object that was written to the stream, or one stretch
// of block data, so count the calls of Decode; only a stream with neither has a unit of markers
// alone.
func Untyped() wire.Decoder {
	return &decoder{fields: map[[2]string]*schema.Field{}, writers: &writers{omitFields: map[string]bool{}}}
}

func (d *decoder) Fork() wire.Decoder {
	fork := &decoder{plan: d.plan, started: d.started, wasReset: d.wasReset, fields: maps.Clone(d.fields), writers: d.writers.clone()}
	if !d.wasReset {
		fork.table = d.clone()
	}
	return fork
}

// begin reads what comes before an object.
func (d *decoder) begin(c *wire.Cursor) {
	d.c, d.b.Records, d.stack, d.repeated = c, d.b.Records[:0], d.stack[:0], 0
	if !d.started {
		d.header()
	}
	if d.resets(); d.wasReset {
		d.forget()
	}
	d.prune()
}

func (d *decoder) Decode(c *wire.Cursor) (*record.Batch, error) {
	switch d.begin(c); {
	case !c.More():
	case d.plan == nil:
		d.content()
	default:
		v := d.value(d.model.Root)
		d.b.Records = append(d.b.Records, v)
	}
	if d.resets(); c.Failed() {
		return nil, c.Err()
	}
	return &d.b, nil
}

func (d *decoder) header() {
	if magic := d.c.BigEndian(2); magic != streamMagic {
		d.c.Fail("a Java serialization stream starts with AC ED, and this starts with %02X %02X", magic>>8, magic&0xff)
	}
	d.c.NoteText(magicTerm, "0xACED")
	if version := d.c.BigEndian(2); version != streamVersion {
		d.c.Fail("the stream's version is %d, and Java reads only %d", version, streamVersion)
	}
	d.c.NoteInt(versionTerm, streamVersion)
	d.started = true
}

func (d *decoder) resets() {
	for d.c.Peek() == tcReset {
		d.c.Byte()
		d.c.Note(resetTerm)
		d.wasReset = true
	}
}

func (d *decoder) forget() {
	d.reset()
	d.wasReset = false
}

func (d *decoder) endBlockData(term *wire.Term) {
	if found := d.c.Byte(); found != tcEndBlockData {
		d.c.Fail("TC_ENDBLOCKDATA (0x%02X) should come here, and the stream has 0x%02X", tcEndBlockData, found)
	}
	d.c.Note(term)
}

// number reads and notes a signed number.
func (d *decoder) number(term *wire.Term, width int) int64 {
	n := int64(d.c.BigEndian(width)) << (64 - 8*width) >> (64 - 8*width)
	d.c.NoteInt(term, n)
	return n
}

// count reads and notes a number of things that take at least so many bytes each.
func (d *decoder) count(term *wire.Term, width, bytesEach int) int {
	n := d.c.Count(int64(d.c.BigEndian(width)), bytesEach)
	d.c.NoteInt(term, int64(n))
	return n
}

func (d *decoder) primitive(k schema.Kind, term *wire.Term) record.Value {
	v := jvm.FromBits(k, d.c.BigEndian(jvm.Width(k)))
	d.c.NoteValue(term, &d.b, jvm.TypeOf(k), v)
	return v
}

// utf reads so many bytes of modified UTF-8. The text is valid until the next call.
func (d *decoder) utf(size int) []byte {
	text, ok := jvm.DecodeUnits(d.c.Take(size), &d.scratch)
	if !ok {
		d.c.Fail("the text of %s is not modified UTF-8", words.Count(size, "byte"))
	}
	return text
}

// addString gives a handle to the string whose tag has been read.
func (d *decoder) addString() *handle {
	index := d.add(tcString, nil, d.c.Offset()-1)
	return &d.recent[index]
}

// string reads a new string whose tag has been read, and returns its handle.
func (d *decoder) string(tag byte) *handle {
	h := d.addString()
	term, width := stringTerm, 2
	if tag == tcLongString {
		term, width = longStringTerm, 8
	}
	d.c.Note(term)
	h.value = d.b.AddBytes(d.utf(d.count(lengthTerm, width, 1)))
	d.c.NoteValue(utfTerm, &d.b, jvm.TypeOf(schema.String), h.value)
	return h
}

// reference reads the handle after TC_REFERENCE, and leaves both to be noted. It returns nil if
// the handle was forgotten, and after a fault.
func (d *decoder) reference() *handle {
	number := int64(d.c.BigEndian(4)) - baseHandle
	if number < 0 || number >= int64(d.next()) {
		d.c.Fail("nothing has the handle 0x%X: %d have been given out since the stream's start or last reset", number+baseHandle, d.next())
		return nil
	}
	h := d.find(int(number))
	if h != nil {
		h.reused = true
	}
	return h
}

func (d *decoder) noteReference(term *wire.Term, h *handle) {
	d.c.Note(term)
	span := d.c.Last()
	if span == nil || h == nil {
		return
	}
	var what string
	switch {
	case h.tag == tcString:
		what = d.b.Text(jvm.TypeOf(schema.String), h.value)
	case h.node != nil && h.node.Kind.IsScalar():
		what = d.b.Text(h.node.Type, h.value)
	default:
		what = h.class.name
	}
	span.Target, span.Text = h.offset, fmt.Sprintf("0x%X: %.200s", h.number+baseHandle, what)
}

// start reads the class of a new object whose tag has been read, and gives the object its handle.
// The class is nil after a fault.
func (d *decoder) start(tag byte, term *wire.Term) (class *descriptor, index int) {
	offset := d.c.Offset() - 1
	d.c.Note(term)
	if class = d.classDesc(); class == nil {
		d.c.Fail("the class after %s is null", term.Name)
		return nil, 0
	}
	return class, d.add(tag, class, offset)
}
