package runlog

import "strings"

// process is what one JVM said: as a driver, as an executor, or in local mode as both.
type process struct {
	driver *driver
	store  *store
	// id is its executor's, and origin is what the log calls its source, such as a pod.
	id, origin string
	// address is its block manager's, and driverPort is that of the driver that it is or serves.
	address, driverPort string
	first               second
	computed            map[computedIn]bool
	// tangled points at whether its executor's lines are mixed with another's.
	tangled *bool
	counts  *counts
}

// counts is how much a history keeps.
type counts struct{ blocks, others int }

func (p *process) executor(id string) *member {
	m := p.driver.members[id]
	if m == nil {
		id = label(id)
		m = entry(p, p.driver.members, id, func() *member { return &member{id: id} })
	}
	return m
}

func (p *process) toldOf(rdd int) *toldRDD { return entry(p, p.driver.rdds, rdd, newToldRDD) }

func (p *process) storedOf(rdd int) *storedRDD {
	return entry(p, p.store.rdds, rdd, func() *storedRDD { return &storedRDD{copies: map[int]storedCopy{}} })
}

func entry[K comparable, V any](p *process, all map[K]*V, key K, create func() *V) *V {
	if all[key] == nil {
		all[key] = create()
		p.counts.others++
	}
	return all[key]
}

// rewind prepares for its log to start again.
func (p *process) rewind() {
	for _, r := range p.driver.rdds {
		r.pending = 0
	}
	for _, r := range p.store.rdds {
		r.pending = 0
	}
}

// hasCluster reports whether it is a driver with executors in other processes.
func (p *process) hasCluster() bool {
	return p.id == "" && (len(p.driver.members) > 1 || len(p.driver.members) == 1 && p.driver.members[driverID] == nil) && p.driver.started > 0
}

// label makes a name from the log safe to keep and to print: short, valid and on its own.
func label(name string) string {
	const longest = 300 // a host name has up to 253 bytes
	printable := strings.Map(func(r rune) rune {
		if r < ' ' || r >= 0x7f && r < 0xa0 {
			return -1
		}
		return r
	}, strings.ToValidUTF8(name[:min(len(name), longest)], ""))
	return strings.Clone(printable)
}
