package eventlog

import "github.com/kryoscope/kryoscope/codec/report"

// task is a task that has ended.
type task struct {
	stage, attempt int
	// index counts within the stage's attempt. partition is -1 before Spark 3.3.
	index, partition int
	// resubmitted is not an end: it repeats a success whose output was lost with its executor.
	succeeded, resubmitted bool

	input, write, read     report.Load
	memorySpill, diskSpill int64
	// exchange is the accumulator that counts a query's shuffle, or 0.
	exchange   int64
	outputRows []update
}

// update is what a task added to an accumulator.
type update struct{ accumulator, amount int64 }

// The names of Spark SQL's metrics.
const (
	shuffleBytesMetric = "shuffle bytes written"
	outputRowsMetric   = "number of output rows"
)

// taskMember reads a member of the event, or of any of the objects in it that group its figures.
func (s *scanner) taskMember(t *task, key []byte) {
	switch string(key) {
	case "Task Info", "Task Metrics", "Shuffle Read Metrics", "Shuffle Write Metrics", "Input Metrics":
		s.object(func(key []byte) { s.taskMember(t, key) })
	case "Stage ID":
		t.stage = s.id()
	case "Stage Attempt ID":
		t.attempt = s.id()
	case "Task End Reason":
		s.field("Reason", func() {
			reason := s.raw()
			t.succeeded, t.resubmitted = string(reason) == "Success", string(reason) == "Resubmitted"
		})
	case "Index":
		t.index = s.id()
	case "Partition ID":
		if s.peek() == '-' {
			s.skip()
		} else {
			t.partition = s.id()
		}
	case "Accumulables":
		s.array(func() { s.accumulable(t) })
	case "Memory Bytes Spilled":
		t.memorySpill = s.count()
	case "Disk Bytes Spilled":
		t.diskSpill = s.count()
	case "Remote Bytes Read", "Local Bytes Read":
		t.read.Bytes = sum(t.read.Bytes, s.count())
	case "Total Records Read":
		t.read.Records = s.count()
	case "Shuffle Bytes Written":
		t.write.Bytes = s.count()
	case "Shuffle Records Written":
		t.write.Records = s.count()
	case "Bytes Read":
		t.input.Bytes = s.count()
	case "Records Read":
		t.input.Records = s.count()
	default:
		s.skip()
	}
}

func (s *scanner) accumulable(t *task) {
	var u update
	var shuffles, countsRows bool
	s.object(func(key []byte) {
		switch string(key) {
		case "ID":
			u.accumulator = s.count()
		case "Name":
			name := s.raw()
			shuffles, countsRows = string(name) == shuffleBytesMetric, string(name) == outputRowsMetric
		case "Update":
			u.amount = s.count()
		default:
			s.skip()
		}
	})
	if shuffles {
		t.exchange = u.accumulator
	} else if countsRows {
		t.outputRows = appendUpTo(t.outputRows, u)
	}
}
