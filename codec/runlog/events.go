package runlog

import "github.com/kryoscope/kryoscope/codec/report"

// Event is something that a run did, in no log's words.
type Event interface{ event() }

// ApplicationStarted begins an application. The events that follow are its own.
type ApplicationStarted struct{ ID, Name, Spark string }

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

func (ApplicationStarted) event() {}
func (ApplicationEnded) event()   {}
func (ExecutorAdded) event()      {}
func (ExecutorLost) event()       {}
func (RDDDescribed) event()       {}
func (BlockUpdated) event()       {}
func (BlockUpdatesLogged) event() {}
func (Unpersisted) event()        {}

// History is what became of every block. The zero value is empty.
type History struct{}

// Add takes the next event of a driver. Past MaxBlocks it fails with an *experiment.Problem.
func (h *History) Add(Event) error { return nil }

// Report gives the verdict, the RDDs, and the notes on them. What only the reader knows is left to
// it: Lines, Application, where the log ended, and which setting would log more.
func (h *History) Report() *report.Log { return &report.Log{RDDs: []report.LoggedRDD{}} }
