package javaser

import (
	"github.com/kryoscope/kryoscope/codec/jvm"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/wire"
)

// PairDecoder starts reading a block that Pairs wrote.
func PairDecoder(spec wire.Spec, pair wire.Pair) wire.PairDecoder {
	return &decoder{plan: newPlan(jvm.NewPairs(spec, pair), spec.Conf)}
}

func (d *decoder) DecodeItem(c *wire.Cursor, item int, as *schema.Field) (*record.Batch, error) {
	d.begin(c)
	c.OpenField(as)
	v := d.value(d.model.Root.Items[item])
	c.Close()
	d.resets()
	d.b.Records = append(d.b.Records, v)
	return &d.b, c.Err()
}
