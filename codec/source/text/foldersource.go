package text

import (
	"context"
	"errors"
	"io"
	"math"
	"strings"

	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/source"
)

// Source returns the parts as records of a schema.
func (f *Folder) Source(s *schema.Schema, help Help) source.Source {
	return &typedFolder{f, s, help, f.divide(s.Root)}
}

type typedFolder struct {
	*Folder
	schema *schema.Schema
	help   Help
	division
}

func (t *typedFolder) Schema() *schema.Schema { return t.schema }

func (*typedFolder) Index() source.Index { return nil }

func (t *typedFolder) Bytes() (all, headers int64) {
	_, header := typedFile{file: t.model}.Bytes()
	for _, p := range t.listing.Parts {
		all, headers = all+p.Size, headers+min(header, p.Size)
	}
	return all, headers
}

func (t *typedFolder) Records() (source.Reader, error) {
	pieces := make([]source.Piece, len(t.listing.Parts))
	for i, p := range t.listing.Parts {
		pieces[i] = source.Piece{File: i, Length: p.Size}
	}
	return t.newReader(pieces)
}

func (t *typedFolder) newReader(pieces []source.Piece) (*piecesReader, error) {
	r := &piecesReader{typedFolder: t, pieces: pieces, constants: newBuilder(spelling{mark: '.'})}
	r.constants.findColumns(t.root, false)
	var leftOut []string
	for i, name := range t.columnNames() {
		if t.columns[i].t == nil {
			leftOut = append(leftOut, name)
		}
	}
	switch {
	case leftOut == nil:
	case isHierarchy(t.root):
		return nil, errorf("partition columns are not modelled for a root of several classes; open one of the key=value folders")
	default:
		t.model.noteMisfit()
		r.passed.add("Left out the partition columns for which " + t.root.String() + " has no field: " + listed(leftOut) + ".")
	}
	return r, nil
}

// piecesReader reads pieces of parts one after another.
type piecesReader struct {
	*typedFolder
	// pieces begins with the one that part reads, unless that is nil.
	pieces    []source.Piece
	part      *Reader
	closePart func() error
	// values has the part's partition columns, in the batch of constants.
	constants *builder
	values    []record.Value
	// done and passed are the bytes and the notes of the earlier pieces.
	done   int64
	passed notes
}

func (r *piecesReader) Next(b *record.Batch) error {
	b.Reset()
	for len(r.pieces) > 0 {
		var err error
		if r.part == nil {
			err = r.start(r.pieces[0])
		}
		if err == nil {
			err = r.part.Next(b)
		}
		if !errors.Is(err, io.EOF) {
			r.widen(b, r.constants.batch, r.values)
			return inPart(r.listing.Parts[r.pieces[0].File].Path, err)
		}
		r.Close()
		r.done, r.pieces = r.done+r.pieces[0].Length, r.pieces[1:]
	}
	return io.EOF
}

func (r *piecesReader) start(piece source.Piece) error {
	r.constants.batch.Reset()
	var fault *Error
	if r.values, fault = r.division.values(r.constants, r.listing.Parts[piece.File]); fault != nil {
		return fault
	}
	part, closePart, err := r.open(piece.File)
	if err != nil {
		return err
	}
	if stored := r.division.stored; piece.Length == part.text.src.Size() {
		r.part, err = part.newReader(stored, extent{last: math.MaxInt64})
	} else {
		r.part, err = part.Split(&schema.Schema{Root: stored}, piece.Start, piece.Length)
	}
	if r.closePart = closePart; err != nil {
		return errors.Join(err, closePart())
	}
	r.part.help = r.help
	return nil
}

func (r *piecesReader) Offset() int64 {
	if r.part == nil {
		return r.done
	}
	return r.done + min(max(r.part.Offset()-r.pieces[0].Start, 0), r.pieces[0].Length)
}

func (r *piecesReader) Notes() []string {
	var all notes
	if all.merge(r.passed); r.part != nil {
		all.merge(r.part.builder.notes)
	}
	return all.list()
}

func (r *piecesReader) Close() {
	if r.part != nil {
		r.passed.merge(r.part.builder.notes)
		r.part, _ = nil, r.closePart() // It was only read.
	}
}

// Partitions tells a gzip file by its name, as Spark does, or by the model's being one.
func (t *typedFolder) Partitions(cut source.Cut) (source.Partitions, error) {
	whole, note := make([]bool, len(t.listing.Parts)), ""
	for i, p := range t.listing.Parts {
		switch whole[i] = true; {
		case t.model.text.Gzipped || strings.HasSuffix(p.Path, ".gz"):
			note = "Spark cannot split a gzip file, so each is read whole."
		case !t.model.Splittable() || t.model.found.spansLines.Load():
			note = "The parts are not UTF-8 with one record a line, so each is read whole."
		default:
			whole[i] = false
		}
	}
	packing, err := cut.Pack(t.listing.Sizes(), whole)
	if note != "" {
		packing.Notes = append(packing.Notes, note)
	}
	return &packed{t, packing}, err
}

type packed struct {
	*typedFolder
	packing source.Packing
}

func (p *packed) Count() int { return len(p.packing.Partitions) }

func (p *packed) Notes() []string { return p.packing.Notes }

func (p *packed) Scan(ctx context.Context, newSink func() source.Sink, progress func(int64)) ([]string, error) {
	size, _ := p.Bytes()
	return (&scan{count: p.Count(), stretch: 1, size: size, progress: progress, read: p.read}).run(ctx, newSink)
}

func (p *packed) read(ctx context.Context, w *worker, partition, _ int) (notes, error) {
	r, err := p.newReader(p.packing.Partitions[partition])
	if err != nil {
		return notes{}, err
	}
	defer r.Close()
	w.sink.Start(partition)
	if err := w.drain(ctx, r, 0, func() { w.sink.Add(&w.batch, w.batch.Records) }); err != nil {
		return notes{}, err
	}
	w.sink.Finish()
	return r.passed, nil
}
