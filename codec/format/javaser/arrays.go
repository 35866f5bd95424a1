package javaser

import (
	"github.com/kryoscope/kryoscope/codec/jvm"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/wire"
)

// Arrays is wire.Arrays. The stream is never reset inside one.
func Arrays(spec wire.Spec, erased bool) (func(length int) wire.ArrayEncoder, error) {
	p := newPlan(jvm.New(wire.ArrayOf(spec.Schema), spec.Conf.Spark), spec.Conf)
	class := p.classes[p.model.Root.Family.ID].descriptor
	if erased {
		class = p.objects
	}
	return func(length int) wire.ArrayEncoder { return &arrayEncoder{p.newEncoder(), class, length} }, nil
}

type arrayEncoder struct {
	*encoder
	class  *descriptor
	length int
}

func (e *arrayEncoder) open(out *wire.Output) {
	first := !e.started
	if e.begin(out); first {
		e.start(tcArray, e.class, nil)
		e.int(int32(e.length))
	}
}

func (e *arrayEncoder) Encode(out *wire.Output, b *record.Batch, v record.Value) error {
	e.open(out)
	e.b = b
	e.seen.NextRecord()
	if element := e.model.Root.Items[0]; element.Raw && e.class != e.objects {
		e.primitive(element.Kind, v)
	} else {
		e.object(element, v, false)
	}
	out.Bytes = e.buf
	return e.fault
}

func (e *arrayEncoder) NextResult() { e.seen.Unshare(e.model, true) }

func (e *arrayEncoder) Close(out *wire.Output) {
	e.open(out)
	e.written(out)
	e.encoder.Close(out)
}
