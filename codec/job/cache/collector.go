package cache

import (
	"fmt"
	"math/bits"
	"strings"
)

const mib = 1 << 20

// Collector is one of HotSpot's garbage collectors, which decides how much of a heap Spark gets.
type Collector struct {
	ID, Title string
	// survivorShare divides the young generation, a third of the heap, to give the survivor space
	// that the collector keeps empty. Both are whole multiples of spaceAlignment. G1 keeps none.
	survivorShare, spaceAlignment int64
	// narrowUpTo is the largest heap in which references take 4 bytes.
	narrowUpTo int64
}

// Collectors lists the modelled collectors, the default first.
var Collectors = []Collector{
	{"g1", "G1", 0, 0, 32736 * mib},
	{"serial", "Serial", 10, 64 << 10, 32766 * mib},
	{"parallel", "Parallel", 3, 512 << 10, 32766 * mib},
}

// ParseCollector finds a collector by its ID or its flag, such as -XX:+UseParallelGC.
func ParseCollector(name string) (Collector, error) {
	id := strings.TrimSuffix(strings.TrimPrefix(strings.ToLower(strings.TrimSpace(name)), "-xx:+use"), "gc")
	var ids []string
	for _, c := range Collectors {
		if c.ID == id {
			return c, nil
		}
		ids = append(ids, c.ID)
	}
	return Collector{}, fmt.Errorf("%q is not a modelled collector; choose from %s", name, strings.Join(ids, ", "))
}

// WideReferences reports whether references take 8 bytes in a heap of this size.
func (c Collector) WideReferences(heap int64) bool { return heap > c.narrowUpTo }

// align rounds -Xmx up as the JVM does: to 2 MiB, and under G1 to whole regions.
func (c Collector) align(xmx int64) int64 {
	unit := int64(2 * mib)
	if c.survivorShare == 0 {
		unit = min(int64(1)<<bits.Len64(uint64(max(xmx/2048, unit)-1)), 32*mib)
	}
	return roundUp(xmx, unit)
}

// MaxMemory returns what Runtime.maxMemory gives for -Xmx.
func (c Collector) MaxMemory(xmx int64) int64 {
	heap := c.align(xmx)
	if c.survivorShare == 0 {
		return heap
	}
	young := heap / 3 / c.spaceAlignment * c.spaceAlignment
	return heap - young/c.survivorShare/c.spaceAlignment*c.spaceAlignment
}

func roundUp(n, unit int64) int64 { return (n + unit - 1) / unit * unit }

// HasRegions reports whether the heap is made of them, as G1's is.
func (c Collector) HasRegions() bool { return c.survivorShare == 0 }
