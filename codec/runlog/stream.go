package runlog

import "strings"

// stream is the lines of one origin. They may come from several processes, one after another.
// A driver's line is known for what it is, but an executor's does not name it: it is taken for
// the process that began last.
type stream struct {
	*reader
	// version is the last that anything but a SparkContext named.
	origin, version string
	line            line
	now             moment
	// driver is the process that a driver's lines go to, and own is the one that began last.
	driver, own *speaker
	// left is the last executor whose lines seemed to stop before its end.
	left *speaker
	// tangled is set when that was wrong, and several executors speak at once.
	tangled *bool
	known   map[processKey]*process
}

// speaker is a process, with what it is doing.
type speaker struct {
	*process
	// daemon says that its log has its start, and finished that it has its end.
	daemon, finished bool
	hasStore         bool
	// addresses gives the ID of the executor at an address.
	addresses map[string]string
	// open has the stages that are running, and running the stage of each task's index, or noStage if there are several.
	open    map[int]bool
	running map[int]int
	// submitted is a stage whose RDD is still to be named.
	submitted stageSubmitted
}

const noStage, mostRunning = -1, 1024

func (s *stream) take(l line) {
	if l == s.line { // logged twice, by two appenders
		return
	}
	if l.second == 0 {
		l.second = s.line.second
	}
	s.line, s.now = l, s.next(l.second)
	if takeBlockLine(s, l.message) {
		return
	}
	for _, c := range cues {
		if before, rest, ok := strings.Cut(l.message, c.words); ok {
			c.take(s, before, rest)
			return
		}
	}
}

// begin notes that the following lines come from another JVM.
func (s *stream) begin() *speaker {
	if p := s.own; p != nil && !p.finished && !p.store.hasEnded() && (p.daemon || p.id != "" && p.id != driverID) {
		s.left = p
		*s.tangled = *s.tangled || p.daemon && p.id == ""
	}
	s.own = s.newSpeaker()
	return s.own
}

func (s *stream) newSpeaker() *speaker {
	p := &speaker{process: s.newProcess(s.line.second), addresses: map[string]string{}, open: map[int]bool{}, running: map[int]int{}}
	p.origin, p.tangled = s.origin, s.tangled
	return p
}

// recognize lets a repeat of a process's log go on with its first copy, so that it takes no more memory.
func (s *stream) recognize(p *speaker, name string) {
	key, last := processKey{p.first, name}, len(s.processes)-1
	isNew := s.processes[last] == p.process && len(p.driver.rdds)+len(p.store.rdds) == 0
	if known := s.known[key]; known == nil {
		s.known[key] = p.process
		s.counts.others++
	} else if p.first > 0 && known != p.process && isNew {
		s.processes, p.process = s.processes[:last], known
		known.rewind()
	}
}

type processKey struct {
	first second
	name  string
}

// ownProcess returns the process of a line that any JVM may write.
func (s *stream) ownProcess() *speaker {
	if s.own == nil {
		return s.begin()
	}
	return s.own
}

// worker returns the process of a line about a task or a block of its own.
func (s *stream) worker() *speaker {
	p := s.ownProcess()
	if p.finished {
		return s.begin()
	}
	*s.tangled = *s.tangled || s.left != nil && p.hasCluster()
	return p
}

func (s *stream) driverProcess() *speaker {
	if s.driver == nil {
		s.driver = s.newSpeaker()
	}
	return s.driver
}

// tell records an event of the driver.
func (s *stream) tell(e Event) {
	p := s.driverProcess()
	p.driver.last = max(p.driver.last, s.now)
	e.record(p.process, s.now)
}

func (s *stream) startApplication(e ApplicationStarted) {
	s.driver = s.begin()
	s.tell(e)
}

// startStore comes before or after nameExecutor, by version.
func (s *stream) startStore(limit int64) {
	p := s.ownProcess()
	if p.hasStore || p.finished {
		p = s.begin()
	}
	p.store.limit, p.hasStore = limit, true
}

func (s *stream) nameExecutor(id string) *speaker {
	p := s.ownProcess()
	if p.id != "" && p.id != id || p.finished || p.driver.started > 0 && id != driverID {
		*s.tangled = *s.tangled || p.daemon && !p.finished && !p.store.hasEnded() && p.store.worked == 0 || s.left != nil && s.left.id == ""
		p = s.begin()
	}
	p.id = label(id)
	return p
}

func (s *stream) startTask(index, stage int) {
	p := s.worker()
	if other, ok := p.running[index]; ok && other != stage {
		stage = noStage
	}
	if len(p.running) > mostRunning { // Their ends are not in the log.
		clear(p.running)
	}
	p.running[index], p.store.worked = stage, max(p.store.worked, s.now)
}

func (s *stream) finishTask(index int) {
	p := s.worker()
	if _, ok := p.running[index]; ok {
		delete(p.running, index)
	} else if s.left != nil {
		_, wasLeft := s.left.running[index]
		*s.tangled = *s.tangled || wasLeft
	}
	p.store.worked = max(p.store.worked, s.now)
}

// compute notes which stage a block was computed in: that of the task with its index, or the only one running.
func (p *speaker) compute(block blockID) {
	if stage, ok := p.running[block.index]; ok && stage != noStage {
		computedIn{block.rdd, stage, true}.record(p.process, 0)
	}
	if len(p.open) == 1 {
		for stage := range p.open {
			computedIn{block.rdd, stage, false}.record(p.process, 0)
		}
	}
}
