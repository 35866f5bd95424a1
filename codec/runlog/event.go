package runlog

import (
	"math"
	"strconv"
	"strings"
)

// action is what a line says happened to a block.
type action uint8

const (
	// As the executor tells it.
	stored action = iota + 1
	refused
	refusedAtStart
	warned
	spilled
	evicted
	found

	// As the driver's BlockManagerInfo tells it, with the executor's address.
	addedInMemory
	addedOnDisk
	updatedOnDisk
	removedFromMemory
	removedFromDisk
)

// phrase is the words around a block's ID. They are matched wherever they stand in a line,
// since every cluster has a layout of its own for what comes before them.
type phrase struct {
	before, after string
	action        action
}

var phrases = []phrase{
	{"Block ", " stored as ", stored},
	{"Will not store ", "", refused},
	{"for computing block ", " in memory", refusedAtStart},
	{"Not enough space to cache ", " in memory", warned},
	{"Not enough space to cache partition ", " in memory", warned},
	{"Putting block ", " failed", refused},
	{"Persisting block ", " to disk", spilled},
	{"Persisting partition ", " to disk", spilled},
	{"Writing block ", " to disk", spilled},
	{"Dropping block ", " from memory", evicted},
	{"Found block ", " locally", found},
	{"Added ", " in memory on ", addedInMemory},
	{"Updated ", " in memory on ", addedInMemory},
	{"Added ", " on disk on ", addedOnDisk},
	{"Updated ", " on disk on ", updatedOnDisk},
	{"Removed ", " on ", removedFromMemory},
}

type blockID struct{ rdd, index int }

// event is a line about one block.
type event struct {
	block   blockID
	action  action
	address string
	// bytes and free are 0 where the line does not give them.
	bytes, free int64
}

func parseEvent(message string) (e event, ok bool) {
	before, rest, _ := strings.Cut(message, "rdd_")
	rdd, rest, isRDD := cutNumber(rest)
	rest, hasIndex := strings.CutPrefix(rest, "_")
	index, rest, isIndex := cutNumber(rest)
	// A task that throws or is killed also fails to put its block, with no shortage of memory.
	if !isRDD || !hasIndex || !isIndex || strings.HasPrefix(rest, " failed due to exception") {
		return e, false
	}
	for _, p := range phrases {
		if details, ok := strings.CutPrefix(rest, p.after); ok && strings.HasSuffix(before, p.before) {
			return parseDetails(event{block: blockID{rdd, index}, action: p.action}, details), true
		}
	}
	return e, false
}

func parseDetails(e event, details string) event {
	if e.action >= addedInMemory {
		e.address, details, _ = strings.Cut(details, " ")
		e.free = sizeAfter(details, "free")
	}
	if e.action == removedFromMemory && strings.HasPrefix(details, "on disk") {
		e.action = removedFromDisk
	}
	e.bytes = sizeAfter(details, "size")
	return e
}

// cutNumber reads the digits at the start of text as a JVM's int.
func cutNumber(text string) (n int, rest string, ok bool) {
	rest = strings.TrimLeft(text, "0123456789")
	parsed, err := strconv.ParseInt(text[:len(text)-len(rest)], 10, 32)
	return int(parsed), rest, err == nil
}

// largestSize keeps the sum of MaxBlocks sizes within an int64.
const largestSize = 1 << 42

// sizeAfter reads a size such as "1764.3 KiB" after the first label in text, or returns 0.
// Before Spark 3 the units are spelled KB, MB and GB, and are powers of 1,024 all the same.
func sizeAfter(text, label string) int64 {
	_, text, _ = strings.Cut(text, label)
	digits, unit, _ := strings.Cut(strings.TrimLeft(text, ": "), " ")
	n, err := strconv.ParseFloat(digits, 64)
	if err != nil || unit == "" {
		return 0
	}
	power := strings.IndexByte("BKMGT", unit[0])
	if size := math.Ldexp(n, 10*power); power >= 0 && size > 0 && size <= largestSize {
		return int64(math.Round(size))
	}
	return 0
}

// wordAfter returns what follows label in text, up to a space or a comma.
func wordAfter(text, label string) string {
	_, text, _ = strings.Cut(text, label)
	if end := strings.IndexAny(text, " ,"); end >= 0 {
		text = text[:end]
	}
	return text
}
