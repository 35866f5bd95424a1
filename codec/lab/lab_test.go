package lab

import (
	"bytes"
	"context"
	"errors"
	"io"
	"reflect"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/format/formattest"
	"github.com/kryoscope/kryoscope/codec/internal/vectors"
	"github.com/kryoscope/kryoscope/codec/job/api"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/userinfo"
)

func mustOpen(t testing.TB, e experiment.Experiment) *Lab {
	t.Helper()
	l, err := Open(t.Context(), e, Options{})
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func mustSizes(t testing.TB, l *Lab) report.Sizes {
	t.Helper()
	sizes, err := l.Sizes(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return sizes
}

func experimentOf(c vectors.Case) experiment.Experiment {
	return experiment.Experiment{Records: c.Records, Types: c.Types, Root: c.Root, Shared: c.Shared, Register: c.Register, Conf: c.Conf}
}

func userInfos(rows int) experiment.Experiment {
	return experiment.Experiment{Records: userinfo.Rows(rows), Types: userinfo.Types}
}

func wantText(t testing.TB, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Errorf("%q is not in: %s", part, got)
		}
	}
}

func TestEveryVectorGivesSparksBytesAndSizes(t *testing.T) {
	for _, c := range vectors.All(t) {
		for _, version := range conf.Versions {
			t.Run(c.Name+"/"+string(version), func(t *testing.T) {
				e := experimentOf(c)
				e.Spark = version
				l := mustOpen(t, e)
				for _, row := range mustSizes(t, l).Codecs {
					want := c.Spark(t, version, row.ID+".bin")
					var got bytes.Buffer
					if err := l.Encode(t.Context(), row.ID, &got); err != nil {
						t.Fatal(err)
					}
					d := formattest.Load(t, c, version)
					formattest.SameBytes(t, d.WithoutDerivedUIDs(got.Bytes()), d.WithoutDerivedUIDs(want))
					byField := int64(0)
					for _, f := range row.Fields {
						byField += f.Kinds.Total()
					}
					if size := int64(len(want)); row.Bytes != size || row.Kinds.Total() != size || byField != size {
						t.Errorf("%s: %d bytes, %d by kind and %d by field; want %d", row.ID, row.Bytes, row.Kinds.Total(), byField, size)
					}
				}
			})
		}
	}
}

func TestProblemsNameTheirInputAndLine(t *testing.T) {
	const types = "case class Row(id: Long, name: String)"
	for name, tc := range map[string]struct {
		e    experiment.Experiment
		in   experiment.Input
		line int
		text string
	}{
		"a bad cell":     {experiment.Experiment{Types: types, Records: "1\ta\n2\tb\n12a\tc\n"}, experiment.InRecords, 3, `"12a"`},
		"no records":     {experiment.Experiment{Types: types, Records: "id\tname\n"}, experiment.InRecords, 0, "no records"},
		"a foreign type": {experiment.Experiment{Types: "\ncase class Row(at: java.net.URL)", Records: "x"}, experiment.InTypes, 2, "java.net.URL"},
		"a foreign key":  {experiment.Experiment{Records: "1", Conf: map[string]string{"spark.x": "1"}}, experiment.InSettings, 0, "spark.x"},
		"a foreign ID":   {experiment.Experiment{Records: "1", Codecs: []string{"thrift"}}, experiment.InSettings, 0, "thrift"},
	} {
		_, err := Open(t.Context(), tc.e, Options{})
		var p *experiment.Problem
		if !errors.As(err, &p) || p.In != tc.in || p.Line != tc.line || !strings.Contains(p.Message, tc.text) {
			t.Errorf("%s: got %#v", name, err)
		}
	}
}

func TestRecordsPastTheSampleAreReadAgain(t *testing.T) {
	// The last record alone brings in Note, well after the records that stay in memory.
	padding := strings.Repeat("x", 60_000)
	records := strings.Repeat(`{"text":"`+padding+`"}`+"\n", (24<<20)/len(padding)+60) + `{"text":"","note":{"n":1}}`
	e := experiment.Experiment{Types: "case class Row(text: String, note: Option[Note])\ncase class Note(n: Int)", Codecs: []string{api.KryoRegistered}}
	source := io.NewSectionReader(strings.NewReader(records), 0, int64(len(records)))
	l, err := Open(t.Context(), e, Options{Source: source})
	if err != nil {
		t.Fatal(err)
	}
	if int64(l.work.Data.Sample.Records) == l.work.Data.Records {
		t.Fatal("all the records stayed in memory")
	}
	var block bytes.Buffer
	if err := l.Encode(t.Context(), api.KryoRegistered, &block); err != nil {
		t.Fatal(err)
	}
	if got, want := bytes.Count(block.Bytes(), []byte(padding)), strings.Count(records, padding); got != want {
		t.Errorf("the block holds %d records, want %d", got, want)
	}
	if got := l.work.Registered(); !reflect.DeepEqual(got, []string{"Row", "Note"}) {
		t.Errorf("registered %v", got)
	}
}

func TestALimitGivesTheSizesOfTheFirstRecords(t *testing.T) {
	l, err := Open(t.Context(), userInfos(9000), Options{Limit: 5000})
	if err != nil {
		t.Fatal(err)
	}
	if got, want := mustSizes(t, l), mustSizes(t, mustOpen(t, userInfos(5000))); !reflect.DeepEqual(got.Codecs, want.Codecs) {
		t.Errorf("got %+v, want %+v", got.Codecs, want.Codecs)
	}
	grid, _ := l.Compression(t.Context(), false)
	advice, _ := l.Advise(t.Context())
	for _, said := range [][]string{{l.Summary().Read}, grid.Notes.Texts(), advice.Notes.Texts()} {
		wantText(t, strings.Join(said, " "), " 5,000 r")
	}
}

func TestReopenAnswersAsOpenDoes(t *testing.T) {
	first := experimentOf(vectors.Load(t, "nested"))
	l := mustOpen(t, first)
	before := mustSizes(t, l)
	for name, edit := range map[string]func(*experiment.Experiment){
		"version":  func(e *experiment.Experiment) { e.Spark = conf.Spark35 },
		"setting":  func(e *experiment.Experiment) { e.Conf = map[string]string{conf.RegistrationRequired: "true"} },
		"register": func(e *experiment.Experiment) { e.Register = []string{} },
		"shared":   func(e *experiment.Experiment) { e.Shared = []string{"Item.sku"} },
		"types":    func(e *experiment.Experiment) { e.Types = strings.Replace(e.Types, "zip: Int", "zip: Long", 1) },
	} {
		e := first
		edit(&e)
		reopened, err := l.Reopen(t.Context(), e, Options{})
		if err != nil {
			t.Fatal(err)
		}
		fresh := mustOpen(t, e)
		if got := mustSizes(t, reopened); !reflect.DeepEqual(got, mustSizes(t, fresh)) || reflect.DeepEqual(got, before) {
			t.Errorf("%s: the sizes are not those of the changed experiment", name)
		}
		if !reflect.DeepEqual(reopened.Registrations(), fresh.Registrations()) {
			t.Errorf("%s: the registrations differ", name)
		}
	}
	if !reflect.DeepEqual(mustSizes(t, l), before) {
		t.Error("reopening changed the first lab")
	}
}

func TestACancelledQueryStopsAndLeavesTheLabUsable(t *testing.T) {
	l := mustOpen(t, userInfos(100))
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, sizes := l.Sizes(ctx)
	_, timings := l.Timings(ctx)
	_, grid := l.Compression(ctx, false)
	_, advice := l.Advise(ctx)
	_, block := l.Explain(ctx, api.Java)
	for i, err := range []error{sizes, timings, grid, advice, block} {
		if !errors.Is(err, context.Canceled) {
			t.Errorf("query %d: got %v", i, err)
		}
	}
	if got := mustSizes(t, l).Records; got != 100 {
		t.Errorf("then %d records", got)
	}
}

func TestADataFrameSchemaLeadsWithColumnar(t *testing.T) {
	l := mustOpen(t, experiment.Experiment{Types: "id BIGINT, name STRING", Records: "1,a\n2,b\n"})
	if got := mustSizes(t, l).Codecs[0]; got.ID != api.Columnar || got.Bytes == 0 {
		t.Errorf("the first row is %+v", got)
	}
}
