package eventlog

import (
	"strconv"
	"strings"
)

// The steps of a query's plan that matter. Their RDDs have the same names as their operations.
const (
	exchangeStep  = "Exchange"
	cacheScanStep = "InMemoryTableScan"
)

// planNode is a shuffle or the scan of a whole cache, with the accumulator by which its tasks show.
type planNode struct {
	accumulator int64
	scan        bool
	partitioning
}

// partitioning is how a query's shuffle routes its rows.
type partitioning struct {
	reducers int
	// key is nil unless the rows are hashed by plain columns. An expression may hold a literal.
	key    []string
	ranges bool
}

func (s *scanner) plan(nodes *[]planNode) {
	var name, text string
	var shuffleBytes, outputRows int64
	s.object(func(key []byte) {
		switch string(key) {
		case "nodeName":
			name = s.label()
		case "simpleString":
			if raw := s.raw(); name == "" || name == exchangeStep || name == cacheScanStep {
				text = string(raw)
			}
		case "children":
			s.array(func() { s.plan(nodes) })
		case "metrics":
			s.array(func() {
				switch metric, accumulator := s.metric(); metric {
				case shuffleBytesMetric:
					shuffleBytes = accumulator
				case outputRowsMetric:
					outputRows = accumulator
				}
			})
		default:
			s.skip()
		}
	})
	// A scan's second list has its filters, by which it may pass over whole batches.
	if name == cacheScanStep && !strings.Contains(text, "(") {
		*nodes = appendUpTo(*nodes, planNode{accumulator: outputRows, scan: true})
	} else if name == exchangeStep {
		*nodes = appendUpTo(*nodes, planNode{accumulator: shuffleBytes, partitioning: parsePartitioning(text)})
	}
}

func (s *scanner) metric() (name string, accumulator int64) {
	s.object(func(key []byte) {
		switch string(key) {
		case "name":
			name = s.text()
		case "accumulatorId":
			accumulator = s.count()
		default:
			s.skip()
		}
	})
	return name, accumulator
}

// parsePartitioning reads "Exchange hashpartitioning(name#1, id#0L, 200), ENSURE_REQUIREMENTS, [plan_id=59]".
func parsePartitioning(text string) (p partitioning) {
	text = strings.TrimPrefix(text, exchangeStep+" ")
	if strings.HasPrefix(text, "SinglePartition") {
		return partitioning{reducers: 1}
	}
	kind, arguments, _ := strings.Cut(text[:max(strings.LastIndex(text, ")"), 0)], "(")
	columns := strings.Split(arguments, ", ")
	reducers, err := strconv.ParseUint(columns[len(columns)-1], 10, 31)
	if err != nil {
		return p
	}
	p = partitioning{reducers: int(reducers), ranges: kind == "rangepartitioning"}
	const longestKey = 200
	if kind != "hashpartitioning" || strings.Contains(arguments, "(") || len(arguments) > longestKey {
		return p
	}
	for _, column := range columns[:len(columns)-1] {
		name, id, _ := strings.Cut(column, "#")
		if id == "" || strings.Trim(id, "0123456789L") != "" {
			return partitioning{reducers: p.reducers}
		}
		p.key = append(p.key, strings.Clone(name))
	}
	return p
}
