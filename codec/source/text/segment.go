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
	Surveyed           surveyed `json:",omitzero"`
	// Batches is for the receiver to set, to all that ReadSegment wrote.
	Batches io.Reader `json:"-"`
}

var errSegmentTooLarge = errors.New("the segment's records are too large to send")

// ReadSegment writes a segment's batches to out or, with no schema, surveys its types, for the Help of
// another core. f must serve nothing else. An error need not be the file's, since the segment may
// start inside a record.
func (f *File) ReadSegment(s *schema.Schema, at Segment, out io.Writer) (read SegmentRead, err error) {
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
	if e := (extent{last: at.End, oneLine: at.OneLine}); s == nil {
		read, err = f.surveySegment(w, e)
	} else {
		read, err = f.sendSegment(w, e, s.Root, out)
	}
	if err == nil && w.offset() == near.src.Size() && w.offset() < f.text.src.Size() {
		err = errSegmentTooLarge
	}
	read.From, read.To, read.Breaks = from, w.offset(), w.line(0)-1
	read.Misfit, read.SpansLines = f.Misfit(), f.found.spansLines.Load()
	return read, err
}

// ReadSegment is File.ReadSegment for one of the parts.
func (f *Folder) ReadSegment(s *schema.Schema, at Segment, out io.Writer) (read SegmentRead, err error) {
	if s != nil {
		s = &schema.Schema{Root: f.divide(s.Root).stored}
	}
	err = f.withPart(at.Part, func(part *File) (err error) {
		read, err = part.ReadSegment(s, at, out)
		return err
	})
	return read, err
}

func (f *File) surveySegment(w *window, e extent) (read SegmentRead, err error) {
	in := f.newInference(0)
	in.relay = f.newRelay(w, e, &read.Notes)
	err = in.run(func() error { return nil })
	read.Surveyed = in.survey.learnt()
	read.Surveyed.Records = in.records
	return read, err
}

// sendSegment writes each batch, and after it where each of its records starts.
func (f *File) sendSegment(w *window, e extent, root *schema.Type, out io.Writer) (SegmentRead, error) {
	r, err := f.readerOn(w, root, e)
	var b record.Batch
	var sent []byte
	for footprint := 0; err == nil; {
		if err = r.Next(&b); errors.Is(err, io.EOF) {
			return SegmentRead{Notes: *r.notes}, nil
		} else if err != nil {
			break
		}
		if footprint += b.Footprint(); footprint > mostSegmentFootprint {
			return SegmentRead{}, errSegmentTooLarge
		}
		sent = record.AppendSlice(b.AppendTo(sent[:0]), r.starts)
		_, err = out.Write(sent)
	}
	return SegmentRead{}, err
}

// replay takes one batch that a helper sent, or returns io.EOF at the end of the segment.
func (r *Reader) replay(b *record.Batch) error {
	if err := b.Receive(r.taken.Batches); err != nil {
		return err
	}
	return record.ReceiveSlice(r.taken.Batches, &r.starts)
}
