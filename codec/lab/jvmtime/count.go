package jvmtime

import (
	"slices"

	"github.com/kryoscope/kryoscope/codec/measure"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/wire"
)

// The sample is bounded, so that counting takes about as long for any file. A few records are
// repeated, so that a stream's start weighs no more than in a real block.
const (
	countedFootprint = 256 << 10
	countedRecords   = 400
)

func wanted(s measure.Sample) int {
	return max(int(min(countedRecords, countedFootprint/s.Footprint)), 1)
}

// Copies returns how many times over a sample makes a block that is long enough.
func Copies(s measure.Sample) int { return max(wanted(s)/max(s.Records, 1), 1) }

// Count returns what a serializer does for a record of a sample, on average. It reports false where
// the format is none of the JVM's, or fails on the records.
func Count(f wire.Format, form measure.Form, sample measure.Sample) (counts wire.Counts, ok bool) {
	if f.Counter == nil || form.Codec == nil || sample.Records == 0 {
		return counts, false
	}
	var block wire.Output
	sample = sample.Take(wanted(sample))
	batches, count := slices.Repeat(sample.Batches, Copies(sample)), f.Counter(form.Spec.Conf)
	notes := wire.Notes{Each: func(term *wire.Term, bytes []byte) { count(&counts, term, bytes) }}
	if wire.EncodeBlock(form.Codec, &block, batches) != nil || wire.DecodeBlock(form.Codec, block.Bytes, &notes) != nil {
		return counts, false
	}
	counts[wire.Bytes], counts[wire.Flushes] = float64(block.Len()), float64(len(block.Flushes))
	for _, b := range batches {
		for _, v := range b.Records {
			counts[wire.Records]++
			countShape(&counts, b, form.Spec.Schema.Root, v)
		}
	}
	// A decoder notes an array's numbers one by one, as it does those of fields.
	counts[wire.Primitives] = max(counts[wire.Primitives]-counts[wire.PrimitiveItems], 0)
	records := counts[wire.Records]
	for i := range counts {
		counts[i] /= records
	}
	return counts, true
}

// countShape adds the work that leaves no mark of its own in the bytes, such as filling a hash table.
func countShape(counts *wire.Counts, b *record.Batch, t *schema.Type, v record.Value) {
	switch k := t.Kind; {
	case k.IsPrimitive() || v == record.Null:
	case k >= schema.JavaBigDecimal && k <= schema.ScalaBigInt:
		counts[wire.BigNumbers]++
	case k >= schema.UtilDate && k <= schema.Temporal:
		counts[wire.Times]++
	case k.IsScalar():
	case k == schema.Array && t.Args[0].IsRaw():
		if t.Args[0].Kind != schema.Byte {
			counts[wire.PrimitiveItems] += float64(v.Len())
		}
	case k == schema.Union:
		i, variant := b.Variant(v)
		countShape(counts, b, t.Args[i], variant)
	default:
		switch k {
		case schema.Seq:
			counts[wire.Collections]++
			counts[wire.Items] += float64(v.Len())
		case schema.Set, schema.Map:
			counts[wire.HashedCollections]++
			counts[wire.HashedItems] += float64(v.Len() / len(t.Args))
		}
		if k >= schema.Seq && !t.IsJava() {
			counts[wire.ScalaCollections]++
		}
		for i, item := range b.Items(v) {
			if k == schema.Object {
				if t.Class.Fields[i].Transient {
					continue
				}
				counts[wire.Fields]++
			}
			countShape(counts, b, t.Item(i), item)
		}
	}
}
