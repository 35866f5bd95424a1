package forecast_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/lab"
	"github.com/kryoscope/kryoscope/codec/lab/forecast"
	"github.com/kryoscope/kryoscope/codec/report"
)

// visits has one user in half its rows, and those rows are short.
func visits(rows int, key ...string) experiment.Experiment {
	rng, text := rand.New(rand.NewPCG(1, 15)), new(strings.Builder)
	for i := range rows {
		user, page := "guest", "/"
		if rng.IntN(2) == 0 {
			user, page = fmt.Sprint("user", rng.IntN(3000)), fmt.Sprintf("/items/%x", rng.Uint64()>>rng.IntN(40))
		}
		fmt.Fprintf(text, "[%d, %q, %q, %d]\n", 1000+i, user, page, 200+rng.IntN(30))
	}
	return experiment.Experiment{
		Records: text.String(), Types: "case class Visit(id: Long, user: String, page: String, status: Int)", Codecs: []string{"java", "kryo-registered", "columnar"},
		Shuffle: experiment.ShuffleInputs{Key: key, Reducers: 6}, Cache: experiment.CacheInputs{Partitions: 3, AfterShuffle: true, Level: "MEMORY_ONLY_SER"},
	}
}

func labOf(t testing.TB, e experiment.Experiment) *lab.Lab {
	t.Helper()
	l, err := lab.Open(t.Context(), e, lab.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func cacheAfter(t testing.TB, e experiment.Experiment) *report.Cache {
	t.Helper()
	answer, err := labOf(t, e).Cache(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return answer
}

func TestAKeyAloneLeavesTheCacheAsItIs(t *testing.T) {
	keyed, plain := visits(500, "user"), visits(500)
	keyed.Cache.AfterShuffle, plain.Cache.AfterShuffle, plain.Shuffle = false, false, experiment.ShuffleInputs{}
	if got, want := cacheAfter(t, keyed), cacheAfter(t, plain); !reflect.DeepEqual(got, want) || got.Partitions != 3 {
		t.Errorf("%+v, want %+v", got, want)
	}
}

func TestPartitionsAreTheReducersInAnyMemory(t *testing.T) {
	for _, key := range [][]string{{"user"}, nil} {
		e := visits(9000, key...)
		shuffle, err := labOf(t, e).Shuffle(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		cache := cacheAfter(t, e)
		for i, row := range cache.Codecs {
			for r, load := range shuffle.Codecs[i].Reducers {
				if row.Blocks[r].Records != load.Records {
					t.Errorf("by %v, block %d of %s has %d records, and its reducer reads %d", key, r, row.ID, row.Blocks[r].Records, load.Records)
				}
			}
		}
		t.Run("in passes", func(t *testing.T) {
			forecast.GatherIn(t, 200<<10)
			if got := cacheAfter(t, e); !reflect.DeepEqual(got, cache) {
				t.Errorf("by %v: %+v, want %+v", key, got, cache)
			}
		})
	}
}

func TestTheLargePartitionFailsFirst(t *testing.T) {
	e := visits(3000, "user")
	e.Cache.Rows, e.Cache.Executors, e.Cache.Partitions = 30_000_000, 6, 6
	answer := cacheAfter(t, e)
	own := answer.Codecs[0]
	if own.Dropped != 1 || own.Blocks[*own.FirstShortage].Records < 15_000_000 || own.Projection.Latest == nil || !strings.Contains(answer.Text, "uneven") {
		t.Fatalf("%s %+v", answer.Text, own.Blocks)
	}
	if e.Shuffle.Key = nil; !cacheAfter(t, e).Codecs[0].Fits {
		t.Error("even partitions do not fit either")
	}
	for rows, fits := range map[int64]bool{own.MostRows * 95 / 100: true, own.MostRows * 2: false} {
		if e.Shuffle.Key, e.Cache.Rows = []string{"user"}, rows; cacheAfter(t, e).Codecs[0].Fits != fits {
			t.Errorf("about %d rows fit, and for %d that is not %v", own.MostRows, rows, fits)
		}
	}
}

func TestRangesHoldAfterAShuffle(t *testing.T) {
	const rows = 40_000
	for _, in := range []experiment.ShuffleInputs{
		{Reducers: 6}, {Key: []string{"user"}, Reducers: 6}, {Key: []string{"user"}, Reducers: 200}, {Key: []string{"status"}, Reducers: 8},
		{Key: []string{"id"}, Reducers: 3}, {Key: []string{"user"}, Reducers: 4, Combine: true},
	} {
		whole, sample := visits(rows), visits(4000)
		whole.Shuffle, sample.Shuffle, sample.Cache.Rows = in, in, rows
		truths := cacheAfter(t, whole).Rows()
		for i, row := range cacheAfter(t, sample).Rows() {
			if truth, p := truths[i], row.Projection; row.Error != truth.Error || p != nil && (truth.Bytes < p.LowBytes || truth.Bytes > p.HighBytes) {
				t.Errorf("%+v %s: %d bytes, projected %d, %+v", in, row.ID, truth.Bytes, row.Bytes, p)
			}
		}
	}
}

func TestAShuffleThatThrowsCachesNothing(t *testing.T) {
	for _, c := range []struct{ key, want string }{{"xs", "array keys"}, {"in.n", "NullPointerException"}} {
		for _, rows := range []int64{0, 1_000_000} {
			answer := cacheAfter(t, experiment.Experiment{
				Types: "case class A(xs: Array[Int], in: B)\ncase class B(n: Int)", Root: "A", Records: strings.Repeat(`{"xs": [1], "in": {"n": 1}}`+"\n", 200) + `{"xs": [], "in": null}`,
				Shuffle: experiment.ShuffleInputs{Key: []string{c.key}}, Cache: experiment.CacheInputs{AfterShuffle: true, Rows: rows},
			})
			for _, row := range answer.Rows() {
				if !strings.Contains(row.Error, c.want) {
					t.Errorf("by %s, %s of %d rows: %q", c.key, row.ID, rows, row.Error)
				}
			}
		}
	}
}

func TestAdviceFollowsTheShuffle(t *testing.T) {
	for _, api := range []string{"rdd", "dataset"} {
		e := visits(2000, "page")
		e.API, e.Codecs, e.Cache.Rows = api, nil, 20_000_000
		if api == "dataset" {
			e.Types = "id BIGINT, user STRING, page STRING, status INT"
		}
		advice, err := labOf(t, e).Advise(t.Context())
		if err != nil || len(advice.Changes) == 0 {
			t.Fatal(err, advice)
		}
		for _, change := range advice.Changes {
			change.Apply.Records = e.Records
			if then := cacheAfter(t, change.Apply); then.Shuffle == nil || then.Codecs[0].Bytes != change.CachedBytes {
				t.Errorf("%s promises %d bytes, and the cache has %d", change.Title, change.CachedBytes, then.Codecs[0].Bytes)
			}
		}
	}
}

func BenchmarkProjectedAfterAShuffle(b *testing.B) {
	e := visits(32_000, "user")
	e.Codecs, e.Cache.Rows, e.Shuffle.Reducers = nil, 1_000_000_000, 2000
	l := labOf(b, e)
	for b.Loop() {
		if _, err := l.Cache(b.Context()); err != nil {
			b.Fatal(err)
		}
	}
}
