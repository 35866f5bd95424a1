package eventlog

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/runlog"
)

const sqlEvent = "org.apache.spark.sql.execution.ui.SparkListenerSQL"

// handlers has the kinds of event that are not skipped.
var handlers = map[string]func(*run, *event) error{
	"SparkListenerLogStart":              (*run).logStarted,
	"SparkListenerEnvironmentUpdate":     (*run).environmentUpdated,
	"SparkListenerApplicationStart":      (*run).applicationStarted,
	"SparkListenerApplicationEnd":        (*run).applicationEnded,
	"SparkListenerExecutorAdded":         (*run).executorAdded,
	"SparkListenerBlockManagerAdded":     (*run).blockManagerAdded,
	"SparkListenerExecutorRemoved":       (*run).executorRemoved,
	"SparkListenerBlockManagerRemoved":   (*run).blockManagerRemoved,
	"SparkListenerBlockUpdated":          (*run).blockUpdated,
	"SparkListenerUnpersistRDD":          (*run).unpersisted,
	"SparkListenerStageSubmitted":        (*run).stageSubmitted,
	"SparkListenerStageCompleted":        (*run).stageCompleted,
	"SparkListenerTaskEnd":               (*run).taskEnded,
	sqlEvent + "ExecutionStart":          (*run).planned,
	sqlEvent + "AdaptiveExecutionUpdate": (*run).planned,
}

// run is one application, as far as its log has been read.
type run struct {
	reading reading
	history runlog.History

	spark, id      string
	started, ended bool
	python         bool
	settings       []conf.Setting
	cluster        cluster

	blockUpdates bool
	cacheLines   int64
	caches       map[int]*cache
	// moreCaches says that some were past mostCaches.
	moreCaches bool

	stages map[int]*stage
	// forgotten counts the stages that made room for costlier ones.
	forgotten int
	// sizes counts those of tasks that are held for medians.
	sizes int

	// A query's plan may come before its tasks or after them. Both are kept by accumulator.
	plan    recent[planNode]
	writers recent[*partitioning]
	// calls has where each query was started, and shuffled the stage that wrote each RDD to a shuffle.
	calls    recent[string]
	shuffled recent[int]
}

func newRun() *run {
	return &run{caches: map[int]*cache{}, stages: map[int]*stage{}, cluster: newCluster()}
}

var errAnotherApplication = errors.New("another application starts")

func (r *run) another() error {
	r.reading.flaw("Another application starts at " + r.reading.place() + ", and was not read.")
	return errAnotherApplication
}

func (r *run) logStarted(e *event) error {
	if r.started || len(r.stages) > 0 {
		return r.another()
	}
	r.spark = e.spark
	return r.history.Add(runlog.ApplicationStarted{Spark: r.spark})
}

// environmentUpdated comes again whenever the job adds a jar or a file.
func (r *run) environmentUpdated(e *event) error {
	if id := e.settings.application; r.id != "" && id != "" && id != r.id {
		return r.another()
	}
	r.id, r.settings = e.settings.application, e.settings.list
	slices.SortFunc(r.settings, byKey)
	// PySpark turns this on, in Python's spelling.
	r.python = r.python || slices.Contains(r.settings, conf.Setting{Key: conf.RDDCompress, Value: "True"})
	return nil
}

func (r *run) coresPerTask() (cores int) {
	for _, s := range r.settings {
		if s.Key == conf.TaskCPUs {
			cores, _ = strconv.Atoi(s.Value)
		}
	}
	return cores
}

func (r *run) applicationStarted(*event) error {
	if r.started {
		return r.another()
	}
	r.started = true
	return nil
}

func (r *run) applicationEnded(*event) error {
	r.ended = true
	return r.history.Add(runlog.ApplicationEnded{})
}

// blockUpdated also hears of each stage's broadcast. That proves more than the setting, which
// is still in a log from which the updates were filtered.
func (r *run) blockUpdated(e *event) error {
	name, isRDD := strings.CutPrefix(e.block.id, "rdd_")
	first, second, _ := strings.Cut(name, "_")
	rdd, rddErr := strconv.ParseUint(first, 10, 31)
	index, indexErr := strconv.ParseUint(second, 10, 31)
	if r.blockUpdates = true; !isRDD || errors.Join(rddErr, indexErr) != nil {
		return r.history.Add(runlog.BlockUpdatesLogged{})
	}
	r.cacheLines++
	return r.history.Add(runlog.BlockUpdated{
		RDD: int(rdd), Index: int(index), Executor: e.executor,
		InMemory: e.block.level.Memory, MemoryBytes: e.block.memory, OnDisk: e.block.level.Disk, DiskBytes: e.block.disk,
	})
}

func (r *run) planned(e *event) error {
	if e.call != "" {
		r.calls.put(e.execution, e.call)
	}
	for _, node := range e.plan {
		r.plan.put(node.accumulator, node)
		if written, ok := r.writers.get(node.accumulator); ok {
			*written = node.partitioning
		}
	}
	return nil
}

func (r *run) report() *report.Log {
	if r.spark == "" {
		r.reading.flaw("The log lacks its start, which has Spark's version, the settings and the first executors.")
	}
	log := r.history.Report()
	if r.reading.holes {
		doubt(log)
	}
	log.Spark, log.Lines, log.CacheLines = r.spark, r.reading.lines, r.cacheLines
	log.Application = &report.Application{
		Job: r.cluster.job(r.cluster.peak), Ending: r.reading.ending(r.ended), Stages: r.stageReports(),
	}
	job := &log.Application.Job
	job.Spark, job.Settings, job.Whole = r.spark, r.settings, r.settings != nil
	job.Cores /= max(1, min(job.Cores, r.coresPerTask()))
	log.Application.Leads = r.leads(log.RDDs)
	log.Verdict, log.Notes = r.verdict(log), slices.Concat(r.reading.notes(), log.Notes, r.notes())
	return log
}
