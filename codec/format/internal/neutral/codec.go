package neutral

import (
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/wire"
)

// Codec is a wire.Codec whose records stand alone: there is no header, and no state passes from
// one record to the next.
type Codec struct {
	Spec  wire.Spec
	Write func(*Writer, record.Value)
	Read  func(*Reader) record.Value

	Definition string
	Notes      []string
	// KeepsSurrogates is set for a format that can escape half of a surrogate pair.
	KeepsSurrogates bool
	// Loses, if set, adds the format's own losses to those that all share.
	Loses func(*schema.Type) string
}

// NewEncoder implements wire.Codec.
func (c *Codec) NewEncoder() wire.Encoder { return &encoder{write: c.Write} }

// NewDecoder implements wire.Codec.
func (c *Codec) NewDecoder() wire.Decoder { return &decoder{read: c.Read} }

// Facts implements wire.Codec.
func (c *Codec) Facts() wire.Facts {
	return wire.Facts{Notes: c.Notes, Definition: c.Definition, Loses: c.loses}
}

func (c *Codec) loses(at record.Place) string {
	switch t := at.Type; {
	case at.Field != nil && omitted(at.Field) != "":
		return omitted(at.Field)
	case t.Kind == schema.Option && absences(t, c.Spec.Nulls) > 1:
		return "the format has one way to say that nothing is there, so null, Some(null) and Some(None) come back as None"
	case t.Kind == schema.Object && c.Spec.Nulls[t] && absences(t, c.Spec.Nulls) > 1:
		return "a value class is written as its value, so one that holds nothing comes back as null"
	case (t.Kind == schema.String || t.Kind == schema.Char) && !c.KeepsSurrogates:
		return "UTF-8 cannot hold half of a surrogate pair, which comes back as a question mark"
	case c.Loses != nil:
		return c.Loses(t)
	}
	return ""
}

type encoder struct {
	write  func(*Writer, record.Value)
	writer Writer
}

func (e *encoder) Encode(out *wire.Output, b *record.Batch, v record.Value) error {
	w := &e.writer
	w.Out, w.Batch, w.err = out.Bytes, b, nil
	e.write(w, v)
	if w.err == nil {
		out.Bytes = w.Out
	}
	w.Out, w.Batch = nil, nil
	return w.err
}

func (*encoder) Close(*wire.Output) {}

type decoder struct {
	read   func(*Reader) record.Value
	reader Reader
}

func (d *decoder) Decode(c *wire.Cursor) (*record.Batch, error) {
	r := &d.reader
	r.Cursor, r.Stack = c, r.Stack[:0]
	r.Batch.Reset()
	v := d.read(r)
	if c.Failed() {
		return nil, c.Err()
	}
	r.Batch.Records = append(r.Batch.Records, v)
	return &r.Batch, nil
}

func (d *decoder) Fork() wire.Decoder { return &decoder{read: d.read} }
