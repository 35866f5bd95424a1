package shuffling_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/internal/vectors"
	"github.com/kryoscope/kryoscope/codec/job/shuffle"
	"github.com/kryoscope/kryoscope/codec/lab"
	"github.com/kryoscope/kryoscope/codec/lab/shuffling"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/userinfo"
)

func predict(t testing.TB, e experiment.Experiment) (*report.Shuffle, error) {
	t.Helper()
	l, err := lab.Open(t.Context(), shuffle.Chosen(e), lab.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return l.Shuffle(t.Context())
}

func predicted(t testing.TB, e experiment.Experiment) *report.Shuffle {
	t.Helper()
	answer, err := predict(t, e)
	if err != nil {
		t.Fatal(err)
	}
	return answer
}

func by(reducers int, key ...string) experiment.ShuffleInputs {
	return experiment.ShuffleInputs{Key: key, Reducers: reducers}
}

func users(rows, tasks int, in experiment.ShuffleInputs, codecs ...string) experiment.Experiment {
	return experiment.Experiment{Records: userinfo.Rows(rows), Types: userinfo.Types, Codecs: codecs, Shuffle: in, Cache: experiment.CacheInputs{Partitions: tasks}}
}

// recordedJob is a shuffle of 30,000 UserInfo rows that Spark 4.1.2 ran.
type recordedJob struct {
	experiment.ShuffleInputs
	Codec      string
	Partitions int
	Conf       map[string]string
	Real       struct {
		Tasks   []int64 `json:"map_bytes"`
		Records []int64 `json:"reducer_records"`
		Bytes   []int64 `json:"reducer_bytes"`
	}
}

func TestRecordedJobs(t *testing.T) {
	files, err := filepath.Glob("../../../testdata/shuffles/*.json")
	if err != nil || len(files) == 0 {
		t.Fatal("no recorded jobs:", err)
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			var job recordedJob
			text, err := os.ReadFile(file)
			if err = errors.Join(err, json.Unmarshal(text, &job)); err != nil {
				t.Fatal(err)
			}
			e := users(30_000, job.Partitions, job.ShuffleInputs, job.Codec)
			e.Conf, e.Types = job.Conf, vectors.Load(t, "userinfo").Types
			row := predicted(t, e).Codecs[0]
			var records, bytes []int64
			for _, r := range row.Reducers {
				records, bytes = append(records, r.Records), append(bytes, r.Bytes)
			}
			if row.ID != job.Codec || !slices.Equal(records, job.Real.Records) {
				t.Errorf("%s has the records %v, and Spark %v", row.ID, records, job.Real.Records)
			}
			if !slices.Equal(bytes, job.Real.Bytes) || !slices.Equal(row.TaskBytes, job.Real.Tasks) {
				t.Errorf("tasks write %v and reducers read %.8v; in Spark, %v and %.8v", row.TaskBytes, fmt.Sprint(bytes), job.Real.Tasks, fmt.Sprint(job.Real.Bytes))
			}
		})
	}
}

func TestLittleMemoryChangesNothing(t *testing.T) {
	for _, in := range []experiment.ShuffleInputs{by(300, "name"), by(300), {Key: []string{"name"}, Combine: true, Reducers: 300}} {
		e := users(6000, 3, in, "java", "kryo", "unsaferow")
		want := predicted(t, e)
		t.Run(fmt.Sprint(in), func(t *testing.T) {
			shuffling.LimitBlocks(t, 64<<10)
			passes := 0
			l, err := lab.Open(t.Context(), e, lab.Options{Progress: func(p experiment.Progress) {
				if p.Done == p.Total {
					passes++
				}
			}})
			if err != nil {
				t.Fatal(err)
			}
			if got, err := l.Shuffle(t.Context()); err != nil || !reflect.DeepEqual(got, want) || passes < 10 {
				t.Errorf("in %d passes: %v\n%+v\nwant %+v", passes, err, got.Table(), want.Table())
			}
		})
	}
}

// A record of several lines has the splits read again in order, after some have been summed.
func TestATaskThatStartsAgainCountsOnce(t *testing.T) {
	const rows = 90_000
	var text strings.Builder
	for i := range rows {
		fmt.Fprintf(&text, "%d,\"%s\"\n", i%7, strings.Repeat("x", 100))
	}
	text.WriteString("3,\"two\nlines\"\n")
	answer := predicted(t, experiment.Experiment{Records: text.String(), Root: "(Int, String)", Codecs: []string{"kryo"}, Shuffle: by(7, "_1"), Cache: experiment.CacheInputs{Partitions: 4}})
	if row := answer.Codecs[0]; answer.Records != rows+1 || row.Records != rows+1 || row.Keys[0].Records != rows/7+1 {
		t.Errorf("read %d records and wrote %d, with the keys %v", answer.Records, row.Records, row.Keys)
	}
}

func TestAHotKeyIsNamed(t *testing.T) {
	e := users(30_000, 3, by(8, "name"))
	e.Conf = map[string]string{conf.ShuffleCompress: "false"}
	hot := int64(strings.Count(e.Records, "\t\\N\t"))
	answer := predicted(t, e)
	row := answer.Codecs[0]
	want := report.FrequentKey{Text: `"\N"`, Reducer: 2, Hash: 31*'\\' + 'N', Records: hot, Basis: report.Exact, Low: hot, High: hot}
	if !row.Skewed || row.Largest != 2 || row.Keys[0] != want || row.NullKeys != 0 {
		t.Errorf("got reducer %d, skewed %v, and the keys %+v; want %+v", row.Largest, row.Skewed, row.Keys, want)
	}
	for _, part := range []string{"moves 1187.9 KiB under Java serialization", "least, ", "under registered Kryo", "reducer 2 gets too much", `the key "\N"`} {
		if !strings.Contains(answer.Lead, part) {
			t.Errorf("%q is not in %q", part, answer.Lead)
		}
	}

	e.Reading.NullMarker = true
	row = predicted(t, e).Codecs[0]
	if k := row.Keys[0]; row.Largest != 0 || k.Text != "null" || !k.HasNull || k.Records != hot || row.NullKeys != hot {
		t.Errorf("with nulls: reducer %d, %d null keys, and %+v", row.Largest, row.NullKeys, k)
	}
	for _, even := range []experiment.Experiment{users(30_000, 3, by(8, "id")), users(30_000, 3, by(8)), users(20, 3, by(200, "id"))} {
		if answer := predicted(t, even); answer.Codecs[0].Skewed || len(answer.Codecs[0].Keys) > 0 {
			t.Errorf("%v: %s", answer.Inputs, answer.Lead)
		}
	}
}

func TestAKeyThatWasForgottenOnceIsBounded(t *testing.T) {
	var text strings.Builder
	const early, late = 3, 500
	for i := range 30_000 {
		if fmt.Fprintf(&text, "k%d,1\n", i); i%9000 == 0 && i < early*9000 || i >= 30_000-late {
			text.WriteString("hot,1\n")
		}
	}
	row := predicted(t, experiment.Experiment{Records: text.String(), Root: "(String, Int)", Shuffle: by(4, "_1"), Cache: experiment.CacheInputs{Partitions: 1}}).Codecs[0]
	if len(row.Keys) != 1 || row.Keys[0].Basis != report.AtLeast || row.Keys[0].Low != late || row.Keys[0].High < early+late || row.Keys[0].High > late+30 {
		t.Errorf("%+v does not bound %d", row.Keys, early+late)
	}
}

func TestWritersAndTheSwitchToKryo(t *testing.T) {
	for _, c := range []struct {
		api, codec, root string
		in               experiment.ShuffleInputs
		writer           shuffle.Writer
		form             string
	}{
		{"rdd", "java", "(String, Int)", by(200, "_1"), shuffle.Bypass, "Kryo"},
		{"rdd", "java", "(String, Int)", by(201, "_1"), shuffle.Unsafe, "Kryo"},
		{"rdd", "java", "(String, Int)", experiment.ShuffleInputs{Combine: true}, shuffle.Sort, "Kryo"},
		{"rdd", "java", "(String, Int)", by(201, "_2"), shuffle.Sort, "Java"},
		{"rdd", "java", "(String, Int)", by(2), shuffle.Bypass, "Java"},
		{"rdd", "java", "(String, Integer)", by(2, "_1"), shuffle.Bypass, "Java"},
		{"java-rdd", "java", "(String, Int)", by(2, "_1"), shuffle.Bypass, "Java"},
		{"dataset", "unsaferow", "(String, Int)", by(201, "_1"), shuffle.Unsafe, "UnsafeRow"},
	} {
		row := predicted(t, experiment.Experiment{Records: "a,1\nb,2\n", Root: c.root, API: c.api, Codecs: []string{c.codec}, Shuffle: c.in}).Codecs[0]
		if row.ID != c.codec || row.Writer != string(c.writer) || !strings.Contains(row.Form, c.form) {
			t.Errorf("%+v: %s writes %s %s %s", c, row.ID, row.Writer, row.Form, row.Error)
		}
	}
}

func TestACombineTellsKeysApartAsTheJVMDoes(t *testing.T) {
	for key, c := range map[string]struct {
		values []string
		want   int64
	}{
		"Double":                           {[]string{`"NaN"`, `"NaN"`, "0.0", "-0.0"}, 3},
		"Seq[K]":                           {[]string{`[{"a": 1, "b": 2}]`, `[{"a": 1, "b": 3}]`}, 1},
		"List[Double]":                     {[]string{`["NaN"]`, `["NaN"]`, "[0.0]", "[-0.0]"}, 3},
		"Map[String, Double]":              {[]string{`{"a": "NaN"}`, `{"a": "NaN"}`}, 2},
		"Seq[BigDecimal]":                  {[]string{"[1.0]", "[1.00]"}, 1},
		"java.util.List[java.lang.Double]": {[]string{`["NaN"]`, `["NaN"]`, "[0.0]", "[-0.0]"}, 3},
	} {
		e := experiment.Experiment{Types: "case class K(a: Int)(val b: Int)", Root: "(" + key + ", Int)", Codecs: []string{"java"}, Reading: experiment.Reading{Format: "json"}}
		e.Records, e.Cache.Partitions = "["+strings.Join(c.values, ", 1]\n[")+", 1]\n", 1
		e.Shuffle = experiment.ShuffleInputs{Combine: true, Reducers: 1}
		if row := predicted(t, e).Codecs[0]; row.Records != c.want {
			t.Errorf("%s: %d records are left, want %d %s", key, row.Records, c.want, row.Error)
		}
	}
}

func TestKeysThatAreRefused(t *testing.T) {
	const types = `class Plain(val n: Int) extends Serializable
		case class Own(n: Int) { override def hashCode = 1 }
		case class In(n: Int)
		case class R(bytes: Array[Byte], deep: Option[Array[Int]], plain: Plain, own: Own, tags: Map[String, Int], in: In)`
	const records = `{"bytes": [1], "deep": [1], "plain": {"n": 1}, "own": {"n": 1}, "tags": {"a": 1}, "in": null}`
	for _, c := range []struct {
		in   experiment.ShuffleInputs
		sql  bool
		want string
	}{
		{by(2, "bytes"), false, "HashPartitioner cannot partition array keys"},
		{experiment.ShuffleInputs{Key: []string{"bytes"}, Combine: true}, false, "map-side combining with array keys"},
		{by(2, "deep"), false, "address of a Array[Int]"},
		{by(2, "tags", "plain"), false, "address of a Plain"},
		{by(2, "own"), false, "own code of Own"},
		{by(2, "in.n"), false, "NullPointerException"},
		{by(2, "tags"), true, "cannot join on a map"},
		{experiment.ShuffleInputs{Key: []string{"in"}, Combine: true}, true, "partial aggregation is not modelled"},
		{by(2, "nam"), false, `no field "nam"; choose from bytes, deep`},
		{by(2, "in.n.x"), false, "in.n, of type Int, has no fields"},
		{by(2, "in", "IN"), true, "has in twice"},
		{experiment.ShuffleInputs{Combine: true}, false, "needs a key"},
		{by(experiment.MaxReducers + 1), false, "from 1 to 200,000"},
	} {
		e := experiment.Experiment{Records: records, Types: types, Root: "R", Shuffle: c.in}
		if c.sql {
			e.API, e.Types = "dataset", strings.Replace(types, "class Plain(val", "case class Plain(", 1)
		}
		answer, err := predict(t, e)
		if problem := new(experiment.Problem); err == nil {
			err = errors.New(answer.Codecs[0].Error)
		} else if !errors.As(err, &problem) || problem.In != experiment.InShuffle {
			t.Errorf("%v: %v is no problem of the shuffle's inputs", c.in, err)
		}
		if !strings.Contains(err.Error(), c.want) {
			t.Errorf("%v: got %q, want %q", c.in, err, c.want)
		}
	}
}

func TestTheCostOfSmallBlocksIsWhatOneReducerSaves(t *testing.T) {
	for _, compressed := range []string{"true", "false"} {
		e := users(30_000, 3, by(1, "id"), "java", "kryo-registered", "unsaferow")
		e.Conf = map[string]string{conf.ShuffleCompress: compressed}
		unsplit := predicted(t, e)
		e.Shuffle.Reducers = 1000
		for i, row := range predicted(t, e).Codecs {
			cost, saved := row.HeaderBytes+row.LostCompression, row.Bytes-unsplit.Codecs[i].Bytes
			if miss := max(cost-saved, saved-cost); miss > row.Bytes/20 || row.Notes.Has(report.SmallBlocks) != (saved > row.Bytes/10) {
				t.Errorf("%s, compressed %s: %d + %d of %d bytes, where one reducer saves %d; %v", row.ID, compressed, row.HeaderBytes, row.LostCompression, row.Bytes, saved, row.Notes)
			}
		}
	}
}

func TestATaskThatMaySpillSaysSo(t *testing.T) {
	for _, c := range []struct {
		reducers int
		storage  int64
		spills   bool
	}{{201, 1 << 20, true}, {201, 1 << 30, false}, {200, 1 << 20, false}} {
		e := users(30_000, 1, by(c.reducers, "id"))
		e.Cache.StorageBytes, e.Types = c.storage, vectors.Load(t, "userinfo").Types
		for _, row := range predicted(t, e).Codecs {
			if row.Warnings.Has(report.Spills) != c.spills || (row.Basis == report.Exact) == c.spills {
				t.Errorf("%+v, %s: %v", c, row.ID, row.Warnings)
			}
		}
	}
}
