package forecast

import (
	"math"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/job/cache"
	"github.com/kryoscope/kryoscope/codec/measure"
)

// estimate is a figure with its range.
type estimate struct{ low, likely, high float64 }

func sure(x float64) estimate { return estimate{x, x, x} }

func (e estimate) plus(o estimate) estimate {
	return estimate{e.low + o.low, e.likely + o.likely, e.high + o.high}
}

func (e estimate) times(x float64) estimate { return estimate{e.low * x, e.likely * x, e.high * x} }

// widened moves the ends out by fractions of the likeliest figure.
func (e estimate) widened(below, above float64) estimate {
	return estimate{max(e.low-below*e.likely, 0), e.likely, e.high + above*e.likely}
}

// curve is the size of a block of any length in one form.
type curve struct {
	// block is for a block that has records, and empty the size of one that has none.
	block func(records int64) estimate
	empty float64
	// perSlot is what a slot of the array that holds objects takes. While they unroll, that array
	// has spare slots.
	perSlot float64
	// perElement is the number of records that unroll as one: a Dataset's batch.
	perElement int64
	settings   conf.Settings
}

// newCurve returns a curve whose block is yet to be set.
func newCurve(f measure.Form) curve {
	c := curve{perElement: 1, settings: f.Spec.Conf}
	switch {
	case f.Batches:
		c.perElement = int64(c.settings.ColumnarBatchSize)
	case f.IsObjects():
		const slots = 64
		empty := f.Heap().NewPartition()
		c.perSlot = float64(empty.Estimate(slots)-empty.Estimate(0)) / slots
	}
	return c
}

func line(perBlock, perRecord float64) func(int64) estimate {
	return func(records int64) estimate { return sure(perBlock + perRecord*float64(records)) }
}

func (c curve) bytes(records int64) float64 {
	if records == 0 {
		return c.empty
	}
	return c.block(records).likely
}

// slope returns what a long block costs once, and for each record.
func (c curve) slope() (perBlock, perRecord float64) {
	long := 1000 * c.perElement
	perRecord = max((c.bytes(2*long)-c.bytes(long))/float64(long), math.SmallestNonzeroFloat32)
	return max(c.bytes(long)-perRecord*float64(long), 0), perRecord
}

// scaled returns the curve with every block so many times as large.
func (c curve) scaled(factor float64) curve {
	block := c.block
	c.block = func(records int64) estimate { return block(records).times(factor) }
	return c
}

func (c curve) profile(records int64) *cache.Profile {
	sizeAt := func(elements int64) int64 {
		n := min(elements*c.perElement, records)
		return int64(c.bytes(n) + c.perSlot*float64(cache.Slots(n)-n))
	}
	elements := (records + c.perElement - 1) / c.perElement
	p := cache.Unroll(c.settings, elements, sizeAt, int64(math.Round(c.bytes(records))))
	p.Records = records
	return &p
}
