//go:build conformance

package conformance

import (
	"cmp"
	_ "embed"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/conformance/spark"
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/internal/runs"
	"github.com/kryoscope/kryoscope/codec/internal/sample"
	"github.com/kryoscope/kryoscope/codec/job/api"
	"github.com/kryoscope/kryoscope/codec/job/cache"
	"github.com/kryoscope/kryoscope/codec/report"
)

//go:embed pyspark_jobs.py
var pysparkJobs string

const ridesDDL = "id bigint, rider string, note string, fare decimal(10,2), total decimal(30,4), day date, km double"

// rides returns a CSV in which most notes are empty.
func rides(rows int) string {
	rng := rand.New(rand.NewPCG(5, 6))
	var text strings.Builder
	for i := range rows {
		note := strings.Repeat("late ", rng.IntN(10)/8*rng.IntN(4))
		fmt.Fprintf(&text, "%d,rider%d,%s,%d.%02d,%d,2024-01-%02d,%.1f\n", i, rng.IntN(3000), note, rng.IntN(90), rng.IntN(100), rng.IntN(5), 1+i*28/rows, 40*rng.Float64())
	}
	return text.String()
}

// dataFrameJobs returns a job at each of an API's levels and at none, some of them short of memory.
// Every third runs under Kryo with registration required.
func dataFrameJobs(a *api.API, version conf.Version) (jobs []experiment.Experiment) {
	records := rides(45_000)
	levels := slices.DeleteFunc(append([]api.Level{{}}, a.Levels...), func(l api.Level) bool { return l.Copies > 1 })
	for i, level := range levels {
		e := experiment.Experiment{
			API: a.ID, Spark: version, Types: ridesDDL, Records: records, Cache: experiment.CacheInputs{Level: level.Name},
			Conf: map[string]string{conf.MaxPartitionBytes: "500k", conf.MemoryFraction: "1", conf.ReservedMemory: "0", conf.TestingMemory: "50000000"},
		}
		if i%2 == 1 {
			e.Conf[conf.TestingMemory] = "2300000"
		}
		if level.OffHeap {
			e.Conf[conf.OffHeapEnabled], e.Conf[conf.OffHeapSize] = "true", "8m"
		}
		if i%3 == 2 {
			e.Current, e.Conf[conf.RegistrationRequired] = api.KryoRegistered, "true"
		}
		jobs = append(jobs, e)
	}
	return jobs
}

// exportedConf returns the settings that a user would take to the job.
func exportedConf(t *testing.T, e experiment.Experiment) map[string]string {
	settings := map[string]string{}
	for line := range strings.Lines(exportOf(t, e, "defaults").Source) {
		if key, value, _ := strings.Cut(line, " "); key != "#" {
			settings[key], _ = strconv.Unquote(`"` + strings.TrimSpace(value) + `"`) // for its escapes
		}
	}
	return settings
}

// registrationsOf returns the classes that the exported settings register, which shift Spark's own IDs.
func registrationsOf(t *testing.T, e experiment.Experiment) []string {
	return strings.FieldsFunc(exportedConf(t, e)[conf.ClassesToRegister], func(r rune) bool { return r == ',' })
}

// TestDataFrames caches a CSV file in Scala and in PySpark, under the exported settings.
func TestDataFrames(t *testing.T) {
	for _, version := range conf.Versions {
		for _, a := range []*api.API{api.Dataset, api.PySpark} {
			t.Run(string(version)+"/"+a.ID, func(t *testing.T) {
				t.Parallel()
				experiments := dataFrameJobs(a, version)
				var jobs []cacheJob
				var questions []spark.Question
				for _, e := range experiments {
					job := cacheJob{API: a.ID, Text: e.Records, DDL: e.Types, Level: e.Cache.Level, Conf: exportedConf(t, e)}
					jobs, questions = append(jobs, job), append(questions, spark.Question{Data: spark.Data{Root: "Int"}, Params: job})
				}
				var answers [][]report.Block
				if a == api.PySpark {
					answers = spark.AskPython[[]report.Block](spark.Install(t, version), pysparkJobs, jobs)
				} else {
					answers = spark.Ask[[]report.Block](spark.Install(t, version), cacheProgram, questions)
				}
				for i, e := range experiments {
					t.Run(cmp.Or(e.Cache.Level, "cache()"), func(t *testing.T) { compareDataFrame(t, predictCache(t, e), answers[i]) })
				}
			})
		}
	}
}

func compareDataFrame(t *testing.T, row report.CacheRow, blocks []report.Block) {
	for i := range min(len(blocks), len(row.Blocks)) {
		blocks[i].Records = row.Blocks[i].Records // Spark counts batches; the sizes would differ with the rows.
	}
	if row.Basis == report.Exact {
		runs.Compare(t, row.Blocks, blocks)
		return
	}
	// Only a store that is full to the brim makes an estimate of these.
	ran := cache.Summarize(len(blocks), blocks, nil, 0)
	if row.Limit > 3<<20 || len(blocks) != row.Partitions || ran.Fits != row.Fits || max(ran.InMemory-row.InMemory, row.InMemory-ran.InMemory) > 1 {
		t.Errorf("the %s is %d of %d blocks in memory, and Spark has %d of %d", row.Basis, row.InMemory, row.Partitions, ran.InMemory, len(blocks))
	}
}

//go:embed Strict.scala
var strictSource string

// TestStrictSettings exports settings from one record alone, with registration required. Spark must
// then take all the records through parallelize, a serialized cache, take and collect.
func TestStrictSettings(t *testing.T) {
	cases := exportSamples(t, 16)
	for _, root := range [][2]string{{"Int", "1"}, {"Double", "1.5"}, {"String", `"a"`}, {"Array[Int]", "[1]"}, {"(Long, Char)", `[1, "a"]`}, {"Seq[Int]", "[1]"}, {"Map[String, Int]", `{"a": 1}`}, {"Any", "1"}} {
		cases = append(cases, sample.Case{Root: root[0], Records: strings.Repeat(root[1]+"\n", 3)})
	}
	for _, version := range conf.Versions {
		t.Run(string(version), func(t *testing.T) {
			t.Parallel()
			var questions []spark.Question
			cases := slices.DeleteFunc(slices.Clone(cases), func(c sample.Case) bool {
				return !canRegisterAll(experiment.Experiment{Spark: version, Types: c.Types, Root: c.Root})
			})
			for i, c := range cases {
				e := exportExperiment(c, api.KryoRegistered)
				e.Records, _, _ = strings.Cut(c.Records, "\n")
				e.Spark, e.Conf, e.Reading.Format = version, map[string]string{conf.RegistrationRequired: "true"}, "json"
				e.Records, e.API = "["+e.Records+"]", []*api.API{api.RDD, api.RDD, api.JavaRDD}[i%3].ID
				questions = append(questions, spark.Question{Data: spark.DataOf(c), Params: map[string]string{"API": e.API, "Defaults": exportOf(t, e, "defaults").Source}})
			}
			for i, thrown := range spark.Ask[string](spark.Install(t, version), spark.Program{Main: "kryoscope.Strict", Source: strictSource}, questions) {
				if thrown != "" {
					t.Errorf("%.400s\nroot %s under %v\n%s", thrown, cases[i].Root, questions[i].Params, cases[i].Types)
				}
			}
		})
	}
}
