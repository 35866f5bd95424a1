package lab

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/internal/vectors"
	"github.com/kryoscope/kryoscope/codec/job/api"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/userinfo"
)

// advise also holds what is true of all advice: it is ranked, and each change, once applied, gives
// what it promised. It returns every change and variant by its ID.
func advise(t *testing.T, e experiment.Experiment) map[string]report.Change {
	t.Helper()
	advice := mustAdvise(t, e)
	lossless := advice.Changes
	if last := len(lossless) - 1; last >= 0 && lossless[last].LosesData {
		lossless = lossless[:last]
	}
	if slices.ContainsFunc(lossless, func(c report.Change) bool { return c.LosesData || len(c.Apply.Dropped) > len(e.Dropped) }) {
		t.Error("a change that loses data is not marked so, or is not the last")
	}
	if !slices.IsSortedFunc(lossless, func(a, b report.Change) int { return cmp.Compare(b.Saves, a.Saves) }) {
		t.Error("the changes are not ranked by saving")
	}
	changes := map[string]report.Change{}
	for _, card := range advice.Changes {
		for _, change := range append(card.Variants, card) {
			changes[change.ID] = change
			applied := change.Apply
			applied.Records = e.Records
			l := mustOpen(t, applied)
			if got := mustSizes(t, l).Held; got.Bytes != change.Bytes || change.Saves != advice.Bytes-got.Bytes || change.Saves <= 0 || change.Cost == "" {
				t.Errorf("%s: applied, it gives %+v; it said %+v", change.ID, got, change)
			}
			if !e.Cache.IsSet() {
				continue
			}
			cache, err := l.Cache(t.Context())
			if err != nil {
				t.Fatal(err)
			}
			if own := cache.Codecs[0]; own.Fits != *change.Fits || own.Outcome != change.Outcome || own.Bytes != change.CachedBytes {
				t.Errorf("%s: applied, %s in %d bytes; it said %s in %d", change.ID, own.Outcome, own.Bytes, change.Outcome, change.CachedBytes)
			}
		}
	}
	return changes
}

func mustAdvise(t *testing.T, e experiment.Experiment) report.Advice {
	t.Helper()
	advice, err := mustOpen(t, e).Advise(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return advice
}

func TestEachPromiseIsThePredictionForTheChangedJob(t *testing.T) {
	rng := rand.New(rand.NewPCG(11, 1))
	outcomes := map[bool]int{}
	for _, a := range api.All {
		for _, level := range a.Levels {
			var records strings.Builder
			for i := range 600 + rng.IntN(600) { // Rows grow, and some cells are empty.
				fmt.Fprintf(&records, "%d,%s,%d\n", i, strings.Repeat(string(rune('a'+rng.IntN(3))), rng.IntN(2+i/20)), rng.IntN(100))
			}
			storage := 20_000 + rng.Int64N(60_000)
			e := experiment.Experiment{
				Records: records.String(), API: a.ID, Current: api.RDD.Codecs[rng.IntN(3)], Spark: conf.Versions[rng.IntN(2)],
				Types: []string{"case class Ride(id: Long, who: String, n: Int)", "id bigint, who string, n int", ""}[rng.IntN(3)],
				Conf:  map[string]string{conf.UnrollThreshold: "1024", conf.OffHeapSize: strconv.FormatInt(storage, 10)},
				Cache: experiment.CacheInputs{
					Level: level.Name, StorageBytes: storage, Rows: rng.Int64N(2) * 3000,
					Partitions: rng.IntN(5), Executors: 1 + rng.IntN(3), Cores: 1 + rng.IntN(2),
				},
			}
			t.Run(a.ID+" "+level.Name, func(t *testing.T) {
				for _, change := range advise(t, e) {
					outcomes[*change.Fits]++
				}
			})
		}
	}
	if outcomes[true] < 50 || outcomes[false] < 50 {
		t.Errorf("too few changes fit, or too few do not, for this to be a test: %v", outcomes)
	}
}

func TestAdviceOnObjectsIncludesTheLevel(t *testing.T) {
	e := userInfos(5000)
	e.Cache = experiment.CacheInputs{Rows: 10_000_000, Partitions: 100, Level: "MEMORY_ONLY"}
	advice := mustAdvise(t, e)
	if advice.From != report.Objects || *advice.Fits {
		t.Errorf("the job holds %s, and %s", advice.From, advice.Outcome)
	}
	change := advise(t, e)["register"]
	wantText(t, change.Title+change.Code+change.Apply.Cache.Level, "Persist at MEMORY_ONLY_SER and", "rdd.persist(StorageLevel.MEMORY_ONLY_SER)MEMORY_ONLY_SER")
}

func TestADataFrameIsOfferedOneCardOfCompressedLevels(t *testing.T) {
	for id, want := range map[string]string{"dataset": "df.persist(StorageLevel.MEMORY_AND_DISK_SER)", "pyspark": "from pyspark import StorageLevel\ndf.persist(StorageLevel.MEMORY_AND_DISK)"} {
		e := experiment.Experiment{API: id, Types: "id int, name string, gender string, party string", Records: userinfo.Rows(20_000)}
		advice := mustAdvise(t, e)
		if len(advice.Changes) != 2 || !advice.Changes[1].LosesData || len(advice.Changes[0].Variants) != 2 || strings.Contains(fmt.Sprint(advice.Text, advice.Notes), "Kryo") {
			t.Fatalf("%s: %+v", id, advice)
		}
		wantText(t, advise(t, e)["compress-lz4"].Code, want)
	}
}

func TestWhenNothingFitsAdviceSaysWhatWould(t *testing.T) {
	e := userInfos(5000)
	e.Cache = experiment.CacheInputs{Rows: 1e9, Partitions: 1000}
	advice := mustAdvise(t, e)
	_, heap, _ := strings.Cut(advice.Text, "a heap of ")
	applied := advice.Changes[0].Apply
	heap, _, _ = strings.Cut(heap, ",")
	applied.Records, applied.Cache.Heap = e.Records, heap
	if wantText(t, advice.Lead, "No change"); !*mustAdvise(t, applied).Fits {
		t.Errorf("it does not fit as it says: %s", advice.Text)
	}
}

func TestNoAdviceLosesData(t *testing.T) {
	const accessors = "public long getId() { return id; } "
	for name, c := range map[string]struct{ types, records, level, withheld, note string }{
		"no accessors": {"public class A implements java.io.Serializable { long id; }", "7\n", "", "columnar", "getter and setter for id"},
		"no setter":    {"public class A implements java.io.Serializable { long id; " + accessors + "}", "7\n", "", "columnar", "getter and setter for id"},
		"a bean":       {"public class A implements java.io.Serializable { long id; " + accessors + "public void setId(long id) { this.id = id; } }", "7\n", "", "", ""},
		"Lombok's":     {"@Data public class A implements java.io.Serializable { long id; }", "7\n", "", "", ""},
		"nanoseconds":  {"case class A(at: java.time.Instant)", "2020-01-02T03:04:05.123456789Z\n", "", "columnar", "A.at"},
		"padding":      {"case class A(price: BigDecimal)", "1.5\n", "", "", ""},
		"rounding":     {"case class A(price: BigDecimal)", "0.1234567890123456789\n", "", "columnar", "A.price"},
		"transient":    {"case class A(n: Int, @transient note: String)", "1,a\n", "MEMORY_ONLY", "persist", "A.note"},
	} {
		e := experiment.Experiment{Types: c.types, Records: strings.Repeat(c.records, 2000), Cache: experiment.CacheInputs{Level: c.level}}
		if _, advised := advise(t, e)[cmp.Or(c.withheld, "columnar")]; advised != (c.withheld == "") {
			t.Errorf("%s: advised = %t", name, advised)
		}
		wantText(t, strings.Join(mustAdvise(t, e).Notes.Texts(), " "), c.note)
	}
}

func TestAnIDIsNotNarrowedToATypeThatTheRowsOutgrow(t *testing.T) {
	var rising, shuffled strings.Builder
	for i := range 1000 {
		fmt.Fprintln(&rising, i)
		fmt.Fprintln(&shuffled, i*7919%1000)
	}
	for _, c := range []struct {
		kind, records string
		rows          int64
		narrowed      bool
	}{
		{"Long", rising.String(), 2e9, true}, {"Long", rising.String(), 3e9, false}, {"Int", rising.String(), 0, false},
		{"String", rising.String(), 1e6, true}, {"Int", shuffled.String(), 30_000, true}, {"Int", shuffled.String(), 40_000, false},
	} {
		e := experiment.Experiment{Types: "case class A(id: " + c.kind + ")", Records: c.records, Cache: experiment.CacheInputs{Rows: c.rows}}
		if _, narrowed := advise(t, e)["narrow"]; narrowed != c.narrowed {
			t.Errorf("%s for %d rows: narrowed = %t", c.kind, c.rows, narrowed)
		}
	}
}

func TestAdviceOnUserInfo(t *testing.T) {
	changes := advise(t, userInfos(20_000))
	// Spark's own figures for these rows; the IDs here are smaller, and so are their varints.
	for id, want := range map[string]float64{"register": 24.6, conf.KryoUnsafe: 19.2, "compress-lz4": 10.1, "compress-zstd": 6.0, "columnar": 9.9} {
		if got := changes[id].PerRecord; got < want*0.92 || got > want*1.08 {
			t.Errorf("%s: %.1f bytes a record, want about %.1f", id, got, want)
		}
	}
	want := []conf.Setting{
		{Key: "spark.serializer", Value: "org.apache.spark.serializer.KryoSerializer"},
		{Key: "spark.kryo.classesToRegister", Value: "com.ctao.test.kryo.UserInfo,[Lcom.ctao.test.kryo.UserInfo;"},
		{Key: conf.KryoUnsafe, Value: "false"},
	}
	if got := changes[conf.KryoUnsafe].Settings; !slices.Equal(got, want) {
		t.Errorf("got the settings %v", got)
	}
	if _, advised := changes["kryo"]; advised {
		t.Error("unregistered Kryo is larger, and yet advised")
	}
	wantText(t, changes["narrow"].Apply.Types, "package com.ctao.test.kryo", "id: Int,")
}

func TestAdviceHoldsOnEveryVector(t *testing.T) {
	for _, c := range vectors.All(t) {
		t.Run(c.Name, func(t *testing.T) {
			e := experimentOf(c)
			e.Current = api.KryoRegistered
			if len(advise(t, e)) == 0 {
				t.Error("no change was found")
			}
		})
	}
}

func TestAdviceAvoidsWhatWouldFail(t *testing.T) {
	records := strings.Repeat("70000,80000\n", 50)
	for id, change := range advise(t, experiment.Experiment{Types: "record Point(int x, int y) implements java.io.Serializable {}", Records: records}) {
		if strings.HasPrefix(change.Apply.Current, api.Kryo) {
			t.Errorf("%s puts a Java record under Kryo", id)
		}
	}
	changes := advise(t, experiment.Experiment{Types: "class Point { int x; int y; }", Records: records})
	if _, advised := changes["compress-lz4"]; advised || changes["register"].Saves == 0 {
		t.Errorf("for a class that is not Serializable: %v", changes)
	}
}

func TestNarrowingKeepsEveryValue(t *testing.T) {
	e := experiment.Experiment{
		Types:   "case class Row(small: Long, big: Long, half: Double, tenth: Double, count: String, code: String, always: Option[Int], rare: Option[Long])",
		Records: strings.Repeat("1,1,0.5,0.5,12,12,70000,5\n", 40) + "2,2147483648,2,0.1,-3,007,8,\n",
	}
	want := "case class Row(small: Int, big: Long, half: Float, tenth: Double, count: Int, code: String, always: Int, rare: Option[Int])"
	if got := advise(t, e)["narrow"].Apply.Types; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestAdviceSaysWhetherTheDataThenFits(t *testing.T) {
	e := userInfos(20_000)
	e.Cache = experiment.CacheInputs{Rows: 42_903_237, Partitions: 122, Heap: "1236m", Level: "MEMORY_AND_DISK_SER"}
	changes := advise(t, e)
	for id, want := range map[string]bool{"register": false, "compress-zstd": true} {
		if got := changes[id]; got.Fits == nil || *got.Fits != want || got.Outcome == "" {
			t.Errorf("%s: %q; want fits = %v", id, got.Outcome, want)
		}
	}
}
