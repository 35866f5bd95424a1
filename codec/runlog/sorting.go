package runlog

import (
	"cmp"

	"github.com/kryoscope/kryoscope/codec/order"
)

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
			join(p, identity{p.first, p.driverPort, d.app}, p.first > 0 || p.driverPort != "")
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
