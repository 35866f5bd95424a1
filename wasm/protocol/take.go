package protocol

import (
	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/report"
)

// TakeArgs is a real job, or else the text of its settings, and the experiment that is to take it.
type TakeArgs struct {
	Job  *report.RealJob       `json:"job"`
	Text string                `json:"text"`
	Onto experiment.Experiment `json:"onto"`
}

// Taken is an experiment that has taken a real job.
type Taken struct {
	Takeover   report.Takeover       `json:"takeover"`
	Experiment experiment.Experiment `json:"experiment"`
	// Alone has only what the job knows, which Experiment may have had before.
	Alone experiment.Experiment `json:"alone"`
	// Registers is set where the text registers classes, which only the types can name.
	Registers bool `json:"registers"`
	// Container says what the heap of Experiment takes, or is empty.
	Container string `json:"container"`
}

// CompareArgs is a job, and what it did in a real run.
type CompareArgs struct {
	CacheArgs
	Lead report.Lead `json:"lead"`
}

// RewriteArgs is the text of a job's settings, and the job that it is to start.
type RewriteArgs struct {
	Text string                `json:"text"`
	Job  experiment.Experiment `json:"job"`
	// Settings are those of the advice that leads to Job, if any does.
	Settings []conf.Setting `json:"settings"`
}

// Rewritten is that text with so many changes made. It may hold secrets, so it is never stored.
type Rewritten struct {
	// Title names its form: "spark-submit line".
	Title   string `json:"title"`
	Text    string `json:"text"`
	Changes int    `json:"changes"`
	// Shown is Text without what looks like a secret, for a screen that others may see.
	Shown string `json:"shown"`
	// Container is as in Taken.
	Container string `json:"container"`
}

// The queries about a real job. Take reads no records, so it is answered even where they are at fault.
var (
	Take    = Query[TakeArgs, Taken]{Name: "take", Scope: Nothing}
	Rewrite = Query[RewriteArgs, Rewritten]{Name: "rewrite", Scope: Nothing}
	// Compare answers nil where the job fails.
	Compare = Query[CompareArgs, *report.Comparison]{Name: "compare", Scope: DrawnThenAll, ScaleInArgs: true, Leads: true}
)
