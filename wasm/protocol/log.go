package protocol

import "github.com/kryoscope/kryoscope/codec/report"

// StagesAtOnce is how many stages a LogPart has at most.
const StagesAtOnce = 12

// LogArgs chooses a part of the log that is passed as a file.
type LogArgs struct {
	// Serial changes whenever the file does.
	Serial int `json:"serial"`
	// ListBytes is 0 unless the file stands for several, as a Folder describes.
	ListBytes int64 `json:"list_bytes"`
	// Name is that of a file on its own.
	Name string `json:"name"`
	// RDD and Executor are places in the lists of a LogPart. A negative RDD is the first that fell
	// short, and a negative Executor is all of them.
	RDD      int `json:"rdd"`
	Executor int `json:"executor"`
	Block    int `json:"block"`
	// Stage is an ID, or a part of a name, that stages must have. It may be empty.
	Stage string `json:"stage"`
	// FirstStage is a place among those stages. They start with the one that moves most, unless ByID.
	FirstStage int  `json:"first_stage"`
	ByID       bool `json:"by_id"`
}

// LogPart is as much of a log as is on screen. Its size does not grow with the log.
type LogPart struct {
	// Serial is that of the LogArgs.
	Serial int `json:"serial"`
	report.Verdict
	Notes []string `json:"notes"`
	// Storage is a table of the RDDs, or of those that fell short first.
	Storage      [][]string `json:"storage"`
	StorageNotes []string   `json:"storage_notes"`
	// RDDs and Executors name the choices, and RDD is the one made.
	RDDs      []string `json:"rdds"`
	RDD       int      `json:"rdd"`
	Executors []string `json:"executors"`
	// Shown is that RDD, on one executor or on all, and Cached its lead. Both are nil if the log has no RDD.
	Shown  *report.Placement `json:"shown"`
	Cached *report.Lead      `json:"cached"`
	// Level is that RDD's, if the log gives it.
	Level string `json:"level"`

	// Application is nil unless it is an event log. It has some of the stages, with their leads.
	Application *report.Application `json:"application"`
	// First has the leads to look at first, and Stages counts the stages that were asked for.
	First  []report.Lead `json:"first"`
	Stages int           `json:"stages"`
}

// JobOf returns the whole job of one of its leads.
func (p *LogPart) JobOf(lead *report.Lead) report.RealJob {
	if p.Application == nil {
		return lead.Job
	}
	return p.Application.JobOf(lead)
}

// Log reads what a real run cached and shuffled.
var Log = Query[LogArgs, LogPart]{Name: "log", Scope: Nothing}
