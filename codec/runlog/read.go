package runlog

import (
	"bytes"
	"context"
	"slices"
	"strings"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/words"
)

// MaxBlocks is the most blocks, and the most executors, that one log may name.
const MaxBlocks = 1_000_000

// Read reports what the run of this log cached. A fault in the log is an *experiment.Problem.
func Read(ctx context.Context, source Source) (*report.Log, error) {
	log := &reader{history: newHistory()}
	lines, err := eachLine(ctx, source, log.line)
	if err != nil {
		return nil, err
	}
	return log.report(lines), nil
}

type reader struct {
	*history
	spark        string
	applications int
	// ownLines and driverLines count the cache lines of each kind.
	ownLines, driverLines int64
	sawStored             bool
	// stageRDD and stageTasks describe the latest stage that was submitted.
	stageRDD, stageTasks int
}

// cue is words that mark a line about the run as a whole, and what to do with the rest of it.
type cue struct {
	words string
	take  func(r *reader, rest string)
}

var cues = []cue{
	{"Running Spark version ", func(r *reader, rest string) {
		r.spark = label(wordAfter(rest, ""))
		r.applications++
		r.nextProcess()
	}},
	{"Started daemon with process name", func(r *reader, _ string) { r.nextProcess() }},
	{"Starting executor ID ", func(r *reader, rest string) { r.startExecutor(wordAfter(rest, "")) }},
	{"MemoryStore started with capacity ", func(r *reader, rest string) { r.startStore(sizeAfter(rest, "")) }},
	{"Storage limit = ", func(r *reader, rest string) { r.own.limit = sizeAfter(rest, "") }},
	{"Registering block manager ", func(r *reader, rest string) {
		r.register(wordAfter(rest, "BlockManagerId("), wordAfter(rest, ""), sizeAfter(rest, " with "))
	}},
	{"Removing RDD ", func(r *reader, rest string) {
		if id, _, ok := cutNumber(rest); ok {
			r.unpersist(id)
		}
	}},
	{"Submitting ", (*reader).submit},
}

// marks lets most lines be skipped without a copy.
var marks = func() [][]byte {
	all := [][]byte{[]byte("rdd_")}
	for _, c := range cues {
		all = append(all, []byte(c.words))
	}
	return all
}()

func (r *reader) line(line []byte) error {
	if !slices.ContainsFunc(marks, func(mark []byte) bool { return bytes.Contains(line, mark) }) {
		return nil
	}
	if s, ok := parseStructured(line); ok {
		r.message(s.Message)
	} else {
		r.message(string(line))
	}
	if max(len(r.replicas), len(r.byID), len(r.byAddress)) > MaxBlocks {
		return &experiment.Problem{In: experiment.InLog, Message: "the log names more than " +
			words.Number(MaxBlocks) + " blocks or executors; cut it to the jobs that matter"}
	}
	return nil
}

func (r *reader) message(message string) {
	if e, ok := parseEvent(message); ok {
		r.event(e)
		return
	}
	for _, c := range cues {
		if _, rest, ok := strings.Cut(message, c.words); ok {
			c.take(r, rest)
			return
		}
	}
}

func (r *reader) event(e event) {
	if !r.add(e) {
		return
	}
	if e.action < addedInMemory {
		r.ownLines++
	} else {
		r.driverLines++
	}
	r.sawStored = r.sawStored || e.action == stored || e.action == addedInMemory
	if rdd := r.rdds[e.block.rdd]; e.block.rdd == r.stageRDD {
		rdd.partitions = max(rdd.partitions, r.stageTasks)
	}
}

// submit reads "8 missing tasks from ResultStage 0 (MapPartitionsRDD[3] at ...". A driver hears
// nothing of a dropped block, so only this shows that the last ones are missing.
func (r *reader) submit(rest string) {
	tasks, rest, isCount := cutNumber(rest)
	_, rest, _ = strings.Cut(rest, "RDD[")
	if id, _, ok := cutNumber(rest); ok && isCount {
		r.stageRDD, r.stageTasks = id, tasks
	}
}
