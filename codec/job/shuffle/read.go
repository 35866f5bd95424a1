package shuffle

import (
	"math"
	"slices"

	"github.com/kryoscope/kryoscope/codec/format/javaser"
	"github.com/kryoscope/kryoscope/codec/format/kryo"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/wire"
)

// NewBlockTask starts the task of a partition, to write only one reducer's block and keep its bytes.
func (p *Plan) NewBlockTask(partition, reducer int) *Task {
	t := p.NewTask(math.MaxInt)
	t.Start(partition, reducer)
	t.blocks.until, t.blocks.piece = reducer+1, math.MaxInt
	return t
}

// Kept returns how many bytes such a task has written so far.
func (t *Task) Kept() int {
	if len(t.blocks.used) == 0 {
		return 0
	}
	return len(t.blocks.used[0].out.Bytes)
}

// FinishBlock ends such a task, and returns its block before compression, and its size as written.
// A block without records has no bytes.
func (t *Task) FinishBlock() (data []byte, size int64, _ error) {
	written, err := t.Finish()
	if err != nil || len(written.Blocks) == 0 {
		return nil, 0, err
	}
	// The stream is spare by now, and its buffer is as it was left.
	return t.blocks.spare[0].out.Bytes[:written.Blocks[0].Raw], written.Blocks[0].Bytes, nil
}

// NewDecoder starts reading a block, and returns the schema of what it gives: a Dataset's rows, or
// objects with the fields key and value.
func (p *Plan) NewDecoder() (wire.Decoder, *schema.Schema) {
	spec, items := p.Form.Spec, kryo.PairDecoder
	if p.Key.sql {
		return p.Form.Codec.NewDecoder(), spec.Schema
	} else if p.Format.Registration == wire.NoRegistry {
		items = javaser.PairDecoder
	}
	// Bytes are told apart by their field's Type, which the key may share with a field of the value.
	s, class := *spec.Schema, &schema.Class{Path: []string{"Pair"}}
	class.Fields = []*schema.Field{{Name: "key", Type: new(*p.pair.Key), Owner: class}, {Name: "value", Type: new(*p.pair.Value), Owner: class}}
	s.Root, s.Classes = &schema.Type{Kind: schema.Object, Class: class}, slices.Insert(slices.Clip(s.Classes), 0, class)
	return &pairDecoder{items: items(spec, p.pair), fields: class.Fields}, &s
}

type pairDecoder struct {
	items  wire.PairDecoder
	fields []*schema.Field
	// b has copies, since a stream may be reset between a key and its value.
	b record.Batch
}

func (d *pairDecoder) Decode(c *wire.Cursor) (*record.Batch, error) {
	d.b.Reset()
	pair := d.b.New(len(d.fields))
	for i, f := range d.fields {
		item, err := d.items.DecodeItem(c, i, f)
		if err != nil {
			return nil, err
		}
		d.b.Set(pair, i, d.b.Copy(item, f.Type, item.Records[0]))
	}
	d.b.Records = append(d.b.Records, pair)
	return &d.b, nil
}

func (d *pairDecoder) Fork() wire.Decoder {
	return &pairDecoder{items: d.items.Fork().(wire.PairDecoder), fields: d.fields}
}
