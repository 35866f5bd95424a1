//go:build conformance

package conformance

import (
	_ "embed"
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/conformance/spark"
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/internal/runs"
	"github.com/kryoscope/kryoscope/codec/internal/sample"
	"github.com/kryoscope/kryoscope/codec/job/api"
	"github.com/kryoscope/kryoscope/codec/lab"
	"github.com/kryoscope/kryoscope/codec/report"
)

//go:embed CacheRun.scala
var cacheRun string

var cacheProgram = spark.Program{Main: "org.apache.spark.conformance.CacheRun", Source: cacheRun}

// cacheJob is the parameters of CacheRun.scala, and of pyspark_jobs.py.
type cacheJob struct {
	API  string
	Text string
	// DDL is the schema of a DataFrame, whose Text is CSV.
	DDL        string
	Shared     []string
	Partitions int
	Level      string
	Conf       map[string]string
}

// leastLimit has room to unroll Hadoop's configuration. With less, Spark fails to store that
// broadcast and never gives back what it had reserved for it.
const leastLimit = 400_000

// TestCache caches random records in a real SparkContext, at random memory limits.
func TestCache(t *testing.T) {
	for _, version := range conf.Versions {
		t.Run(string(version), func(t *testing.T) {
			var questions []spark.Question
			var predictions []report.CacheRow
			for i := range count(t, 200) / 10 { // a job costs as much as ten comparisons of bytes
				question, row := randomCacheJob(t, version, firstSeed(t)+uint64(i))
				questions, predictions = append(questions, question), append(predictions, row)
			}
			for i, blocks := range spark.Ask[[]report.Block](spark.Install(t, version), cacheProgram, questions) {
				row := predictions[i]
				t.Run(fmt.Sprintf("seed %d %s %s", firstSeed(t)+uint64(i), row.ID, row.Level), func(t *testing.T) {
					if runs.Compare(t, row.Blocks, blocks); t.Failed() {
						t.Logf("%v\n%s\n%s", questions[i].Params.(cacheJob).Conf, questions[i].Root, questions[i].Types)
					}
				})
			}
		})
	}
}

func randomCacheJob(t *testing.T, version conf.Version, seed uint64) (spark.Question, report.CacheRow) {
	rng := rand.New(rand.NewPCG(seed, 4))
	a := []*api.API{api.RDD, api.JavaRDD}[seed%2]
	level := a.Levels[seed/2*5%uint64(len(a.Levels))]
	c := randomRecords(seed, 500+rng.IntN(1500), level)
	if root := [][2]string{{"String", `"some text"`}, {"Array[Int]", "[1, 2, 3]"}}[seed/2%2]; seed%10 < 2 { // which only a ClassTag switches to Kryo
		c = sample.Case{Root: root[0], Records: strings.Repeat(root[1]+"\n", 5000)}
	}
	codec := api.RDD.Codecs[rng.IntN(len(api.RDD.Codecs))]
	e := experiment.Experiment{
		Records: c.Records, Types: c.Types, Root: c.Root, Shared: c.Shared, Spark: version, API: a.ID, Codecs: []string{codec},
		Reading: experiment.Reading{Format: "json"},
		Conf: map[string]string{
			conf.MemoryFraction: "1", conf.ReservedMemory: "0",
			// Small reservations give small blocks as many steps as real ones have.
			conf.UnrollThreshold:   strconv.Itoa(1024 << rng.IntN(6)),
			conf.UnrollCheckPeriod: strconv.Itoa(1 << rng.IntN(6)),
			conf.KryoUnsafe:        strconv.FormatBool(rng.IntN(2) == 0),
		},
	}
	if seed%3 == 0 { // with chunks so short that unrolling sees many
		e.Conf[conf.RDDCompress], e.Conf[conf.LZ4BlockSize] = "true", strconv.Itoa(64<<rng.IntN(10))
	}
	e.Register = registrationsOf(t, e)
	e.Cache = experiment.CacheInputs{Partitions: 2 + rng.IntN(8), Level: level.Name}
	predictAt := func(limit int64) report.CacheRow {
		if e.Conf[conf.TestingMemory] = strconv.FormatInt(limit, 10); level.OffHeap {
			e.Conf[conf.OffHeapEnabled], e.Conf[conf.OffHeapSize] = "true", strconv.FormatInt(limit+1<<20, 10)
		}
		return predictCache(t, e)
	}
	if predictAt(leastLimit).Basis != report.Exact {
		delete(e.Conf, conf.RDDCompress)
	}
	const longestText = 20_000_000 // that Spark's Jackson reads as one string
	e.Records = strings.Repeat(e.Records, min(int(3*leastLimit/predictAt(leastLimit).Bytes+1), 20, max(longestText/len(e.Records), 1)))
	limit := leastLimit + rng.Int64N(2*leastLimit)
	row := predictAt(limit)
	// Move the limit to the very byte at which the refused request is granted, or one below. The
	// first block is not known to the byte, since the job's own code counts against it.
	if first := row.FirstWarning; first != nil && *first > 0 && rng.IntN(4) > 0 {
		row = predictAt(limit + row.Blocks[*first].Needed - row.Blocks[*first].Room - rng.Int64N(2))
	}

	job := cacheJob{API: a.ID, Text: e.Records, Shared: c.Shared, Partitions: e.Cache.Partitions, Level: level.Name, Conf: exportedConf(t, e)}
	data := spark.DataOf(c)
	data.Records = ""
	return spark.Question{Data: data, Params: job}, row
}

// randomRecords leaves out what Spark throws on, and what the report does not call exact.
func randomRecords(seed uint64, records int, level api.Level) sample.Case {
	without := sample.JavaRecords | sample.NotSerializable | sample.IdentityKeys | sample.OtherKeys | sample.LongStrings
	if level.Disk && !level.Serialized {
		without |= sample.Transient
	}
	c := sample.New(seed, sample.Options{Records: records, MaxItems: 6, Without: without})
	// Builder.scala shares values by their spelling, and [0.0, -0.0] and [0.0] spell one Scala set.
	if c.Has.Any(sample.Set) && c.Has.Any(sample.Float|sample.Double|sample.ScalaBigDecimal) {
		c.Shared = nil
	}
	return c
}

// predictCache returns the job's own row.
func predictCache(t *testing.T, e experiment.Experiment) report.CacheRow {
	l, err := lab.Open(t.Context(), e, lab.Options{})
	if err != nil {
		t.Fatalf("%v\n%s", err, e.Types)
	}
	answer, err := l.Cache(t.Context())
	if err != nil || answer.Codecs[0].Error != "" {
		t.Fatalf("%v, %+v\n%s", err, answer, e.Types)
	}
	return answer.Codecs[0]
}
