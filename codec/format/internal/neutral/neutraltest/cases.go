package neutraltest

import (
	"encoding/hex"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/format/formattest"
	"github.com/kryoscope/kryoscope/codec/internal/sample"
	"github.com/kryoscope/kryoscope/codec/internal/vectors"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/wire"
)

const randomCases = 300

// Hierarchy and Library have the types that a format cannot map one to one.
var (
	Hierarchy = vectors.Case{
		Name: "a hierarchy",
		Types: "package web\nsealed trait Event\ncase class Click(url: String) extends Event\ncase object Leave extends Event\n" +
			"case class Box[T](item: T)\ncase class Visit(first: Event, outcome: Either[String, Int], extra: Any, box: Box[Int]) { lazy val late: Int = 1 }",
		Root: "Visit",
		Records: `{"first":"Leave","outcome":{"Right":1},"extra":2.0,"box":{"item":3}}` + "\n" +
			`{"first":{"@type":"Click","url":"a"},"outcome":{"Left":"b"},"extra":null,"box":{"item":0}}` + "\n",
	}
	Library = vectors.Case{
		Name: "the library's classes",
		Types: "object Split extends Enumeration { val Train, Test = Value }\nclass Grams(val n: Int) extends AnyVal\n" +
			"case class Example(features: org.apache.spark.ml.linalg.Vector, split: Split.Value, took: java.time.Duration, weights: Seq[Grams])",
		Root: "Example",
		Records: `{"features":[1.5],"split":"Test","took":"PT1M30S","weights":[5]}` + "\n" +
			`{"features":{"size":3,"indices":[2],"values":[0.5]},"split":"Train","took":"PT0S","weights":[]}` + "\n",
	}
)

// awkward has what the random cases seldom or never reach.
var awkward = []vectors.Case{
	{
		Name: "names that clash once they are mended",
		Types: "package com.google.`type`\n" +
			"case class string(`a-b`: Int, a_b: Int, aB: Int, AB: Int, `姓名`: String, `性别`: String, `1st`: Int, `x\\ny\"*/`: Int,\n" +
			"  counts: Map[String, CountsEntry], at: java.time.Instant, left: A.Item, right: B.Item, message: Option[Seq[(Int, Int)]])\n" +
			"case class CountsEntry(n: Int)\nobject A { case class Item(n: Int) }\nobject B { case class Item(s: String) }",
		Root: "string",
		Records: `[1, 2, 3, 4, "张", "男", 5, 6, {"k": {"n": 7}}, "2020-01-02T03:04:05Z", {"n": 8}, {"s": "s"}, [[1, 2]]]` + "\n" +
			`[0, 0, 0, 0, "", "", 0, 0, {}, "1970-01-01T00:00:00Z", {"n": 0}, {"s": ""}, null]`,
	},
	{
		Name:    "enum constants that clash",
		Types:   "class Row { Level a; LevelLow b; enum Level { UNSPECIFIED, low, LOW, LOW_X, 高, 低 } enum LevelLow { X } }",
		Root:    "Row",
		Records: `{"a": "UNSPECIFIED", "b": "X"}` + "\n" + `{"a": "低", "b": "X"}` + "\n" + `{"a": "LOW", "b": null}`,
	},
	{
		Name:    "a DataFrame",
		Types:   "price decimal(10,2), blob binary, day date, at timestamp_ntz, tags map<int,array<string>>",
		Records: `{"price": -1.5, "blob": [1, -2], "day": "1969-12-31", "at": "1969-12-31 23:59:59.5", "tags": {"0": ["a", null], "1": null}}`,
	},
	{
		Name:    "years that Go does not parse",
		Root:    "Seq[java.time.Instant]",
		Records: `["9999-12-31T23:59:59-02:00", "0000-01-01T00:00:00+02:00"]` + "\n" + `[]`,
	},
	Hierarchy, Library,
	{
		Name: "classes of one name, and layers inside each other",
		Types: "sealed trait T\nobject A { case class X(n: Int) extends T; case object O extends T }\nobject B { case class X(n: Int) extends T; case object O extends T }\n" +
			"case class Name(s: String) extends AnyVal\ncase class Maybe(o: Option[Int]) extends AnyVal\ncase class Many(all: Seq[Int]) extends AnyVal\n" +
			"case class R(ts: Seq[T], names: Map[Name, Option[Name]], maybes: Seq[Maybe], many: (Many, Seq[Many]), byT: Map[T, Int])",
		Root: "R",
		Records: `{"ts": [{"@type": "A.X", "n": 1}, {"@type": "B.X", "n": 2}, "A.O", "B.O", null], "names": {"a": "b", "c": null}, "maybes": [1, 0], ` +
			`"many": [[], [[1], []]], "byT": [["B.O", 1]]}`,
	},
	{
		Name:    "lengths past 16 bits",
		Root:    "(String, Array[Byte], Seq[Int])",
		Records: `["` + strings.Repeat("x", 1<<16) + `", [0` + strings.Repeat(",1", 1<<16) + `], [0` + strings.Repeat(",1", 1<<16) + `]]`,
	},
}

// Case is records that have passed the checks that all formats share.
type Case struct {
	formattest.Data
	Codec   wire.Codec
	Block   []byte
	Records []Value
}

// Extras returns random cases with hierarchies, generics and the library's types, as far as those
// are modelled.
func Extras(without sample.Feature) (cases []vectors.Case) {
	for seed := uint64(0); len(cases) < randomCases/2; seed++ {
		c := sample.New(seed, sample.Options{With: sample.AllExtras, Without: without, Records: 6, MaxItems: 20})
		if _, err := schema.Parse(c.Types, c.Root); err == nil {
			cases = append(cases, vectors.Case{Name: fmt.Sprint("extras ", seed), Types: c.Types, Root: c.Root, Records: c.Records})
		}
	}
	return cases
}

// Run calls judge on the vectors, the awkward cases and random ones. It passes over those that the
// format refuses with a message that has one of these texts.
func Run(t *testing.T, format wire.Format, judge func(*testing.T, Case), refusals ...string) {
	cases := append(vectors.All(t), awkward...)
	for seed := range uint64(randomCases) {
		c := sample.New(seed, sample.Options{Records: 6, MaxItems: 40})
		cases = append(cases, vectors.Case{Name: fmt.Sprint("seed ", seed), Types: c.Types, Root: c.Root, Records: c.Records})
	}
	cases = append(cases, Extras(0)...)
	for _, source := range cases {
		t.Run(source.Name, func(t *testing.T) {
			t.Logf("root %s\n%s", source.Root, source.Types)
			d := formattest.Load(t, source, conf.Spark41)
			c := Case{Data: d, Codec: d.Compile(t, format)}
			_, err := d.Encode(c.Codec)
			for _, refusal := range refusals {
				if err != nil && strings.Contains(err.Error(), refusal) {
					return
				}
			}
			c.Block = d.Check(t, c.Codec)
			for _, b := range d.Batches {
				for _, v := range b.Records {
					c.Records = append(c.Records, newValue(d.Nulls, b, d.Schema.Root, v))
				}
			}
			judge(t, c)
		})
	}
}

// ReadsBack holds that the codec reads what another writer made of the same records.
func (c Case) ReadsBack(t *testing.T, block []byte) {
	t.Helper()
	trip := wire.NewRoundTrip(c.Codec, c.Schema.Root)
	var err error
	for _, b := range c.Batches {
		err = errors.Join(err, trip.Check(b, wire.NewCursor(nil, 0, nil)))
	}
	if err = errors.Join(err, trip.Check(nil, wire.NewCursor(block, 0, nil))); err != nil {
		t.Fatalf("reading the library's bytes: %v", err)
	}
}

// CheckNoAllocation holds that neither a warm encoder nor a warm decoder allocates.
func CheckNoAllocation(t *testing.T, format wire.Format) {
	cases := []vectors.Case{Hierarchy, Library}
	for _, name := range []string{"userinfo", "nested", "collections", "options", "arrays", "java-bean", "time-and-money"} {
		cases = append(cases, vectors.Load(t, name))
	}
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			d := formattest.Load(t, c, conf.Spark41)
			codec := d.Compile(t, format)
			d.CheckNoAllocation(t, codec)

			block, decoder, cursor := d.Block(t, codec), codec.NewDecoder(), new(wire.Cursor)
			pass := func() {
				for *cursor = *wire.NewCursor(block, 0, nil); cursor.More(); {
					if _, err := decoder.Decode(cursor); err != nil {
						t.Fatal(err)
					}
				}
			}
			if n := testing.AllocsPerRun(3, pass); n > 0 {
				t.Errorf("%v allocations to decode %d records", n, d.Len())
			}
		})
	}
}

// Example is bytes that are written out by hand, and how a decoder should explain them.
type Example struct {
	Name string
	// Types, Root and Records fix the schema, and where it allows nulls.
	Types, Root, Records string
	// Hex is the bytes, with any spaces; Text stands in for it where they are readable.
	Hex, Text string
	// Spans has "path term=text" for each span that is no group, with " | " between them.
	Spans string
	// Fault is part of the error, for bytes that must not decode.
	Fault string
}

// CheckExamples decodes each example.
func CheckExamples(t *testing.T, format wire.Format, examples []Example) {
	for _, e := range examples {
		t.Run(e.Name, func(t *testing.T) {
			block, err := hex.DecodeString(strings.ReplaceAll(e.Hex, " ", ""))
			if err != nil {
				t.Fatal(err)
			}
			d := formattest.Load(t, vectors.Case{Types: e.Types, Root: e.Root, Records: e.Records}, conf.Spark41)
			spans, err := formattest.Explain(d.Compile(t, format).NewDecoder(), append(block, e.Text...))
			if (err != nil) != (e.Fault != "") || err != nil && !strings.Contains(err.Error(), e.Fault) {
				t.Fatalf("got the fault %v, want %q", err, e.Fault)
			}
			var leaves []string
			for _, s := range spans {
				if !s.Group {
					leaves = append(leaves, strings.TrimSpace(s.Path+" "+s.Term.Name+"="+s.Text))
				}
			}
			if got := strings.Join(leaves, " | "); e.Fault == "" && got != e.Spans {
				t.Errorf("spans:\n got %s\nwant %s", got, e.Spans)
			}
		})
	}
}
