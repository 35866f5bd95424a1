package runlog

import "strings"

// executor is one block manager. A log names it by its ID, by its address, or not at all.
type executor struct {
	id, address string
	// limit is its storage memory as stated, and leastLimit what the driver's lines imply.
	limit, leastLimit int64
	// used counts the blocks of RDDs in its memory.
	used int64
	// started is set once its own log has shown the start of its store.
	started bool
}

func (e *executor) name() string {
	if e.id != "" {
		return e.id
	}
	return e.address
}

func (e *executor) storageLimit() int64 {
	if e.limit > 0 {
		return e.limit
	}
	return e.leastLimit
}

// executors ties those names together. Logs of several processes may follow one another, as
// "yarn logs" prints them.
type executors struct {
	// own is the one whose own lines are being read.
	own             *executor
	byID, byAddress map[string]*executor
}

func newExecutors() executors {
	return executors{own: &executor{}, byID: map[string]*executor{}, byAddress: map[string]*executor{}}
}

// nextProcess notes that the following lines come from another JVM.
func (x *executors) nextProcess() { x.own = &executor{} }

func (x *executors) startStore(limit int64) {
	if x.own.started {
		x.nextProcess()
	}
	x.own.started, x.own.limit = true, limit
}

// startExecutor names the present process. It comes before or after startStore, by version.
func (x *executors) startExecutor(id string) {
	if x.own.id != "" && x.own.id != id {
		x.nextProcess()
	}
	if known := x.byID[id]; known != nil {
		known.started, known.limit = x.own.started, max(known.limit, x.own.limit)
		x.own = known
		return
	}
	x.own.id = label(id)
	x.byID[x.own.id] = x.own
}

// register takes the driver's line on a new block manager. Before Spark 1.3 it has no ID.
func (x *executors) register(id, address string, limit int64) {
	e := x.byID[id]
	if e == nil {
		e = &executor{id: label(id)}
		if id != "" {
			x.byID[e.id] = e
		}
	}
	e.limit = limit
	x.bind(e, address)
}

func (x *executors) bind(e *executor, address string) {
	e.address = label(address)
	x.byAddress[e.address] = e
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
