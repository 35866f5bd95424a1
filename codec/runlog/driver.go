package runlog

import (
	"cmp"
)

// driverID is the ID of the driver's block manager, which in local mode is the one executor.
const driverID = "driver"

// driver is what a driver said. It hears of every block that is stored, evicted or lost, but not
// of one that is refused, nor of one that returns from disk to memory.
type driver struct {
	app           ApplicationStarted
	started, last moment
	ends          moments
	updatesLogged bool
	// members has each executor by its ID, or by its address where the ID was not known.
	members map[string]*member
	stages  map[int]stage
	rdds    map[int]*toldRDD
}

func newDriver() *driver {
	return &driver{members: map[string]*member{}, stages: map[int]stage{}, rdds: map[int]*toldRDD{}}
}

// absorb takes in another part, or another copy, of the same driver's log.
func (d *driver) absorb(other *driver) {
	if other.started > d.started {
		d.app, d.started = other.app, other.started
	}
	d.last, d.updatesLogged = max(d.last, other.last), d.updatesLogged || other.updatesLogged
	d.ends.add(other.ends...)
	absorbAll(d.members, other.members, (*member).absorb)
	absorbAll(d.rdds, other.rdds, (*toldRDD).absorb)
	for id, s := range other.stages {
		absorbInto(d.stages, id, s, stage.absorb)
	}
}

// absorbAll keeps the other's values where it has none, since absorbing one twice changes nothing.
func absorbAll[K comparable, V any](all, other map[K]*V, absorb func(*V, *V)) {
	for key, value := range other {
		if all[key] == nil {
			all[key] = value
		} else if all[key] != value {
			absorb(all[key], value)
		}
	}
}

// member is an executor as the driver knows it. It joins again if it was given up too soon.
type member struct {
	id, address    string
	limit          int64
	joined, losses moments
}

func (m *member) absorb(other *member) {
	m.address, m.limit = max(m.address, other.address), max(m.limit, other.limit)
	m.joined.add(other.joined...)
	m.losses.add(other.losses...)
}

// lossAfter returns when an executor was first lost after a moment, unless the application was ending.
func (d *driver) lossAfter(executor string, at moment) moment {
	m := d.members[executor]
	if m == nil {
		return 0
	}
	_, loss := m.losses.around(at)
	return loss.within(0, d.ending())
}

// ending returns when the application began to stop, or never.
func (d *driver) ending() moment {
	_, first := d.ends.around(0)
	return first
}

// finalLoss returns when an executor was lost, if it did not join again.
func (d *driver) finalLoss(executor string) moment {
	if m := d.members[executor]; m != nil {
		return d.lossAfter(executor, m.joined.last())
	}
	return 0
}

// toldRDD is what the driver said of an RDD.
type toldRDD struct {
	span
	facts  RDDDescribed
	copies map[copyKey]toldCopy
	// orphans has, by index, when a block lost its last copy.
	orphans map[int]moment
}

func newToldRDD() *toldRDD {
	return &toldRDD{copies: map[copyKey]toldCopy{}, orphans: map[int]moment{}}
}

func (r *toldRDD) absorb(other *toldRDD) {
	r.span.absorb(other.span)
	r.facts = cmp.Or(r.facts, other.facts)
	for key, c := range other.copies {
		absorbInto(r.copies, key, c, toldCopy.absorb)
	}
	for index, at := range other.orphans {
		absorbInto(r.orphans, index, at, moment.absorb)
	}
}

type copyKey struct {
	index    int
	executor string
}

// toldCopy is what the driver said of one block on one executor.
type toldCopy struct {
	// held is the last word that it is stored, and inMemory the last that it is in memory.
	held, inMemory, removed moment
	memoryBytes, diskBytes  int64
	onDisk                  bool
}

func (c toldCopy) absorb(other toldCopy) toldCopy {
	if other.held > c.held {
		c.held, c.onDisk, c.diskBytes = other.held, other.onDisk, other.diskBytes
	}
	if other.inMemory > c.inMemory {
		c.inMemory, c.memoryBytes = other.inMemory, other.memoryBytes
	}
	c.removed = max(c.removed, other.removed)
	return c
}

// state reads what was said between the start and the end of an RDD's time in the cache.
func (c toldCopy) state(start, end moment) (s state) {
	held, wasInMemory, removed := c.held.within(start, 0), c.inMemory.within(start, 0), c.removed.within(start, end)
	s.at = max(held, removed)
	s.inMemory = held > removed && wasInMemory == held
	s.evicted = removed > 0 || wasInMemory > 0 && !s.inMemory
	if wasInMemory > 0 {
		s.memoryBytes = c.memoryBytes
	}
	if held > removed && c.onDisk {
		s.onDisk, s.diskBytes, s.diskIsSized = true, c.diskBytes, true
	}
	return s
}
