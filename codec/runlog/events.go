package runlog

// Event is something that a run did, in no log's words.
type Event interface {
	// record notes the event with the process that told of it.
	record(p *process, at moment)
}

// ApplicationStarted says that the log goes back to the start of an application.
type ApplicationStarted struct{ Name, Spark string }

// ApplicationEnded says that the application is stopping. Executors that go afterwards are no loss.
type ApplicationEnded struct{}

// ExecutorAdded is a block manager that joined. The driver's has the ID "driver".
type ExecutorAdded struct {
	ID, Address string
	// StorageBytes is 0 if it is not known.
	StorageBytes int64
}

// ExecutorLost is an executor that went, with all its blocks.
type ExecutorLost struct{ ID string }

// RDDDescribed gives the facts of an RDD that is persisted. It may be repeated.
type RDDDescribed struct {
	ID   int
	Name string
	// Level is as it is shown, and Copies is its replication.
	Level              string
	Partitions, Copies int
}

// BlockUpdated is the driver's word on where an executor now holds a block. In neither place, it is gone.
type BlockUpdated struct {
	RDD, Index             int
	Executor               string
	InMemory, OnDisk       bool
	MemoryBytes, DiskBytes int64
}

// BlockUpdatesLogged says that the log has every BlockUpdated, so that a block without one was not stored.
// Any BlockUpdated says the same.
type BlockUpdatesLogged struct{}

// Unpersisted is an RDD that was released.
type Unpersisted struct{ RDD int }

// stageSubmitted is a stage that runs the first tasks of its last RDD's partitions, or all of them.
type stageSubmitted struct {
	id, rdd, tasks int
	// shuffles says that it writes a shuffle, and oneToOne that its RDD has its parent's partitions.
	shuffles, oneToOne bool
}

// stageEnded is a stage that finished or failed.
type stageEnded struct{ id int }

// actionCalled names the action that a stage ends in, such as count.
type actionCalled struct {
	stage int
	name  string
}

// computedIn says that a stage had an RDD among its own.
type computedIn struct {
	rdd, stage int
	// byTask says that an executor's lines showed it, and not the driver's.
	byTask bool
}

// lastCopyLost is a block that went with an executor.
type lastCopyLost struct{ blockID }

// storeActed is an executor's word on a block of its own.
type storeActed struct {
	blockID
	act act
	// bytes and serialized describe a block that was stored.
	bytes      int64
	serialized bool
}

// storeCleared is an executor that was told to release an RDD.
type storeCleared struct{ rdd int }

type blockID struct{ rdd, index int }

func (e ApplicationStarted) record(p *process, at moment) { p.driver.app, p.driver.started = e, at }

func (ApplicationEnded) record(p *process, at moment) { p.driver.ends.add(at) }

func (e ExecutorAdded) record(p *process, at moment) {
	x := p.executor(e.ID)
	x.absorb(&member{address: label(e.Address), limit: e.StorageBytes, joined: moments{at}})
}

func (e ExecutorLost) record(p *process, at moment) { p.executor(e.ID).losses.add(at) }

func (e RDDDescribed) record(p *process, _ moment) {
	e.Name, e.Level = label(e.Name), label(e.Level)
	p.toldOf(e.ID).facts = e
}

func (e BlockUpdated) record(p *process, at moment) {
	rdd, said := p.toldOf(e.RDD), toldCopy{removed: at}
	if e.InMemory || e.OnDisk {
		said = toldCopy{held: at, onDisk: e.OnDisk, diskBytes: e.DiskBytes}
		rdd.noteBlock(at)
	}
	if e.InMemory {
		said.inMemory, said.memoryBytes = at, e.MemoryBytes
	}
	p.driver.updatesLogged = true
	p.counts.blocks += absorbInto(rdd.copies, copyKey{e.Index, p.executor(e.Executor).id}, said, toldCopy.absorb)
}

func (BlockUpdatesLogged) record(p *process, _ moment) { p.driver.updatesLogged = true }

func (e Unpersisted) record(p *process, at moment) {
	p.toldOf(e.RDD).noteRelease(at)
	storeCleared{e.RDD}.record(p, at)
}

func (e stageSubmitted) record(p *process, _ moment) {
	p.counts.others += absorbInto(p.driver.stages, e.id, stage{stageSubmitted: e}, stage.absorb)
}

func (e stageEnded) record(p *process, _ moment) {
	p.counts.others += absorbInto(p.driver.stages, e.id, stage{hasEnded: true}, stage.absorb)
}

func (e actionCalled) record(p *process, _ moment) {
	p.counts.others += absorbInto(p.driver.stages, e.stage, stage{action: label(e.name)}, stage.absorb)
}

func (e computedIn) record(p *process, _ moment) {
	if !p.computed[e] {
		p.computed[e] = true
		p.counts.others++
	}
}

func (e lastCopyLost) record(p *process, at moment) {
	p.counts.blocks += absorbInto(p.toldOf(e.rdd).orphans, e.index, at, moment.absorb)
}

func (e storeActed) record(p *process, at moment) {
	rdd, said := p.storedOf(e.rdd), storedCopy{bytes: e.bytes, serialized: e.serialized}
	said.at[e.act] = at
	rdd.noteBlock(at)
	p.store.worked = max(p.store.worked, at)
	p.counts.blocks += absorbInto(rdd.copies, e.index, said, storedCopy.absorb)
}

func (e storeCleared) record(p *process, at moment) { p.storedOf(e.rdd).noteRelease(at) }
