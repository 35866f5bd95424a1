package kryo

import (
	"github.com/kryoscope/kryoscope/codec/jvm"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/wire"
)

// Pairs plans the blocks of a shuffle. An encoder keeps nothing between pairs, so one can write
// many blocks side by side.
func Pairs(spec wire.Spec, pair wire.Pair) (func() wire.PairEncoder, error) {
	p, err := newPlan(jvm.NewPairs(spec, pair), spec.Conf, spec.Register)
	return func() wire.PairEncoder { return pairEncoder{p.newEncoder()} }, err
}

type pairEncoder struct{ *encoder }

func (e pairEncoder) Encode(out *wire.Output, b *record.Batch, key, value record.Value) error {
	for i, v := range [...]record.Value{key, value} {
		e.start(out, b)
		e.classAndObject(e.model.Root.Items[i], v)
		e.end()
		if err := e.err(); err != nil {
			return err
		}
	}
	return nil
}
