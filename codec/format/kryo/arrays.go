package kryo

import (
	"github.com/kryoscope/kryoscope/codec/jvm"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/wire"
)

// Arrays is wire.Arrays. One is a single object graph, so it names each class only once.
func Arrays(spec wire.Spec, erased bool) (func(length int) wire.ArrayEncoder, error) {
	p, err := newPlan(jvm.New(wire.ArrayOf(spec.Schema), spec.Conf.Spark), spec.Conf, spec.Register)
	array := p.classes[p.model.Root.Family.ID]
	if erased {
		array = p.objectArrays[1]
	}
	return func(length int) wire.ArrayEncoder { return &arrayEncoder{p.newEncoder(), array, length} }, err
}

type arrayEncoder struct {
	*encoder
	whole  *class
	length int
}

func (e *arrayEncoder) open(out *wire.Output) {
	if e.begin(out); e.record == 0 {
		e.record++
		e.private(e.whole, e.model.Root)
		e.varint(e.length + 1)
	}
}

func (e *arrayEncoder) Encode(out *wire.Output, b *record.Batch, v record.Value) error {
	e.open(out)
	e.b = b
	e.seen.NextRecord()
	switch component, n := e.whole.component, e.model.Root.Items[0]; {
	case e.whole.serializer == primitiveArray:
		e.primitives(component.Kind, []record.Value{v})
	case component.Final:
		if component.watched {
			e.meet(component, n, false)
		}
		e.objectOrNull(component, n, v)
	default:
		e.classAndObject(n, v)
	}
	e.end()
	return e.err()
}

func (e *arrayEncoder) NextResult() { e.seen.Unshare(e.model, false) }

func (e *arrayEncoder) Close(out *wire.Output) {
	e.open(out)
	e.flush()
	e.end()
}
