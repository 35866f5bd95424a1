// Package cache is Spark's block store: how a heap becomes storage memory, and how partitions
// are unrolled into it, spilled, dropped, evicted and promoted. It knows sizes, not formats.
package cache

import (
	"fmt"
	"strings"
)

// Level is a storage level.
type Level struct {
	Name                     string
	Memory, Disk, Serialized bool
}

// The modelled storage levels.
var (
	MemoryOnly       = Level{Name: "MEMORY_ONLY", Memory: true}
	MemoryOnlySer    = Level{Name: "MEMORY_ONLY_SER", Memory: true, Serialized: true}
	MemoryAndDisk    = Level{Name: "MEMORY_AND_DISK", Memory: true, Disk: true}
	MemoryAndDiskSer = Level{Name: "MEMORY_AND_DISK_SER", Memory: true, Disk: true, Serialized: true}
	DiskOnly         = Level{Name: "DISK_ONLY", Disk: true, Serialized: true}
)

// Levels lists the modelled storage levels.
var Levels = []Level{MemoryOnly, MemoryOnlySer, MemoryAndDisk, MemoryAndDiskSer, DiskOnly}

// ParseLevel finds a level by its name, in any case, with or without "StorageLevel." before it.
func ParseLevel(name string) (Level, error) {
	bare := strings.TrimPrefix(strings.ToUpper(strings.TrimSpace(name)), "STORAGELEVEL.")
	var names []string
	for _, level := range Levels {
		if level.Name == bare {
			return level, nil
		}
		names = append(names, level.Name)
	}
	return Level{}, fmt.Errorf("%q is not a modelled storage level; choose from %s", name, strings.Join(names, ", "))
}

// Description words the level as Spark's Storage tab does.
func (l Level) Description() string {
	var words string
	if l.Disk {
		words += "Disk "
	}
	if l.Memory {
		words += "Memory "
	}
	if l.Serialized {
		return words + "Serialized 1x Replicated"
	}
	return words + "Deserialized 1x Replicated"
}

// promotesBySize reports whether a spilled block returns to memory on one request for its exact
// size, which makes the headroom of unrolling irrelevant to where it ends.
func (l Level) promotesBySize() bool { return l.Memory && l.Disk && l.Serialized }
