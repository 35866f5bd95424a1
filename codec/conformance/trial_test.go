//go:build conformance

package conformance

import (
	_ "embed"
	"fmt"
	"math/rand/v2"
	"strconv"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/conformance/spark"
	"github.com/kryoscope/kryoscope/codec/format/formattest"
	"github.com/kryoscope/kryoscope/codec/internal/sample"
	"github.com/kryoscope/kryoscope/codec/internal/vectors"
)

//go:embed Serializers.scala
var serializersSource string

var serializersProgram = spark.Program{Main: "kryoscope.Serializers", Source: serializersSource}

// trial is a random case with its settings, and Spark's answer.
type trial struct {
	sample.Case
	trialSettings
	spark trialAnswer
	leeway
}

// trialSettings is the parameters of Serializers.scala.
type trialSettings struct {
	Conf map[string]string
	// Register is registered first, and then some of the classes that Kryo asks for: the i-th has
	// the rank Picks[i] among them, or is left out if that is negative.
	Register []string
	Picks    []int
	// Slots has the lengths of the arrays to size the records in.
	Slots []int
}

type trialAnswer struct {
	// Asked lists the classes to register. It is nil where Kryo throws under any registrations.
	Asked    []string
	Register []string
	Blocks   map[string]trialBlock
	Heaps    []trialHeap
}

type trialBlock struct {
	Bytes            []byte
	Flushes, Emitted []int64
	Error            string
}

type trialHeap struct {
	CompressedOops  bool
	Records, Arrays []int64
}

// otherClasses are what users register besides their own: classes that no record has, and ones
// that Spark has registered already.
var otherClasses = []string{
	"java.util.TreeMap", "java.util.Locale", "java.lang.String", "java.lang.Long", "[Ljava.lang.Object;", "[Ljava.lang.String;",
	"[B", "[[I", "scala.Some", "scala.Tuple2", "scala.None$", "scala.collection.immutable.$colon$colon", "scala.collection.immutable.Nil$",
	"scala.collection.immutable.Map$Map2", "scala.collection.immutable.HashSet", "java.util.ArrayList", "java.util.HashMap", "java.sql.Timestamp",
}

// settingsFor depends on the seed alone, so that a case keeps its settings as it shrinks.
func settingsFor(seed uint64) trialSettings {
	r := rand.New(rand.NewPCG(seed, seed))
	const mostRecords, mostClasses = 205, 64
	s := trialSettings{
		Conf: map[string]string{
			conf.KryoUnsafe:           strconv.FormatBool(r.IntN(2) == 0),
			conf.ReferenceTracking:    strconv.FormatBool(r.IntN(3) > 0),
			conf.RegistrationRequired: strconv.FormatBool(r.IntN(8) == 0),
			conf.ObjectStreamReset:    strconv.Itoa([]int{100, 100, 100, 1, 2, 7, 0, -1}[r.IntN(8)]),
		},
		Picks: r.Perm(mostClasses),
		Slots: []int{mostRecords, 512, 401 + r.IntN(600)},
	}
	if r.IntN(2) == 0 {
		for i := range s.Picks {
			s.Picks[i] -= mostClasses / 3
		}
	}
	for range max(r.IntN(8)-4, 0) {
		s.Register = append(s.Register, otherClasses[r.IntN(len(otherClasses))])
	}
	return s
}

// runTrials asks Spark about the cases.
func runTrials(s *spark.Spark, cases []sample.Case) []trial {
	trials, questions := make([]trial, len(cases)), make([]spark.Question, len(cases))
	for i, c := range cases {
		trials[i] = trial{Case: c, trialSettings: settingsFor(c.Seed)}
		questions[i] = spark.Question{Data: spark.DataOf(c), Params: trials[i].trialSettings}
	}
	for i, answer := range spark.Ask[trialAnswer](s, serializersProgram, questions) {
		trials[i].spark = answer
	}
	return trials
}

func (tr trial) String() string {
	return fmt.Sprintf("%v\nsettings %v\nregistered %q", tr.Case, tr.Conf, tr.spark.Register)
}

// load returns an error rather than failing the test, so that a case that is refused can be shrunk.
func (tr trial) load(version conf.Version) (formattest.Data, error) {
	return formattest.Parse(vectors.Case{Types: tr.Types, Root: tr.Root, Records: tr.Records, Shared: tr.Shared, Conf: tr.Conf, Register: tr.spark.Register}, version)
}
