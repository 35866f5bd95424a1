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
	// replaces says that it was computed in place of one that was lost.
	replaces bool
	// inDoubt says that its executor may have been lost.
	inDoubt bool
}

// reconcile joins the driver's word on a copy with its executor's. The executor knows more,
// unless its log stops short of what the driver says.
func reconcile(told, own state, ownStopsShort bool) state {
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

func (s state) isHeld() bool { return !s.lost && (s.inMemory || s.onDisk) }

// hadSetback reports whether it was ever anywhere but in memory.
func (s state) hadSetback() bool { return !s.inMemory || s.onDisk || s.refused || s.evicted || s.lost }

func (s state) reason() report.Reason {
	switch {
	case s.lost, s.replaces && !s.hadSetback():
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
