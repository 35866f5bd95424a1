package shuffling

import (
	"context"
	"runtime"
	"slices"
	"sync"

	"github.com/kryoscope/kryoscope/codec/job/shuffle"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/source"
)

// The memory of open blocks: in all, and at least for each codec on each core. A task whose blocks
// need more leaves some reducers to another pass.
var blockBudget, leastBlockBudget = 160 << 20, 12 << 20

// run is one plan on its way through the source.
type run struct {
	plan *shuffle.Plan
	// done is the passes so far, and pass what the current one has added.
	done, pass progress
	// counts is set for one run of each route, and has the frequent keys of each task.
	counts []taskKeys
}

// progress is the blocks of some tasks.
type progress struct {
	outcome
	// until has, for each task, the first reducer that is still to be written.
	until []int
}

func (p progress) clone() progress {
	p.reducers, p.tasks, p.until = slices.Clone(p.reducers), slices.Clone(p.tasks), slices.Clone(p.until)
	return p
}

func (r *run) finished() bool {
	return r.done.err != nil || slices.Min(r.done.until) == r.plan.Reducers
}

// run gives the outcome of each plan on the whole source.
func (m *Memo) run(ctx context.Context, partitions source.Partitions, plans []*shuffle.Plan) ([]*outcome, error) {
	tasks := partitions.Count()
	var runs []*run
	counters := map[shuffle.RouteID]*run{}
	for _, p := range plans {
		id := p.ID()
		if m.whole[id] != nil || p.Form.Err != nil || slices.ContainsFunc(runs, func(r *run) bool { return r.plan.ID() == id }) {
			continue
		}
		r := &run{plan: p, done: progress{outcome{reducers: make([]load, p.Reducers), tasks: make([]load, tasks)}, make([]int, tasks)}}
		if runs = append(runs, r); counters[id.Route] == nil && !p.RoundRobin() && !p.Combine {
			counters[id.Route], r.counts = r, make([]taskKeys, tasks)
		}
	}
	for open := slices.Clone(runs); len(open) > 0 && tasks > 0; open = slices.DeleteFunc(open, (*run).finished) {
		notes, err := scan(ctx, partitions, open)
		if err != nil {
			return nil, err
		}
		m.inputNotes = notes
	}
	for _, r := range runs {
		o := r.done.outcome
		if counter := counters[r.plan.ID().Route]; counter != nil && o.err == nil {
			o.keys, o.nullKeys = mergeKeys(counter.counts, o.reducers)
		}
		m.whole[r.plan.ID()], m.cells = &o, m.cells+tasks+r.plan.Reducers
	}
	outcomes := make([]*outcome, len(plans))
	for i, p := range plans {
		if outcomes[i] = m.whole[p.ID()]; p.Form.Err != nil {
			outcomes[i] = &outcome{err: p.Form.Err}
		}
	}
	return outcomes, nil
}

// pass is one reading of the source. All its sinks share it.
type pass struct {
	sync.Mutex
	runs    []*run
	started []bool
	// failedAt has, for each run, the earliest task that failed, so that timing cannot change the error.
	failedAt []int
}

func scan(ctx context.Context, partitions source.Partitions, runs []*run) ([]string, error) {
	p := &pass{runs: runs, started: make([]bool, partitions.Count()), failedAt: make([]int, len(runs))}
	p.begin()
	budget := max(blockBudget/len(runs)/min(runtime.GOMAXPROCS(0), partitions.Count()), leastBlockBudget)
	d := runs[0].plan.Work.Data
	size, _ := d.Source.Bytes()
	notes, err := partitions.Scan(ctx,
		func() source.Sink { return newSink(p, budget) },
		func(done int64) { d.Progress("Shuffling the partitions", done, size) })
	for _, r := range runs {
		r.done = r.pass
	}
	return notes, err
}

func (p *pass) begin() {
	clear(p.started)
	for _, r := range p.runs {
		r.pass = r.done.clone()
	}
}

// start minds that a source may start a task again. The blocks of its first attempt are in the sums
// by then, so the pass begins anew; what is not read again is left to the next.
func (p *pass) start(task int) {
	p.Lock()
	defer p.Unlock()
	if p.started[task] {
		p.begin()
	}
	p.started[task] = true
}

func (p *pass) commit(i, task int, rows int64, written shuffle.Written, err error) {
	p.Lock()
	defer p.Unlock()
	sofar := &p.runs[i].pass
	if p.started[task] = true; err != nil {
		if sofar.err == nil || task < p.failedAt[i] {
			sofar.err, p.failedAt[i] = err, task
		}
		return
	}
	if sofar.until[task] == 0 {
		sofar.rows += rows
	}
	sofar.until[task], sofar.inRuns = written.Until, sofar.inRuns || written.InRuns
	for _, b := range written.Blocks {
		sofar.reducers[b.Reducer].add(loadOf(b))
		sofar.tasks[task].add(loadOf(b))
		sofar.blocks, sofar.largestBlock = sofar.blocks+1, max(sofar.largestBlock, b.Bytes)
	}
}

// sink runs the map tasks of every run, on one core.
type sink struct {
	pass    *pass
	workers []worker
	task    int
	rows    int64
}

// worker is one run in a sink.
type worker struct {
	*shuffle.Task
	// sketch is nil unless the run counts keys.
	sketch *sketch
	// from is the first reducer that the current task has to write.
	from int
	err  error
}

func newSink(p *pass, budget int) *sink {
	s := &sink{pass: p, workers: make([]worker, len(p.runs))}
	for i, r := range p.runs {
		if s.workers[i].Task = r.plan.NewTask(budget); r.counts != nil {
			s.workers[i].sketch = newSketch(r.plan.Route)
		}
	}
	return s
}

func (s *sink) Start(task int) {
	s.pass.start(task)
	s.task, s.rows = task, 0
	for i, r := range s.pass.runs {
		w := &s.workers[i]
		w.from, w.err = r.done.until[task], nil
		if w.Start(task, w.from); w.sketch != nil {
			w.sketch.reset(task)
		}
	}
}

func (s *sink) Add(b *record.Batch, records []record.Value) {
	s.rows += int64(len(records))
	for i, r := range s.pass.runs {
		w := &s.workers[i]
		if w.from < r.plan.Reducers && w.err == nil {
			w.err = w.Add(b, records)
		}
		if w.from == 0 && w.sketch != nil {
			w.sketch.add(b, records)
		}
	}
}

func (s *sink) Finish() {
	for i, r := range s.pass.runs {
		w := &s.workers[i]
		if w.from == r.plan.Reducers {
			continue
		}
		var written shuffle.Written
		if w.err == nil {
			written, w.err = w.Finish()
		}
		if s.pass.commit(i, s.task, s.rows, written, w.err); w.from == 0 && w.sketch != nil {
			r.counts[s.task] = w.sketch.summary(mostKept / len(r.counts))
		}
	}
}
