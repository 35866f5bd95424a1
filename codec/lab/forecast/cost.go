package forecast

import (
	"math"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/job/cache"
	"github.com/kryoscope/kryoscope/codec/jvm/heap"
)

// maxBytes bounds a projected data set in any form: 32 PiB.
const maxBytes = 1 << 55

// cost is the size of a block of any length in one form.
type cost struct {
	perBlock, perRecord float64
	// empty is the size of a block without records.
	empty float64
	// perSlot is the part of perRecord that is a slot of the array holding the objects. While
	// they unroll, that array has spare slots.
	perSlot float64
	// perElement is the number of records that unroll as one: a Dataset's batch.
	perElement int64
	settings   conf.Settings
}

// newCost returns a cost whose perRecord is yet to be set.
func newCost(d *Data, f form) cost {
	c := cost{perElement: 1, settings: d.Settings}
	switch {
	case f.isDataset():
		c.perElement = int64(d.Settings.ColumnarBatchSize)
	case f.isObjects():
		const slots = 64
		empty := heap.New(d.Schema, d.Settings.Spark, f.compressedOops).NewPartition()
		c.perSlot = float64(empty.Estimate(slots)-empty.Estimate(0)) / slots
	}
	return c
}

func (c *cost) bytes(records int64) float64 {
	if records == 0 {
		return c.empty
	}
	return c.perBlock + c.perRecord*float64(records)
}

func (c *cost) profile(records int64) *cache.Profile {
	sizeAt := func(elements int64) int64 {
		n := min(elements*c.perElement, records)
		return int64(c.bytes(n) + c.perSlot*float64(cache.Slots(n)-n))
	}
	elements := (records + c.perElement - 1) / c.perElement
	p := cache.Unroll(c.settings, elements, sizeAt, int64(math.Round(c.bytes(records))))
	p.Records = records
	return &p
}

// margin bounds the true cost per record, as factors of the projected one.
type margin struct {
	low, high float64
	// crowding is how many times its even share of the rows an early partition may hold.
	crowding float64
}
