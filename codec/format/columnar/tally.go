package columnar

import (
	"encoding/binary"

	"github.com/kryoscope/kryoscope/codec/jvm/heap/sampling"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/wire"
)

// Tally counts what some blocks of batches are made of. The zero value is empty.
type Tally struct {
	// Narrow and Wide are what Spark reports for the blocks, by the width of its references.
	Narrow, Wide int64
	// Sampled counts the blocks of which it measures only a sample, and so may report less.
	Sampled int64
	// Objects is about what the batches take beside their columns.
	Objects int64
	Columns []ColumnTally
}

// ColumnTally counts one column.
type ColumnTally [counts]int64

// What a ColumnTally has, after the number of batches in each encoding.
const (
	bufferBytes = int(encodings) + iota
	valueCount
	nullCount
	// overheadBytes is the lengths of values that are not encoded, and the layout of nested ones.
	overheadBytes
	dictionaryBytes
	counts
)

// Bytes returns the size of the column's buffers.
func (t *ColumnTally) Bytes() int64 { return t[bufferBytes] }

func (c *codec) newTally() *Tally { return &Tally{Columns: make([]ColumnTally, len(c.table.Columns))} }

func (t *ColumnTally) count(c *column, buffer []byte) {
	chosen := passThrough
	if hasEncoding(c.kind) {
		chosen = encoding(binary.LittleEndian.Uint32(buffer[intWidth+len(c.nulls):]))
	}
	t.add(c, 1, float64(len(buffer)), chosen)
}

// add counts a batch that has scale times the column's rows.
func (t *ColumnTally) add(c *column, scale, bytes float64, chosen encoding) {
	scaled := func(n int) int64 { return int64(scale * float64(n)) }
	t[chosen]++
	t[bufferBytes] += int64(bytes)
	t[valueCount] += scaled(c.count)
	t[nullCount] += scaled(len(c.nulls) / intWidth)
	switch {
	case chosen == dictionaryEncoding:
		t[dictionaryBytes] += int64(bytes) - 2*intWidth - scaled(len(c.nulls)+indexWidth*c.count)
	case isNested(c.kind):
		t[overheadBytes] += scaled(len(c.plain) - c.content)
	case chosen == passThrough && c.kind.Width() == 0:
		t[overheadBytes] += scaled(intWidth * c.count)
	}
}

// closed completes the tally of one block, which is held in one width of references or in both.
func (t *Tally) closed(blocks ...*held) *Tally {
	for _, h := range blocks {
		if size := h.Estimate(h.Batches()); h.meter.pointer == 4 {
			t.Narrow = size
		} else {
			t.Wide = size
		}
		if max(h.Batches(), len(t.Columns)) > sampling.Whole {
			t.Sampled = 1
		}
	}
	return t
}

func (t *Tally) sums() [4]*int64 { return [...]*int64{&t.Narrow, &t.Wide, &t.Sampled, &t.Objects} }

// Pack writes a tally, which may be nil, in about 20 bytes a column.
func (t *Tally) Pack() (packed []byte) {
	if t == nil {
		return nil
	}
	for _, sum := range t.sums() {
		packed = binary.AppendVarint(packed, *sum)
	}
	for i := 0; i < len(t.Columns) && t.Columns[i].Bytes() > 0; i++ { // An empty block has no buffers.
		for _, n := range t.Columns[i] {
			packed = binary.AppendVarint(packed, n)
		}
	}
	return packed
}

// AddPacked adds what Pack wrote.
func (t *Tally) AddPacked(packed []byte) {
	next := func() int64 {
		n, size := binary.Varint(packed)
		packed = packed[size:]
		return n
	}
	for _, sum := range t.sums() {
		*sum += next()
	}
	for i := 0; len(packed) > 0; i++ {
		if i == len(t.Columns) {
			t.Columns = append(t.Columns, ColumnTally{})
		}
		for j := range counts {
			t.Columns[i][j] += next()
		}
	}
}

// Foresee tallies the whole batches that a sample makes in blocks of so many rows. If it is too
// small for one, the tally is of the Outlook's. Only its Objects and Columns are set.
func Foresee(spec wire.Spec, compressedOops bool, sample []*record.Batch, blockRows int) (*Tally, error) {
	p, err := NewPartition(spec, compressedOops)
	if err != nil {
		return nil, err
	}
	b, whole := p.builder, false
	for _, batch := range sample {
		for _, v := range batch.Records {
			completed, err := p.Add(batch, v)
			if err != nil {
				return nil, err
			}
			if completed || b.rows >= blockRows && p.Close() {
				whole, p.batches = true, p.batches[:0]
			}
		}
	}
	if whole || b.rows == 0 {
		return b.tally, nil
	}
	t, o := b.newTally(), b.outlook(false)
	rows := min(o.Full, blockRows)
	for i := range b.columns {
		bytes, chosen := o.buffer(&o.columns[i], rows, 0)
		t.Columns[i].add(&b.columns[i], float64(rows)/float64(b.rows), bytes, chosen)
	}
	p.Close()
	t.Objects = b.tally.Objects
	return t, nil
}
