package catalyst

import (
	"encoding/binary"
	"unicode/utf8"

	"github.com/kryoscope/kryoscope/codec/jvm"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/wire"
	"github.com/kryoscope/kryoscope/codec/words"
)

// Reader reads values into its Batch. It takes only the layout that Spark writes, in which the
// parts follow one another without gaps.
type Reader struct {
	Cursor
	Batch record.Batch
	table *Table
}

// NewReader returns a Reader for this table's records.
func (t *Table) NewReader() *Reader { return &Reader{table: t} }

// Begin empties the batch, and reads on from c.
func (r *Reader) Begin(c *wire.Cursor) {
	r.Cursor = Cursor{Cursor: c}
	r.Batch.Reset()
}

// Row reads a record from an UnsafeRow of so many bytes.
func (r *Reader) Row(size int) record.Value {
	if !r.table.wrapped {
		return r.Variable(r.table.root, size)
	}
	end, holder := r.Offset()+int64(size), r.Batch.New(1)
	r.container(container{fields: r.table.Columns, count: 1, into: holder, base: r.Offset()})
	r.checkEnd(end)
	return r.Batch.Item(holder, 0)
}

// SetColumn gives a column its value in each of the batch's records, which NewRow has made.
func (r *Reader) SetColumn(column *Field, values []record.Value) {
	if r.table.wrapped {
		copy(r.Batch.Records, values)
		return
	}
	for i, row := range r.Batch.Records {
		column.set(&r.Batch, r.table.root.asStruct(&r.Batch, row), values[i])
	}
}

func (r *Reader) checkEnd(end int64) {
	if r.Offset() != end {
		r.Fail("this value ends at byte %d, and its size says %d", r.Offset(), end)
	}
}

// Null returns what a null reads as.
func (r *Reader) Null(t *Type) record.Value {
	if t.options == 0 && t.node.Raw {
		r.Fail("%s is a %s, and cannot be null", where(t.node), t.node.Type)
	}
	if t.options > 0 {
		return r.Batch.New(0)
	}
	return record.Null
}

func (r *Reader) wrap(t *Type, v record.Value) record.Value {
	for range t.options {
		v = r.Batch.Add(v)
	}
	return v
}

// Fixed reads a value of a type that has a Width.
func (r *Reader) Fixed(t *Type) record.Value {
	return r.FromBits(t, r.LittleEndian(t.Kind.Width()), valueTerms[t.Kind])
}

// FromBits makes a value of a type that has a Width, and notes the bytes just read as a term with
// that value.
func (r *Reader) FromBits(t *Type, bits uint64, term *wire.Term) record.Value {
	b, n := &r.Batch, t.node
	var v record.Value
	switch number := Signed(bits, t.Kind.Width()); t.Kind {
	case Date:
		v = b.Add(record.Int(number*secondsPerDay), 0)
	case Timestamp, TimestampNTZ:
		seconds, micros := floorDivide(number, microsPerSecond)
		v = b.Add(record.Int(seconds), record.Int(micros*1000))
	case DayTime:
		seconds, micros := floorDivide(number, microsPerSecond)
		v = b.AddParts(record.Parts{Numbers: [3]int64{seconds, micros * 1000}})
	case YearMonth:
		v = b.AddParts(record.Parts{Numbers: [3]int64{number / monthsPerYear, number % monthsPerYear}})
	case SmallDecimal:
		var room [word]byte
		v = b.Add(b.AddBytes(jvm.AppendInt64(room[:0], number)), record.Int(int64(t.scale)))
	default:
		v = n.Box(b, jvm.FromBits(n.Kind, bits))
	}
	r.noteValue(term, b, n.Type, v)
	return r.wrap(t, v)
}

// Variable reads a value of so many bytes, of a type that has no Width.
func (r *Reader) Variable(t *Type, size int) record.Value {
	var v record.Value
	switch end := r.Offset() + int64(size); t.Kind {
	case Struct:
		v = r.structure(t)
		r.checkEnd(end)
	case Array:
		v = r.array(t.element, record.Null, 1, 0)
		r.checkEnd(end)
	case Map:
		v = r.entries(t)
		r.checkEnd(end)
	default:
		v = r.bytes(t, r.Take(size))
	}
	return r.wrap(t, v)
}

func (r *Reader) structure(t *Type) record.Value {
	if t.vectors != nil {
		return r.vector(t)
	}
	v := t.newStruct(&r.Batch)
	r.container(container{fields: t.fields, count: len(t.fields), into: v, base: r.Offset()})
	return t.asDeclared(&r.Batch, v)
}

func (r *Reader) bytes(t *Type, p []byte) (v record.Value) {
	b := &r.Batch
	switch {
	case r.Failed():
		return record.Null
	case t.Kind == Binary:
		v = b.New(len(p))
		for i, c := range p {
			b.Set(v, i, record.Int(int64(int8(c))))
		}
		r.Note(valueTerms[Binary])
		return v
	case t.Kind == LargeDecimal:
		if len(p) == 0 || len(p) > decimalRoom {
			r.Fail("a decimal takes from 1 to %d bytes, not %d", decimalRoom, len(p))
			return record.Null
		}
		if v = b.AddBytes(jvm.Shortest(p)); !isWhole(t.node.Kind) {
			v = b.Add(v, record.Int(int64(t.scale)))
		}
	case t.node.Kind == schema.Enum:
		ordinal, ok := t.ordinals[string(p)]
		if !ok {
			r.Fail("%.60q is no constant of %s", p, t.node.Type)
		}
		v = b.Add(record.Int(int64(ordinal)))
	default:
		if !utf8.Valid(p) {
			r.Fail("this string is not UTF-8")
		}
		v = b.AddBytes(p)
	}
	r.noteValue(valueTerms[t.Kind], b, t.node.Type, v)
	return v
}

func (r *Reader) entries(t *Type) record.Value {
	size := int64(r.LittleEndian(word))
	r.NoteInt(keySizeTerm, size)
	end := r.Offset() + size
	r.Open(keysTerm, "")
	v := r.array(t.key, record.Null, 2, 0)
	r.Close()
	r.checkEnd(end)
	r.Open(valuesTerm, "")
	r.array(t.element, v, 2, 1)
	r.Close()
	return v
}

// array reads into every stride-th item of a composite from the first on, and makes the composite
// if first is 0.
func (r *Reader) array(element *Type, into record.Value, stride, first int) record.Value {
	base := r.Offset()
	count := r.Count(int64(r.LittleEndian(word)), element.Kind.slotWidth())
	if first == 0 {
		into = r.Batch.New(count * stride)
	} else if count*stride != into.Len() {
		r.Fail("this map has %s and %s", words.Count(into.Len()/stride, "key"), words.Count(count, "value"))
	}
	r.NoteInt(countTerm, int64(count))
	r.container(container{element: element, count: count, into: into, stride: stride, first: first, base: base})
	return into
}

// container is a row or an array: null bits, a slot for each item, then the items of varying length.
type container struct {
	fields []Field
	// element is set for an array.
	element       *Type
	count         int
	into          record.Value
	stride, first int
	// base is where the offsets in the slots count from.
	base int64
}

// open starts the group of the i-th item, and returns its type.
func (r *Reader) open(c *container, i int) *Type {
	if c.element != nil {
		r.OpenItem(i)
		return c.element
	}
	r.OpenColumn(&c.fields[i])
	return c.fields[i].Type
}

func (r *Reader) set(c *container, i int, v record.Value) {
	if c.element != nil {
		r.Batch.Set(c.into, c.first+i*c.stride, v)
	} else {
		c.fields[i].set(&r.Batch, c.into, v)
	}
}

func (r *Reader) container(c container) {
	nulls := r.Take(bitsetSize(c.count))
	r.Note(nullBitsTerm)
	r.slots(c, nulls)
}

// slots reads all that follows a container's null bits.
func (r *Reader) slots(c container, nulls []byte) {
	slots, varying := r.Rest(), false
	for i := 0; i < c.count && !r.Failed(); i++ {
		t := r.open(&c, i)
		if null := isSet(nulls, i); null || t.Kind.Width() > 0 {
			r.set(&c, i, r.slot(t, null, c.element == nil))
		} else {
			r.noteOffset(r.LittleEndian(word))
		}
		r.Close()
		varying = varying || t.Kind.Width() == 0
	}
	r.pad(c.base)
	for i := 0; varying && i < c.count && !r.Failed(); i++ {
		r.trailing(&c, i, isSet(nulls, i), binary.LittleEndian.Uint64(slots[word*i:]))
	}
}

func isSet(bits []byte, i int) bool { return bits[i/8]>>(i%8)&1 != 0 }

// slot reads one that holds its value itself, or a null.
func (r *Reader) slot(t *Type, null, inRow bool) (v record.Value) {
	width := t.Kind.slotWidth()
	if inRow {
		width = word
	}
	if null {
		v = r.Null(t)
		r.filler(width, nullSlotTerm)
	} else {
		v = r.Fixed(t)
		r.filler(width-t.Kind.Width(), restOfSlotTerm)
	}
	return v
}

// trailing reads what the i-th slot points to, if anything.
func (r *Reader) trailing(c *container, i int, null bool, slot uint64) {
	t := c.element
	if t == nil {
		t = c.fields[i].Type
	}
	keepsRoom := t.Kind == LargeDecimal && c.element == nil
	if t.Kind.Width() > 0 || null && !keepsRoom {
		return
	}
	offset, size := int64(slot>>32), int(int32(slot))
	if c.base+offset != r.Offset() {
		r.Fail("a slot points to byte %d, where its value should follow at %d", c.base+offset, r.Offset())
		return
	}
	r.open(c, i)
	if !null {
		r.set(c, i, r.Variable(t, size))
	}
	if keepsRoom {
		r.Take(decimalRoom - int(r.Offset()-c.base-offset))
		r.Note(roomTerm)
	}
	r.pad(c.base)
	r.Close()
}

func (r *Reader) pad(base int64) { r.filler(int(base-r.Offset())&(word-1), paddingTerm) }

func (r *Reader) filler(size int, term *wire.Term) {
	if size > 0 {
		r.Take(size)
		r.Note(term)
	}
}
