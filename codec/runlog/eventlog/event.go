package eventlog

import (
	"strings"
	"unicode"

	"github.com/kryoscope/kryoscope/codec/job/api"
	"github.com/kryoscope/kryoscope/codec/words"
)

// mostInEvent bounds the settings, RDDs and IDs that are kept of one event.
const mostInEvent = 20_000

// event has what matters of any kind of event, in whatever order its members come.
type event struct {
	// apply is nil for a kind that is skipped, and named false for a line that is no event.
	apply func(*run, *event) error
	named bool

	spark    string
	settings settings
	executor string
	cores    int
	memory   int64
	rdd      int
	block    blockUpdate
	stage    stageInfo
	task     task
	// execution is the ID of a query, and call is where the job's code started it.
	execution int64
	call      string
	plan      []planNode
}

// event reads a line, and reports whether it is a whole event.
func (s *scanner) event(e *event) bool {
	*e = event{task: task{partition: -1, outputRows: e.task.outputRows[:0]}}
	s.idsInLine = 0
	s.object(func(key []byte) {
		if e.named && e.apply == nil {
			s.skip()
		} else {
			s.member(e, key)
		}
	})
	return s.peek() == 0 && !s.broken && e.named
}

func (s *scanner) member(e *event, key []byte) {
	switch string(key) {
	case "Event":
		e.apply, e.named = handlers[string(s.raw())], true
	case "Spark Version":
		e.spark = s.label()
	case "Spark Properties", "Properties":
		e.settings = s.settings()
	case "Executor ID":
		e.executor = s.label()
	case "Block Manager ID":
		s.field("Executor ID", func() { e.executor = s.label() })
	case "Executor Info":
		s.field("Total Cores", func() { e.cores = s.id() })
	case "Maximum Onheap Memory":
		e.memory = s.count()
	case "Block Updated Info":
		s.object(func(key []byte) { s.member(e, key) })
	case "Block ID":
		e.block.id = s.label()
	case "Storage Level":
		e.block.level = s.level()
	case "Memory Size":
		e.block.memory = s.count()
	case "Disk Size":
		e.block.disk = s.count()
	case "RDD ID":
		e.rdd = s.id()
	case "Stage Info":
		s.stageInfo(&e.stage)
	case "executionId":
		e.execution = s.count()
	case "details":
		e.call = callSite(s.text())
	case "sparkPlanInfo":
		s.plan(&e.plan)
	default:
		s.taskMember(&e.task, key)
	}
}

// field reads one member of an object, and skips the others.
func (s *scanner) field(name string, read func()) {
	s.object(func(key []byte) {
		if string(key) == name {
			read()
		} else {
			s.skip()
		}
	})
}

const longestLabel = 200

// label reads a string that is to be shown, as one short line.
func (s *scanner) label() string {
	text := s.text()
	if len(text) <= longestLabel && !strings.ContainsFunc(text, unicode.IsControl) {
		return text
	}
	return words.Clip(strings.Join(strings.Fields(text), " "), longestLabel)
}

func (s *scanner) ids() (ids []int) {
	s.array(func() {
		if id := s.id(); s.idsInLine < 10*mostInEvent {
			ids, s.idsInLine = append(ids, id), s.idsInLine+1
		}
	})
	return ids
}

func appendUpTo[T any](list []T, item T) []T {
	if len(list) >= mostInEvent {
		return list
	}
	return append(list, item)
}

type blockUpdate struct {
	id           string
	level        api.Storage
	memory, disk int64
}

func (s *scanner) level() (level api.Storage) {
	s.object(func(key []byte) {
		switch string(key) {
		case "Use Disk":
			level.Disk = s.flag()
		case "Use Memory":
			level.Memory = s.flag()
		case "Use Off Heap":
			level.OffHeap = s.flag()
		case "Deserialized":
			level.Serialized = !s.flag()
		case "Replication":
			level.Copies = s.id()
		default:
			s.skip()
		}
	})
	return level
}
