package columnar

import (
	"slices"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/format/internal/catalyst"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/wire"
	"github.com/kryoscope/kryoscope/codec/words"
)

type decoder struct {
	*codec
	*catalyst.Reader
	field *catalyst.Field
	// pending lists the rows that still need a value in this column.
	pending, storage []int
	entries          []entry
	// values has the column so far, by row.
	values []record.Value
}

// entry is a value in a dictionary, and where it stands.
type entry struct {
	value  record.Value
	offset int64
	text   string
}

func (d *decoder) Fork() wire.Decoder { return d.NewDecoder() }

func (d *decoder) Decode(c *wire.Cursor) (*record.Batch, error) {
	d.Begin(c)
	rows := d.rowCount()
	d.Cover(0, rows)
	d.Open(batchTerm, "")
	d.NoteInt(rowsTerm, int64(rows))
	for range rows {
		d.Batch.Records = append(d.Batch.Records, d.table.NewRow(&d.Batch))
	}
	for i := 0; rows > 0 && i < len(d.table.Columns) && !c.Failed(); i++ {
		d.column(&d.table.Columns[i])
	}
	d.Cover(0, rows)
	d.Take(d.int())
	d.Note(objectsTerm)
	d.Close()
	if c.Failed() {
		return nil, c.Err()
	}
	return &d.Batch, nil
}

func (d *decoder) int() int { return int(int32(d.LittleEndian(intWidth))) }

// rowCount cannot be checked against the bytes that are left, since a run of any length takes a
// few. It is held to what Spark would put in one batch.
func (d *decoder) rowCount() int {
	rows := d.int()
	switch {
	case rows < 0 || rows > d.settings.ColumnarBatchSize:
		d.Fail("a batch of %s cannot be right while %s is %d", words.Count(int64(rows), "row"), conf.ColumnarBatchSize, d.settings.ColumnarBatchSize)
	case (rows-1)*len(d.table.Columns) >= fullBatch:
		d.Fail("%d rows of %d columns are more than Spark puts in a batch", rows, len(d.table.Columns))
	default:
		return rows
	}
	return 0
}

func (d *decoder) column(f *catalyst.Field) {
	rows := len(d.Batch.Records)
	d.field, d.values = f, slices.Grow(d.values[:0], rows)[:rows]
	d.Cover(0, rows)
	d.OpenColumn(f)
	size := d.Count(int64(d.int()), 1)
	d.NoteInt(sizeTerm, int64(size))
	end := d.Offset() + int64(size)
	d.nulls(rows)
	d.Cover(0, rows)
	if hasEncoding(f.Type.Kind) {
		d.encoded()
	} else {
		d.passThrough()
	}
	if d.Offset() != end {
		d.Fail("the column %s ends at byte %d, and its length says %d", f.Name, d.Offset(), end)
	}
	d.SetColumn(f, d.values)
	d.Close()
}

// nulls sets the rows that are null, and leaves the others pending.
func (d *decoder) nulls(rows int) {
	count := d.Count(int64(d.int()), intWidth)
	d.NoteInt(nullCountTerm, int64(count))
	d.storage = d.storage[:0]
	next := 0
	skipTo := func(row int) {
		for ; next < row; next++ {
			d.storage = append(d.storage, next)
		}
	}
	for range count {
		row := d.int()
		if row < next || row >= rows {
			d.Fail("a null at row %d is out of order, or past the batch's %s", row, words.Count(int64(rows), "row"))
			break
		}
		d.values[row] = d.Null(d.field.Type)
		d.Cover(row, 1)
		d.NoteInt(nullPositionTerm, int64(row))
		skipTo(row)
		next++
	}
	skipTo(rows)
	d.pending = d.storage
}

func (d *decoder) more() bool { return len(d.pending) > 0 && !d.Failed() }

// coverNext gives the spans that follow the next n pending rows, with any nulls between them.
func (d *decoder) coverNext(n int) {
	if d.Explaining() {
		d.Cover(d.pending[0], d.pending[n-1]-d.pending[0]+1)
	}
}

func (d *decoder) put(v record.Value) { d.values[d.pending[0]], d.pending = v, d.pending[1:] }

func (d *decoder) encoded() {
	e := encoding(d.int())
	if d.Failed() || !e.supports(d.field.Type.Kind) {
		d.Fail("%d is no compression scheme for a column of type %s", e, d.field.Type)
		return
	}
	d.Open(encodingTerms[e], "")
	d.NoteText(typeIDTerm, encodingTerms[e].Name)
	switch e {
	case passThrough:
		d.passThrough()
	case runLength:
		d.runs()
	case dictionaryEncoding:
		d.dictionary()
	case booleanBitSet:
		d.bitSet()
	default:
		d.deltas()
	}
	d.Close()
}

func (d *decoder) value() record.Value {
	t := d.field.Type
	if t.Kind.Width() > 0 {
		return d.Fixed(t)
	}
	size := d.Count(int64(d.int()), 1)
	d.NoteInt(lengthTerm, int64(size))
	return d.Variable(t, size)
}

func (d *decoder) passThrough() {
	for d.more() {
		d.coverNext(1)
		d.put(d.value())
	}
}

func (d *decoder) runs() {
	for d.more() {
		d.coverNext(min(max(d.peekRun(), 1), len(d.pending)))
		v, run := d.value(), d.int()
		if run < 1 || run > len(d.pending) {
			d.Fail("a run of %d cannot be right with %s left", run, words.Count(len(d.pending), "row"))
			return
		}
		d.NoteInt(runTerm, int64(run))
		for range run {
			d.put(v)
		}
	}
}

// peekRun looks past a value for the length of its run, which the value's span needs.
func (d *decoder) peekRun() int {
	if !d.Explaining() {
		return 1
	}
	ahead, size := wire.NewCursor(d.Rest(), 0, nil), d.field.Type.Kind.Width()
	if size == 0 {
		size = int(ahead.LittleEndian(intWidth))
	}
	ahead.Take(size)
	return int(ahead.LittleEndian(intWidth))
}

func (d *decoder) dictionary() {
	count := d.Count(int64(d.int()), intWidth)
	d.NoteInt(entriesTerm, int64(count))
	d.Open(dictionaryTerm, "")
	for d.entries = d.entries[:0]; len(d.entries) < count && !d.Failed(); {
		e := entry{offset: d.Offset()}
		e.value = d.value()
		if s := d.Last(); s != nil && s.Term != lengthTerm { // an empty string has only its length
			e.text = s.Text
		}
		d.entries = append(d.entries, e)
	}
	d.Close()
	for d.more() {
		index := int(d.LittleEndian(indexWidth))
		if index >= len(d.entries) {
			d.Fail("the dictionary has no entry %d", index)
			return
		}
		d.coverNext(1)
		e := &d.entries[index]
		d.NoteText(indexTerm, e.text)
		if s := d.Last(); s != nil {
			s.Target = e.offset
		}
		d.put(e.value)
	}
}

func (d *decoder) bitSet() {
	count := d.int()
	if count != len(d.pending) {
		d.Fail("%s cannot be right for %s with a value", words.Count(int64(count), "bit"), words.Count(len(d.pending), "row"))
	}
	d.NoteInt(bitCountTerm, int64(count))
	for d.more() {
		n, word := min(len(d.pending), 64), d.LittleEndian(8)
		d.coverNext(n)
		d.Note(bitsTerm)
		for i := range n {
			d.put(d.FromBits(d.field.Type, word>>i&1, bitsTerm))
		}
	}
}

func (d *decoder) deltas() {
	var previous uint64
	for t := d.field.Type; d.more(); {
		d.coverNext(1)
		term := deltaTerm
		if delta := d.Byte(); delta != escape {
			previous += uint64(int8(delta))
		} else {
			d.Note(escapeTerm)
			previous, term = d.LittleEndian(t.Kind.Width()), wholeTerm
		}
		d.put(d.FromBits(t, previous, term))
	}
}
