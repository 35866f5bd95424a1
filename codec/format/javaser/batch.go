package javaser

import (
	"github.com/kryoscope/kryoscope/codec/jvm"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/wire"
)

// batchPlan describes the classes of a Dataset's cached batches.
type batchPlan struct {
	*plan
	batch, row, buffers, text, decimal *descriptor
	// nodes has, by kind, the place of each box, and of the number in a large Decimal.
	nodes map[schema.Kind]*jvm.Node
}

func planBatches(spec wire.Spec) func() wire.BatchEncoder {
	root := &schema.Type{Kind: schema.Tuple}
	for _, k := range []schema.Kind{schema.Boolean, schema.Byte, schema.Short, schema.Int, schema.Long, schema.Float, schema.Double, schema.ScalaBigDecimal} {
		root.Args = append(root.Args, &schema.Type{Kind: k})
	}
	p := &batchPlan{plan: newPlan(jvm.New(&schema.Schema{Root: root}, spec.Conf.Spark), spec.Conf), nodes: map[schema.Kind]*jvm.Node{}}
	for _, n := range p.model.Root.Items {
		p.nodes[n.Kind] = n
	}
	p.batch, p.row, p.text, p.decimal = p.library(jvm.CachedBatch), p.library(jvm.GenericInternalRow), p.library(jvm.UTF8String), p.library(jvm.SQLDecimal)
	p.buffers = p.library("[[B")
	return func() wire.BatchEncoder { return &batchEncoder{encoder: p.newEncoder(), batchPlan: p} }
}

type batchEncoder struct {
	*encoder
	*batchPlan
	numbers record.Batch
	// previous is the handle of the last Decimal.
	previous int
}

func (e *batchEncoder) Encode(out *wire.Output, batch *wire.CachedBatch) {
	e.begin(out)
	e.numbers.Reset()
	e.b = &e.numbers
	e.start(tcObject, e.batch, nil)
	e.int(int32(batch.Rows))
	e.start(tcArray, e.buffers, nil)
	e.int(int32(len(batch.Buffers)))
	for _, buffer := range batch.Buffers {
		e.start(tcArray, e.encoder.bytes, nil)
		e.int(int32(len(buffer)))
		e.buf = append(e.buf, buffer...)
	}
	e.start(tcObject, e.row, nil)
	e.start(tcArray, e.encoder.objects, nil)
	e.int(int32(len(batch.Stats)))
	for _, stat := range batch.Stats {
		e.stat(stat)
	}
	e.written(out)
}

func (e *batchEncoder) stat(s wire.Stat) {
	switch {
	case s.Kind == 0:
		e.byte(tcNull)
	case s.Again:
		e.reference(e.previous)
	case s.Kind == schema.String:
		e.start(tcObject, e.text, nil)
		start := len(e.buf)
		e.int(int32(len(s.Bytes)))
		e.buf = append(e.buf, s.Bytes...)
		e.endBlock(start)
		e.byte(tcEndBlockData)
	case s.Kind == schema.JavaBigDecimal:
		e.sqlDecimal(s)
	default:
		e.object(e.nodes[s.Kind], s.Bits, false)
	}
}

func (e *batchEncoder) sqlDecimal(s wire.Stat) {
	e.start(tcObject, e.decimal, nil)
	e.previous = e.handles - 1
	e.int(int32(s.Precision))
	e.int(int32(s.Scale))
	if e.long(s.Bits.Int()); s.Bytes == nil {
		e.byte(tcNull)
		return
	}
	// Spark makes the BigInteger from bytes, so even a small one is no constant of the JVM's.
	n := e.nodes[schema.ScalaBigDecimal]
	e.start(tcObject, e.descriptorOf(n), nil)
	e.int(hashNotComputed)
	e.start(tcObject, e.descriptorOf(n.Inner), nil)
	e.int(int32(s.Scale))
	e.scalar(n.Inner.Inner, e.b.AddBytes(s.Bytes), nil, false)
	e.byte(tcEndBlockData)
	e.defaultMathContext()
}
