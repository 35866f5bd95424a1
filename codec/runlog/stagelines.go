package runlog

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const partitionList = "(first 15 tasks are for partitions "

var rddName = regexp.MustCompile(`(\w*RDD)\[(\d+)\] at `)

// oneToOne lists the RDDs that have the partitions of their one parent.
var oneToOne = []string{"MapPartitionsRDD", "PythonRDD", "PairwiseRDD", "SQLExecutionRDD", "ZippedWithIndexRDD", "PartitionwiseSampledRDD"}

// submitsStage reads "8 missing tasks from ResultStage 0 (MapPartitionsRDD[3] at ...) (first 15 tasks are for partitions Vector(0, 1, ...".
func submitsStage(s *stream, before, rest string) {
	tasks, _, isCount := cutNumber(before[strings.LastIndex(before, " ")+1:])
	id, description, isStage := stageIn(rest)
	if !isCount || !isStage {
		return
	}
	p := s.driverProcess()
	p.open[id], p.submitted = true, stageSubmitted{id: id, tasks: tasks, shuffles: strings.HasPrefix(rest, "ShuffleMap")}
	s.tell(stageSubmitted{id: id})
	describeStage(s, description)
}

// describeStage takes the last RDD of the stage that was just submitted. A cached DataFrame's RDD is
// named by its plan, so that its ID comes some lines further down.
func describeStage(s *stream, text string) {
	p := s.driverProcess()
	description, list, listed := strings.Cut(text, partitionList)
	names := rddName.FindAllStringSubmatch(description, -1)
	if len(names) == 0 || p.submitted.tasks == 0 {
		return
	}
	e, name := p.submitted, names[len(names)-1]
	p.submitted = stageSubmitted{}
	if rdd, _, ok := cutNumber(name[2]); ok && (!listed || startsAtZero(list)) {
		e.rdd, e.oneToOne = rdd, slices.Contains(oneToOne, name[1])
		s.tell(e)
	}
}

// startsAtZero reports whether a list such as "Vector(0, 1, 2)" has an RDD's first partitions.
func startsAtZero(list string) bool {
	_, list, _ = strings.Cut(list, "(")
	list, _, _ = strings.Cut(list, ")")
	for i, partition := range strings.Split(list, ", ") {
		if partition != strconv.Itoa(i) {
			return false
		}
	}
	return true
}

func endsStage(s *stream, before, _ string) {
	if id, _, ok := stageIn(before); ok {
		delete(s.driverProcess().open, id)
		s.tell(stageEnded{id})
	}
}
