package runlog

import "strings"

const blockPrefix = "rdd_"

// phrase is the words around a block's ID. They are matched wherever they stand in a line,
// since every cluster has a layout of its own for what comes before them.
type phrase struct {
	before, after string
	take          func(s *stream, block blockID, details string)
}

// No two phrases match the same words.
var phrases = []phrase{
	// MemoryStore and BlockManager, on the executor
	{"Block ", " stored as ", acted(stored)},
	{"Will not store ", "", acted(refused)},
	{"for computing block ", " in memory", acted(refusedAtStart)},
	{"Not enough space to cache ", " in memory", acted(warned)},
	{"Not enough space to cache partition ", " in memory", acted(warned)},
	{"Putting block ", " failed", acted(refused)},
	{"Persisting block ", " to disk", acted(spilled)},
	{"Persisting partition ", " to disk", acted(spilled)},
	{"Writing block ", " to disk", acted(spilled)},
	{"Dropping block ", " from memory", acted(evicted)},
	{"Found block ", " locally", acted(found)},

	// BlockManagerInfo and BlockManagerMasterEndpoint, on the driver
	{"Added ", " in memory on ", updated(BlockUpdated{InMemory: true}, true)},
	{"Added ", " on disk on ", updated(BlockUpdated{OnDisk: true}, true)},
	{"Updated ", " in memory on ", updated(BlockUpdated{InMemory: true}, false)},
	{"Updated ", " on disk on ", updated(BlockUpdated{OnDisk: true}, false)},
	{"Removed ", " on ", updated(BlockUpdated{}, false)},
	{"No more replicas available for ", "", func(s *stream, block blockID, details string) {
		if strings.HasPrefix(strings.TrimSpace(details), "!") {
			s.tell(lastCopyLost{block})
		}
	}},
}

// takeBlockLine reports whether a message is about a block. What stands before it may name another.
func takeBlockLine(s *stream, message string) bool {
	for {
		before, rest, ok := strings.Cut(message, blockPrefix)
		if !ok {
			return false
		}
		message = rest
		rdd, rest, isRDD := cutNumber(rest)
		rest, hasIndex := strings.CutPrefix(rest, "_")
		index, rest, isIndex := cutNumber(rest)
		// A task that throws or is killed also fails to put its block, with no shortage of memory.
		if !isRDD || !hasIndex || !isIndex || strings.HasPrefix(rest, " failed due to exception") {
			continue
		}
		for _, p := range phrases {
			if details, ok := strings.CutPrefix(rest, p.after); ok && strings.HasSuffix(before, p.before) {
				s.cacheLines++
				p.take(s, blockID{rdd, index}, details)
				return true
			}
		}
	}
}

func acted(a act) func(*stream, blockID, string) {
	return func(s *stream, block blockID, details string) {
		e := storeActed{blockID: block, act: a}
		if a == stored {
			var sized bool
			if e.bytes, sized = sizeAfter(details, "size"); !sized {
				return // The line is cut.
			}
			e.serialized, s.sawStored = strings.HasPrefix(details, "bytes"), true
		}
		p := s.worker()
		if a == stored || a == warned {
			p.compute(block)
		}
		e.record(p.process, s.now)
	}
}

func updated(e BlockUpdated, isNew bool) func(*stream, blockID, string) {
	return func(s *stream, block blockID, details string) {
		address, details, _ := strings.Cut(details, " ")
		bytes, sized := sizeAfter(details, "size")
		if !sized {
			return // The line is cut.
		}
		p, e := s.driverProcess(), e
		e.RDD, e.Index, e.Executor, e.MemoryBytes, e.DiskBytes = block.rdd, block.index, address, bytes, bytes
		if id, ok := p.addresses[address]; ok {
			e.Executor = id
		}
		if isNew {
			p.compute(block)
			s.sawStored = true
		}
		s.tell(e)
	}
}
