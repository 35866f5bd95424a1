package runlog

import (
	"cmp"
	"iter"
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
	told := c.said.copies
	for key, said := range told {
		if id := c.idOf(key.executor); id != key.executor { // It was named before its address was known.
			delete(told, key)
			absorbInto(told, copyKey{key.index, id}, said, toldCopy.absorb)
		}
	}
	all := make([]replica, 0, len(told))
	for key, said := range told {
		if s := said.state(c.start, c.end); s.at > 0 {
			all = append(all, replica{copyKey: key, state: s, told: true})
		}
	}
	all = c.appendOwnWords(all)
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

// appendOwnWords takes an unnamed executor's word on a block for that of a named one which spoke of
// it too: it may be a later part of the same log, and counting the block twice would claim too much.
func (c *cached) appendOwnWords(all []replica) []replica {
	unnamed := cmp.Or(c.stored[""], &storedRDD{})
	unnamedStart, _ := c.life.bounds(unnamed.span)
	taken := map[int]bool{}
	for _, name := range slices.Backward(slices.Sorted(maps.Keys(c.stored))) { // the unnamed last
		start, _ := c.life.bounds(c.stored[name].span)
		for index, said := range c.stored[name].copies {
			from := start
			if more, ok := unnamed.copies[index]; ok && name != "" && !taken[index] {
				said, from, taken[index] = said.absorb(more), max(start, unnamedStart), true
			} else if name == "" && taken[index] {
				continue
			}
			if s := said.state(from, c.stores[name].limit > 0); s.at > 0 {
				all = append(all, replica{copyKey: copyKey{index, name}, state: s, own: true})
			}
		}
	}
	return all
}

// byBlock yields the replicas of each block.
func byBlock(replicas []replica) iter.Seq[[]replica] {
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
		if unpaired < told && c.mayBeOne(joined[unpaired], w) {
			joined[unpaired] = c.pair(joined[unpaired], w)
		} else if w, counts := c.alone(w); counts {
			joined = append(joined, w)
		}
	}
	if orphaned > 0 {
		joined = c.orphan(joined, words[0].index, orphaned)
	}
	c.noteReplacements(joined, orphaned > 0)
	return joined
}

// noteReplacements marks the copies of a block that was computed again, since none outlived a loss.
func (c *cached) noteReplacements(copies []replica, orphaned bool) {
	var loss moment
	for _, r := range copies {
		if r.lost {
			loss = max(loss, c.finalLoss(r.executor))
		}
	}
	mayHaveOutlived := func(r replica) bool { return r.isHeld() && (r.own || r.at < loss) }
	if orphaned || loss > 0 && !slices.ContainsFunc(copies, mayHaveOutlived) {
		for i := range copies {
			copies[i].replaces = true
		}
	}
}

// mayBeOne reports whether the driver's word and an executor's may be of one copy.
func (c *cached) mayBeOne(told, own replica) bool {
	areTwo := c.addressed[own.executor] || own.executor != "" && c.stores[told.executor] != nil
	// The driver never hears of a copy that was only refused.
	return !areTwo && (own.isHeld() || own.evicted || told.onDisk)
}

func (c *cached) pair(told, own replica) replica {
	s := c.stores[own.executor]
	lost := told.lost
	told.state, told.own = reconcile(told.state, own.state, !s.hasEnded() && told.at.second() > max(s.last(), own.at).second()), true
	told.lost = lost
	return told
}

// alone settles a copy of which only its executor spoke. It does not count if the executor was
// lost before the RDD's last time in the cache.
func (c *cached) alone(r replica) (_ replica, counts bool) {
	s, loss := c.stores[r.executor], c.finalLoss(r.executor)
	// The rest of its log may be among the unnamed.
	release := max(c.stored[r.executor].unpersists.last(), cmp.Or(c.stored[""], &storedRDD{}).unpersists.last())
	released := c.life.isOver() && release > 0 && release.second() >= r.at.second()
	switch {
	case loss > 0 && loss < c.start:
		return r, false
	case !r.isHeld():
	case loss > 0:
		r.lost = loss.within(0, c.end) > 0
	case released || s.dismissed > 0 && s.killed == 0 || c.started > 0 && (c.ending() > 0 || c.last.second() > s.last().second()):
		// It kept the block to the end, or the driver would have said.
	case r.executor != "" && s.killed > 0 && c.worked.second() > s.killed.second():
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
