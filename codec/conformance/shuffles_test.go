//go:build conformance

package conformance

import (
	_ "embed"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/conformance/spark"
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/format/kryo"
	"github.com/kryoscope/kryoscope/codec/format/unsaferow"
	"github.com/kryoscope/kryoscope/codec/job/api"
	"github.com/kryoscope/kryoscope/codec/job/shuffle"
	"github.com/kryoscope/kryoscope/codec/lab"
	"github.com/kryoscope/kryoscope/codec/report"
)

//go:embed Shuffles.scala
var shufflesSource string

// shuffleCase is records and a shuffle of them.
type shuffleCase struct {
	name string
	spark.Data
	codec      string
	conf       map[string]string
	register   []string
	partitions int
	experiment.ShuffleInputs
	// loose says that the records do not decide their bytes; see leeway.
	loose bool
	// standIn says that the bytes hold a stand-in serialVersionUID, which compresses a little otherwise.
	standIn bool
}

type shuffleAnswer struct {
	Error    string
	Reducers []report.Load
}

// TestShuffles compares what each reducer reads with Spark's, on random classes, keys and settings.
func TestShuffles(t *testing.T) {
	for _, version := range conf.Versions {
		t.Run(string(version), func(t *testing.T) {
			t.Parallel()
			cases := fixedShuffles()
			for _, seed := range seeds(t, 72) {
				cases = append(cases, randomShuffle(t, seed, version))
			}
			cases = slices.DeleteFunc(cases, func(c shuffleCase) bool { return c.isSQL() && encodesOtherwise(version, c.Data) })
			questions := make([]spark.Question, len(cases))
			slices.SortStableFunc(cases, func(a, b shuffleCase) int {
				return strings.Compare(fmt.Sprint(a.sparkConf()), fmt.Sprint(b.sparkConf()))
			})
			for i, c := range cases {
				questions[i] = c.question()
			}
			program := spark.Program{Main: "org.apache.spark.sql.kryoscope.Shuffles", Source: shufflesSource}
			inFull := map[bool]int{}
			for i, answer := range spark.Ask[shuffleAnswer](spark.Install(t, version), program, questions) {
				c := cases[i]
				full, difference := c.compare(c.predict(t, version), answer)
				if difference != "" {
					t.Errorf("%s: %s\n%s %+v %v, root %s\n%.1500s\n%.300s", c.name, difference, c.codec, c.ShuffleInputs, c.conf, c.Root, c.Types, c.Records)
				} else if full {
					inFull[c.isSQL()]++
				}
			}
			t.Logf("%d cases; %d of RDDs and %d of Datasets were compared to the byte", len(cases), inFull[false], inFull[true])
			checkFloor(t, "shuffles of RDDs", inFull[false], 0.5*float64(len(cases)))
			checkFloor(t, "shuffles of Datasets", inFull[true], 0.15*float64(len(cases)))
		})
	}
}

func (c shuffleCase) isSQL() bool { return c.codec == unsaferow.Format.ID }

func (c shuffleCase) sparkConf() map[string]string {
	settings := map[string]string{}
	if maps.Copy(settings, c.conf); c.codec == api.Kryo || c.codec == api.KryoRegistered {
		settings[conf.Serializer], settings[conf.ClassesToRegister] = kryo.Format.Serializer, strings.Join(c.register, ",")
	}
	return settings
}

func (c shuffleCase) question() spark.Question {
	var key [][]string
	for _, name := range c.Key {
		key = append(key, strings.Split(name, "."))
	}
	data := c.Data
	data.Records = ""
	return spark.Question{Data: data, Params: map[string]any{
		"Text": c.Records, "Shared": c.Shared, "Conf": c.sparkConf(), "SQL": c.isSQL(),
		"Partitions": c.partitions, "Key": key, "Combine": c.Combine, "Reducers": c.Reducers,
	}}
}

func (c shuffleCase) predict(t *testing.T, version conf.Version) report.ShuffleRow {
	t.Helper()
	l, err := lab.Open(t.Context(), shuffle.Chosen(experiment.Experiment{
		Records: c.Records, Reading: experiment.Reading{Format: "json"}, Types: c.Types, Root: c.Root, Shared: c.Shared, Spark: version, Conf: c.conf,
		Codecs: []string{c.codec}, Register: append([]string{}, c.register...), Cache: experiment.CacheInputs{Partitions: c.partitions}, Shuffle: c.ShuffleInputs,
	}), lab.Options{})
	var answer *report.Shuffle
	if err == nil {
		answer, err = l.Shuffle(t.Context())
	}
	if err != nil {
		t.Fatalf("%s: %v", c.name, err)
	}
	return answer.Codecs[0]
}

// compare reports whether every byte was compared, and says what differs.
func (c shuffleCase) compare(ours report.ShuffleRow, theirs shuffleAnswer) (full bool, difference string) {
	if ours.Error != "" || theirs.Error != "" {
		if ours.Error == "" || theirs.Error == "" {
			difference = fmt.Sprintf("our error is %q, and Spark's %.400q", ours.Error, theirs.Error)
		}
		return false, difference
	}
	tolerance := 0.0
	switch compressed := c.conf[conf.ShuffleCompress] != "false"; {
	case compressed && c.conf[conf.CompressionCodec] != "":
		tolerance = 0.15
	case c.loose || compressed && c.standIn:
		tolerance = 0.05
	case c.Combine: // Keys with one hash code may come in another order.
		tolerance = 0.02
	}
	if len(ours.Reducers) != len(theirs.Reducers) {
		return false, fmt.Sprintf("we have %d reducers, and Spark %d", len(ours.Reducers), len(theirs.Reducers))
	}
	for i, want := range theirs.Reducers {
		if got := ours.Reducers[i]; got.Records != want.Records || math.Abs(float64(got.Bytes-want.Bytes)) > tolerance*float64(want.Bytes) {
			return false, fmt.Sprintf("our reducer %d reads %v, and Spark's %v", i, got, want)
		}
	}
	return slices.Equal(ours.Reducers, theirs.Reducers), ""
}
