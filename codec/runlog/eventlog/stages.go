package eventlog

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/report"
)

const (
	// mostStages are kept, which are the costliest and those that still run.
	mostStages = 10_000
	// mostSizes of tasks are held for the medians of the stages that are not yet settled.
	mostSizes = 4_000_000
)

// stage is all the attempts at one.
type stage struct {
	report.Stage
	// rdd is the one that it computes, without its parents.
	rdd       rddInfo
	sql, java bool
	// pickles says that one of its RDDs is Python's.
	pickles bool
	// settings has those in which its session differs from the application.
	settings  []conf.Setting
	executors int
	// rough says that its medians are of only some of its tasks.
	rough bool

	// planned is what a query's plan says of its shuffle, and reader what the first stage to read it did.
	planned *partitioning
	reader  reader
	// open is nil once its figures are final.
	open *openStage
}

// reader is what a stage that reads a shuffle tells of it.
type reader struct {
	// reducers is 0 until one is submitted, and where adaptive execution regrouped them.
	reducers int
	// failed has the ID of a stage that failed to read it.
	failed *int
	// The rest is set once one is done. shares counts the shuffles that it read.
	id, tasks, shares int
	read              report.Traffic
	diskSpill         int64
}

// openStage is what is needed only while tasks may still count.
type openStage struct {
	// done has a bit for each partition that a task has finished.
	done          map[int64]uint64
	writes, reads []int64
	// inputs has the IDs of the stages whose shuffles it reads, with -1 for one that is not known.
	inputs []int
	use    cacheUse
}

// whole reports whether its tasks computed every partition. A stage that a later job submits again
// runs only those that were lost, as one of take() runs only the first.
func (s *stage) whole() bool { return s.Done > 0 && s.Done == s.rdd.partitions }

func (r *run) stage(id int) *stage {
	s := r.stages[id]
	if s == nil {
		if len(r.stages) >= 2*mostStages {
			r.forgetStages()
		}
		s = &stage{Stage: report.Stage{ID: id, Status: report.Unfinished}, open: &openStage{done: map[int64]uint64{}}}
		r.stages[id] = s
	}
	return s
}

func (r *run) forgetStages() {
	const youngest = mostStages / 10
	byAge := r.stagesByID()
	old := byAge[:len(byAge)-youngest]
	slices.SortStableFunc(old, func(a, b *stage) int { return cmp.Compare(a.weight(), b.weight()) })
	for _, s := range old[:len(byAge)-mostStages] {
		r.settle(s)
		delete(r.stages, s.ID)
		r.forgotten++
	}
}

func (s *stage) weight() int64 {
	if s.Status == report.Unfinished {
		return 1 << 62
	}
	return s.Moved()
}

func (r *run) stagesByID() []*stage {
	return slices.SortedFunc(maps.Values(r.stages), func(a, b *stage) int { return cmp.Compare(a.ID, b.ID) })
}

func (r *run) stageSubmitted(e *event) error {
	s, err := r.describe(&e.stage)
	s.Status = report.Unfinished
	if e.stage.attempt > 0 {
		return err
	}
	// Spark 4 submits a query's shuffles from a pool, and names them after its thread's code.
	if call, ok := r.calls.get(e.settings.execution); ok && e.settings.ofQuery && strings.HasPrefix(s.Name, "$anonfun$") {
		s.Name = call
	}
	s.settings = slices.DeleteFunc(e.settings.list, func(own conf.Setting) bool {
		i, found := slices.BinarySearchFunc(r.settings, own, byKey)
		return own.Value == "" || found && r.settings[i] == own
	})
	s.settings = slices.Clone(s.settings) // without the room of those that were deleted
	return err
}

func (r *run) stageCompleted(e *event) error {
	s, err := r.describe(&e.stage)
	if s.Status = report.Complete; e.stage.failed {
		s.Status = report.StageFailed
	} else if s.Done >= s.Tasks {
		r.settle(s)
	}
	return err
}

// describe takes what the first event to name a stage says of it.
func (r *run) describe(info *stageInfo) (*stage, error) {
	s := r.stage(info.id)
	s.Attempts, r.python = max(s.Attempts, info.attempt+1), r.python || info.python
	if s.Name != "" || s.open == nil {
		return s, nil
	}
	s.Name, s.Tasks, s.java = cmp.Or(info.name, "?"), max(info.tasks, s.Done), info.java
	if len(info.rdds) > 0 {
		s.rdd, s.sql = info.rdds[0], info.rdds[0].operation == exchangeStep
		s.rdd.parents, s.pickles = nil, slices.ContainsFunc(info.rdds, rddInfo.pickled)
	}
	r.findInputs(s, info)
	return s, r.findCaches(s, info)
}

// findInputs links a stage to those whose shuffles it reads. An RDD's parent that is not in the
// stage was shuffled. If an earlier job did that, the stage's own parent is a skipped stand-in.
func (r *run) findInputs(s *stage, info *stageInfo) {
	parents := map[int][]*stage{}
	for _, id := range info.parents {
		if parent := r.stages[id]; parent != nil {
			parents[parent.rdd.id] = append(parents[parent.rdd.id], parent)
		}
	}
	own := info.byID()
	for _, rdd := range info.rdds {
		for _, id := range rdd.parents {
			if own[id] != nil {
				continue
			}
			writers := parents[id]
			if earlier, ok := r.shuffled.get(int64(id)); ok && writers == nil && r.stages[earlier] != nil {
				writers = []*stage{r.stages[earlier]}
			}
			if len(writers) != 1 {
				s.open.inputs = appendUpTo(s.open.inputs, -1)
				continue
			}
			s.open.inputs = appendUpTo(s.open.inputs, writers[0].ID)
			if regrouped := rdd.operation == "AQEShuffleRead" || rdd.operation == "CustomShuffleReader"; !regrouped {
				writers[0].reader.reducers = cmp.Or(writers[0].reader.reducers, rdd.partitions)
			}
		}
	}
}

func (r *run) taskEnded(e *event) error {
	t := &e.task
	if t.resubmitted {
		return nil
	}
	s := r.stage(t.stage)
	if s.Attempts = max(s.Attempts, t.attempt+1); !t.succeeded || !s.claim(t) {
		s.Uncounted++
		return nil
	}
	s.Done++
	s.Tasks, s.executors = max(s.Tasks, s.Done), max(s.executors, len(r.cluster.alive))
	addLoad(&s.Input, t.input)
	s.MemorySpill, s.DiskSpill = sum(s.MemorySpill, t.memorySpill), sum(s.DiskSpill, t.diskSpill)
	if t.write.Bytes > 0 && s.Write.Bytes == 0 {
		r.shuffled.put(int64(s.rdd.id), s.ID)
	}
	r.addTraffic(s, &s.Write, &s.open.writes, t.write)
	r.addTraffic(s, &s.Read, &s.open.reads, t.read)
	if t.exchange != 0 && s.planned == nil {
		node, _ := r.plan.get(t.exchange)
		s.sql, s.planned = true, &node.partitioning
		r.writers.put(t.exchange, s.planned)
	}
	for _, u := range t.outputRows {
		if node, _ := r.plan.get(u.accumulator); node.scan {
			s.open.use.scanned(u)
		}
	}
	return nil
}

// claim reports whether a task is the first to finish its partition.
func (s *stage) claim(t *task) bool {
	if s.open == nil {
		return false
	}
	bit := int64(t.partition)
	if t.partition < 0 { // A later attempt numbers its tasks anew, so only their count can be kept right.
		if t.attempt > 0 && s.Done >= s.Tasks {
			return false
		}
		bit = int64(t.attempt)<<31 | int64(t.index)
	}
	word, mask := bit/64, uint64(1)<<(bit%64)
	first := s.open.done[word]&mask == 0
	s.open.done[word] |= mask
	return first
}

func (r *run) addTraffic(s *stage, to *report.Traffic, sizes *[]int64, l report.Load) {
	addLoad(&to.Load, l)
	switch to.Largest = max(to.Largest, l.Bytes); {
	case l.Bytes == 0:
	case r.sizes >= mostSizes:
		s.rough = true
	default:
		*sizes, r.sizes = append(*sizes, l.Bytes), r.sizes+1
	}
}

// settle makes a stage's figures final, and lets its tasks go.
func (r *run) settle(s *stage) {
	open := s.open
	if open == nil {
		return
	}
	s.open, r.sizes = nil, r.sizes-len(open.writes)-len(open.reads)
	s.settleTraffic(&s.Write, open.writes)
	s.settleTraffic(&s.Read, open.reads)
	for _, id := range open.inputs {
		switch writer := r.stages[id]; {
		case writer == nil:
		case s.Status == report.StageFailed:
			writer.reader.failed = new(s.ID)
		case s.whole() && writer.reader.tasks == 0 && s.Read.Bytes > 0:
			to := &writer.reader
			to.id, to.tasks, to.shares, to.read, to.diskSpill = s.ID, s.Done, len(open.inputs), s.Read, s.DiskSpill
		}
	}
	if s.whole() {
		r.learn(s, &open.use)
	}
}

// settleTraffic takes the sizes that are not 0.
func (s *stage) settleTraffic(t *report.Traffic, sizes []int64) {
	t.PerRecord = report.Quotient(t.Bytes, t.Records)
	if _, t.Median = report.LargestAndMedian(sizes); s.rough {
		return
	}
	if middle := s.Done/2 - (s.Done - len(sizes)); middle >= 0 && len(sizes) > 0 {
		t.Median = sizes[middle]
	} else {
		t.Median = 0
	}
}

func (r *run) stageReports() []report.Stage {
	reports := make([]report.Stage, len(r.stages))
	for i, s := range r.stagesByID() {
		r.settle(s)
		reports[i] = s.Stage
	}
	return reports
}
