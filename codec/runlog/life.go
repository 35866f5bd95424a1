package runlog

import "cmp"

// span is when one process spoke of an RDD's blocks, and when of its release.
type span struct {
	last       moment
	unpersists moments
	// renewal is the last release that blocks followed, and pending one that none has yet.
	// They tell two releases in one second from one that is read twice.
	renewal, pending moment
}

func (s *span) noteBlock(at moment) {
	if s.pending < at {
		s.renewal = max(s.renewal, s.pending)
	}
	s.last, s.pending = max(s.last, at), 0
}

func (s *span) noteRelease(at moment) {
	s.unpersists.add(at)
	s.pending = at
}

func (s *span) absorb(other span) {
	s.last, s.renewal = max(s.last, other.last), max(s.renewal, other.renewal)
	s.unpersists.add(other.unpersists...)
}

// releases returns the one before its last block, and the one after.
func (s *span) releases() (before, after moment) {
	before, after = s.unpersists.around(s.last)
	if second := before.second(); second > s.renewal.second() && second == s.last.second() {
		// No block was seen to follow it, so it is from a later part of the log that was read first.
		before, _ = s.unpersists.around(momentOf(second, 0))
		after = s.last + 1
	}
	return max(before, s.renewal), after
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
		before, after := s.releases()
		l.renewed, l.last = max(l.renewed, before.second()), max(l.last, s.last.second())
		l.outlives = l.outlives || before > 0 && after == 0
	}
}

func (l life) isOver() bool { return l.everUnpersisted && !l.outlives }

// bounds returns its start and its end by one process's moments. An RDD that is still cached has no end.
func (l life) bounds(s span) (start, end moment) {
	renewed := momentOf(l.renewed, 0)
	switch start, end = s.releases(); {
	case !l.isOver():
		return max(s.unpersists.last(), renewed), 0
	case s.last == 0: // It stored nothing, so only the others' clocks tell which release was the last.
		before, after := s.unpersists.around(momentOf(l.last, 0))
		if l.renewed > 0 || l.last == 0 {
			after = s.unpersists.last()
		}
		return renewed, cmp.Or(after, before)
	case l.renewed > start.second() && end > 0 && s.last.second() <= l.renewed: // It had no part in the last time.
		return end, end
	default:
		return max(start, renewed), end
	}
}
