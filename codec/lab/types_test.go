package lab

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/report"
)

func TestTheRecordsChooseTheRootButNotInOlderWork(t *testing.T) {
	const types = "case class Wide(a: Int, b: Int, c: String)\ncase class Narrow(a: Int, b: Int)"
	keyed, bare := experiment.Experiment{Types: types, Records: `{"a": 1, "b": 2}`}, experiment.Experiment{Types: types, Records: "1,2,3"}
	if s := mustOpen(t, keyed).Summary(); s.Root != "Narrow" || s.Rivals != nil {
		t.Errorf("with keys: %s among %v", s.Root, s.Rivals)
	}
	if s := mustOpen(t, keyed.WithOldRoot()).Summary(); s.Root != "Wide" {
		t.Errorf("in older work: %s", s.Root)
	}
	if s := mustOpen(t, bare).Summary(); s.Root != "Wide" || s.Rivals != nil {
		t.Errorf("where only one class takes the cells: %s among %v", s.Root, s.Rivals)
	}
	bare.Types += "\ncase class Other(x: Long, y: Long, z: Long)"
	if rivals := UnclearRoot(bare, Options{}); !slices.Equal(rivals, []string{"Other", "Wide"}) {
		t.Errorf("where two do: %v", rivals)
	}
	mentioned := experiment.Experiment{Types: types + "\nobject Job { def load: RDD[Narrow] = ??? }", Records: "1,2,3"}
	if s := mustOpen(t, mentioned.WithOldRoot()).Summary(); s.Root != "Wide" {
		t.Errorf("in older work that mentions an RDD: %s", s.Root)
	}
	held := experiment.Experiment{Types: "sealed trait Event\ncase class Click(url: String, at: Long) extends Event\ncase class Visit(first: Event)"}
	if s := mustOpen(t, held).Summary(); s.Root != "Visit" || s.Rivals != nil {
		t.Errorf("with a trait in a field: %s among %v", s.Root, s.Rivals)
	}
}

func TestAnRDDOfATableHoldsRows(t *testing.T) {
	const records, table = `{"id": 1, "tags": ["a"], "at": {"x": 1.5}}`, "id INT, tags ARRAY<STRING>, at STRUCT<x: DOUBLE>"
	encoded := func(l *Lab) string {
		var block strings.Builder
		if err := l.Encode(t.Context(), "java", &block); err != nil {
			t.Fatal(err)
		}
		return block.String()
	}
	frame := mustOpen(t, experiment.Experiment{Types: table, Records: records})
	rdd := experiment.Experiment{Types: table, Records: records, API: "rdd"}
	reopened, err := frame.Reopen(t.Context(), rdd, Options{})
	if err != nil {
		t.Fatal(err)
	}
	want := encoded(reopened)
	wantText(t, want, "GenericRowWithSchema")
	for _, e := range []experiment.Experiment{{Types: table, Records: records, Root: "Row"}, {Records: records, Root: "Row"}} {
		if l := mustOpen(t, e); encoded(l) != want || !strings.HasPrefix(l.Summary().Job.Words, "Scala RDD of Rows") {
			t.Errorf("%+v is a %s of\n%s", e, l.Summary().Job.Words, l.Summary().Types)
		}
	}
	if encoded(mustOpen(t, rdd.WithOldRoot())) != encoded(frame) {
		t.Error("older work no longer has its case class")
	}
}

func TestTypesAloneListClassesAndMeasureNothing(t *testing.T) {
	l := mustOpen(t, experiment.Experiment{Types: "case class A(b: Option[B])\ncase class B(n: Int)", Register: []string{"Other", "A"}})
	list := l.Registrations()
	if !slices.Equal(list.Lacks, []string{"B", "[LA;"}) || len(list.Classes) != 4 || !list.Classes[0].Unused || list.Classes[1].Unused {
		t.Fatalf("got %+v", list)
	}
	if b := list.Classes[2]; b.Registered || b.Field != "A.b" {
		t.Errorf("got %+v", b)
	}
	for _, offer := range l.Exports() {
		if _, err := l.Export(t.Context(), offer.ID); err != nil {
			t.Errorf("%s: %v", offer.ID, err)
		}
	}
	ctx := t.Context()
	failure := func(_ any, err error) error { return err }
	for i, err := range []error{
		failure(l.Sizes(ctx)), failure(l.Timings(ctx)), failure(l.Compression(ctx, false)), failure(l.Cache(ctx)), failure(l.Advise(ctx)),
		failure(l.Export(ctx, "csv")), failure(l.Explain(ctx, "java")), failure(l.First(l.work.Experiment, 1)), l.Encode(ctx, "java", nil),
	} {
		if p := new(experiment.Problem); !errors.As(err, &p) || p.In != experiment.InRecords {
			t.Errorf("query %d: %v", i, err)
		}
	}
}

func TestFiguresWithoutAFieldAreLowerBoundsAndPromiseNothing(t *testing.T) {
	whole := userInfos(500)
	whole.Cache = experiment.CacheInputs{Heap: "1g"}
	e := whole
	e.LeftOut = []string{"UserInfo.name"}
	full, l := mustSizes(t, mustOpen(t, whole)), mustOpen(t, e)
	for i, row := range mustSizes(t, l).Codecs {
		if row.Basis != report.AtLeast || row.Bytes >= full.Codecs[i].Bytes {
			t.Errorf("%s: %s %d of %d", row.ID, row.Basis, row.Bytes, full.Codecs[i].Bytes)
		}
	}
	for _, row := range mustCache(t, e).Rows() {
		if row.Fits || !row.MayFit || row.Basis != report.AtLeast {
			t.Errorf("%s: %s (%s)", row.ID, row.Outcome, row.Basis)
		}
	}
	advice, err := l.Advise(t.Context())
	if err != nil || *advice.Fits || *advice.Changes[0].Fits || advice.Changes[0].Basis != report.AtLeast {
		t.Fatalf("%+v: %v", advice, err)
	}
	wantText(t, advice.Text, "Without UserInfo.name", "may fit", "at least")
	e.Cache.Rows = 1e9
	wantText(t, mustCache(t, e).Text, "does not fit", "It needs at least a heap of")
	e.Cache = experiment.CacheInputs{Level: "DISK_ONLY"}
	wantText(t, mustCache(t, e).Text, "keeps nothing in memory", "at least")
}

func TestSmallSizesAreWordedPlainly(t *testing.T) {
	e := experiment.Experiment{Types: "a INT, b STRING", Records: "1,x"}
	sizes := mustSizes(t, mustOpen(t, e))
	wantText(t, sizes.Text, "fixed cost of a batch")
	wantText(t, mustCache(t, e).Text, " bytes as columns")
}

func TestHierarchiesGenericsAndRowsAnswerEveryQuery(t *testing.T) {
	for _, e := range []experiment.Experiment{
		{Root: "Event", Types: "sealed trait Event\ncase class Click(url: String, n: Long) extends Event\ncase object Leave extends Event"},
		{Root: "Either[Int, String]"},
		{Root: "Any"},
		{Root: "Point", API: "dataset", Types: "case class Point(on: Boolean, at: org.apache.spark.ml.linalg.Vector)"},
		{Root: "Box[Int]", Types: "case class Box[T](item: T, other: Box[String])"},
		{Root: "(String, Iterable[Stop])", Types: "case class Stop(code: String, minute: Long)"},
		{Root: "Row", Types: "id BIGINT, name STRING, at STRUCT<x: DOUBLE>"},
		{Root: "(Int, Row)", Types: "id BIGINT, tags ARRAY<STRING>"},
	} {
		t.Run(e.Root, func(t *testing.T) {
			e, err := MakeUp(e, 120)
			if err != nil {
				t.Fatal(err)
			}
			e.Cache.Rows = 1_000_000
			l := mustOpen(t, e)
			for _, row := range mustSizes(t, l).Codecs {
				byField := int64(0)
				for _, f := range row.Fields {
					byField += f.Kinds.Total()
				}
				if row.Error != "" || byField != row.Bytes {
					t.Errorf("%s: %d of %d bytes by field: %s", row.ID, byField, row.Bytes, row.Error)
				}
			}
			if own := mustCache(t, e).Codecs[0]; own.Bytes < e.Cache.Rows || own.Basis != report.MadeUp {
				t.Errorf("%d bytes (%s): %s", own.Bytes, own.Basis, own.Error)
			}
			advice, err := l.Advise(t.Context())
			if err != nil {
				t.Fatal(err)
			}
			for _, change := range advice.Changes {
				change.Apply.Records = e.Records
				if held := mustSizes(t, mustOpen(t, change.Apply)).Held; held.Bytes != change.Bytes {
					t.Errorf("%s promises %d bytes, and takes %d", change.ID, change.Bytes, held.Bytes)
				}
			}
		})
	}
}
