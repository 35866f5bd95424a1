package kryo

import (
	"github.com/kryoscope/kryoscope/codec/jvm"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/wire"
)

// PairDecoder starts reading a block that Pairs wrote.
func PairDecoder(spec wire.Spec, pair wire.Pair) wire.PairDecoder {
	p, _ := newPlan(jvm.NewPairs(spec, pair), spec.Conf, spec.Register) // Pairs had no error
	return &decoder{plan: p}
}

func (d *decoder) DecodeItem(c *wire.Cursor, item int, as *schema.Field) (*record.Batch, error) {
	c.OpenField(as)
	defer c.Close()
	return d.decodeAt(d.model.Root.Items[item], c)
}
