package measure

import (
	"github.com/kryoscope/kryoscope/codec/compress"
	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/jvm/heap"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/wire"
)

// Form is one shape that records take in a block.
type Form struct {
	// Name tells apart the forms whose bytes can differ under the same settings.
	Name string
	Spec wire.Spec
	// Err says why Spark would throw. The encoder and the codec are then nil.
	Err error
	// NewEncoder is nil for plain objects. Codec reads its bytes back, where something can.
	NewEncoder func() wire.Encoder
	Codec      wire.Codec
	// Batches marks a Dataset's, which fill a block batch by batch.
	Batches bool
	// OnHeap marks what Spark holds as objects, whose references are Wide in a large heap.
	OnHeap, Wide bool
	// Compression names the method around the bytes, or is empty.
	Compression string
	// Counted, if set, may know the size of all the records without encoding them.
	Counted func() (size int64, known bool)
	// Make is set where a cache's prediction holds something other than the records: it adds that to
	// a batch. Spec has its schema.
	Make func(to, from *record.Batch, v record.Value) record.Value
}

// IsObjects reports whether the form is the user's own objects.
func (f Form) IsObjects() bool { return f.OnHeap && !f.Batches }

// Widened returns the form in a heap whose references are wide, or not.
func (f Form) Widened(wide bool) Form {
	f.Wide = wide && f.OnHeap
	return f
}

// Basis says how far the size of given records in this form can be trusted. A compressed
// size depends on every byte, and not only on their number.
func (f Form) Basis() report.Basis {
	if f.Compression != "" && (!compress.Exact(f.Compression) || f.Codec != nil && f.Codec.Facts().Differs) {
		return report.Estimated
	}
	return report.Exact
}

// ErrorBound returns how far that size may lie from Spark's, as a fraction of it.
func (f Form) ErrorBound() float64 {
	if f.Basis() == report.Exact {
		return 0
	}
	return compress.ErrorBound
}

// Heap returns the model that sizes plain objects.
func (f Form) Heap() *heap.Model { return heap.New(f.Spec.Schema, f.Spec.Conf.Spark, !f.Wide) }

// Key is all that the size of some records in a form depends on.
type Key struct {
	name, compression string
	wide              bool
	settings          conf.Settings
}

// Key returns the form's.
func (f Form) Key() Key {
	s := f.Spec.Conf
	s.MemoryFraction, s.StorageFraction, s.TestingMemory, s.ReservedMemory = 0, 0, 0, 0
	s.OffHeapEnabled, s.OffHeapSize, s.RDDCompress, s.CompressionCodec = false, 0, false, ""
	return Key{f.Name, f.Compression, f.Wide, s}
}

// Distinct returns one form of each key, and for each of the given forms its place among those.
func Distinct(forms []Form) (distinct []Form, places []int) {
	byKey := map[Key]int{}
	for _, f := range forms {
		if _, known := byKey[f.Key()]; !known {
			byKey[f.Key()], distinct = len(distinct), append(distinct, f)
		}
		places = append(places, byKey[f.Key()])
	}
	return distinct, places
}
