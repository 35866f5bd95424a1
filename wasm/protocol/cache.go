package protocol

import (
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/report"
)

// NoBlock selects the block that says the most: the first shortage, or else the first warning.
const NoBlock = -1

// CacheArgs is a job, and the block to explain. An answer has only that one among each row's
// Blocks, so that its size does not grow with the partitions.
type CacheArgs struct {
	Inputs experiment.CacheInputs `json:"inputs"`
	// Shuffle is zero unless the question is about it.
	Shuffle experiment.ShuffleInputs `json:"shuffle"`
	Block   int                      `json:"block"`
}

// CacheOf asks about an experiment's cache.
func CacheOf(e experiment.Experiment, block int) CacheArgs {
	args := CacheArgs{Inputs: e.Cache, Block: block}
	if e.Cache.AfterShuffle {
		args.Shuffle = e.Shuffle
	}
	return args
}

// Cache predicts Spark's cache.
var Cache = Query[CacheArgs, report.Cache]{Name: "cache", Scope: DrawnThenAll, ScaleInArgs: true, Leads: true}

// LogArgs chooses a part of the log that is passed as a file.
type LogArgs struct {
	// Serial changes whenever the file does.
	Serial int `json:"serial"`
	// RDD and Executor are places in the lists of a LogPart. A negative RDD is the first that fell
	// short, and a negative Executor is all of them.
	RDD      int `json:"rdd"`
	Executor int `json:"executor"`
	Block    int `json:"block"`
}

// LogPart is one RDD of a log, on one executor or on all.
type LogPart struct {
	report.Verdict
	Notes []string `json:"notes"`
	// RDDs and Executors name the choices, and RDD is the one made.
	RDDs      []string `json:"rdds"`
	RDD       int      `json:"rdd"`
	Executors []string `json:"executors"`
	// Shown is nil if the log has no cache lines.
	Shown *report.Placement `json:"shown"`
	// Job has the partitions, executors and storage memory that the log shows for the RDD.
	Job experiment.CacheInputs `json:"job"`
}

// Log reads what a real run cached.
var Log = Query[LogArgs, LogPart]{Name: "log", Scope: Nothing}
