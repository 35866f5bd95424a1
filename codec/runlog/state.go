package runlog

import (
	"cmp"

	"github.com/kryoscope/kryoscope/codec/report"
)

// state is where one executor has one block in the end, and what it went through.
type state struct {
	// at is the last word on it, or never.
	at                     moment
	memoryBytes, diskBytes int64

	inMemory, onDisk, diskIsSized            bool
	refused, refusedAtStart, warned, evicted bool
	lost                                     bool
	// inDoubt says that its executor may have been lost.
	inDoubt bool
}

// reconcile joins the driver's word on a copy with its executor's. The executor knows more,
// unless its log stops short of what the driver says.
func reconcile(told, own state, ownStopsShort bool) state {
	if told.at == 0 || own.at == 0 {
		return cmp.Or(known(told), own)
	}
	s := own
	if ownStopsShort || told.evicted && !own.evicted && own.at.second() <= told.at.second() {
		s.inMemory = told.inMemory
	}
	s.memoryBytes, s.evicted = cmp.Or(own.memoryBytes, told.memoryBytes), own.evicted || told.evicted
	if told.onDisk {
		s.onDisk, s.diskBytes, s.diskIsSized = true, told.diskBytes, true
	}
	return s
}

func known(s state) state {
	if s.at == 0 {
		return state{}
	}
	return s
}

func (s state) isHeld() bool { return !s.lost && (s.inMemory || s.onDisk) }

// hadSetback reports whether it was ever anywhere but in memory.
func (s state) hadSetback() bool { return !s.inMemory || s.onDisk || s.refused || s.evicted || s.lost }

func (s state) block(index int) report.Block {
	b := report.Block{Index: index, Bytes: s.memoryBytes, Where: report.Dropped, Reason: s.reason(), Warned: s.warned}
	switch {
	case s.lost:
		b.Where, b.Bytes = report.Lost, cmp.Or(s.memoryBytes, s.diskBytes)
	case s.inMemory:
		b.Where, b.DiskCopy, b.Recomputed = report.Memory, s.diskBytes, !s.onDisk && s.hadSetback()
	case s.onDisk:
		b.Where, b.Bytes = report.Disk, s.diskBytes
	}
	return b
}

func (s state) reason() report.Reason {
	switch {
	case s.lost:
		return report.Orphaned
	case s.evicted:
		return report.Evicted
	case s.refusedAtStart:
		return report.NoStart
	case s.refused:
		return report.NoRoom
	case s.inMemory && !s.onDisk:
		return report.Stored
	default:
		return ""
	}
}

// span is when one process spoke of an RDD's blocks, and when of its release.
type span struct {
	last       moment
	unpersists moments
}

func (s *span) absorb(other span) {
	s.last = max(s.last, other.last)
	s.unpersists.add(other.unpersists...)
}

// life is an RDD's last time in the cache, by all the processes. One that was unpersisted is
// shown as it was just before: most jobs release their RDDs, and what they had cached is the question.
type life struct {
	// renewed is when it was unpersisted before it was cached again, and last is its last block.
	renewed, last second
	// outlives says that it has blocks from after it was last unpersisted.
	outlives, everUnpersisted bool
}

func (l *life) add(s span) {
	l.everUnpersisted = l.everUnpersisted || len(s.unpersists) > 0
	if s.last > 0 {
		before, after := s.unpersists.around(s.last)
		l.renewed, l.last = max(l.renewed, before.second()), max(l.last, s.last.second())
		l.outlives = l.outlives || before > 0 && after == 0
	}
}

func (l life) isOver() bool { return l.everUnpersisted && !l.outlives }

// bounds returns its start and its end by one process's moments. An RDD that is still cached has no end.
func (l life) bounds(s span) (start, end moment) {
	if !l.isOver() {
		return max(s.unpersists.last(), momentOf(l.renewed, 0)), 0
	}
	start, end = s.unpersists.around(cmp.Or(s.last, momentOf(l.last, 0)))
	if s.last == 0 { // It stored nothing, so only the others' clocks tell which release was the last.
		start, end = 0, cmp.Or(end, start)
		if l.renewed > 0 || l.last == 0 {
			end = s.unpersists.last()
		}
	}
	return max(start, momentOf(l.renewed, 0)), end
}
