//go:build conformance

package bench

import (
	_ "embed"
	"flag"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/conformance/spark"
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/internal/sample"
	"github.com/kryoscope/kryoscope/codec/job/api"
	"github.com/kryoscope/kryoscope/codec/lab"
	"github.com/kryoscope/kryoscope/codec/lab/jvmtime"
)

//go:embed Rivals.scala
var rivalsSource string

var keepTimes = flag.Bool("keep-times", false, "keep Spark's times, and use those that were kept, to try other counts on them")

const (
	raceRecords  = 400
	warmRounds   = 3
	timedRounds  = 7
	compressEach = 7 // one class in so many has its blocks compressed too
)

// otherSettings are tried in turn, one to a class, so that what they change gets its own price.
var otherSettings = []rival{
	{codec: api.KryoRegistered, Conf: map[string]string{conf.ReferenceTracking: "false"}},
	{codec: api.KryoRegistered, Conf: map[string]string{conf.KryoUnsafe: "false"}},
	{codec: api.Java, Conf: map[string]string{conf.ObjectStreamReset: "10"}},
}

// rival is a serializer as Rivals.scala takes it.
type rival struct {
	Name    string
	Kryo    bool
	Conf    map[string]string
	Methods []string
	codec   string
}

// race is a random class, with the nanoseconds that Spark took for its block in each round.
type race struct {
	sample.Case
	rivals   []rival
	register []string
	// times goes by a rival's name, or name/method. It is empty where Spark throws.
	times map[string]rounds
}

type rounds struct {
	Bytes          int
	Encode, Decode []float64
}

// perRecord takes the lower quartile, since other work on the machine only ever adds time.
func (r rounds) perRecord() jvmtime.Time {
	return jvmtime.Time{Encode: quantile(r.Encode, 0.25) / raceRecords, Decode: quantile(r.Decode, 0.25) / raceRecords}
}

func quantile(values []float64, q float64) float64 {
	return slices.Sorted(slices.Values(values))[int(math.Ceil(q*float64(len(values))))-1]
}

func (r race) open(t testing.TB) *lab.Lab {
	e := experiment.Experiment{Types: r.Types, Root: r.Root, Records: r.Records, Shared: r.Shared, Spark: conf.Spark41, Codecs: api.RDD.Codecs}
	l, err := lab.Open(t.Context(), e, lab.Options{})
	if err != nil {
		t.Fatalf("seed %d: %v", r.Seed, err)
	}
	return l
}

func newRace(t testing.TB, seed uint64) race {
	options := sample.Options{Records: raceRecords, MaxItems: 12, Without: sample.JavaRecords | sample.NotSerializable | sample.LoneSurrogates | sample.LongStrings}
	var r race
	switch seed % 5 {
	case 0:
		options.With = sample.AllExtras
		r.Case = sample.New(seed, options)
	case 3, 4:
		r.Case = flatCase(seed, seed%5 == 3)
	default:
		r.Case = sample.New(seed, options)
	}
	for _, class := range r.open(t).Registrations().Classes {
		if class.Registered {
			r.register = append(r.register, class.Name)
		}
	}
	for _, codec := range api.RDD.Codecs {
		r.rivals = append(r.rivals, rival{Name: codec, codec: codec})
		if seed%compressEach == 0 {
			r.rivals[len(r.rivals)-1].Methods = conf.CompressionCodecs
		}
	}
	other := otherSettings[seed%uint64(len(otherSettings))]
	other.Name = "other"
	r.rivals = append(r.rivals, other)
	return r
}

func (r race) question(count int) spark.Question {
	var rivals []rival
	for _, v := range r.rivals {
		settings := map[string]string{}
		if maps.Copy(settings, v.Conf); v.codec == api.KryoRegistered {
			settings["spark.kryo.classesToRegister"] = strings.Join(r.register, ",")
		}
		v.Kryo, v.Conf = v.codec != api.Java, settings
		rivals = append(rivals, v)
	}
	return spark.Question{Data: spark.DataOf(r.Case), Params: map[string]any{"Serializers": rivals, "Rounds": count}}
}

// runRaces times so many classes in one JVM, which has first been through them all to warm up.
// It compiles in the foreground, so that it is as warm on a busy machine as on an idle one.
func runRaces(t testing.TB, firstSeed uint64, count int) []race {
	races, questions := make([]race, count), make([]spark.Question, 2*count)
	for i := range races {
		races[i] = newRace(t, firstSeed+uint64(i))
		questions[i], questions[count+i] = races[i].question(warmRounds), races[i].question(timedRounds)
	}
	program := spark.Program{Main: "kryoscope.Rivals", Source: rivalsSource, Flags: []string{"-Xms1g", "-Xmx1g", "-Xbatch"}, Fresh: !*keepTimes}
	answers := spark.Ask[map[string]rounds](spark.Install(t, conf.Spark41), program, questions)
	for i := range races {
		races[i].times = answers[count+i]
	}
	return races
}
