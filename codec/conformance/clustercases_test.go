//go:build conformance

package conformance

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"sort"
	"strconv"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/job/api"
	"github.com/kryoscope/kryoscope/codec/report"
)

// clusterRun is the parameters of ClusterRun.scala: one cluster, and the jobs that it runs in turn.
type clusterRun struct {
	Master    string
	Executors int
	Conf      map[string]string
	Jobs      []clusterJob
}

type clusterJob struct {
	Lines      []repeatedLine
	DDL        string
	Partitions int
	Level      string
	// Weights are those of its Pace.
	Weights []int64 `json:",omitempty"`
}

type repeatedLine struct {
	Text  string
	Times int
}

// clusterShape is a master, and the API of its jobs.
type clusterShape struct {
	executors, cores int
	api              *api.API
}

func (s clusterShape) master() string {
	if s.executors == 1 {
		return fmt.Sprintf("local[%d]", s.cores)
	}
	return fmt.Sprintf("local-cluster[%d,%d,512]", s.executors, s.cores)
}

func (s clusterShape) String() string { return s.master() + " " + s.api.ID }

// clusterSetting returns what all the jobs of one cluster share. Small reservations give small
// blocks as many steps as real ones have.
func clusterSetting(version conf.Version, s clusterShape, rng *rand.Rand) (e experiment.Experiment, limit int) {
	limit = 1_500_000 + rng.IntN(1_500_000)
	e = experiment.Experiment{
		Spark: version, API: s.api.ID, Root: "(Long, String)", Reading: experiment.Reading{Format: "json"},
		Codecs: []string{api.RDD.Codecs[rng.IntN(2)]}, Cache: experiment.CacheInputs{Executors: s.executors, Cores: s.cores},
		Conf: map[string]string{
			conf.MemoryFraction: "1", conf.ReservedMemory: "0", conf.TestingMemory: strconv.Itoa(limit),
			conf.UnrollThreshold: strconv.Itoa(4096 << rng.IntN(6)),
		},
	}
	if s.api.SQL {
		e.Types, e.Root, e.Codecs = "id bigint, name string", "", nil
		e.Conf[conf.ColumnarCompressed], e.Conf[conf.ColumnarBatchSize] = "false", "50"
		e.Conf[conf.MaxPartitionBytes], e.Conf[conf.OpenCost] = strconv.Itoa(limit/(3+rng.IntN(10))), "0"
	}
	return e, limit
}

// clusterCase draws the n-th job of a cluster. The levels take turns, with even partitions and then
// with uneven ones, and the blocks take from a quarter of all the memory to four times as much.
// Every fifth job is the largest of which the report says that all fit.
func clusterCase(t *testing.T, e experiment.Experiment, limit, n int, rng *rand.Rand) (experiment.Experiment, clusterJob, report.CacheRow) {
	levels := []string{"MEMORY_ONLY", "MEMORY_AND_DISK_SER", "MEMORY_ONLY_SER", "MEMORY_AND_DISK"}
	job := clusterJob{Level: levels[n%len(levels)], DDL: e.Types}
	uneven := n/len(levels)%2 == 1
	if e.Cache.Executors > 1 && n%3 == 2 {
		job.Level += "_2"
	}
	if job.DDL == "" {
		job.Partitions = int(3 * math.Pow(24, rng.Float64()))
	}
	fullness := math.Pow(2, 2*rng.Float64()*rng.Float64()*float64(1-2*rng.IntN(2)))
	e.Cache.Level, e.Cache.Partitions = job.Level, job.Partitions

	// Splits are even in bytes, so spaces after a record make their blocks uneven.
	const stretches, name = 24, 300
	line := "[%d,%q]%s\n"
	if job.DDL != "" {
		line = `{"id":%d,"name":%q}%s` + "\n"
	}
	for i := range stretches {
		spaces := 0
		if uneven {
			spaces = int(name * (math.Pow(8, rng.Float64()) - 1))
		}
		text := fmt.Sprintf(line, 1000+i, strings.Repeat("x", name+rng.IntN(name/10)), strings.Repeat(" ", spaces))
		job.Lines = append(job.Lines, repeatedLine{text, 1 + 20_000/len(text)})
	}
	first := slices.Clone(job.Lines)
	predictAt := func(scale float64) report.CacheRow {
		for i, l := range first {
			job.Lines[i].Times = 1 + int(float64(l.Times)*scale)
		}
		e.Records = textOf(job.Lines)
		return predictCache(t, e)
	}
	filling := float64(limit*e.Cache.Executors) / float64(predictAt(1).Bytes)
	if n%5 == 0 {
		const steps = 32
		fullness = float64(sort.Search(steps, func(i int) bool { return !predictAt(filling * float64(i+1) / steps).Fits })) / steps
	}
	row := predictAt(filling * fullness)
	return e, job, row
}

// weightsOf returns what each block takes in memory.
func weightsOf(t *testing.T, e experiment.Experiment) (weights []int64) {
	e.Cache.StorageBytes = 1 << 30
	for _, b := range predictCache(t, e).Blocks {
		weights = append(weights, b.Bytes)
	}
	return weights
}

func textOf(lines []repeatedLine) string {
	var text strings.Builder
	for _, l := range lines {
		text.WriteString(strings.Repeat(l.Text, l.Times))
	}
	return text.String()
}
