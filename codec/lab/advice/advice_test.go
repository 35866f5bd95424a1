package advice_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/job/api"
	"github.com/kryoscope/kryoscope/codec/lab"
	"github.com/kryoscope/kryoscope/codec/report"
)

// advise numbers 300 copies of a record, at each #, and returns the change of this ID and the notes.
func advise(t *testing.T, e experiment.Experiment, id string) (change *report.Change, notes string) {
	t.Helper()
	var records strings.Builder
	for i := range 300 {
		records.WriteString(strings.ReplaceAll(e.Records, "#", fmt.Sprint(i*7919%1000*100_000)) + "\n")
	}
	e.Records = records.String()
	l, err := lab.Open(t.Context(), e, lab.Options{})
	if err != nil {
		t.Fatal(err)
	}
	advice, err := l.Advise(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	if i := slices.IndexFunc(advice.Changes, func(c report.Change) bool { return c.ID == id }); i >= 0 {
		change = &advice.Changes[i]
	}
	return change, strings.Join(advice.Notes.Texts(), "\n")
}

func TestOnlyAFieldsOwnDeclarationIsNarrowed(t *testing.T) {
	change, _ := advise(t, experiment.Experiment{
		Root: "R", Current: api.Java,
		Types: "sealed trait E\ncase class Buy(cents: Long) extends E\ncase object Leave extends E\n" +
			"case class Id(n: Long) extends AnyVal\ncase class Box[T](item: T, maybe: Option[T], at: Long)\n" +
			"abstract class Base(val key: Long) extends Serializable\n" +
			"case class R(es: Seq[E], id: Id, ids: Seq[Id], box: Box[Long], k: Long) extends Base(k) { val rate: Long = 1; lazy val late: Long = 2 }",
		Records: `{"es": [{"@type": "Buy", "cents": #}, "Leave"], "id": #, "ids": [#], "box": {"item": #, "maybe": #, "at": #}, "k": #, "late": 2}`,
	}, "narrow")
	if change == nil || change.Code != "Buy.cents: Int in place of Long" {
		t.Errorf("got %+v", change)
	}
}

func TestADatasetIsAdvisedOnlyWhereTheObjectsComeBack(t *testing.T) {
	for _, c := range []struct{ types, root, record, code, note string }{
		{types: `case class R(n: Int, s: String, v: org.apache.spark.ml.linalg.Vector) { val unit = "g" }`, record: `{"n": #, "s": "a", "v": [1]}`, code: "toDS()"},
		{types: "n INT, s STRING", root: "Row", record: `{"n": #, "s": "a"}`, code: "createDataFrame(rdd, rdd.first().schema)"},
		{types: `case class R(n: Int) { var seen = 0 }`, record: `{"n": #, "seen": 1}`, note: "alter R.seen"},
		{types: "case class R(n: Int, p: java.time.Period)", record: `{"n": #, "p": "P3D"}`, note: "alter R.p"},
		{types: "case class R(n: Int, s: scala.collection.immutable.TreeSet[Int])", record: `{"n": #, "s": []}`, note: "Spark throws when it makes"},
		{types: "case class P(n: Int)\nclass Q(n: Int, val m: Int) extends P(n)\ncase class R(s: String, p: P)", record: `{"s": "a", "p": {"n": #}}`, note: "any subclass of P"},
		{types: "case class R(n: Int, e: Either[Int, Int])", record: `{"n": #, "e": {"Left": 1}}`},
	} {
		if c.root == "" {
			c.root = "R"
		}
		change, notes := advise(t, experiment.Experiment{Types: c.types, Root: c.root, Records: c.record, API: api.RDD.ID,
			Cache: experiment.CacheInputs{Level: "MEMORY_ONLY"}}, api.Columnar)
		if (change != nil) != (c.code != "") || change != nil && !strings.Contains(change.Code, c.code) || !strings.Contains(notes, c.note) {
			t.Errorf("%s: got %+v\n%s", c.types, change, notes)
		}
	}
}

func TestKryoIsNotAdvisedWhereItBreaksJodasCalendar(t *testing.T) {
	for field, breaks := range map[string]bool{
		"at: org.joda.time.DateTime": true, "at: Option[org.joda.time.LocalDate]": true,
		"at: org.joda.time.Instant": false, "@transient at: org.joda.time.DateTime": false,
	} {
		change, notes := advise(t, experiment.Experiment{
			Types: "case class R(n: Int, " + field + ")", Records: `{"n": #, "at": "2024-03-01"}`, Current: api.Java,
		}, "register")
		if (change == nil) != breaks || strings.Contains(notes, "alter R.at: Kryo brings Joda's calendar back empty") != breaks {
			t.Errorf("%s: got %+v\n%s", field, change, notes)
		}
	}
}
