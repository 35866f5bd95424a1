package text

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/words"
)

// A batch is full at either size, which keeps it within a processor's cache.
const (
	batchRecords   = 4096
	batchFootprint = 512 << 10
)

// Reader streams records. Memory does not grow with their number.
type Reader struct {
	relay
	root    *schema.Type
	builder *builder
	read    readFunc
	starts  []int64
	err     error
}

// readFunc returns the next record whose line starts no later than last, and where it starts. At
// io.EOF the window stands at the next line.
type readFunc func(last int64) (record.Value, int64, error)

// Records returns a reader of all the records.
func (f *File) Records(s *schema.Schema) (*Reader, error) {
	return f.newReader(s.Root, extent{last: math.MaxInt64})
}

// Split returns a reader of the records in one of textFile's splits: those whose line starts after
// start and no later than start+length. The first line belongs to the split that starts at 0.
func (f *File) Split(s *schema.Schema, start, length int64) (*Reader, error) {
	if !f.Splittable() {
		return nil, &Error{Message: "the file cannot be split; write it as UTF-8 with one record a line, and do not compress it", cause: ErrSpansLines}
	}
	e := extent{last: start + length, oneLine: true}
	if start > 0 {
		var err error
		if e.first, err = f.text.lineAfter(min(start, f.text.src.Size())); err != nil {
			return nil, f.firstFault(s.Root, err)
		}
	}
	return f.newReader(s.Root, e)
}

func (f *File) newReader(root *schema.Type, e extent) (*Reader, error) {
	w, err := f.openBody(e.first)
	if err != nil {
		return nil, err
	}
	return f.readerOn(w, root, e)
}

func (f *File) readerOn(w *window, root *schema.Type, e extent) (*Reader, error) {
	b := newBuilder(f.spelling)
	b.file, b.root, b.mask = f, root, w.mask
	b.findColumns(root, false)
	r := &Reader{relay: f.newRelay(w, e, &b.notes), root: root, builder: b}
	if err := r.enter(); err != nil {
		return nil, err
	}
	return r, nil
}

func (*Reader) take(SegmentRead) bool { return true }

func (r *Reader) enter() (err error) {
	switch r.file.options.Format {
	case formatJSON:
		r.read = r.jsonRecords()
	case formatPrinted:
		r.read = r.printedRecords()
	default:
		r.read, err = r.tableRecords()
	}
	return err
}

// openBody returns a window at the first record, or at a later offset.
func (f *File) openBody(offset int64) (*window, error) {
	w, err := f.text.open(offset)
	if err != nil {
		return nil, err
	}
	return w, w.skipTo(max(offset, f.body))
}

// Next resets b and fills it with the next records. At the end it returns io.EOF, with b empty.
// A fault in the records is an *Error.
func (r *Reader) Next(b *record.Batch) error {
	b.Reset()
	for r.starts = r.starts[:0]; len(b.Records) == 0; {
		if errors.Is(r.err, io.EOF) && r.hasMore() {
			r.err = r.nextSegment(r)
		}
		switch {
		case r.err != nil:
			return r.err
		case r.taken != nil:
			r.err = r.replay(b)
		default:
			r.err = r.fill(b)
		}
	}
	if errors.Is(r.err, io.EOF) {
		return nil
	}
	return r.err
}

// fill reads until b is full, or returns io.EOF at the end of the segment.
func (r *Reader) fill(b *record.Batch) error {
	for r.builder.batch = b; len(b.Records) < batchRecords && b.Footprint() < batchFootprint; {
		v, start, err := r.read(r.until)
		switch {
		case err == nil:
			b.Records, r.starts = append(b.Records, v), append(r.starts, start)
		case !errors.Is(err, io.EOF) && r.first > 0:
			return r.file.firstFault(r.root, err)
		default:
			return err
		}
	}
	return nil
}

// firstFault reads from the start to explain a fault that a later split met. That split does not
// know its line numbers, nor whether it starts inside a record of several lines.
func (f *File) firstFault(root *schema.Type, met error) error {
	if fault := new(Error); !errors.As(met, &fault) {
		return met
	}
	r, err := f.newReader(root, extent{last: math.MaxInt64, oneLine: true})
	for b := new(record.Batch); err == nil; {
		err = r.Next(b)
	}
	if errors.Is(err, io.EOF) {
		return met
	}
	return err
}

// Starts returns where in the text each record of the last batch starts. It lasts until Next.
func (r *Reader) Starts() []int64 { return r.starts }

// Offset returns how far into the source the reader has come.
func (r *Reader) Offset() int64 { return r.reached() }

// Notes says what the reader has skipped or assumed so far.
func (r *Reader) Notes() []string { return r.builder.notes.list() }

// Close does nothing, since the file is its giver's to close.
func (r *Reader) Close() {}

// refusesSpan notes a record of several lines, and reports whether the reader cannot take it.
func (r *Reader) refusesSpan() bool {
	r.file.found.spansLines.Store(true)
	return r.oneLine
}

func spansLines(line int) *Error {
	return &Error{Line: line, Message: "the record spans lines, which textFile would cut apart; write one record a line", cause: ErrSpansLines}
}

func (r *Reader) jsonRecords() readFunc {
	d := r.file.newDocuments(r.window)
	var v record.Value
	var before record.Mark
	build := func(s *jsonScanner) (fault *Error) {
		r.builder.batch.Rewind(before) // The window's end may have cut an earlier try short.
		v, fault = r.builder.value(r.root, s)
		return fault
	}
	return func(last int64) (record.Value, int64, error) {
		if err := d.seek(last); err != nil {
			return 0, 0, err
		}
		before = r.builder.batch.Mark()
		if err := d.read(build); err != nil {
			return 0, 0, err
		}
		if d.spansLines && r.refusesSpan() {
			return 0, 0, spansLines(d.line(-d.scanner.pos))
		}
		return v, d.start, nil
	}
}

func (r *Reader) tableRecords() (readFunc, error) {
	t := r.file.newTable(r.window, &r.builder.notes)
	build, fault := r.rowBuilder(t, r.root)
	if fault != nil {
		return nil, fault.at(r.file.headerLine)
	}
	return func(last int64) (record.Value, int64, error) {
		if err := t.nextRecord(last); err != nil {
			return 0, 0, err
		}
		if t.spansLines && r.refusesSpan() {
			return 0, 0, spansLines(t.line(0))
		}
		v, fault := build()
		if fault != nil {
			return 0, 0, t.explain(fault)
		}
		if len(t.escaped) > 0 {
			t.maskEscaped()
		}
		return v, t.offset(), nil
	}, nil
}

// rowBuilder returns the function that makes a record of t's current row.
func (r *Reader) rowBuilder(t *table, root *schema.Type) (func() (record.Value, *Error), *Error) {
	b := r.builder
	width, owner := declaredWidth(root), aType(root)+" takes"
	if r.file.width > width && takesFirstColumns(root, r.file.dialect) {
		b.notes.add(fmt.Sprintf("Read %s from the start of each row, and left out the other %s.", root, words.Count(r.file.width-width, "column")))
		r.file.noteMisfit()
		width, owner = r.file.width, "the table has"
	}
	switch {
	case isHierarchy(root):
		return r.hierarchyRows(t)
	case isVector(root):
		return func() (record.Value, *Error) {
			if len(t.cells) == 1 && openerLength(t.cells[0]) > 0 {
				return b.cell(root, t.cells[0])
			}
			values, fault := b.fromCells(asTable(root), t.cells)
			return b.dense(root, values, fault)
		}, nil
	case hasMembers(root):
		b.emptyIsNull = r.file.options.EmptyCells == EmptyIsNull && !b.shown
		plan, fault := r.file.bind(root, &b.notes)
		if width > members(root) {
			plan.columns, plan.owner = append(plan.columns, make([]column, width-members(root))...), owner
		}
		t.keepEmpty = !slices.ContainsFunc(plan.columns, func(c column) bool { return c.t != nil && c.t.IsRaw() })
		return func() (record.Value, *Error) {
			if fault := t.checkWidth(len(plan.columns), plan.owner); fault != nil {
				return 0, fault
			}
			return plan.build(b, t.cells)
		}, fault
	case root.Kind.IsSequence():
		return func() (record.Value, *Error) {
			if len(t.cells) == 1 && hasPrefix(t.cells[0], "[") {
				return b.cell(root, t.cells[0])
			}
			return b.fromCells(root, t.cells)
		}, nil
	}
	t.keepBlank, t.keepEmpty = root.Kind == schema.String, !root.IsRaw()
	return func() (record.Value, *Error) {
		if fault := t.checkWidth(width, owner); fault != nil {
			return 0, fault
		}
		b.mask.values(t.cells[1:])
		return b.cell(root, t.cells[0])
	}, nil
}
