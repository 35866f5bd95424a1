package runlog

import (
	"cmp"
	"maps"
	"slices"

	"github.com/kryoscope/kryoscope/codec/order"
)

// replica is one block on one executor.
type replica struct {
	copyKey
	state
	// told and own say who spoke of it: the driver, and its executor.
	told, own bool
}

// cached is one RDD of an application, with every word on it joined.
type cached struct {
	*application
	id   int
	said *toldRDD
	// stored has the executors' words, by the names of application.stores.
	stored map[string]*storedRDD
	life   life
	// start and end bound its life by the driver's moments.
	start, end moment
	// replicas is in order of index.
	replicas []replica
}

// cachedRDDs returns those that were described or have blocks, in order of ID.
func (a *application) cachedRDDs() (rdds []*cached) {
	byID := map[int]*cached{}
	of := func(id int) *cached {
		if byID[id] == nil {
			byID[id] = &cached{application: a, id: id, said: cmp.Or(a.rdds[id], &toldRDD{}), stored: map[string]*storedRDD{}}
		}
		return byID[id]
	}
	for id, r := range a.rdds {
		of(id).life.add(r.span)
	}
	for name, s := range a.stores {
		for id, r := range s.rdds {
			of(id).life.add(r.span)
			of(id).stored[name] = r
		}
	}
	for _, id := range slices.Sorted(maps.Keys(byID)) {
		c := byID[id]
		if c.gather(); len(c.replicas) > 0 || c.said.facts.Partitions > 0 {
			rdds = append(rdds, c)
		}
	}
	return rdds
}

func (c *cached) gather() {
	c.start, c.end = c.life.bounds(c.said.span)
	told := map[copyKey]toldCopy{}
	for key, said := range c.said.copies {
		absorbInto(told, copyKey{key.index, c.idOf(key.executor)}, said)
	}
	all := make([]replica, 0, len(told))
	for key, said := range told {
		if s := said.state(c.start, c.end); s.at > 0 {
			all = append(all, replica{copyKey: key, state: s, told: true})
		}
	}
	for name, r := range c.stored {
		start, _ := c.life.bounds(r.span)
		for index, said := range r.copies {
			if s := said.state(start, c.stores[name].limit > 0); s.at > 0 {
				all = append(all, replica{copyKey: copyKey{index, name}, state: s, own: true})
			}
		}
	}
	for index, at := range c.said.orphans {
		if at.within(c.start, c.end).within(0, c.ending()) > 0 {
			all = append(all, replica{copyKey: copyKey{index: index}, state: state{at: at, lost: true}})
		}
	}
	slices.SortFunc(all, func(a, b replica) int {
		return cmp.Or(cmp.Compare(a.index, b.index), cmp.Compare(a.executor, b.executor), cmp.Compare(a.at, b.at))
	})
	c.replicas = all[:0] // which never overtakes the words that are still to be joined
	for words := range byBlock(all) {
		c.replicas = append(c.replicas, c.joinWords(words)...)
	}
}

// byBlock yields the replicas of each block.
func byBlock(replicas []replica) func(yield func([]replica) bool) {
	return func(yield func([]replica) bool) {
		for first, end := 0, 0; first < len(replicas); first = end {
			for end < len(replicas) && replicas[end].index == replicas[first].index {
				end++
			}
			if !yield(replicas[first:end]) {
				return
			}
		}
	}
}

// joinWords makes one replica of what the driver and an executor said of it, for one block.
func (c *cached) joinWords(words []replica) (joined []replica) {
	var orphaned moment
	var strays []replica
	places := map[string]int{}
	for _, w := range words {
		if w.told {
			w.lost = w.isHeld() && c.lossAfter(w.executor, w.at).within(0, c.end) > 0
			places[w.executor], joined = len(joined), append(joined, w)
		} else if !w.own {
			orphaned = w.at
		}
	}
	told := len(joined)
	for _, w := range words {
		if i, isTold := places[w.executor]; w.own && isTold {
			joined[i] = c.pair(joined[i], w)
		} else if w.own {
			strays = append(strays, w)
		}
	}
	// An executor that the log does not name is one of those that the driver named.
	unpaired := 0
	for _, w := range strays {
		for unpaired < told && joined[unpaired].own {
			unpaired++
		}
		if unpaired < told && (w.isHeld() || told == 1 && joined[0].evicted == w.evicted && !joined[0].inMemory) && !c.tellsApart(w, joined[unpaired]) {
			joined[unpaired] = c.pair(joined[unpaired], w)
		} else if w, counts := c.alone(w); counts {
			joined = append(joined, w)
		}
	}
	if orphaned > 0 {
		joined = c.orphan(joined, words[0].index, orphaned)
	}
	return joined
}

// tellsApart reports whether an executor's word and the driver's are surely of two executors.
func (c *cached) tellsApart(own, told replica) bool {
	return c.addressed[own.executor] || own.executor != "" && c.stores[told.executor] != nil
}

func (c *cached) pair(told, own replica) replica {
	s := c.stores[own.executor]
	lost := told.lost
	told.state, told.own = reconcile(told.state, own.state, !s.hasEnded() && told.at.second() > s.last().second()), true
	told.lost = lost
	return told
}

// alone settles a copy of which only its executor spoke. It does not count if the executor was
// lost before the RDD's last time in the cache.
func (c *cached) alone(r replica) (_ replica, counts bool) {
	s, loss := c.stores[r.executor], c.finalLoss(r.executor)
	_, released := c.stored[r.executor].unpersists.around(r.at)
	switch {
	case loss > 0 && loss < c.start:
		return r, false
	case !r.isHeld():
	case loss > 0:
		r.lost = loss.within(0, c.end) > 0
	case released > 0 || s.dismissed > 0 || c.started > 0 && (c.ending() > 0 || c.last.second() > s.last().second()):
		// It kept the block to the end, or the driver would have said.
	case s.killed > 0 && c.worked.second() > s.killed.second():
		r.lost = true
	default:
		// At an application's end, too, an executor may be killed unwarned. One that dies says nothing.
		r.inDoubt = s.killed > 0 || c.dismissed > 0
	}
	return r, true
}

// orphan applies the driver's word that a block lost its last copy.
func (c *cached) orphan(copies []replica, index int, at moment) []replica {
	explained := false
	for i := range copies {
		r := &copies[i]
		if m := c.members[r.executor]; r.isHeld() && (m == nil || len(m.joined) == 0) {
			r.lost = r.at.second() < at.second() || r.at.second() == at.second() && (r.at < at || r.own)
		}
		explained = explained || r.lost
	}
	if explained {
		return copies
	}
	copies = append(copies, replica{copyKey: copyKey{index, c.lostIn[at.second()]}, state: state{at: at, lost: true}})
	order.Sort(copies, func(a, b replica) int { return cmp.Compare(a.executor, b.executor) })
	return copies
}
