package kryo

import (
	"slices"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/jvm"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/wire"
)

// batchEncoder writes a Dataset's cached batches.
type batchEncoder struct {
	output
	registry registry
	settings conf.Settings

	// named lists the classes that this batch has spelled out, and missing all that it looked up in vain.
	named, missing []string
	// objects counts this batch's objects, and previous is the number of its last Decimal.
	objects, previous int
}

func newBatchEncoder(settings conf.Settings, r registry) *batchEncoder {
	return &batchEncoder{output: output{unsafe: settings.KryoUnsafe}, registry: r, settings: settings}
}

func planBatches(spec wire.Spec) func() wire.BatchEncoder {
	r := sparkRegistries[spec.Conf.Spark]().with(cleaned(spec.Register))
	return func() wire.BatchEncoder { return newBatchEncoder(spec.Conf, r) }
}

// BatchClasses lists the classes in a batch that neither Spark nor the list registers, by first use.
func BatchClasses(settings conf.Settings, register []string, batch *wire.CachedBatch) []string {
	e := newBatchEncoder(settings, sparkRegistries[settings.Spark]().with(cleaned(register)))
	e.Encode(new(wire.Output), batch)
	return e.missing
}

func (e *batchEncoder) Encode(out *wire.Output, batch *wire.CachedBatch) {
	e.named, e.objects = e.named[:0], 0
	e.begin(out)
	e.classAndObject(jvm.CachedBatch)
	if e.settings.Spark < conf.Spark41 {
		e.fieldByField(batch)
	} else {
		e.bySparksSerializer(batch)
	}
	e.classAndObject(jvm.GenericInternalRow)
	e.classAndObject("[Ljava.lang.Object;")
	e.varint(len(batch.Stats) + 1)
	for _, stat := range batch.Stats {
		e.stat(stat)
	}
	e.end()
}

func (e *batchEncoder) fieldByField(batch *wire.CachedBatch) {
	e.lookUp("[[B")
	e.object()
	e.varint(len(batch.Buffers) + 1)
	for _, buffer := range batch.Buffers {
		e.object()
		e.varint(len(buffer) + 1)
		e.bytes(buffer)
	}
	e.signed(int64(batch.Rows), 4)
}

func (e *batchEncoder) bySparksSerializer(batch *wire.CachedBatch) {
	e.fixed(uint64(batch.Rows), 4)
	e.fixed(uint64(len(batch.Buffers)+1), 4)
	for _, buffer := range batch.Buffers {
		e.fixed(uint64(len(buffer)+1), 4)
		e.bytes(buffer)
	}
}

func (e *batchEncoder) stat(s wire.Stat) {
	switch {
	case s.Kind == 0:
		e.byte(null)
	case s.Again && e.settings.ReferenceTracking:
		e.class(jvm.SQLDecimal)
		e.varint(e.previous + firstID)
	case s.Kind == schema.String:
		e.classAndObject(jvm.UTF8String)
		e.fixed(uint64(len(s.Bytes)), 4)
		e.bytes(s.Bytes)
	case s.Kind == schema.JavaBigDecimal:
		e.sqlDecimal(s)
	default:
		e.class(jvm.BoxName(s.Kind))
		e.primitive(s.Kind, s.Bits)
	}
}

func (e *batchEncoder) sqlDecimal(s wire.Stat) {
	e.previous = e.objects
	if e.classAndObject(jvm.SQLDecimal); s.Bytes == nil {
		e.byte(null)
	} else {
		e.objects++
		e.byte(notNull)
		e.classAndObject("java.math.BigDecimal")
		e.varint(len(s.Bytes) + 1)
		e.bytes(s.Bytes)
		e.signed(int64(s.Scale), 4)
	}
	e.signed(int64(s.Precision), 4)
	e.signed(int64(s.Scale), 4)
	e.signed(s.Bits.Int(), 8)
}

func (e *batchEncoder) classAndObject(name string) {
	e.class(name)
	e.object()
}

func (e *batchEncoder) object() {
	if e.settings.ReferenceTracking {
		e.objects++
		e.byte(notNull)
	}
}

func (e *batchEncoder) lookUp(name string) int {
	id := e.registry.id(name)
	if id == unregistered && !slices.Contains(e.missing, name) {
		e.missing = append(e.missing, name)
	}
	return id
}

func (e *batchEncoder) class(name string) {
	if id := e.lookUp(name); id != unregistered {
		e.varint(id + firstID)
		return
	}
	e.byte(byName)
	if number := slices.Index(e.named, name); number >= 0 {
		e.varint(number)
		return
	}
	e.varint(len(e.named))
	e.named = append(e.named, name)
	e.string([]byte(name))
}
