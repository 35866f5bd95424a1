package runlog

import (
	"cmp"
	"slices"
)

// application is the words of one driver and its executors.
type application struct {
	*driver
	// port is the driver's, and attempt is YARN's name for the application.
	port, attempt string
	first         second
	// stores has each executor's own words, by its ID. Those of no known executor are under their origin, or "".
	stores map[string]*store
	// ids gives the executor at an address.
	ids map[string]string
	// addressed has the executors whose address is known.
	addressed map[string]bool
	// lostIn names the executor that was lost in a second, unless there were several.
	lostIn map[second]string
	// worked and dismissed are the last of any store.
	worked, dismissed moment
	// stagesOf lists the stages that computed each RDD, and stagesOn those that end in it.
	stagesOf, stagesOn map[int][]int
	// executors lists those that the driver saw join. In local mode that is the driver alone.
	executors []string
	// lacksAStore says that the log of one of them is missing, or its start. unended lists those without an end.
	lacksAStore bool
	unended     []string
	// tangled says that the lines of several executors could not be told apart.
	tangled bool

	processes []*process
}

// join merges what the processes said.
func (a *application) join() {
	a.stagesOf, a.stagesOn = map[int][]int{}, map[int][]int{}
	for _, p := range a.processes {
		a.absorb(p.driver)
		for c := range p.computed {
			if !c.byTask || !*p.tangled {
				a.stagesOf[c.rdd] = append(a.stagesOf[c.rdd], c.stage)
			}
		}
	}
	for id, s := range a.stages {
		a.stagesOn[s.rdd] = append(a.stagesOn[s.rdd], id)
	}
	a.nameExecutors()
	a.joinStores()
	a.executors = a.listExecutors()
	for _, id := range a.executors {
		if s := a.stores[id]; s == nil || s.limit == 0 {
			a.lacksAStore = true
		} else if !s.hasEnded() {
			a.unended = append(a.unended, id)
		}
	}
}

func (a *application) nameExecutors() {
	a.ids, a.addressed, a.lostIn = map[string]string{}, map[string]bool{}, map[second]string{}
	bind := func(id, address string) {
		if id != "" && address != "" {
			a.ids[address], a.addressed[id] = max(a.ids[address], id), true
		}
	}
	for _, p := range a.processes {
		if !*p.tangled {
			bind(p.id, p.address)
		}
	}
	for id, m := range a.members {
		bind(id, m.address)
		for _, at := range m.losses {
			if other, taken := a.lostIn[at.second()]; !taken {
				a.lostIn[at.second()] = id
			} else if other != id {
				a.lostIn[at.second()] = ""
			}
		}
	}
}

func (a *application) joinStores() {
	a.stores = map[string]*store{}
	var tangledIDs []string
	idsByOrigin := map[string]string{}
	for _, p := range a.processes {
		if p.origin != "" {
			idsByOrigin[p.origin] = max(idsByOrigin[p.origin], p.id)
		}
		if *p.tangled && p.id != "" && len(tangledIDs) < 2 && !slices.Contains(tangledIDs, p.id) {
			tangledIDs = append(tangledIDs, p.id)
		}
	}
	for _, p := range a.processes {
		name, said := cmp.Or(p.id, idsByOrigin[p.origin], executorIn(p.origin), p.origin), *p.store
		if said.dismissed > 0 && (!*p.tangled || len(tangledIDs) == 1) {
			said.killed = 0 // as it was stopping anyway
		}
		switch {
		case *p.tangled && len(tangledIDs) == 1: // one executor's lines among its driver's
			name, said.limit = tangledIDs[0], 0
		case *p.tangled:
			name, said.limit, said.dismissed, a.tangled = "", 0, 0, true
		case p.hasCluster(): // Its own store holds no RDD.
			name, said.limit, said.killed = "", 0, 0
		}
		for _, r := range said.rdds {
			if *p.tangled || p.hasCluster() { // One executor's release may stand before another's block.
				r.renewal = 0
			} else if name == "" {
				r.settleRenewal()
			}
		}
		if said.worked == 0 && p.id == "" {
			a.takeReleases(p.store)
			continue
		}
		if a.stores[name] == nil {
			a.stores[name] = newStore()
		}
		a.stores[name].absorb(&said)
		a.worked, a.dismissed = max(a.worked, said.worked), max(a.dismissed, said.dismissed)
	}
}

// takeReleases counts the releases that a driver's own store was told of as the driver's words.
func (a *application) takeReleases(s *store) {
	for id, r := range s.rdds {
		if a.rdds[id] == nil {
			a.rdds[id] = newToldRDD()
		}
		a.rdds[id].unpersists.add(r.unpersists...)
	}
}

// idOf returns the ID of an executor that may be named by its address.
func (a *application) idOf(name string) string {
	if a.addressed[name] {
		return name
	}
	return cmp.Or(a.ids[name], name)
}

func (a *application) limitOf(executor string) (limit int64) {
	if m := a.members[executor]; m != nil {
		limit = m.limit
	}
	if s := a.stores[executor]; s != nil {
		limit = cmp.Or(s.limit, limit, s.statedLimit)
	}
	return limit
}

func (a *application) listExecutors() (ids []string) {
	for id, m := range a.members {
		if id != driverID && len(m.joined) > 0 {
			ids = append(ids, id)
		}
	}
	if len(ids) == 0 && a.stores[driverID] != nil {
		return []string{driverID}
	}
	return ids
}
