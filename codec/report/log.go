package report

import (
	"fmt"
	"slices"
)

// Log is what a real run cached, as its log tells it. Sizes are as rounded as the log's.
type Log struct {
	Verdict
	Notes []string `json:"notes,omitempty"`
	// Spark is the version, if the log names it.
	Spark string `json:"spark,omitempty"`
	// Lines counts all the lines, and CacheLines those that tell of a block of an RDD.
	Lines      int64 `json:"lines"`
	CacheLines int64 `json:"cache_lines"`
	// RDDs is in order of application and ID.
	RDDs []LoggedRDD `json:"rdds"`
	// Application is nil unless the log is an event log.
	Application *Application `json:"application,omitempty"`
}

// LoggedRDD is one RDD on all executors. Of a block that several held, it has the best copy,
// with the others as its Replicas. Its sizes count them all.
type LoggedRDD struct {
	ID int `json:"id"`
	// App counts from 1 in a log of several applications, whose RDDs share their IDs. Otherwise it is 0.
	App int `json:"app,omitempty"`
	// Only an event log gives these two.
	Name  string `json:"name,omitempty"`
	Level string `json:"level,omitempty"`
	// Job has only what the log knows of the version, the partitions and the cluster.
	Job RealJob `json:"job"`
	// Unpersisted says that the job released the RDD later. Its blocks are as they were then.
	Unpersisted bool `json:"unpersisted,omitempty"`
	// Setbacks counts the blocks that were not always in memory, with all their copies.
	Setbacks int `json:"setbacks"`
	Placement
	Executors []LoggedExecutor `json:"executors"`
}

// LoggedExecutor is one executor's part of an RDD.
type LoggedExecutor struct {
	// Name is its ID, or else its address. It is empty if the log gives neither.
	Name string `json:"name"`
	// Gone says that the executor was lost.
	Gone bool `json:"gone,omitempty"`
	Placement
}

// Title names the RDD.
func (r *LoggedRDD) Title() string {
	if r.Unpersisted {
		return r.Subject() + ", before it was unpersisted"
	}
	return r.Subject()
}

// Subject names the RDD inside a sentence.
func (r *LoggedRDD) Subject() string {
	if r.App > 0 {
		return fmt.Sprintf("RDD %d of application %d", r.ID, r.App)
	}
	return fmt.Sprintf("RDD %d", r.ID)
}

// Block finds a block by its index, which may be missing from a log.
func (p *Placement) Block(index int) (Block, bool) {
	i, ok := slices.BinarySearchFunc(p.Blocks, index, func(b Block, index int) int { return b.Index - index })
	if !ok {
		return Block{}, false
	}
	return p.Blocks[i], true
}

// Holders names, by index, an executor that has each block in its best place.
func (r *LoggedRDD) Holders() map[int]string {
	holders := make(map[int]string, len(r.Blocks))
	for _, e := range slices.Backward(r.Executors) {
		for _, b := range e.Blocks {
			if best, _ := r.Block(b.Index); best.Where == b.Where {
				holders[b.Index] = e.Name
			}
		}
	}
	return holders
}

// Title names the executor inside a sentence.
func (e *LoggedExecutor) Title() string {
	switch e.Name {
	case "":
		return "an unnamed executor"
	case "driver":
		return "the driver"
	default:
		return "executor " + e.Name
	}
}
