package eventlog

import (
	"bytes"
	"slices"
	"strings"

	"github.com/kryoscope/kryoscope/codec/job/api"
	"github.com/kryoscope/kryoscope/codec/words"
)

// stageInfo is one attempt at a stage, when it is submitted or completed.
type stageInfo struct {
	id, attempt, tasks int
	name               string
	failed             bool
	parents            []int
	// rdds has the RDD that the stage computes, and then those that it is narrowly made from.
	rdds []rddInfo
	// python and java say through which API the job's code made the stage.
	python, java bool
}

type rddInfo struct {
	id, partitions int
	// name is its class unless the job or Spark set one. operation is the call, or the step of a query's plan.
	name, operation, call string
	parents               []int
	level                 api.Storage
	// ofQuery marks the name that Spark SQL gives a cache: that of the table, or the plan.
	ofQuery bool
}

func (r *rddInfo) cached() bool { return r.level.Memory || r.level.Disk }

func (r rddInfo) pickled() bool {
	return r.name == "PythonRDD" || strings.Contains(r.call, " at PythonRDD.scala:") || strings.Contains(r.call, ".py:")
}

func (s *scanner) stageInfo(info *stageInfo) {
	s.object(func(key []byte) {
		switch string(key) {
		case "Stage ID":
			info.id = s.id()
		case "Stage Attempt ID":
			info.attempt = s.id()
		case "Stage Name":
			info.name = s.label()
		case "Number of Tasks":
			info.tasks = s.id()
		case "Parent IDs":
			info.parents = s.ids()
		case "RDD Info":
			s.array(func() { info.rdds = appendUpTo(info.rdds, s.rddInfo()) })
		case "Details":
			trace := s.raw()
			info.python, info.java = bytes.Contains(trace, []byte("py4j.")), bytes.HasPrefix(trace, []byte("org.apache.spark.api.java."))
		case "Failure Reason":
			info.failed = string(s.raw()) != "null"
		default:
			s.skip()
		}
	})
}

func (s *scanner) rddInfo() (r rddInfo) {
	s.object(func(key []byte) {
		switch string(key) {
		case "RDD ID":
			r.id = s.id()
		case "Name":
			const longestPlan = 1024
			r.name = s.label()
			r.ofQuery = bytes.Contains(s.value, []byte(`\n`)) || len(s.value) >= longestPlan || strings.HasPrefix(r.name, "In-memory table ")
		case "Scope": // JSON inside a string, with its own name before its parent's
			_, rest, _ := bytes.Cut(s.raw(), []byte(`\"name\":\"`))
			name, _, _ := bytes.Cut(rest, []byte(`\"`))
			r.operation = string(name[:min(len(name), 64)])
		case "Callsite":
			r.call = s.label()
		case "Parent IDs":
			r.parents = s.ids()
		case "Storage Level":
			r.level = s.level()
		case "Number of Partitions":
			r.partitions = s.id()
		default:
			s.skip()
		}
	})
	return r
}

// callSite shortens a trace, whose first frame is Spark's and second the job's, to "count at Job.scala:12".
// A query's description would say the same, unless the job put its SQL there, with the literals.
func callSite(trace string) string {
	sparks, rest, _ := strings.Cut(trace, "\n")
	jobs, _, _ := strings.Cut(rest, "\n")
	method, _, isFrame := strings.Cut(sparks, "(")
	_, place, _ := strings.Cut(strings.TrimSuffix(jobs, ")"), "(")
	if !isFrame || !strings.HasPrefix(method, "org.apache.spark.") {
		return ""
	}
	call := method[strings.LastIndex(method, ".")+1:]
	if strings.Contains(place, ":") { // From Python, the frame is a native one.
		call += " at " + place
	}
	return words.Clip(call, longestLabel)
}

// byID indexes the stage's RDDs.
func (info *stageInfo) byID() map[int]*rddInfo {
	rdds := make(map[int]*rddInfo, len(info.rdds))
	for i := range info.rdds {
		rdds[info.rdds[i].id] = &info.rdds[i]
	}
	return rdds
}

// chain lists the RDDs from the stage's own up to its source, or up to the first that stops it. It
// is nil where two flow into one, since the stage's input is then not that of any.
func (info *stageInfo) chain(stops func(*rddInfo) bool) (chain []rddInfo) {
	if len(info.rdds) == 0 {
		return nil
	}
	rdds := info.byID()
	for r := &info.rdds[0]; r != nil && len(chain) < len(info.rdds); r = rdds[r.parents[0]] {
		if chain = append(chain, *r); stops(r) || len(r.parents) == 0 {
			break
		}
		if len(r.parents) > 1 {
			return nil
		}
	}
	return chain
}

// rowKeepers are the calls whose RDD has as many records as it reads.
var rowKeepers = []string{
	"map", "keyBy", "mapValues", "keys", "values", "zipWithIndex", "zipWithUniqueId", "coalesce", "repartition",
	"partitionBy", "sortBy", "sortByKey", "repartitionAndSortWithinPartitions",
	"textFile", "hadoopFile", "hadoopRDD", "newAPIHadoopFile", "newAPIHadoopRDD",
}

func (r *rddInfo) keepsRows() bool { return slices.Contains(rowKeepers, r.operation) }
