package lab

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/internal/sample"
	"github.com/kryoscope/kryoscope/codec/internal/tables"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/source"
	"github.com/kryoscope/kryoscope/codec/source/folder"
	"github.com/kryoscope/kryoscope/codec/source/parquet"
)

func tableOptions(t *testing.T, name string) Options {
	return Options{Folder: new(tables.Load(t, name).Folder), Parquet: parquet.Open}
}

func textFolder(parts ...string) Options {
	f := &source.Folder{Name: "parts"}
	for i, text := range parts {
		f.Files = append(f.Files, source.FileOf("part-0000"+string(rune('0'+i)), io.NewSectionReader(strings.NewReader(text), 0, int64(len(text)))))
	}
	return Options{Folder: f}
}

func mustOpenWith(t *testing.T, e experiment.Experiment, o Options) *Lab {
	t.Helper()
	l, err := Open(t.Context(), e, o)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func cacheOf(t *testing.T, l *Lab) *report.Cache {
	t.Helper()
	answer, err := l.Cache(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return answer
}

// throughLink returns a sample of n records as whoever opens its link has it, with no reader of Parquet.
func throughLink(t *testing.T, l *Lab, n int64) experiment.Experiment {
	t.Helper()
	e, err := l.Sample(t.Context(), l.work.Experiment, n)
	var link string
	if err == nil {
		link, err = e.Link()
	}
	if err == nil {
		e, err = experiment.OpenLink("#" + link)
	}
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func TestATableIsCachedAsSparkCachedIt(t *testing.T) {
	for _, name := range tables.Names {
		spark := tables.Load(t, name)
		for level, want := range map[string][]tables.Block{"": spark.Cache, "MEMORY_ONLY": spark.MemoryOnly} {
			e := experiment.Experiment{API: "pyspark", Cache: experiment.CacheInputs{Cores: spark.Cores, Level: level}}
			var got []tables.Block
			for _, b := range cacheOf(t, mustOpenWith(t, e, tableOptions(t, name))).Codecs[0].Blocks {
				got = append(got, tables.Block{Records: b.Records, Bytes: b.Bytes})
			}
			if !slices.Equal(got, want) {
				t.Errorf("%s at %q: the blocks are %v, want %v", name, level, got, want)
			}
		}
	}
}

func TestATablesJobFollowsFromItsTypes(t *testing.T) {
	const classes = "case class Other(sku: String)\ncase class User(name: String, ID: Long)"
	for _, c := range []struct {
		e         experiment.Experiment
		job, root string
		inferred  bool
		columns   int
	}{
		{experiment.Experiment{}, "DataFrame ·", "Record", true, 4},
		{experiment.Experiment{API: "rdd"}, "Scala RDD of Rows", "Row", true, 0},
		{experiment.Experiment{Types: classes}, "Dataset ·", "User", false, 0},
		{experiment.Experiment{Types: classes, API: "rdd"}, "Scala RDD ·", "User", false, 0},
	} {
		c.e.Cache.Cores = 2
		l := mustOpenWith(t, c.e, tableOptions(t, "users"))
		s := l.Summary()
		if !strings.HasPrefix(s.Job.Words, c.job) || s.Root != c.root || s.Inferred != c.inferred || len(s.Columns) != c.columns || !s.Table {
			t.Errorf("%+v gives %+v", c.e, s)
		}
		// Whatever the API, it is Spark SQL that reads the files.
		if first := cacheOf(t, l).Codecs[0].Blocks[0]; first.Records != 20_254 {
			t.Errorf("%s: the first block has %d records", s.Job.Words, first.Records)
		}
	}
}

func TestAnEditReadsNoFooterAgain(t *testing.T) {
	o, opened := tableOptions(t, "orders"), 0
	o.Parquet = func(f *folder.Folder) (source.Table, error) {
		opened++
		return parquet.Open(f)
	}
	l, err := mustOpenWith(t, experiment.Experiment{}, o).Reopen(t.Context(), experiment.Experiment{Dropped: []string{"items", "gone"}}, o)
	if err == nil {
		_, err = l.Advise(t.Context())
	}
	if err != nil || opened != 1 || len(cacheOf(t, l).ByColumn.Columns) != 6 {
		t.Errorf("opened %d times (%v)", opened, err)
	}
}

func TestALinkHoldsASampleOfTheChosenColumns(t *testing.T) {
	e := experiment.Experiment{API: "pyspark", Dropped: []string{"name"}, Cache: experiment.CacheInputs{Cores: 2}}
	l := mustOpenWith(t, e, tableOptions(t, "users"))
	exact, linked := cacheOf(t, l), throughLink(t, l, 0)
	if link := linked.Types + linked.Records; strings.Contains(link, "name") || linked.Dropped != nil || len(linked.Table.ColumnBytes) != 3 {
		t.Errorf("the link tells of the dropped column: %+v in %.200s", linked.Table, link)
	}
	answer := cacheOf(t, mustOpen(t, linked))
	p, want := answer.Codecs[0].Projection, exact.Codecs[0].Bytes
	if answer.Records != 30_000 || answer.Partitions != 2 || p.CannotTell || want < p.LowBytes || want > p.HighBytes {
		t.Errorf("%d rows in %d partitions take %+v, want %d", answer.Records, answer.Partitions, p, want)
	}
	if *answer.ByColumn.FileBytes != *exact.ByColumn.FileBytes {
		t.Errorf("the files take %d, want %d", *answer.ByColumn.FileBytes, *exact.ByColumn.FileBytes)
	}
	wantText(t, strings.Join(answer.Notes.Texts(), " "), "a sample of the chosen columns", "30,000 rows")

	if again := throughLink(t, mustOpen(t, linked), 50); again.Table.Rows != 30_000 || again.Table.Sampled != 50 || strings.Count(again.Records, "\n") != 50 {
		t.Errorf("a sample of the sample is of %+v", again.Table)
	}
}

func TestASampleOfAllTheRowsKeepsTheirBytes(t *testing.T) {
	same := func(name string, l *Lab) {
		t.Helper()
		linked := mustOpen(t, throughLink(t, l, l.work.Data.Records))
		for _, id := range []string{"kryo", "columnar"} {
			var got, want bytes.Buffer
			if err, wanted := linked.Encode(t.Context(), id, &got), l.Encode(t.Context(), id, &want); (err == nil) != (wanted == nil) || !bytes.Equal(got.Bytes(), want.Bytes()) {
				t.Fatalf("%s has other %s bytes after a link (%v)", name, id, err)
			}
		}
	}
	same("orders", mustOpenWith(t, experiment.Experiment{}, tableOptions(t, "orders")))
	for seed := range uint64(120) {
		c := sample.New(seed, sample.Options{Records: 3, MaxItems: 6, With: sample.AllExtras})
		e := experiment.Experiment{Types: c.Types, Root: c.Root, Shared: c.Shared, Reading: experiment.Reading{Format: "json"}}
		same(c.String(), mustOpenWith(t, e, textFolder(c.Records, c.Records)))
	}
}

func TestADroppedColumnOfATextIsNeverShared(t *testing.T) {
	e := experiment.Experiment{Records: "id,mail\n1,al@example.org\n2,bo@example.org\n", API: "dataset", Dropped: []string{"mail"}}
	l := mustOpen(t, e)
	if _, _, err := Mask(t.Context(), e, Options{}); !errors.Is(err, ErrCannotMask) {
		t.Errorf("Mask gave %v", err)
	}
	if _, err := l.First(e, 1); err == nil {
		t.Error("the first record was shared whole")
	}
	linked := throughLink(t, l, 0)
	got, want := cacheOf(t, mustOpen(t, linked)), cacheOf(t, l)
	if linked.Records != `{"id":1}`+"\n"+`{"id":2}`+"\n" || got.Basis != report.Exact || got.Codecs[0].Bytes != want.Codecs[0].Bytes {
		t.Errorf("the link has %q, of %d bytes (%s), want %d", linked.Records, got.Codecs[0].Bytes, got.Basis, want.Codecs[0].Bytes)
	}
}

func TestASampleOfAFolderComesFromAllOfItEvenAfterAFirstAnswer(t *testing.T) {
	o := textFolder(strings.Repeat("1,a\n", 500), strings.Repeat("2,b\n", 500))
	o.Limit = 100
	linked := throughLink(t, mustOpenWith(t, experiment.Experiment{Types: "case class A(n: Int, s: String)"}, o), 2)
	if linked.Records != `{"n":1,"s":"a"}`+"\n"+`{"n":2,"s":"b"}`+"\n" || linked.Cache.Rows != 1000 || linked.Cache.Partitions != 2 {
		t.Errorf("the link has %q for %+v", linked.Records, linked.Cache)
	}
}

func TestALinkLeavesFlatteningAChoice(t *testing.T) {
	e := experiment.Experiment{
		Records: `{"at":{"x":1},"home":{"street":"a"}}`, Types: "at STRUCT<x: INT>, home STRUCT<street: STRING>",
		Dropped: []string{"home"}, Flattened: []string{"at", "home"},
	}
	linked := throughLink(t, mustOpen(t, e), 0)
	if linked.Types != "at STRUCT<x: INT>\n" || !slices.Equal(linked.Flattened, []string{"at"}) || cacheOf(t, mustOpen(t, linked)).ByColumn.Columns[0].Name != "at_x" {
		t.Errorf("the link has %q, with %q flattened", linked.Types, linked.Flattened)
	}
}
