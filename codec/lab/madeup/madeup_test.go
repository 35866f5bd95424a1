package madeup

import (
	"errors"
	"io"
	"strconv"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/internal/sample"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/source/text"
)

// readBack returns the number of records that the reader finds, and the types of which it met a value.
func readBack(s *schema.Schema, records string) (n int, met map[*schema.Type]bool, err error) {
	file, err := text.Open(io.NewSectionReader(strings.NewReader(records), 0, int64(len(records))), text.Options{Format: "json"}, s)
	if err != nil {
		return 0, nil, err
	}
	r, err := file.Records(s)
	met = map[*schema.Type]bool{}
	var b record.Batch
	var visit func(*schema.Type, record.Value)
	visit = func(t *schema.Type, v record.Value) {
		if v == record.Null && !t.IsRaw() {
			return
		}
		t, v = b.Open(t, v)
		for i := 0; !t.Kind.IsScalar() && i < v.Len(); i++ {
			visit(t.Item(i), b.Item(v, i))
		}
		met[t] = true
	}
	for err == nil {
		err = r.Next(&b)
		for _, v := range b.Records {
			visit(s.Root, v)
			n++
		}
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return n, met, err
}

func TestRecordsOfRandomSchemasAreReadBack(t *testing.T) {
	for seed := range uint64(400) {
		c := sample.New(seed, sample.Options{Records: 1, MaxItems: 1})
		s, err := schema.Parse(c.Types, c.Root)
		if err != nil {
			t.Fatalf("%v in %v", err, c)
		}
		want := 1 + int(seed%20)
		c.Records = Records(s, want)
		if n, _, err := readBack(s, c.Records); err != nil || n != want {
			t.Errorf("%d of %d records, %v in %v", n, want, err, c)
		}
	}
}

func TestEveryVariantHasItsTurn(t *testing.T) {
	for _, tc := range []struct{ root, types string }{
		{"Visit", `package web
			sealed trait Event; case class Click(url: String) extends Event; case object Leave extends Event
			object Old { case class Click(url: String) extends Event }
			case class Visit(first: Event, rest: Map[Int, Event], outcome: Option[Either[String, Either[Event, Int]]], extra: Any)`},
		{"Tree", "sealed trait Tree; case class Fork(left: Tree, right: Tree) extends Tree; case class Leaf(n: Int) extends Tree"},
		{"Parcel", `class Grams(val value: Int) extends AnyVal
			case class Stamped[T](payload: T, earlier: List[T])
			case class Parcel(count: Stamped[Either[Int, Grams]], weight: Grams, all: List[Grams]) { val unit = "g"; lazy val heavy: Boolean = f() }`},
		{"Example", `import java.time._
			object Split extends Enumeration { val Train = Value("for training"); val Test = Value }
			case class Example(features: org.apache.spark.ml.linalg.Vector, point: org.apache.spark.mllib.regression.LabeledPoint, split: Split.Value,
			  seen: org.joda.time.DateTime, day: org.joda.time.LocalDate, ranks: scala.collection.immutable.TreeMap[Long, Any], weekday: DayOfWeek,
			  a: LocalTime, b: OffsetTime, c: OffsetDateTime, d: ZonedDateTime, e: Duration, f: Period, g: Year, h: YearMonth, i: MonthDay, j: ZoneOffset, k: ZoneId)`},
		{"(Int, Row)", "id BIGINT NOT NULL, price DECIMAL(2,2), blob BINARY, tags MAP<DATE, ARRAY<STRUCT<a: TINYINT>>>"},
	} {
		s, err := schema.Parse(tc.types, tc.root)
		if err != nil {
			t.Errorf("%s: %v", tc.root, err)
			continue
		}
		records := Records(s, Enough(s))
		n, met, err := readBack(s, records)
		if err != nil || n != Enough(s) || records != Records(s, n) {
			t.Errorf("%s: %d records, %v in %.600s", tc.root, n, err, records)
			continue
		}
		var check func(*schema.Type)
		check = func(typ *schema.Type) {
			for _, arg := range typ.Args {
				if check(arg); typ.Kind == schema.Union && !met[arg] {
					t.Errorf("%s: no %s is a %s", tc.root, typ, arg)
				}
			}
		}
		check(s.Root)
		for _, f := range s.Fields() {
			check(f.Type)
		}
	}
}

func TestARecordOfAnEndlessSchemaStaysSmall(t *testing.T) {
	types := "case class C40(again: C0)"
	for i := range 40 {
		types += strings.NewReplacer("@", strconv.Itoa(i), "#", strconv.Itoa(i+1)).Replace("\ncase class C@(a: C#, b: C#, c: List[C#])")
	}
	s, err := schema.Parse(types, "C0")
	if err != nil {
		t.Fatal(err)
	}
	records := Records(s, 1)
	if n, _, err := readBack(s, records); n != 1 || err != nil || len(records) > 100_000 {
		t.Errorf("%d records in %d bytes: %v", n, len(records), err)
	}
}
