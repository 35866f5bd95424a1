package javaser

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/jvm"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/wire"
)

// batchPlan describes the classes of a Dataset's cached batches.
type batchPlan struct {
	*plan
	batch, row, buffers, values, text, decimal *descriptor
	// nodes has, by kind, the place of each box, and of the number in a large Decimal.
	nodes map[schema.Kind]*jvm.Node
}

// batchUIDs has what each release derives for its classes, which declare no serialVersionUID.
var batchUIDs = map[conf.Version]struct{ batch, genericRow, row, text, decimal int64 }{
	conf.Spark41: {-482996398858312466, -7446045817396324459, -6253066382716195795, -3992752391184075768, 1715621871942419369},
	conf.Spark35: {595650108177539994, 2160401466163124847, 4311959377598815506, -3901658780279618834, 4482479889479311630},
}

func planBatches(spec wire.Spec) func() wire.BatchEncoder {
	root := &schema.Type{Kind: schema.Tuple}
	for _, k := range []schema.Kind{schema.Boolean, schema.Byte, schema.Short, schema.Int, schema.Long, schema.Float, schema.Double, schema.ScalaBigDecimal} {
		root.Args = append(root.Args, &schema.Type{Kind: k})
	}
	p := &batchPlan{plan: newPlan(&schema.Schema{Root: root}, spec.Conf), nodes: map[schema.Kind]*jvm.Node{}}
	for _, n := range p.model.Root.Items {
		p.nodes[n.Kind] = n
	}
	p.describeBatch(spec.Conf.Spark)
	return func() wire.BatchEncoder { return &batchEncoder{encoder: p.newEncoder(), batchPlan: p} }
}

func (p *batchPlan) describeBatch(version conf.Version) {
	const objects, private = "[Ljava/lang/Object;", "org$apache$spark$sql$types$Decimal$$"
	uids := batchUIDs[version]
	class := func(name string, uid int64, super *descriptor, fields ...field) *descriptor {
		return p.describe(descriptor{name: name, flags: scSerializable, super: super, fields: fields}, uid)
	}
	array := func(name string) *descriptor { return class(name, derivedUID(name, true), nil) }
	p.batch = class(jvm.CachedBatch, uids.batch, nil,
		p.field("numRows", "I", 0), p.field("buffers", "[[B", 0), p.field("stats", "Lorg/apache/spark/sql/catalyst/InternalRow;", 0))
	p.row = class(jvm.GenericInternalRow, uids.genericRow, class("org.apache.spark.sql.catalyst.InternalRow", uids.row, nil), p.field("values", objects, 0))
	p.buffers, p.values = array("[[B"), array("[Ljava.lang.Object;")
	p.text = p.describe(descriptor{name: jvm.UTF8String, flags: scExternalizable | scBlockData}, uids.text)
	p.decimal = class(jvm.SQLDecimal, uids.decimal, nil, p.field(private+"_precision", "I", 0), p.field(private+"_scale", "I", 0),
		p.field(private+"longVal", "J", 0), p.field("decimalVal", "Lscala/math/BigDecimal;", 0))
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
	e.start(tcArray, e.values, nil)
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
		e.blockData(append(binary.BigEndian.AppendUint32(e.scratch[:0], uint32(len(s.Bytes))), s.Bytes...))
		e.byte(tcEndBlockData)
	case s.Kind == schema.JavaBigDecimal:
		e.sqlDecimal(s)
	default:
		e.object(e.nodes[s.Kind], s.Bits, false)
	}
}

// blockData writes bytes as a writeExternal method's reach the stream, a bufferful at a time.
func (e *batchEncoder) blockData(data []byte) {
	const bufferSize = 1024
	for block := range slices.Chunk(data, bufferSize) {
		if len(block) > math.MaxUint8 {
			e.byte(tcBlockDataLong)
			e.int(int32(len(block)))
		} else {
			e.buf = append(e.buf, tcBlockData, byte(len(block)))
		}
		e.buf = append(e.buf, block...)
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
