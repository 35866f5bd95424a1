package runlog

import (
	"cmp"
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
	{"'sparkDriver' on port ", func(s *stream, _, rest string) {
		p := s.driverProcess()
		p.driverPort = label(digitsOf(rest))
		s.recognize(p, p.driverPort)
	}},
	{"Started daemon with process name", func(s *stream, before, rest string) {
		p := s.begin()
		p.daemon = !s.line.isFrom(before, "Master", "Worker", "HistoryServer", "ExternalShuffleService")
		s.recognize(p, label(rest))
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
	{partitionList, func(s *stream, _, _ string) { describeStage(s, s.line.message) }},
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
	if s.version != "" && (s.driver == nil || s.driver.driver.started == 0 || s.driver.driver.app.Name != "") {
		s.startApplication(ApplicationStarted{Spark: s.version})
	}
	s.driverProcess().driver.app.Name = label(strings.TrimSpace(rest))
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
	if p := s.driverProcess(); len(p.addresses) < MaxBlocks {
		p.addresses[label(address)] = id
	}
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
