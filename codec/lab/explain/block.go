// Package explain says what each byte of a block is. It reads a block once to index it, and then
// decodes only the part that is asked about.
package explain

import (
	"context"
	"errors"
	"sort"

	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/wire"
)

// MaxBytes is the largest block that is explained.
const MaxBytes = 64 << 20

// Checkpoints lie at least checkpointBytes apart, and a block has at most mostCheckpoints: each
// holds a decoder's state, which can grow along the stream.
const (
	checkpointBytes = 16 << 10
	mostCheckpoints = 256
)

// Block is an indexed block. It is not safe for concurrent use.
type Block struct {
	// Report describes the block as a whole.
	Report report.Stream

	data        []byte
	root        *schema.Type // nil where the stream is read without types
	checkpoints []position
	// latest is the part last explained, which scrolling asks for again and again.
	latest *part
}

// position is a place between two parts, from which decoding can go on.
type position struct {
	offset, record int64
	decoder        wire.Decoder
}

// New indexes data, as far as it decodes. The schema is nil for a stream that explains itself.
func New(ctx context.Context, data []byte, decoder wire.Decoder, s *schema.Schema) (*Block, error) {
	b := &Block{data: data}
	if s != nil {
		b.root = s.Root
	}
	var notes wire.Notes
	spacing := int64(max(checkpointBytes, len(data)/mostCheckpoints))
	at := position{decoder: decoder}
	b.checkpoints = []position{at.fork()}
	for at.offset < int64(len(data)) {
		if at.offset-b.checkpoints[len(b.checkpoints)-1].offset >= spacing {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			b.checkpoints = append(b.checkpoints, at.fork())
		}
		if _, err := b.advance(&at, &notes); err != nil {
			b.Report.Fault = faultOf(err, at.offset)
			break
		}
	}
	b.Report.Bytes, b.Report.Records = int64(len(data)), at.record
	b.Report.Kinds, b.Report.Fields = Breakdown(&notes, s)
	return b, nil
}

// Data returns all the block's bytes.
func (b *Block) Data() []byte { return b.data }

func faultOf(err error, reached int64) *report.Fault {
	var located *wire.Error
	if errors.As(err, &located) {
		return &report.Fault{Offset: located.Offset, Cause: located.Cause}
	}
	return &report.Fault{Offset: reached, Cause: err.Error()}
}

func (p position) fork() position {
	p.decoder = p.decoder.Fork()
	return p
}

// advance moves past one part, and returns its records.
func (b *Block) advance(at *position, notes *wire.Notes) (*record.Batch, error) {
	c := wire.NewCursor(b.data[at.offset:], at.offset, notes)
	for c.More() {
		records, err := at.decoder.Decode(c)
		at.offset = c.Offset()
		if err != nil {
			return nil, err
		}
		if b.root == nil {
			at.record++ // Without types, each unit is one object of the stream.
			return nil, nil
		}
		if len(records.Records) > 0 {
			at.record += int64(len(records.Records))
			return records, nil
		}
	}
	return nil, nil
}

// readable returns the offset at which the explained bytes end.
func (b *Block) readable() int64 {
	if b.Report.Fault != nil {
		return b.Report.Fault.Offset
	}
	return int64(len(b.data))
}

// checkpointBefore returns the last checkpoint that is not past, or the first.
func (b *Block) checkpointBefore(past func(position) bool) position {
	i := sort.Search(len(b.checkpoints), func(i int) bool { return past(b.checkpoints[i]) })
	return b.checkpoints[max(i-1, 0)]
}

// seek returns the start of the first part whose end is past, or of the last part.
func (b *Block) seek(past func(end position) bool) position {
	from := b.checkpointBefore(past)
	// A scout counts the parts to skip, since a decoder cannot step back.
	skip := 0
	for scout := from.fork(); ; skip++ {
		if _, err := b.advance(&scout, nil); err != nil || past(scout) || scout.offset == int64(len(b.data)) {
			break
		}
	}
	at := from.fork()
	for range skip {
		_, _ = b.advance(&at, nil) // the scout came past without a fault
	}
	return at
}

// Breakdown returns the bytes that notes counted, by kind and by field: first those outside any
// field, and then each field's in declared order.
func Breakdown(notes *wire.Notes, s *schema.Schema) (total report.Breakdown, fields []report.FieldBytes) {
	kinds := func(t wire.Tally) report.Breakdown {
		return report.Breakdown{Values: t[wire.Value], Names: t[wire.Name], Markers: t[wire.Marker]}
	}
	add := func(id string, t *wire.Tally) {
		if t != nil && *t != (wire.Tally{}) {
			fields = append(fields, report.FieldBytes{ID: id, Kinds: kinds(*t)})
		}
	}
	if s != nil {
		// A subclass may have its own copy of a field that it inherits, with the same Type.
		byType := map[*schema.Type]*wire.Tally{}
		for f, tally := range notes.ByField {
			if f == nil {
				continue
			} else if byType[f.Type] == nil {
				byType[f.Type] = new(wire.Tally)
			}
			for kind, size := range tally {
				byType[f.Type][kind] += size
			}
		}
		add("", notes.ByField[nil])
		for _, class := range s.Classes {
			for _, f := range class.OwnFields() {
				add(f.ID(), byType[f.Type])
			}
		}
	}
	return kinds(notes.Total), fields
}
