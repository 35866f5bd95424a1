package javaser

import (
	"github.com/kryoscope/kryoscope/codec/jvm"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/wire"
)

// Pairs plans the blocks of a shuffle. A key that is a field of its value is written once, unless
// the stream is reset between the two.
func Pairs(spec wire.Spec, pair wire.Pair) (func() wire.PairEncoder, error) {
	p := newPlan(jvm.NewPairs(spec, pair), spec.Conf)
	return func() wire.PairEncoder { return pairEncoder{p.newEncoder()} }, nil
}

type pairEncoder struct{ *encoder }

func (e pairEncoder) Encode(out *wire.Output, b *record.Batch, key, value record.Value) error {
	e.b = b
	e.seen.NextRecord()
	for i, v := range [...]record.Value{key, value} {
		e.begin(out)
		e.object(e.model.Root.Items[i], v, i == 0)
		e.written(out)
	}
	return e.fault
}

func (e pairEncoder) Close(out *wire.Output) {
	e.encoder.Close(out)
	e.seen.Reset()
	e.started, e.sinceReset, e.handles, e.fault = false, 0, 0, nil
}
