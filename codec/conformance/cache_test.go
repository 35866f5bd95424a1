//go:build conformance

package conformance

import (
	_ "embed"
	"fmt"
	"maps"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/conformance/spark"
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/internal/runs"
	"github.com/kryoscope/kryoscope/codec/internal/sample"
	"github.com/kryoscope/kryoscope/codec/job/cache"
	"github.com/kryoscope/kryoscope/codec/lab"
)

//go:embed CacheRun.scala
var cacheRun string

// cacheJob is the parameters of CacheRun.scala.
type cacheJob struct {
	Text       string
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
			var predictions []experiment.CacheRow
			for i := range count(t, 200) / 10 { // a job costs as much as ten comparisons of bytes
				question, row := randomCacheJob(t, version, firstSeed(t)+uint64(i))
				questions, predictions = append(questions, question), append(predictions, row)
			}
			program := spark.Program{Main: "org.apache.spark.conformance.CacheRun", Source: cacheRun}
			for i, blocks := range spark.Ask[[]experiment.Block](spark.Install(t, version), program, questions) {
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

func randomCacheJob(t *testing.T, version conf.Version, seed uint64) (spark.Question, experiment.CacheRow) {
	rng := rand.New(rand.NewPCG(seed, 4))
	level := cache.Levels[seed%uint64(len(cache.Levels))]
	c := randomRecords(seed, 500+rng.IntN(1500), level)
	codec := experiment.DefaultCodecs[rng.IntN(len(experiment.DefaultCodecs))]
	e := experiment.Experiment{
		Records: c.Records, Types: c.Types, Root: c.Root, Shared: c.Shared, Spark: version, Codecs: []string{codec},
		Reading: experiment.Reading{Format: "json"},
		Conf: map[string]string{
			conf.MemoryFraction: "1", conf.ReservedMemory: "0",
			// Small reservations give small blocks as many steps as real ones have.
			conf.UnrollThreshold:   strconv.Itoa(1024 << rng.IntN(6)),
			conf.UnrollCheckPeriod: strconv.Itoa(1 << rng.IntN(6)),
			conf.KryoUnsafe:        strconv.FormatBool(rng.IntN(2) == 0),
		},
	}
	in := experiment.CacheInputs{Partitions: 2 + rng.IntN(8), Level: level.Name}
	_, row := predictCache(t, e, in, leastLimit)
	e.Records = strings.Repeat(e.Records, int(min(3*leastLimit/row.Bytes+1, 20)))
	limit := leastLimit + rng.Int64N(2*leastLimit)
	l, row := predictCache(t, e, in, limit)
	// Move the limit to the very byte at which the refused request is granted, or one below. The
	// first block is not known to the byte, since the job's own code counts against it.
	if first := row.FirstWarning; first != nil && *first > 0 && rng.IntN(4) > 0 {
		limit += row.Blocks[*first].Needed - row.Blocks[*first].Room - rng.Int64N(2)
		l, row = predictCache(t, e, in, limit)
	}
	job := cacheJob{e.Records, append([]string{}, c.Shared...), in.Partitions, in.Level, sparkConf(l, e, limit)}
	data := spark.DataOf(c)
	data.Records = ""
	return spark.Question{Data: data, Params: job}, row
}

// randomRecords leaves out what Spark throws on, and what the report does not call exact.
func randomRecords(seed uint64, records int, level cache.Level) sample.Case {
	without := sample.JavaRecords | sample.NotSerializable | sample.IdentityKeys | sample.OtherKeys | sample.LongStrings
	if level == cache.MemoryAndDisk {
		without |= sample.Transient
	}
	c := sample.New(seed, sample.Options{Records: records, MaxItems: 6, Without: without})
	// Builder.scala shares values by their spelling, and [0.0, -0.0] and [0.0] spell one Scala set.
	if c.Has.Any(sample.Set) && c.Has.Any(sample.Float|sample.Double|sample.ScalaBigDecimal) {
		c.Shared = nil
	}
	return c
}

func predictCache(t *testing.T, e experiment.Experiment, in experiment.CacheInputs, limit int64) (*lab.Lab, experiment.CacheRow) {
	l, err := lab.Open(t.Context(), e, lab.Options{})
	if err != nil {
		t.Fatalf("%v\n%s", err, e.Types)
	}
	in.StorageBytes = limit
	report, err := l.Cache(t.Context(), in)
	if err != nil || report.Codecs[0].Error != "" {
		t.Fatalf("%v, %+v\n%s", err, report, e.Types)
	}
	return l, report.Codecs[0]
}

func sparkConf(l *lab.Lab, e experiment.Experiment, limit int64) map[string]string {
	settings := maps.Clone(e.Conf)
	settings[conf.TestingMemory] = strconv.FormatInt(limit, 10)
	if e.Codecs[0] != experiment.Java {
		settings["spark.serializer"] = "org.apache.spark.serializer.KryoSerializer"
	}
	if e.Codecs[0] == experiment.KryoRegistered {
		var names []string
		for _, class := range l.Registrations().Classes {
			if class.Registered {
				names = append(names, class.Name)
			}
		}
		settings["spark.kryo.classesToRegister"] = strings.Join(names, ",")
	}
	return settings
}
