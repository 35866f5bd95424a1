package text

import (
	"errors"
	"io"

	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
)

const (
	// segmentBytes is how much of a Splittable file a helper reads at a time. A batch ends with
	// its segment whoever reads that, so no sample depends on the number of cores.
	segmentBytes = 1 << 20
	// mostSegmentFootprint bounds the records of a segment that a helper sends.
	mostSegmentFootprint = 16 << 20
)

// Segment is the records whose line starts after Start and no later than End.
type Segment struct {
	// Part is the number of a folder's file.
	Part       int
	Start, End int64
	// OneLine refuses a record of several lines.
	OneLine bool
}

// SegmentRead is what a helper found in a Segment.
type SegmentRead struct {
	// From is where it took the first line to start, and To where the next segment's does.
	From, To int64
	// Breaks counts the line breaks between those.
	Breaks             int
	Notes              notes
	Misfit, SpansLines bool
	// Batches is for the receiver to set, to all that ReadSegment wrote.
	Batches io.Reader `json:"-"`
}

var errSegmentTooLarge = errors.New("the segment's records are too large to send")

// ReadSegment writes a segment's batches to out, for the Help of a Reader on another core. f must
// serve nothing else. An error need not be the file's, since the segment may start inside a record.
func (f *File) ReadSegment(s *schema.Schema, at Segment, out io.Writer) (SegmentRead, error) {
	// A quote that seems never to close must not cost a pass over all the rest.
	near := f.text
	near.src = io.NewSectionReader(near.src, 0, min(at.End+segmentBytes, near.src.Size()))
	from, err := near.lineAfter(at.Start)
	if err != nil {
		return SegmentRead{}, err
	}
	w, err := near.open(from)
	if err != nil {
		return SegmentRead{}, err
	}
	f.found.misfit.Store(false) // An earlier segment may have been misread.
	r, err := f.readerOn(w, s.Root, extent{last: at.End, oneLine: at.OneLine})
	if err == nil {
		err = r.send(out)
	}
	if err == nil && w.offset() == near.src.Size() && w.offset() < f.text.src.Size() {
		err = errSegmentTooLarge
	}
	if err != nil {
		return SegmentRead{}, err
	}
	return SegmentRead{From: from, To: w.offset(), Breaks: w.line(0) - 1, Notes: r.builder.notes, Misfit: f.Misfit(), SpansLines: f.found.spansLines.Load()}, nil
}

// ReadSegment is File.ReadSegment for one of the parts.
func (f *Folder) ReadSegment(s *schema.Schema, at Segment, out io.Writer) (read SegmentRead, err error) {
	err = f.withPart(at.Part, func(part *File) (err error) {
		read, err = part.ReadSegment(&schema.Schema{Root: f.divide(s.Root).stored}, at, out)
		return err
	})
	return read, err
}

// send writes each batch, and after it where each of its records starts.
func (r *Reader) send(out io.Writer) (err error) {
	var b record.Batch
	var sent []byte
	for footprint := 0; err == nil; {
		if err = r.Next(&b); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if footprint += b.Footprint(); footprint > mostSegmentFootprint {
			return errSegmentTooLarge
		}
		sent = record.AppendSlice(b.AppendTo(sent[:0]), r.starts)
		_, err = out.Write(sent)
	}
	return err
}

// replay takes one batch that a helper sent, or returns io.EOF at the end of the segment.
func (r *Reader) replay(b *record.Batch) error {
	if err := b.Receive(r.relay.current.Batches); err != nil {
		return err
	}
	return record.ReceiveSlice(r.relay.current.Batches, &r.starts)
}
