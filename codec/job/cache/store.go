package cache

import (
	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/report"
)

// store is one executor's memory store.
type store struct {
	executor int
	limit    int64
	// used counts the stored blocks and the reservations of unrolling.
	used, reserved int64
	// oldest and newest are the ends of the list of entries, in the order of their last use. The
	// links are in the entries, which spares a large job an allocation for each block.
	oldest, newest *entry
	// pinned is a broadcast that a running task has locked, or nil.
	pinned *entry
	// needed is the least limit at which every block so far would have ended in memory. It holds
	// while none has been refused.
	needed int64
}

// entry is a block in memory.
type entry struct {
	rdd          *rdd // nil for a broadcast
	index        int
	bytes        int64
	held         bool
	older, newer *entry
}

// room returns the most that a request can get from an asker that already stores own bytes here:
// all else that is not pinned can be evicted for it.
func (s *store) room(own int64) int64 {
	if s.pinned != nil {
		own += s.pinned.bytes
	}
	return s.limit - s.reserved - own
}

// reserve sets n bytes aside for a block of asker, which is nil for a broadcast. It evicts the
// least recently used blocks of others, but only if that is enough.
func (s *store) reserve(n int64, asker *rdd, own int64) bool {
	if n > s.room(own) {
		return false
	}
	for next := s.oldest; s.used+n > s.limit; {
		victim := next
		next = next.newer
		if victim != s.pinned && (asker == nil || victim.rdd != asker) {
			s.evict(victim)
		}
	}
	s.take(n)
	return true
}

// take is reserve for bytes that are free.
func (s *store) take(n int64) { s.used, s.reserved = s.used+n, s.reserved+n }

func (s *store) release(n int64) { s.used, s.reserved = s.used-n, s.reserved-n }

func (s *store) add(e *entry) {
	s.used += e.bytes
	*s.linkAfter(s.newest), e.older, e.newer, e.held = e, s.newest, nil, true
	s.newest = e
	if e.rdd != nil {
		e.rdd.account(s.executor, e.bytes)
	}
}

func (s *store) remove(e *entry) {
	s.used -= e.bytes
	*s.linkAfter(e.older), e.held = e.newer, false
	if e.newer == nil {
		s.newest = e.older
	} else {
		e.newer.older = e.older
	}
	if e.rdd != nil {
		e.rdd.account(s.executor, -e.bytes)
	}
}

// linkAfter returns the link to the entry after e, or to the first if e is nil.
func (s *store) linkAfter(e *entry) **entry {
	if e == nil {
		return &s.oldest
	}
	return &e.newer
}

// use makes an entry the most recently used.
func (s *store) use(e *entry) {
	s.remove(e)
	s.add(e)
}

func (s *store) evict(e *entry) {
	s.remove(e)
	if e.rdd != nil {
		e.rdd.blocks[e.index].Reason = report.Evicted
		e.rdd.leaveOut(e.index)
	}
}

// broadcast is the size of a broadcast variable as objects, and as the piece that is sent.
type broadcast struct{ value, piece int64 }

// peak returns what its value reserves as it unrolls.
func (b broadcast) peak(s conf.Settings) int64 {
	p := Unroll(s, 1, func(int64) int64 { return b.value }, b.value)
	return p.Peak()
}

// What a job on a text file broadcasts, to within a few percent: Hadoop's configuration once,
// and the job's code. They give way to any RDD, but for the code while the first task reads it.
var (
	textFileBroadcast = broadcast{value: 248_080, piece: 37_789}
	jobBroadcast      = broadcast{value: 5_688, piece: 3_142}
)

// laterBroadcasts is room for those, and for the code of the jobs that follow.
const laterBroadcasts = 1 << 20

// broadcast stores b, and returns the entry of its value if that is in memory. The value unrolls
// like any block, and so needs room for the peak of its reservations.
func (s *store) broadcast(b broadcast, peak int64) *entry {
	value := s.put(b.value, peak)
	s.put(b.piece, b.piece)
	if value == nil || !value.held {
		return nil
	}
	s.use(value) // the job reads it
	return value
}

// put stores a block of a broadcast if the reservation is granted, and otherwise returns nil.
func (s *store) put(bytes, reservation int64) *entry {
	if !s.reserve(reservation, nil, 0) {
		return nil
	}
	s.release(reservation)
	e := &entry{bytes: bytes}
	s.add(e)
	return e
}
