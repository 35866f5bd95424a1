package cache

import (
	"slices"

	"github.com/kryoscope/kryoscope/codec/report"
)

// unroll takes the blocks in c.unrolling through their requests in step, and empties it.
func (c *cluster) unroll(s *store, r *rdd) {
	if len(c.unrolling) == 1 {
		index := c.unrolling[0]
		for step := r.skipAhead(s, index); r.request(s, index, step); {
			step++
		}
		c.unrolling = c.unrolling[:0]
	}
	for step := r.skipAheadTogether(s, c.unrolling); len(c.unrolling) > 0; step++ {
		going := c.unrolling[:0]
		for _, i := range c.unrolling {
			if r.request(s, i, step) {
				going = append(going, i)
			}
		}
		c.unrolling = going
	}
}

// skipAhead makes at once the first requests of a block that unrolls alone: all but the last of
// those that fit in the free memory. It returns the next step.
func (r *rdd) skipAhead(s *store, index int) (step int) {
	reservations := r.partition(index).Reservations
	fitting, _ := slices.BinarySearch(reservations, s.limit-s.used)
	if step = max(fitting-1, 0); step > 0 {
		s.take(reservations[step-1])
	}
	return step
}

// skipAheadTogether is skipAhead for blocks that unroll in step, where the free memory has room for all.
func (r *rdd) skipAheadTogether(s *store, wave []int) (step int) {
	var peaks int64
	for n, i := range wave {
		p := r.partition(i)
		if peaks += p.Peak(); n == 0 || len(p.Reservations) <= step {
			step = len(p.Reservations) - 1
		}
	}
	if step == 0 || peaks > s.limit-s.used {
		return 0
	}
	for _, i := range wave {
		s.take(r.partition(i).Reservations[step-1])
	}
	return step
}

// request makes one request of a block's unrolling, or stores the block if none is left. It
// reports whether the unrolling goes on.
func (r *rdd) request(s *store, index, step int) bool {
	b, reservations := &r.blocks[index], r.partition(index).Reservations
	var held int64
	if step > 0 {
		held = reservations[step-1]
	}
	if step == len(reservations) {
		s.release(held)
		r.keep(s, index)
		return false
	}
	own := r.stored[s.executor]
	room := s.room(own) + held
	asked := reservations[step]
	if returnsWhole(r.level) {
		asked = r.partition(index).Bytes
	}
	s.needed = max(s.needed, s.limit-room+asked)
	granted := s.reserve(reservations[step]-held, r, own)
	// A block that is read from disk keeps the story of how it got there.
	if b.Where != report.Disk {
		b.Needed, b.Room = reservations[step], room
		if !granted {
			b.Reason = report.NoRoom
			if step == 0 {
				b.Reason = report.NoStart
			}
		}
	}
	if !granted {
		s.release(held)
		b.Warned = true
		r.leaveOut(index)
	}
	return granted
}

// keepWhole puts a block of a known size into memory, if there is room.
func (r *rdd) keepWhole(s *store, index int) bool {
	size := r.partition(index).Bytes
	granted := s.reserve(size, r, r.stored[s.executor])
	if granted {
		s.release(size)
		r.keep(s, index)
	}
	return granted
}
