package parquet

import (
	"cmp"
	"io"
	"slices"

	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/source"
	"github.com/kryoscope/kryoscope/codec/source/parquet/internal/chunk"
	"github.com/kryoscope/kryoscope/codec/source/parquet/internal/footer"
	"github.com/kryoscope/kryoscope/codec/source/text"
)

const (
	batchRecords   = 4096
	batchFootprint = 512 << 10
)

// stretch is consecutive rows of one row group.
type stretch struct {
	file, group int
	from, to    int64
	// continues marks one that belongs to the same run as the one before it, and may share its batch.
	continues bool
}

// reader reads stretches in their order, with one file open at a time.
type reader struct {
	*typedTable
	assembler
	binder
	workspace chunk.Workspace
	slab      []byte

	stretches []stretch
	// done of all their rows are read, which stand for so many bytes.
	done, total, size int64
	err               error

	// content, footer and root are those of the file at, and row is the next of its group.
	at      stretch
	row     int64
	content source.Content
	footer  *footer.Footer
	bound   *footer.Layout
	root    *node
}

func (t *typedTable) newReader() *reader {
	return &reader{typedTable: t, assembler: assembler{maker: text.NewMaker(), keepsLengths: t.schema.Table}}
}

// start gives the reader its work, which counts for so many bytes.
func (r *reader) start(stretches []stretch, size int64) *reader {
	r.stretches, r.size, r.done, r.total = stretches, size, 0, countRows(stretches)
	return r
}

func countRows(stretches []stretch) (rows int64) {
	for _, s := range stretches {
		rows += s.to - s.from
	}
	return rows
}

func (r *reader) Offset() int64 {
	if r.done == r.total {
		return r.size
	}
	return int64(float64(r.size) * float64(r.done) / float64(r.total))
}

func (r *reader) Notes() []string { return slices.Concat(r.noted, r.maker.Notes()) }

func (r *reader) Close() {
	if r.content != nil {
		r.content.Close()
		r.content = nil
	}
}

func (r *reader) Next(b *record.Batch) error {
	b.Reset()
	for r.batch = b; r.err == nil && len(r.stretches) > 0 && !isFull(b); {
		s := &r.stretches[0]
		if len(b.Records) > 0 && !s.continues {
			break
		}
		if r.err = r.read(s); s.from == s.to {
			r.stretches = r.stretches[1:]
		}
	}
	if r.err != nil {
		b.Reset()
	}
	if len(b.Records) > 0 {
		return nil
	}
	r.Close()
	return cmp.Or(r.err, io.EOF)
}

func isFull(b *record.Batch) bool {
	return len(b.Records) >= batchRecords || b.Footprint() >= batchFootprint
}

// read takes rows from the start of a stretch, until the batch is full.
func (r *reader) read(s *stretch) (err error) {
	defer blame(&err, r.files[s.file].Part)
	r.goTo(*s)
	b := r.batch
	for ; r.row < s.to && !isFull(b); r.row++ {
		v := r.value(r.root)
		if r.root.isWrapper {
			v = b.Item(v, 0)
		}
		b.Records = append(b.Records, v)
	}
	r.done, s.from = r.done+r.row-s.from, r.row
	if r.row == r.footer.Groups[s.group].Rows {
		for _, c := range r.root.cursors {
			c.Finish()
		}
	}
	return nil
}

func (r *reader) goTo(s stretch) {
	isOpen := r.content != nil && s.file == r.at.file
	if !isOpen {
		r.openFile(s.file)
	}
	g := &r.footer.Groups[s.group]
	if !isOpen || s.group != r.at.group || s.from < r.row {
		r.openGroup(g, s.to-s.from < g.Rows)
		r.row = 0
	}
	if s.from > r.row {
		r.advance(g, r.row, s.from)
	}
	r.at, r.row = s, s.from
}

func (r *reader) openFile(i int) {
	r.Close()
	f := &r.files[i]
	content, err := f.Open()
	if err != nil {
		fail("%w", err)
	}
	if r.content, r.footer = content, f.footer; r.footer == nil {
		if r.footer, err = footer.Read(content, f.Size, r.layout); err != nil {
			fail("%w", err)
		}
		if !slices.EqualFunc(r.footer.Groups, f.groups, func(now footer.Group, then group) bool { return now.Rows == then.rows }) {
			fail("the file has changed since it was opened; open it again")
		}
	}
	if r.footer.Layout != r.bound {
		r.leaves = r.leaves[:0]
		r.root, r.bound = r.bind(r.plan, slot{Node: r.footer.Layout.Root}), r.footer.Layout
	}
	r.setPartition(r.plan, f.Values)
}
