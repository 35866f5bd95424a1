package api

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Storage is what a storage level does with a block.
type Storage struct {
	Memory, Disk, Serialized, OffHeap bool
	// Copies counts the executors that keep it.
	Copies int
}

// Level is a storage level under one API's name for it.
type Level struct {
	Name string
	Storage
}

var (
	objects            = Storage{Memory: true}
	bytes              = Storage{Memory: true, Serialized: true}
	objectsOrDisk      = Storage{Memory: true, Disk: true}
	bytesOrDisk        = Storage{Memory: true, Disk: true, Serialized: true}
	diskOnly           = Storage{Disk: true, Serialized: true}
	offHeapBytesOrDisk = Storage{Memory: true, Disk: true, Serialized: true, OffHeap: true}
)

var jvmLevels = slices.Concat(
	levels("MEMORY_ONLY", objects, 2), levels("MEMORY_ONLY_SER", bytes, 2),
	levels("MEMORY_AND_DISK", objectsOrDisk, 2), levels("MEMORY_AND_DISK_SER", bytesOrDisk, 2),
	levels("DISK_ONLY", diskOnly, 3), levels("OFF_HEAP", offHeapBytesOrDisk, 1))

// Python's objects are always pickled, so its plain names stand for the serialized levels.
var pythonLevels = slices.Concat(
	levels("MEMORY_AND_DISK_DESER", objectsOrDisk, 1), levels("MEMORY_ONLY", bytes, 2), levels("MEMORY_AND_DISK", bytesOrDisk, 2),
	levels("DISK_ONLY", diskOnly, 3), levels("OFF_HEAP", offHeapBytesOrDisk, 1))

// levels returns a level and its replicated forms.
func levels(name string, s Storage, mostCopies int) []Level {
	s.Copies = 1
	all := []Level{{name, s}}
	for s.Copies++; s.Copies <= mostCopies; s.Copies++ {
		all = append(all, Level{fmt.Sprintf("%s_%d", name, s.Copies), s})
	}
	return all
}

// ParseLevel finds a level by its name, in any case, with or without "StorageLevel." before it.
// No name is the API's usual level.
func (a *API) ParseLevel(name string) (Level, error) {
	bare := cmp.Or(strings.TrimPrefix(strings.ToUpper(strings.TrimSpace(name)), "STORAGELEVEL."), a.Level)
	var names []string
	for _, level := range a.Levels {
		if level.Name == bare {
			return level, nil
		}
		names = append(names, level.Name)
	}
	return Level{}, fmt.Errorf("%q is no storage level of the %s API; choose from %s", name, a.Title, strings.Join(names, ", "))
}

// LevelFor returns the level that stores blocks so, or false if the API has no name for it.
func (a *API) LevelFor(s Storage) (Level, bool) {
	i := slices.IndexFunc(a.Levels, func(l Level) bool { return l.Storage == s })
	if i < 0 {
		return Level{}, false
	}
	return a.Levels[i], true
}

// Description words the level as Spark's Storage tab does.
func (s Storage) Description() string {
	var words string
	if s.Disk {
		words += "Disk "
	}
	switch {
	case s.OffHeap:
		words += "Memory (off heap) "
	case s.Memory:
		words += "Memory "
	}
	if s.Serialized {
		return fmt.Sprintf("%sSerialized %dx Replicated", words, s.Copies)
	}
	return fmt.Sprintf("%sDeserialized %dx Replicated", words, s.Copies)
}
