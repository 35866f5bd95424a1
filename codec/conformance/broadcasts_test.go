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

//go:embed Broadcasts.scala
var broadcastsSource string

// sentCase is a broadcast of a shuffleCase's records or, with a level, the cache after its shuffle.
type sentCase struct {
	shuffleCase
	level string
	// erased makes the RDD a JavaRDD.
	erased bool
	// underKryo is a Dataset's spark.serializer.
	underKryo bool
}

func (c sentCase) sparkConf() map[string]string {
	settings := c.shuffleCase.sparkConf()
	if c.underKryo {
		settings[conf.Serializer] = kryo.Format.Serializer
	}
	return settings
}

type sentAnswer struct {
	Error  string
	Sizes  map[string]int64
	Blocks []report.Block
}

// cacheErrors bound those of a cache after a shuffle that is not called exact. Its objects are taken to
// share nothing, which is furthest off in partitions as short as these.
var cacheErrors = map[string]float64{"cache": 0.25, "cache with shared fields": 0.6}

// TestBroadcasts compares broadcasts, and caches after a shuffle, on random classes, keys and settings.
func TestBroadcasts(t *testing.T) {
	for i, version := range conf.Versions {
		t.Run(string(version), func(t *testing.T) {
			t.Parallel()
			cases := fixedSends()
			for _, seed := range seeds(t, 10) {
				c := sentCase{shuffleCase: randomShuffle(t, seed, version), erased: seed%8 == 2}
				if cases = append(cases, c); !c.erased {
					c.level, c.Reducers = []string{"MEMORY_ONLY", "MEMORY_ONLY_SER"}[seed/4%2], min(c.Reducers, 3)
					cases = append(cases, c)
				}
			}
			slices.SortStableFunc(cases, func(a, b sentCase) int {
				return strings.Compare(fmt.Sprint(a.sparkConf()), fmt.Sprint(b.sparkConf()))
			})
			var questions []spark.Question
			for _, c := range cases {
				q := c.question()
				maps.Copy(q.Params.(map[string]any), map[string]any{"Level": c.level, "Erased": c.erased, "Conf": c.sparkConf()})
				questions = append(questions, q)
			}
			// The size of a page depends on the collector.
			collector := []string{"-XX:+UseG1GC", "-XX:+UseSerialGC"}[i]
			program := spark.Program{
				Main: "org.apache.spark.sql.kryoscope.Broadcasts", Source: shufflesSource + broadcastsSource,
				Flags: []string{spark.QuickStart[0], collector, "-Xmx2g"},
			}
			tally := sentTally{exact: map[string]int{}, worst: map[string]float64{}}
			for j, answer := range spark.Ask[sentAnswer](spark.Install(t, version), program, questions) {
				c := cases[j]
				if difference := tally.compare(t, c, c.open(t, version, collector), answer); difference != "" {
					t.Errorf("%s %s: %s\n%s %+v %v, root %s\n%.600s\n%.200s", c.name, c.level, difference, c.codec, c.ShuffleInputs, c.conf, c.Root, c.Types, c.Records)
				}
			}
			t.Logf("%d cases; exact: %v; largest errors of the estimates: %v", len(cases), tally.exact, tally.worst)
			for _, id := range []string{report.TaskResults, report.BroadcastBlocks, report.BroadcastHeap, report.DataSize, "cache"} {
				checkFloor(t, "figures of "+id, tally.exact[id], 5)
			}
		})
	}
}

func (c sentCase) open(t *testing.T, version conf.Version, collector string) *lab.Lab {
	e := experiment.Experiment{
		Records: c.Records, Reading: experiment.Reading{Format: "json"}, Types: c.Types, Root: c.Root, Shared: c.Shared, Spark: version, Conf: c.conf,
		Codecs: []string{c.codec}, Register: append([]string{}, c.register...), Shuffle: c.ShuffleInputs,
		Cache: experiment.CacheInputs{Partitions: c.partitions, Heap: "2g", Collector: collector, Level: c.level, AfterShuffle: c.level != ""},
	}
	if c.erased && !c.isSQL() {
		e.API = api.JavaRDD.ID
	}
	if e = shuffle.Chosen(e); c.underKryo {
		e.Current = api.Kryo
	}
	l, err := lab.Open(t.Context(), e, lab.Options{})
	if err != nil {
		t.Fatalf("%s: %v", c.name, err)
	}
	return l
}

// sentTally counts, by the ID of a size, those that were exact, and keeps the worst of the others.
type sentTally struct {
	exact map[string]int
	worst map[string]float64
}

func (s sentTally) compare(t *testing.T, c sentCase, l *lab.Lab, theirs sentAnswer) (difference string) {
	failure, sizes := "", []report.BroadcastSize{}
	if c.level == "" {
		ours, err := l.Broadcast(t.Context())
		if err != nil {
			return err.Error()
		}
		failure, sizes = ours.Error, ours.Sizes
	} else {
		ours, err := l.Cache(t.Context())
		if err != nil {
			return err.Error()
		}
		if failure = ours.Codecs[0].Error; failure == "" && theirs.Error == "" {
			return s.compareCache(ours.Codecs[0], theirs.Blocks, len(c.Shared) > 0)
		}
	}
	if (failure == "") != (theirs.Error == "") {
		return fmt.Sprintf("our error is %q, and Spark's %.400q", failure, theirs.Error)
	}
	for _, size := range sizes {
		truth := theirs.Sizes[size.ID]
		if slack := size.Bytes / 20; c.loose || c.standIn && size.ID == report.BroadcastBlocks {
			size.Basis, size.Low, size.High = report.Estimated, min(size.Low, size.Bytes-slack), max(size.High, size.Bytes+slack)
		}
		if s.note(size.ID, size.Basis, size.Bytes, truth); truth < size.Low || truth > size.High {
			difference += fmt.Sprintf("our %s is %d (%d to %d), and Spark's %d; ", size.ID, size.Bytes, size.Low, size.High, truth)
		}
	}
	return difference
}

func (s sentTally) note(id string, basis report.Basis, ours, theirs int64) (off float64) {
	if off = math.Abs(float64(ours-theirs)) / float64(max(theirs, 1)); basis == report.Exact {
		s.exact[id]++
	} else {
		s.worst[id] = max(s.worst[id], off)
	}
	return off
}

func (s sentTally) compareCache(ours report.CacheRow, theirs []report.Block, shared bool) (difference string) {
	id := "cache"
	if shared {
		id += " with shared fields"
	}
	var inMemory int64
	for i, b := range ours.Blocks {
		if inMemory += theirs[i].Bytes; b.Where != theirs[i].Where && b.Bytes > 0 || ours.Basis == report.Exact && b.Where == report.Memory && b.Bytes != theirs[i].Bytes {
			difference += fmt.Sprintf("block %d is %d bytes, %s, and Spark's %d, %s; ", i, b.Bytes, b.Where, theirs[i].Bytes, theirs[i].Where)
		}
	}
	if s.note(id, ours.Basis, ours.SizeInMemory, inMemory) > cacheErrors[id] {
		difference += fmt.Sprintf("the cache takes %d bytes, and Spark's %d", ours.SizeInMemory, inMemory)
	}
	return difference
}

const sentTypes = `package sent
@SerialVersionUID(1L) case class Sale(id: Long, shop: Int, till: Short, buyer: String, note: Option[String], kind: Int)
`

// fixedSends has what small random cases lack: results that are fetched apart, tables of many pages
// that are dense, sparse or doubled, sampled arrays, and a partition that does not fit.
func fixedSends() (cases []sentCase) {
	lines := func(rows int, line func(i int) string) string {
		var text strings.Builder
		for i := range rows {
			text.WriteString(line(i) + "\n")
		}
		return text.String()
	}
	sale := func(i int) string {
		buyer, note := fmt.Sprint("buyer ", i*i%7919), fmt.Sprintf(`"note %x"`, i*2654435761)
		if i%5 > 1 {
			buyer = "unknown"
		}
		if i%7 == 0 {
			note = "null"
		}
		return fmt.Sprintf(`[%d, %d, %d, %q, %s, %d]`, i+1000, i*7919%100_003-50_000, i%300-150, buyer, note, i%3)
	}
	data := func(root string, rows int, line func(i int) string) spark.Data {
		return spark.Data{Types: sentTypes, Root: root, Records: lines(rows, line)}
	}
	sales, few := data("sent.Sale", 40_000, sale), data("sent.Sale", 5000, sale)
	longs := data("Long", 500, func(i int) string { return fmt.Sprint(i * i * i) })
	options := data("(Option[Int], String)", 900, func(i int) string { return fmt.Sprintf(`[%d, %q]`, i%200, strings.Repeat("x", i%3)) })
	words := data("(String, List[String])", 900, func(i int) string { return fmt.Sprintf(`["w%d", ["", "x", ""]]`, i%50) })
	// A key that starts with + is combined.
	add := func(data spark.Data, codec, level string, settings map[string]string, keys ...string) *sentCase {
		for _, key := range keys {
			in := experiment.ShuffleInputs{Key: strings.Fields(strings.TrimPrefix(key, "+")), Combine: strings.HasPrefix(key, "+"), Reducers: 4}
			cases = append(cases, sentCase{shuffleCase: shuffleCase{name: "fixed " + data.Root, Data: data, codec: codec, conf: settings, partitions: 2, ShuffleInputs: in}, level: level})
		}
		return &cases[len(cases)-1]
	}
	small := map[string]string{conf.TestingMemory: "40000000", conf.ReservedMemory: "0", conf.BroadcastCompress: "false"}
	add(sales, unsaferow.Format.ID, "", small, "id", "shop", "till shop", "note", "buyer kind", "")
	add(few, unsaferow.Format.ID, "MEMORY_ONLY", nil, "buyer", "")
	add(few, unsaferow.Format.ID, "", nil, "id").underKryo = true
	for _, codec := range []string{api.Java, api.Kryo} {
		add(sales, codec, "", nil, "")
		add(few, codec, "MEMORY_ONLY", nil, "buyer", "kind", "id buyer", "+buyer")
		add(few, codec, "MEMORY_ONLY_SER", nil, "buyer", "kind", "")
		add(longs, codec, "", nil, "", "").erased = true
		add(options, codec, "", nil, "")
		add(options, codec, "MEMORY_ONLY", nil, "_2")
		add(words, codec, "MEMORY_ONLY", nil, "_1")
		add(words, codec, "MEMORY_ONLY_SER", nil, "_1")
		add(data("(Int, Double)", 500, func(i int) string { return fmt.Sprintf("[%d, 0.5]", 1000+i) }), codec, "MEMORY_ONLY_SER", nil, "_1")
	}
	add(few, api.Java, "", small, "")
	add(sales, api.Java, "MEMORY_ONLY", map[string]string{conf.TestingMemory: "9000000", conf.ReservedMemory: "0"}, "buyer")
	return cases
}
