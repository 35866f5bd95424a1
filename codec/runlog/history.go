// Package runlog tells what a real run cached. Its History takes neutral events, from the text logs
// of Spark 1.x to 4.x that Read reads, or from an event log. It keeps the blocks and never the lines,
// so a log of any length passes in constant memory.
package runlog

import (
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/words"
)

// MaxBlocks is the most blocks that a history keeps, and the most executors, RDDs and stages.
const MaxBlocks = 1_000_000

// maxProcesses bounds the work of finding each executor's application.
const maxProcesses = 20_000

// History is what became of every block. It keeps what each process said apart, and joins their
// words only to report. The zero value is empty.
type History struct {
	processes []*process
	counts    counts
	serial    uint32
}

// Add takes the next event of one driver. Past MaxBlocks it fails with an *experiment.Problem.
func (h *History) Add(e Event) error {
	if len(h.processes) == 0 {
		h.newProcess(0)
	}
	e.record(h.processes[0], h.next(0))
	return h.checkSize()
}

func (h *History) newProcess(first second) *process {
	p := &process{driver: newDriver(), store: newStore(), first: first, computed: map[computedIn]bool{}, tangled: new(false), counts: &h.counts}
	h.processes = append(h.processes, p)
	return p
}

func (h *History) next(s second) moment {
	h.serial++
	return momentOf(s, h.serial)
}

func (h *History) checkSize() error {
	var excess string
	switch {
	case h.counts.blocks > MaxBlocks:
		excess = words.Number(MaxBlocks) + " blocks"
	case h.counts.others > MaxBlocks:
		excess = words.Number(MaxBlocks) + " executors, RDDs and stages"
	case len(h.processes) > maxProcesses:
		excess = words.Number(maxProcesses) + " processes"
	default:
		return nil
	}
	return experiment.Problemf(experiment.InLog, "the log names more than %s; cut it to the jobs that matter", excess)
}

// Report gives the verdict, the RDDs, and the notes on them. What only the reader knows is left to
// it: Lines, Application, where the log ended, and which setting would log more.
func (h *History) Report() *report.Log { return reportOf(applicationsOf(h.processes)) }
