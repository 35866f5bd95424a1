package main

import (
	"encoding/json"
	"os"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/report"
)

var visits = map[string]string{
	"Visit.scala": "package web\nsealed trait Event\ncase class Click(url: String) extends Event\ncase object Leave extends Event\ncase class Visit(id: Long, note: String, last: Event)",
	"Short.scala": "package web\nclass Mine extends KryoRegistrator { def registerClasses(k: Kryo): Unit = {\n" +
		"k.register(classOf[Visit]); k.register(classOf[Array[Visit]]); k.register(classOf[Click]) } }",
	"trace.txt":   "java.lang.IllegalArgumentException: Class is not registered: web.Leave$\n",
	"Plain.scala": "sealed trait Part\ncase class Fine(n: Int) extends Part\nclass Plain(val n: Int) extends Part\ncase class Whole(parts: List[Part])",
	"small.jsonl": strings.Repeat(`{"id": 1, "note": "ab", "last": {"@type": "Click", "url": "cd"}}`+"\n", 10),
	"large.jsonl": strings.Repeat(`{"id": 1, "note": "ab", "last": {"@type": "Click", "url": "cdef"}}`+"\n", 10),
}

func TestCheckNamesTheClassThatNoRecordHasBroughtYet(t *testing.T) {
	inProject(t, visits)
	for _, records := range []string{"", " small.jsonl"} {
		const check = "check --types Visit.scala --root Visit --registrator Short.scala"
		wantText(t, typed(t, check+records).fails(t, exitBadInput), "FAIL  registrations", "web.Leave$, in Visit.last")
		wantText(t, typed(t, check+" --registrator trace.txt"+records).ok(t), "ok    registrations", "ok    throws", "skip  budget")
	}
	var got report.Check
	if err := json.Unmarshal([]byte(typed(t, "check --json --types Visit.scala --root Visit --register web.Visit,web.Click,web.Leave$").stdout), &got); err != nil {
		t.Fatal(err)
	}
	if f := got.Findings[0]; got.Passed || f.Status != report.Failed || !reflect.DeepEqual(f.Classes, []string{"[Lweb.Visit;"}) {
		t.Errorf("got %+v", got)
	}
}

func TestCheckFindsWhereSparkWouldThrowFromTheTypesAlone(t *testing.T) {
	inProject(t, visits)
	wantText(t, typed(t, "check --types Plain.scala --root Whole").fails(t, exitBadInput), "FAIL  throws", "Plain")
	typed(t, "check --types Plain.scala --root Whole --codec kryo").ok(t)
}

func TestCheckHoldsTheSizeToABudgetAndABaseline(t *testing.T) {
	inProject(t, visits)
	const check = "check --types Visit.scala --root Visit --codec kryo "
	perRecord := float64(len(typed(t, "encode --types Visit.scala --root Visit --codec kryo small.jsonl").ok(t))) / 10
	budget := "--max-bytes-per-record " + strconv.FormatFloat(perRecord, 'f', -1, 64)
	typed(t, check+budget+" small.jsonl --save-baseline size.json").ok(t)
	wantText(t, typed(t, check+budget+" large.jsonl").fails(t, exitBadInput), "FAIL  budget", "Visit.last")

	saved, _ := os.ReadFile("size.json")
	typed(t, check+"small.jsonl --baseline size.json").ok(t)
	typed(t, check+"large.jsonl --baseline size.json --tolerance 10%").ok(t)
	grown := typed(t, check+"large.jsonl --baseline size.json --save-baseline size.json").fails(t, exitBadInput)
	if wantText(t, grown, "Click.url grew from"); strings.Contains(grown, "Visit.note") {
		t.Errorf("a field that did not grow is named:\n%s", grown)
	}
	if now, _ := os.ReadFile("size.json"); string(now) != string(saved) {
		t.Error("a failed check moved its baseline")
	}
	wantText(t, typed(t, check+"large.jsonl --baseline size.json --leave-out Visit.last").fails(t, exitBadInput), "did not leave out Visit.last")
	wantText(t, typed(t, check+"small.jsonl --baseline large.jsonl").fails(t, exitBadInput), "not a saved baseline")
	wantText(t, typed(t, check+"small.jsonl --save-baseline small.jsonl").fails(t, exitBadInput), "is there already")
}

func TestACheckThatCouldNotFailIsRefused(t *testing.T) {
	inProject(t, visits)
	for args, want := range map[string]string{
		"":            "give --types",
		"small.jsonl": "nothing to check",
		"--types Visit.scala --root Visit --level MEMORY_ONLY":                   "nothing to check",
		"--types Visit.scala --root Visit --max-bytes-per-record 999":            "needs real records",
		"--types Visit.scala --root Visit --made-up 9 --max-bytes-per-record 99": "needs real records",
		"--types Visit.scala --root Visit --save-baseline size.json":             "needs real records",
		"--types Visit.scala --root Visit --registrator trace.txt":               "give its registrator too",
		"small.jsonl --max-bytes-per-record NaN":                                 "above 0",
		"small.jsonl --tolerance 5":                                              "goes with --baseline",
	} {
		wantText(t, typed(t, "check "+args).fails(t, exitBadUsage), want)
	}
}
