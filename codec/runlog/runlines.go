package runlog

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// cue is words that mark a line about the run as a whole, and what to do with the text around them.
type cue struct {
	words string
	take  func(s *stream, before, rest string)
}

var cues = []cue{
	// Processes
	{"Running Spark version ", runsVersion},
	{"Submitted application: ", namesApplication},
	{"'sparkDriver' on port ", func(s *stream, _, rest string) { s.driverProcess().driverPort = label(digitsOf(rest)) }},
	{"Started daemon with process name", func(s *stream, before, _ string) {
		s.begin().daemon = !s.line.isFrom(before, "Master", "Worker", "HistoryServer", "ExternalShuffleService")
	}},
	{"Connecting to driver: ", func(s *stream, _, rest string) {
		url := wordOf(rest)
		s.ownProcess().driverPort = label(digitsOf(url[strings.LastIndex(url, ":")+1:]))
	}},
	{"Starting executor ID ", func(s *stream, _, rest string) { s.nameExecutor(wordOf(rest)) }},
	{"Initialized BlockManager: ", func(s *stream, _, rest string) {
		if id, address, ok := blockManagerIn(rest); ok && id != driverID {
			s.nameExecutor(id).address = label(address)
		}
	}},
	{"MemoryStore started with capacity ", func(s *stream, _, rest string) {
		limit, _ := sizeAfter(rest, "")
		s.startStore(limit)
	}},
	{"Storage limit = ", func(s *stream, _, rest string) { s.worker().store.statedLimit, _ = sizeAfter(rest, "") }},

	// Their ends
	{"SparkContext is stopping", endsApplication},
	{"Invoking stop() from shutdown hook", endsApplication},
	{"Shutting down all executors", endsApplication},
	{"Successfully stopped SparkContext", endsApplication},
	{"Driver commanded a shutdown", dismisses},
	{"Driver from ", func(s *stream, before, rest string) {
		if strings.Contains(rest, "disconnected during shutdown") {
			dismisses(s, before, rest)
		}
	}},
	{"RECEIVED SIGNAL TERM", kills},
	{"Executor self-exiting", kills},
	{"Shutdown hook called", func(s *stream, _, _ string) { s.ownProcess().finished = true }},

	// Executors, as the driver sees them
	{"Registering block manager ", registers},
	{"Removing block manager ", func(s *stream, _, rest string) {
		if id, address, ok := blockManagerIn(rest); ok {
			s.driverProcess().executor(id).address = label(address)
			s.tell(ExecutorLost{id})
		}
	}},
	{"Lost executor ", losesExecutor(" on ")},
	{"Executor lost: ", losesExecutor(" (epoch")},
	{"Trying to remove executor ", losesExecutor(" from ")},

	// RDDs, stages and tasks
	{"Removing RDD ", removesRDD},
	{"Final stage: ", func(s *stream, _, rest string) {
		if id, rest, ok := stageIn(rest); ok {
			s.tell(actionCalled{id, wordOf(strings.TrimLeft(rest, " ("))})
		}
	}},
	{" missing tasks from ", submitsStage},
	{") finished in ", endsStage},
	{") failed in ", endsStage},
	{"Running task ", func(s *stream, _, rest string) {
		if index, stage, _, ok := taskIn(rest); ok {
			s.startTask(index, stage)
		}
	}},
	{"Finished task ", func(s *stream, _, rest string) {
		// The driver's line of the same words goes on with the task's time.
		if index, _, rest, ok := taskIn(rest); ok && !strings.Contains(rest, ") in ") {
			s.finishTask(index)
		}
	}},
}

// marks is words of which every line that matters has one.
var marks = func() [][]byte {
	all := [][]byte{[]byte("rdd_")}
	for _, c := range cues {
		all = append(all, []byte(c.words))
	}
	return all
}()

// runsVersion starts an application only for SparkContext. A master and its workers say the same.
func runsVersion(s *stream, before, rest string) {
	version := label(wordOf(rest))
	if s.line.isFrom(before, "SparkContext") {
		s.startApplication(ApplicationStarted{Spark: version})
	} else {
		s.version = version
	}
}

// namesApplication also starts one, for a layout that does not name the logger.
func namesApplication(s *stream, _, rest string) {
	if s.driver == nil || s.driver.driver.started == 0 || s.driver.driver.app.Name != "" {
		s.startApplication(ApplicationStarted{Spark: s.version})
	}
	s.driver.driver.app.Name = label(strings.TrimSpace(rest))
}

func endsApplication(s *stream, _, _ string) { s.tell(ApplicationEnded{}) }

func dismisses(s *stream, _, _ string) { s.ownProcess().store.dismissed = s.now }

func kills(s *stream, _, _ string) { s.ownProcess().store.killed = s.now }

// registers reads "a:1 with 4.0 MiB RAM, BlockManagerId(1, a, 1, None)". Before Spark 1.3 it has no ID.
func registers(s *stream, _, rest string) {
	address := wordOf(rest)
	limit, sized := sizeAfter(rest, " with ")
	id, _, named := blockManagerIn(rest)
	if !sized || !named && !strings.HasSuffix(strings.TrimSpace(rest), "RAM") {
		return
	}
	id = label(cmp.Or(id, address))
	p := s.driverProcess()
	if _, known := p.addresses[address]; !known {
		s.counts.others++
	}
	p.addresses[label(address)] = id
	s.tell(ExecutorAdded{ID: id, Address: address, StorageBytes: limit})
}

func losesExecutor(after string) func(s *stream, before, rest string) {
	return func(s *stream, _, rest string) {
		if id := wordOf(rest); id != "" && strings.HasPrefix(rest[len(id):], after) {
			s.tell(ExecutorLost{id})
		}
	}
}

func removesRDD(s *stream, _, rest string) {
	if id, rest, ok := cutNumber(rest); ok && strings.HasPrefix(rest, " from persistence list") {
		s.tell(Unpersisted{id})
	} else if ok {
		storeCleared{id}.record(s.ownProcess().process, s.now)
	}
}

// oneToOne lists the RDDs that have the partitions of their one parent.
var oneToOne = []string{"MapPartitionsRDD", "PythonRDD", "PairwiseRDD", "SQLExecutionRDD", "ZippedWithIndexRDD", "PartitionwiseSampledRDD"}

// submitsStage reads "8 missing tasks from ResultStage 0 (MapPartitionsRDD[3] at ...) (first 15 tasks are for partitions Vector(0, 1, ...".
func submitsStage(s *stream, before, rest string) {
	tasks, _, isCount := cutNumber(before[strings.LastIndex(before, " ")+1:])
	id, description, isStage := stageIn(rest)
	if !isCount || !isStage {
		return
	}
	e := stageSubmitted{id: id, shuffles: strings.HasPrefix(rest, "ShuffleMap")}
	kind, description, _ := strings.Cut(description, "RDD[")
	if rdd, after, ok := cutNumber(description); ok && strings.HasPrefix(after, "]") && startsAtZero(after) {
		e.rdd, e.tasks, e.oneToOne = rdd, tasks, slices.Contains(oneToOne, kind[strings.LastIndexAny(kind, " (")+1:]+"RDD")
	}
	s.driverProcess().open[id] = true
	s.tell(e)
}

// startsAtZero reports whether the partitions that a stage lists, if it does, are its RDD's first ones.
func startsAtZero(text string) bool {
	_, list, listed := strings.Cut(text, "tasks are for partitions ")
	_, list, _ = strings.Cut(list, "(")
	list, _, _ = strings.Cut(list, ")")
	for i, partition := range strings.Split(list, ", ") {
		if listed && partition != strconv.Itoa(i) {
			return false
		}
	}
	return true
}

func endsStage(s *stream, before, _ string) {
	if id, _, ok := stageIn(before); ok && s.driver != nil {
		delete(s.driver.open, id)
		s.driver.driver.last = max(s.driver.driver.last, s.now)
	}
}
