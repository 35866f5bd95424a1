package columnar

import (
	"encoding/binary"
	"iter"
	"slices"

	"github.com/kryoscope/kryoscope/codec/format/internal/catalyst"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/wire"
)

// column collects one column of a batch.
type column struct {
	kind catalyst.Kind
	// plain holds the values that are not null, as PassThrough writes them.
	plain []byte
	count int
	// nulls holds the positions of the others.
	nulls []byte
	// content is how much of a nested column's plain bytes are scalars.
	content int
}

// values yields each value's bytes, with its length before it if it has one.
func (c *column) values() iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		width := c.kind.Width()
		for rest := c.plain; len(rest) > 0; {
			size := width
			if size == 0 {
				size = intWidth + int(binary.LittleEndian.Uint32(rest))
			}
			if !yield(rest[:size]) {
				return
			}
			rest = rest[size:]
		}
	}
}

// statedSize is the sizeInBytes of the column's statistics, which count 8 for any decimal.
func (c *column) statedSize() int {
	if c.kind == catalyst.LargeDecimal {
		return 8*c.count + len(c.nulls)
	}
	return len(c.plain) + len(c.nulls)
}

// builder collects rows until they make a batch.
type builder struct {
	*codec
	writer     *catalyst.Writer
	columns    []column
	rows       int
	dictionary dictionary
	// built is the batch last built, whose buffers lie one after another in storage.
	built   wire.CachedBatch
	storage []byte
	// tally counts every batch that is built, unless it is nil.
	tally *Tally
}

func (c *codec) newBuilder() *builder {
	b := &builder{codec: c, writer: c.table.NewWriter(), columns: make([]column, len(c.table.Columns))}
	for i, f := range c.table.Columns {
		b.columns[i].kind = f.Type.Kind
	}
	return b
}

// add reports whether the batch is full.
func (b *builder) add(batch *record.Batch, row record.Value) (full bool, err error) {
	if err := b.writer.Begin(batch, row); err != nil {
		return false, err
	}
	size := 0
	for i := range b.columns {
		c, f := &b.columns[i], &b.table.Columns[i]
		var present bool
		if c.plain, present = b.writer.AppendValue(c.plain, f.Type, b.table.Cell(batch, row, f)); present {
			c.count++
		} else {
			c.nulls = appendInt(c.nulls, b.rows)
		}
		if size += c.statedSize(); isNested(c.kind) {
			c.content, b.writer.Content = c.content+b.writer.Content, 0
		}
	}
	b.rows++
	return b.rows >= b.settings.ColumnarBatchSize || size >= fullBatch, b.writer.End()
}

// build returns the batch of the rows so far, which lasts until the next row is added.
func (b *builder) build() *wire.CachedBatch {
	const statsOfColumn = 5
	b.storage, b.built = b.storage[:0], wire.CachedBatch{Rows: b.rows, Buffers: b.built.Buffers[:0], Stats: slices.Grow(b.built.Stats[:0], statsOfColumn*len(b.columns))}
	for i := range b.columns {
		c, start := &b.columns[i], len(b.storage)
		b.storage = append(appendInt(b.storage, len(c.nulls)/intWidth), c.nulls...)
		if hasEncoding(c.kind) {
			b.storage = b.appendEncoded(b.storage, c)
		} else {
			b.storage = append(b.storage, c.plain...)
		}
		b.built.Buffers = append(b.built.Buffers, b.storage[start:])
		b.built.Stats = c.appendStats(b.built.Stats, b.table.Columns[i].Type, b.rows)
		if b.tally != nil {
			b.tally.Columns[i].count(c, b.storage[start:])
		}
	}
	return &b.built
}

func (b *builder) reset() {
	b.rows = 0
	for i := range b.columns {
		c := &b.columns[i]
		c.plain, c.nulls, c.count, c.content = c.plain[:0], c.nulls[:0], 0, 0
	}
}

func appendInt(dst []byte, n int) []byte { return binary.LittleEndian.AppendUint32(dst, uint32(n)) }
