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
	"github.com/kryoscope/kryoscope/codec/job/api"
	"github.com/kryoscope/kryoscope/codec/report"
)

const (
	fareClass   = "case class Fare(id: Long, who: String, zone: Int, note: String)"
	fareColumns = "id bigint, who string, zone int, note string"
)

// fares gives one who to a share of the rows. Each zone is a multiple of 8.
func fares(rng *rand.Rand, rows int, hot float64) string {
	var records strings.Builder
	for i := range rows {
		who := "hot"
		if rng.Float64() >= hot {
			who = "k" + strconv.Itoa(rng.IntN(300))
		}
		fmt.Fprintf(&records, "%d,%s,%d,n%x\n", i, who, 8*rng.IntN(100), rng.Uint64())
	}
	return records.String()
}

func skewedFares(rows int, a *api.API) experiment.Experiment {
	e := experiment.Experiment{API: a.ID, Types: fareClass, Records: fares(rand.New(rand.NewPCG(1, 1)), rows, 0.8)}
	e.Shuffle = experiment.ShuffleInputs{Key: []string{"who"}, Reducers: 8}
	return e
}

func mustAdviseShuffle(t *testing.T, e experiment.Experiment) report.Advice {
	t.Helper()
	advice, err := mustOpen(t, e).AdviseShuffle(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return advice
}

func ownShuffle(t *testing.T, l *Lab) report.ShuffleRow {
	t.Helper()
	answer, err := l.Shuffle(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return answer.Codecs[0]
}

// cachedBytes is what Cache shows for a job that has its inputs, and else what Sizes does.
func cachedBytes(t *testing.T, l *Lab) int64 {
	t.Helper()
	if !l.work.Experiment.Cache.IsSet() {
		return mustSizes(t, l).Held.Bytes
	}
	cache, err := l.Cache(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return cache.Codecs[0].Bytes
}

func applied(e experiment.Experiment, change report.Change) experiment.Experiment {
	change.Apply.Records = e.Records
	return change.Apply
}

// adviseShuffle holds each change to its promise, and returns every change and variant by its ID.
func adviseShuffle(t *testing.T, e experiment.Experiment) map[string]report.Change {
	t.Helper()
	advice, changes := mustAdviseShuffle(t, e), map[string]report.Change{}
	now, cached := ownShuffle(t, mustOpen(t, e)), cachedBytes(t, mustOpen(t, e))
	for i, card := range advice.Changes {
		if card.LosesData != (len(card.Apply.Dropped) > len(e.Dropped)) || card.LosesData && i < len(advice.Changes)-1 {
			t.Errorf("%s: a change that loses data must be marked so, and be the last", card.ID)
		}
		for _, c := range append(card.Variants, card) {
			changes[c.ID] = c
			l := mustOpen(t, applied(e, c))
			got := ownShuffle(t, l)
			if got.Error != "" {
				t.Fatalf("%s fails: %s", c.ID, got.Error)
			}
			largest, saves := got.Reducers[got.Largest].Bytes, now.Bytes-got.Bytes
			if c.Goal == report.SmallerReducer {
				saves = now.Reducers[now.Largest].Bytes - largest
			}
			if got.Bytes != c.Bytes || largest != c.LargestBytes || len(got.Reducers) != c.Reducers || c.Goal != report.Runs && (saves != c.Saves || saves <= 0) {
				t.Errorf("%s: applied, it moves %d bytes, %d to the largest of %d; it said %+v, saving %d", c.ID, got.Bytes, largest, len(got.Reducers), c.Promise, c.Saves)
			}
			if c.Cost == "" || c.Steps() == "" {
				t.Errorf("%s is not whole: %+v", c.ID, c)
			}
			also := cmp.Or(c.Also, &report.Effect{Before: cached, Bytes: cached})
			if then := cachedBytes(t, l); also.Before != cached || also.Bytes != then {
				t.Errorf("%s: applied, the cache goes from %d to %d bytes; it said %+v", c.ID, cached, then, c.Also)
			}
		}
	}
	return changes
}

func TestEachPromiseForAShuffleIsThePredictionForIt(t *testing.T) {
	rng := rand.New(rand.NewPCG(15, 1))
	offered := map[string]int{}
	for i := range 24 {
		a := api.All[i%len(api.All)]
		e := experiment.Experiment{
			Records: fares(rng, 200+rng.IntN(300), []float64{0, 0.5, 0.8}[rng.IntN(3)]), API: a.ID, Spark: conf.Versions[rng.IntN(2)],
			Types: fareClass, Current: api.RDD.Codecs[rng.IntN(3)],
			Conf: map[string]string{
				conf.ShuffleCompress: strconv.FormatBool(rng.IntN(3) > 0), conf.RDDCompress: strconv.FormatBool(rng.IntN(2) > 0), conf.ShufflePartitions: "24",
			},
			Shuffle: experiment.ShuffleInputs{Key: [][]string{nil, {"who"}, {"who"}, {"zone"}, {"who", "zone"}}[rng.IntN(5)], Reducers: 8 * rng.IntN(4)},
		}
		if e.Shuffle.Combine = !a.SQL && e.Shuffle.Key != nil && rng.IntN(5) == 0; a.SQL && rng.IntN(4) > 0 {
			e.Types = fareColumns
		}
		if rng.IntN(4) > 0 {
			e.Cache = experiment.CacheInputs{Level: a.Levels[rng.IntN(len(a.Levels))].Name, Rows: rng.Int64N(2) * 5000, Partitions: rng.IntN(5), Cores: 1 + rng.IntN(3)}
			e.Cache.AfterShuffle = i%3 == 0
		}
		t.Run(fmt.Sprint(i, " ", a.ID), func(t *testing.T) {
			for id := range adviseShuffle(t, e) {
				kind, _, _ := strings.Cut(id, "-")
				offered[kind]++
			}
			now := ownShuffle(t, mustOpen(t, e))
			for _, c := range mustAdvise(t, e).Changes {
				if !e.HasShuffle() {
					if c.Also != nil {
						t.Errorf("%s tells of a shuffle, and the job has none", c.ID)
					}
				} else if got := ownShuffle(t, mustOpen(t, applied(e, c))); c.Also == nil || c.Also.Before != now.Bytes || c.Also.Bytes != got.Bytes {
					t.Errorf("%s for the cache: the shuffle goes from %d to %d bytes; it said %+v", c.ID, now.Bytes, got.Bytes, c.Also)
				}
			}
		})
	}
	for _, kind := range []string{"register", conf.KryoUnsafe, "compress", "combined", "combine", "reducers", "fewer", "salt", "drop"} {
		if offered[kind] < 2 {
			t.Errorf("%s is offered too seldom for this to be a test: %v", kind, offered)
		}
	}
}

func TestChangesThatWereScreenedByAProjectionAreThenMeasured(t *testing.T) {
	changes := adviseShuffle(t, skewedFares(40_000, api.RDD))
	if salt := changes["salt-31"]; salt.Percent < 60 || changes["combine"].Percent < 90 || changes["compress-zstd"].Saves == 0 {
		t.Errorf("got %+v", changes)
	}
}

func TestSaltEvensOutAHotKey(t *testing.T) {
	for _, a := range api.All {
		e := skewedFares(4000, a)
		advice := mustAdviseShuffle(t, e)
		salt := adviseShuffle(t, e)["salt-31"]
		wantText(t, advice.Lead+advice.Changes[0].Title+salt.Cost, "of the largest reducer", `Salt the key "hot"`, "other side", "second shuffle")
		whole := ownShuffle(t, mustOpen(t, applied(e, salt)))
		if whole.Skewed || whole.Records != 4000 || !strings.HasPrefix(whole.Keys[0].Text, `"hot" with salt `) || whole.Keys[0].Records > 4000/20 {
			t.Errorf("%s: %+v", a.ID, whole)
		}
		if block, err := mustOpen(t, applied(e, salt)).ExplainShuffle(t.Context(), whole.ID, 0, 0); (err != nil) != a.SQL || err == nil && block.Report.Fault != nil {
			t.Errorf("%s: a salted block: %v", a.ID, err)
		}
		sample := applied(skewedFares(1000, a), salt)
		sample.Cache.Rows = 4000
		if p := ownShuffle(t, mustOpen(t, sample)).Projection; whole.Bytes < p.LowBytes || whole.Bytes > p.HighBytes || salt.LargestBytes < p.LowLargest || salt.LargestBytes > p.HighLargest {
			t.Errorf("%s: %d bytes, and %d in the largest, lie outside %+v", a.ID, whole.Bytes, salt.LargestBytes, *p)
		}
	}
}

func TestASaltThatMissesTheHotKeyIsReplaced(t *testing.T) {
	e := skewedFares(3000, api.RDD)
	e.Shuffle.Salt = &experiment.Salt{Ways: 7, Hashes: []int32{1}}
	if salt := adviseShuffle(t, e)["salt-31"].Apply.Shuffle.Salt; salt == nil || !slices.Equal(salt.Hashes, []int32{103501}) { // "hot".hashCode
		t.Errorf("got %+v", salt)
	}
	e.Shuffle.Salt.Ways = 0
	if _, err := mustOpen(t, e).Shuffle(t.Context()); err == nil || !strings.Contains(err.Error(), "from 1 to 1000") {
		t.Errorf("got %v", err)
	}
}

func TestShuffleCodeKeepsNamesAsTextAndTheKeysColumns(t *testing.T) {
	var records strings.Builder
	rng := rand.New(rand.NewPCG(1, 1))
	for i := range 2000 {
		fmt.Fprintf(&records, `{"a.b": {"z\"p": "%x", "w": 1}, "Salt": %d, "note": "%x"}`+"\n", rng.Uint64()*uint64(i%2), i, rng.Uint32())
	}
	e := experiment.Experiment{API: api.PySpark.ID, Types: "`a.b` STRUCT<`z\"p`: STRING, w: BIGINT>, Salt INT, note STRING", Records: records.String()}
	e.Shuffle = experiment.ShuffleInputs{Key: []string{`A.b.z"p`}, Reducers: 8}
	changes := adviseShuffle(t, e)
	wantText(t, changes["salt-31"].Code, ".repartition(8, F.col(\"`a.b`\").getField(\"z\\\"p\"), F.col(\"salt_\"))")
	wantText(t, changes["drop"].Code+changes["drop"].Cost, `df.drop("note")`, "The shuffle loses the values of note")
	for id, c := range advise(t, e) {
		if slices.Contains(slices.Concat(c.Apply.Dropped, c.Apply.Flattened), "a.b") {
			t.Errorf("%s takes the key from the shuffle", id)
		}
	}
}

func TestShuffleAdviceAvoidsWhatWouldFailOrLoseAValue(t *testing.T) {
	e := experiment.Experiment{Types: "record Point(int x, int y) implements java.io.Serializable {}", Records: strings.Repeat("70000,80000\n", 500)}
	e.Conf, e.Shuffle.Reducers = map[string]string{conf.ShuffleCompress: "false"}, 4
	for id, c := range adviseShuffle(t, e) {
		if c.Apply.Current != api.Java {
			t.Errorf("%s puts a Java record under Kryo", id)
		}
	}
	e.Types = "class Point { int x; int y; }"
	if changes := adviseShuffle(t, e); changes["register"].Goal != report.Runs || changes["compress-lz4"].ID != "" {
		t.Errorf("for a class that is not Serializable: %+v", changes)
	}
	e.Types, e.Records, e.Cache.Level = "case class A(at: org.joda.time.DateTime)", strings.Repeat("2024-03-01T10:00:00Z\n", 500), "MEMORY_ONLY"
	if _, advised := adviseShuffle(t, e)["register"]; advised {
		t.Error("a Joda date is sent through Kryo")
	}
	wantText(t, strings.Join(mustAdviseShuffle(t, e).Notes.Texts(), " "), "would alter A.at")
}

func TestShuffleAdviceSaysWhenNothingHelps(t *testing.T) {
	e := experiment.Experiment{API: api.Dataset.ID, Types: fareClass, Records: fares(rand.New(rand.NewPCG(1, 1)), 2000, 0)}
	e.Conf, e.Shuffle.Reducers = map[string]string{conf.CompressionCodec: "zstd"}, 4
	if advice := mustAdviseShuffle(t, e); len(advice.Changes) > 0 || !strings.HasPrefix(advice.Lead, "None of the changes") {
		t.Errorf("got %+v", advice)
	}
	e.Shuffle.Key = []string{"nowhere"}
	if _, err := mustOpen(t, e).AdviseShuffle(t.Context()); err == nil || len(mustAdvise(t, e).Changes) == 0 {
		t.Errorf("a key that is no field must spoil the advice on the shuffle, and no other: %v", err)
	}
}
