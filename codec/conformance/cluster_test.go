//go:build conformance

package conformance

import (
	_ "embed"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"sync"
	"testing"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/conformance/spark"
	"github.com/kryoscope/kryoscope/codec/job/api"
	"github.com/kryoscope/kryoscope/codec/report"
)

//go:embed ClusterRun.scala
var clusterSource string

var clusterProgram = spark.Program{Main: "org.apache.spark.broadcast.ClusterRun", Source: clusterSource}

// realPartition is where a real run left the copies of one partition.
type realPartition struct {
	Executor string
	Copies   []struct {
		Executor     string
		Memory, Disk int64
	}
}

// TestClusters sets the ranges for several cores and executors against real runs.
//
// No range can hold where the machine stalls one executor at will, so the executors are paced.
// KRYOSCOPE_UNPACED=1 lets them run freely, on more kinds of cluster, to measure how often it does.
func TestClusters(t *testing.T) {
	paced, shapes := os.Getenv("KRYOSCOPE_UNPACED") == "", []clusterShape{{1, 4, api.RDD}, {2, 1, api.RDD}, {2, 2, api.RDD}}
	if !paced {
		shapes = append(shapes, clusterShape{3, 1, api.RDD}, clusterShape{1, 4, api.Dataset}, clusterShape{2, 2, api.Dataset})
	}
	tallies := make([]clusterTally, len(shapes))
	t.Cleanup(func() {
		for i, shape := range shapes {
			t.Logf("%s: %s", shape, &tallies[i])
		}
	})
	for v, version := range conf.Versions {
		t.Run(string(version), func(t *testing.T) {
			t.Parallel()
			var questions []spark.Question
			var predictions [][]report.CacheRow
			for _, seed := range seeds(t, 1) {
				for i, shape := range shapes {
					run, rows := randomClusterRun(t, version, shape, rand.New(rand.NewPCG(seed, uint64(10*v+i))), paced)
					questions, predictions = append(questions, spark.Question{Data: spark.Data{Root: "Int"}, Params: run}), append(predictions, rows)
				}
			}
			for i, jobs := range spark.Ask[[][]realPartition](spark.Install(t, version), clusterProgram, questions) {
				seed, shape := seeds(t, 1)[i/len(shapes)], i%len(shapes)
				for n, partitions := range jobs {
					row := &predictions[i][n]
					if miss := tallies[shape].add(row, outcomeOf(partitions, row)); miss != "" {
						t.Errorf("%s, seed %d, job %d at %s: %s", shapes[shape], seed, n, row.Level, miss)
					}
				}
			}
		})
	}
}

// randomClusterRun has a job for each level, evenness and count of copies, and their predictions.
func randomClusterRun(t *testing.T, version conf.Version, shape clusterShape, rng *rand.Rand, paced bool) (run clusterRun, rows []report.CacheRow) {
	const jobs = 24
	shared, limit := clusterSetting(version, shape, rng)
	run = clusterRun{Master: shape.master(), Executors: shape.executors}
	// The first job meets cold JVMs, so the kinds start anywhere.
	for n, first := 0, rng.IntN(5*jobs); n < jobs; n++ {
		e, job, row := clusterCase(t, shared, limit, first+n, rng)
		if paced && shape.executors > 1 {
			job.Weights = weightsOf(t, e)
		}
		if n == 0 {
			run.Conf = exportedConf(t, e)
		}
		run.Jobs, rows = append(run.Jobs, job), append(rows, row)
	}
	return run, rows
}

// outcomeOf sums up a real run of the row's job.
func outcomeOf(partitions []realPartition, row *report.CacheRow) (p report.Placement) {
	for _, partition := range partitions {
		first := false
		for _, c := range partition.Copies {
			p.SizeInMemory, p.SizeOnDisk = p.SizeInMemory+c.Memory, p.SizeOnDisk+c.Disk
			first = first || c.Memory > 0 && (c.Executor == partition.Executor || partition.Executor == "")
		}
		if p.Partitions++; first {
			p.InMemory++
		}
	}
	p.Fits = p.SizeInMemory == row.Bytes
	return p
}

// clusterTally is how the predictions for one kind of cluster fared.
type clusterTally struct {
	sync.Mutex
	runs, held int
	// said counts the runs by the verdict, and fitted those of them in which all did fit.
	said, fitted map[string]int
	// These have a value for each run of which "all fit" was not said, in percent: of the partitions,
	// of all the storage memory, and of all the blocks. Errors are those of the likeliest run.
	errors, widths [3][]float64
}

// add counts a run, and says how it missed its prediction, if it did.
func (c *clusterTally) add(row *report.CacheRow, ran report.Placement) (miss string) {
	c.Lock()
	defer c.Unlock()
	r := row.Range
	verdict := map[[2]bool]string{{true, false}: "all fit", {false, true}: "may fit", {false, false}: "short"}[[2]bool{row.Fits, row.MayFit}]
	if c.runs++; c.said == nil {
		c.said, c.fitted = map[string]int{}, map[string]int{}
	}
	if c.said[verdict]++; ran.Fits {
		c.fitted[verdict]++
	}
	held := ran.Partitions == row.Partitions && (row.MayFit || ran.Fits == row.Fits)
	for i, figure := range []struct {
		report.Interval
		likeliest, ran, whole int64
	}{
		{r.InMemory, int64(row.InMemory), int64(ran.InMemory), int64(row.Partitions)},
		{r.SizeInMemory, row.SizeInMemory, ran.SizeInMemory, row.Limit},
		{r.SizeOnDisk, row.SizeOnDisk, ran.SizeOnDisk, row.Bytes},
	} {
		if held = held && figure.Holds(figure.ran); !row.Fits && figure.High > 0 {
			c.errors[i] = append(c.errors[i], 100*math.Abs(float64(figure.ran-figure.likeliest))/float64(figure.whole))
			c.widths[i] = append(c.widths[i], 100*float64(figure.High-figure.Low)/float64(figure.whole))
		}
	}
	if !held {
		return fmt.Sprintf("Spark has %d of %d partitions in memory, %d bytes of %d, and %d on disk; the report says %q, %v of %d, %v and %v",
			ran.InMemory, ran.Partitions, ran.SizeInMemory, row.Bytes, ran.SizeOnDisk, row.Outcome, r.InMemory, row.Partitions, r.SizeInMemory, r.SizeOnDisk)
	}
	c.held++
	return ""
}

func (c *clusterTally) String() string {
	text := fmt.Sprintf("held in %d of %d runs; said %v, of which all fitted in %v", c.held, c.runs, c.said, c.fitted)
	for i, name := range []string{"partitions in memory", "size in memory", "size on disk"} {
		text += fmt.Sprintf("\n  %s: error %.1f%% in the median and %.1f%% in 95 of 100; width %.0f%% in the median",
			name, quantile(c.errors[i], 0.5), quantile(c.errors[i], 0.95), quantile(c.widths[i], 0.5))
	}
	return text
}

func quantile(values []float64, q float64) float64 {
	if len(values) == 0 {
		return math.NaN()
	}
	return slices.Sorted(slices.Values(values))[int(q*float64(len(values)))]
}
