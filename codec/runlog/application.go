package runlog

import (
	"cmp"
	"maps"
	"slices"

	"github.com/kryoscope/kryoscope/codec/order"
	"github.com/kryoscope/kryoscope/codec/report"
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
	// lacksAStore says that the log of one of them is missing, or part of it.
	lacksAStore bool
	// tangled says that the lines of several executors could not be told apart.
	tangled bool

	processes []*process
}

// applicationsOf sorts processes into applications, which are in order of their start.
func applicationsOf(processes []*process) (apps []*application) {
	type identity struct {
		first second
		port  string
		app   ApplicationStarted
	}
	byIdentity := map[identity]*application{}
	join := func(p *process, id identity, isTelling bool) {
		if byIdentity[id] == nil || !isTelling {
			byIdentity[id] = &application{driver: newDriver(), port: p.driverPort, attempt: attemptIn(p.origin), first: p.first}
			apps = append(apps, byIdentity[id])
		}
		byIdentity[id].processes = append(byIdentity[id].processes, p)
	}
	var rest []*process
	for _, p := range processes {
		if d := p.driver; d.started > 0 {
			join(p, identity{p.first, p.driverPort, d.app}, p.first > 0 || p.driverPort != "" || d.app.ID != "")
		} else {
			rest = append(rest, p)
		}
	}
	byStart := func(a, b *application) int { return cmp.Or(cmp.Compare(a.first, b.first), cmp.Compare(a.port, b.port)) }
	order.Sort(apps, byStart)
	// Those that name their driver come first, since they may show an application whose driver's log is missing.
	order.Sort(rest, func(a, b *process) int {
		return cmp.Or(cmp.Compare(b.driverPort, a.driverPort), cmp.Compare(a.first, b.first))
	})
	for _, p := range rest {
		if a := homeOf(p, apps); a != nil {
			a.processes = append(a.processes, p)
		} else {
			join(p, identity{}, false)
		}
	}
	order.Sort(apps, byStart)
	for _, a := range apps {
		a.join()
	}
	return apps
}

// homeOf finds the last application to start before a process, among those that may be its own.
func homeOf(p *process, apps []*application) (home *application) {
	differ := func(a, b string) bool { return a != "" && b != "" && a != b }
	attempt := attemptIn(p.origin)
	for _, a := range apps {
		if differ(p.driverPort, a.port) || differ(attempt, a.attempt) {
			continue
		}
		if home == nil || a.first <= p.first && (a.first > home.first || home.first > p.first) {
			home = a
		}
	}
	return home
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
	a.lacksAStore = slices.ContainsFunc(a.executors, func(id string) bool { return !a.storeTellsAll(id) })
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
			a.rdds[id] = &toldRDD{copies: map[copyKey]toldCopy{}, orphans: map[int]moment{}}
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

// job gives what the log knows of the version and the cluster.
func (a *application) job() report.RealJob {
	job, executors := report.RealJob{Spark: a.app.Spark}, slices.Clone(a.executors)
	if a.stores[driverID] != nil && len(executors) == 1 {
		job.Executors = 1
	} else if a.started > 0 {
		job.Executors = a.mostAtOnce(executors)
	}
	limits := map[int64]bool{}
	for _, id := range slices.AppendSeq(executors, maps.Keys(a.stores)) {
		if limit := a.limitOf(id); limit > 0 {
			limits[limit], job.StorageBytes = true, limit
		}
	}
	if len(limits) > 1 {
		job.StorageBytes = 0
	}
	return job
}

// mostAtOnce counts executors so that one which replaces another adds nothing.
func (a *application) mostAtOnce(executors []string) (most int) {
	var joins, losses []moment
	for _, id := range executors {
		joins = append(joins, a.members[id].joined[0])
		if loss := a.finalLoss(id); loss > 0 {
			losses = append(losses, loss)
		}
	}
	slices.Sort(joins)
	slices.Sort(losses)
	for i, at := range joins {
		gone, _ := slices.BinarySearch(losses, at)
		most = max(most, i+1-gone)
	}
	return most
}

// partitionsOf finds how many partitions an RDD has, or returns 0. It has as many as named, at least.
// A text log gives only each stage's tasks and last RDD.
func (a *application) partitionsOf(rdd, named int) (partitions int) {
	for _, id := range slices.Concat(a.stagesOn[rdd], a.stagesOf[rdd]) {
		s := a.stages[id]
		// An RDD's ID is above its parent's, so with the next ID it is the cached RDD's own child.
		// Further down, a union or a coalesce may lie between: the blocks must bear the count out.
		follows := s.oneToOne && (s.rdd == rdd+1 || s.rdd > rdd && s.tasks == named && named > 1)
		if s.isWhole() && s.tasks >= named && (s.rdd == rdd || follows) {
			partitions = max(partitions, s.tasks)
		}
	}
	return partitions
}
