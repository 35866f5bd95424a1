package text_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/source/text"
)

func lines(n int, line func(i int) string) string {
	var written strings.Builder
	for i := range n {
		written.WriteString(line(i) + "\n")
	}
	return written.String()
}

// checkField infers from each text, reads it with those types, and looks at the field v.
func checkField(t *testing.T, wants map[string]string, records func(values []string) string) {
	t.Helper()
	for values, want := range wants {
		got, err := load(records(strings.Split(values, " ; ")), text.Options{}, nil)
		if err != nil || !strings.Contains(got.types, "v: "+want+")") {
			t.Errorf("%.80s: want %s, got %v\n%.300s", values, want, err, got.types)
		}
	}
}

func TestInferenceKeepsEveryCell(t *testing.T) {
	checkField(t, map[string]string{
		"1 ; -2": "Int", "1 ; 2147483648": "Long", "1 ; 2.50": "Double", "1.5 ; 1e5 ; NaN": "Double", "1e-05 ; 2": "Double",
		"TRUE ; false": "Boolean", "1 ; ": "Option[Int]", `1.5 ; \N`: "Option[Double]", "1,234.5 ; 1,234": "Double",
		"1 ; 007": "String", "+1 ; 2": "String", "12345678901234567890": "String", "1e5 ; 12E3": "String", "-0 ; 1": "String",
		"555 123 456": "String", "1. ; 2.": "String", "1 ; true": "String", `\N ; \N`: "String", "1 ; NaN": "Double", "Nan ; Inf": "String",
		"0.1234567890123456789": "BigDecimal", "9007199254740993 ; 0.5": "BigDecimal", "1e+999 ; 1": "BigDecimal", "0.30000000000000004": "Double",
		"2024-01-31": "java.sql.Date", "2024-01-31 ; 2024-01-31T10:00": "java.sql.Timestamp", "2024-01-31T10:00:00Z": "java.time.Instant",
		"2024-01-31T10:00:00+02:00": "String", "2024-02-30": "String", "1582-10-10": "String", "1.2.10": "String", "2024.1.2": "String",
		"20240131": "Int", "192.168.100.200": "String", "01/02/2024 ; soon": "String",
	}, func(values []string) string {
		return "n\tv\n" + lines(len(values), func(i int) string { return "0\t" + values[i] })
	})
}

func TestInferenceOfJSON(t *testing.T) {
	manyKeys := lines(300, func(i int) string { return fmt.Sprintf(`"u%d":{"n":%d},`, i, i) })
	checkField(t, map[string]string{
		"1 ; null": "Option[Int]", "1 ; 1e5": "Double", `"1"`: "String", `1 ; "a"`: "String", "null": "Option[String]",
		"12345678901234567890": "String", "0.1234567890123456789": "BigDecimal", "NaN": "Double", `{"a":1} ; 2`: "String",
		"[] ; [1,2.5]": "Seq[Double]", "[[1],[null]]": "Seq[Seq[Option[Int]]]", "[]": "Seq[String]", "{}": "Map[String, String]",
		`["a",1] ; [null,2]`: "(Option[String], Int)", `["a",1] ; [2]`: "Seq[String]", `["a",{"n":1}]`: "(String, V)",
		"{" + manyKeys + "}": "Map[String, V]", `{"wait":1,"wait_":2}`: "Map[String, Int]",
		strings.TrimSuffix(strings.ReplaceAll(lines(40, func(i int) string { return fmt.Sprintf(`{"k%d":1}`, i) }), "\n", " ; "), " ; "): "Map[String, Int]",
	}, func(values []string) string {
		return lines(len(values), func(i int) string { return `{"v":` + values[i] + "}" })
	})
}

func TestInferredSource(t *testing.T) {
	got, err := load(`{"id":1,"ship_to":{"zip":"01"},"bill_to":{"zip":"02"},"entries":[{"type":"a","unit price":1.5}],"list":{"":1,"a`+"`"+`":2}}
{"id":2,"ship_to":{"zip":"03"},"entries":[],"list":null,"toString":true}`, text.Options{}, nil)
	want := strings.ReplaceAll(`@SerialVersionUID(1L)
case class Record(
  id: Int,
  ship_to: ShipTo,
  bill_to: Option[ShipTo],
  entries: Seq[Entry],
  list: Option[ListValue],
  ~toString_~: Option[Boolean]
)

@SerialVersionUID(1L)
case class ShipTo(zip: String)

@SerialVersionUID(1L)
case class Entry(~type~: String, ~unit price~: Double)

@SerialVersionUID(1L)
case class ListValue(_empty: Int, a_u0060: Int)
`, "~", "`")
	if err != nil || got.types != want || got.root != "Record" || got.notes != nil {
		t.Errorf("root %s, notes %q, error %v:\n%s", got.root, got.notes, err, got.types)
	}
}

func TestInferredRoots(t *testing.T) {
	for written, want := range map[string]string{
		"[1,2]": "Int", "[1,2]\n[3]": "Array[Int]", "[1,\"a\"]\n[2,\"b\"]": "(Int, String)", `"a"`: "String",
		lines(2000, func(i int) string { return fmt.Sprintf(`{"k%d":1}`, i) }):            "Map[String, Int]",
		"{" + lines(2000, func(i int) string { return fmt.Sprintf(`"k%d":1,`, i) }) + "}": "Record",
	} {
		if got, err := load(written, text.Options{}, nil); err != nil || got.root != want {
			t.Errorf("%.40q: got %s, %v, want %s", written, got.root, err, want)
		}
	}
	check(t, []example{
		{name: "unlike records", written: "{\"a\":1}\n2", fault: "line 2: \"2\" is of another sort"},
		{name: "one word among numbers", written: "id,n\n1,2\n3,4\nTotal,6", want: "('1',2) ('3',4) ('Total',6)", note: `String for "id" because of "Total" on line 4`},
		{name: "repeated names", written: "a,a,,a2\n1,2,3,4", want: "(1,2,3,4)"},
		{name: "thousands or decimals", written: "a\tb\n1\t1,234", fault: "line 2, field b: \"1,234\" could have thousands or decimals"},
		{name: "a point among semicolons", written: "a;b\n1;1.234", fault: "set the decimal mark"},
		{name: "nothing", written: " \n", fault: "there are no records"},
	})
}

func TestInferenceSeesAllRecordsUnlessLimited(t *testing.T) {
	written := strings.Repeat("1,2\n", 100_000) + "1,007\n"
	f, err := text.Open(section(written), text.Options{}, nil)
	if err != nil {
		t.Fatal(err)
	}
	for limit, want := range map[int64]string{0: "field2: String", 100_000: "field2: Int"} {
		var reached int64
		got, err := f.Infer(context.Background(), limit, text.Help{}, func(offset int64) { reached = offset })
		if err != nil || !strings.Contains(got.Classes, want) || reached < int64(len(written))/2 {
			t.Errorf("limit %d: reached %d: %v\n%s", limit, reached, err, got.Classes)
		}
	}
	ctx, cancel := context.WithCancel(context.Background())
	if _, err := f.Infer(ctx, 0, text.Help{}, func(int64) { cancel() }); !errors.Is(err, context.Canceled) {
		t.Errorf("after cancelling: %v", err)
	}
}

func TestInferenceFindsWhereAJSONRecordEnds(t *testing.T) {
	check(t, []example{
		{name: "a brace in a string", written: `{"a":"}","b":1}` + "\n" + `{"a":"{","b":2} {"a":"","b":3}`, want: "('}',1) ('{',2) ('',3)"},
		{name: "an escaped quote", written: `{"a":"\"}\\","b":1}` + "\n", want: `('"}\',1)`},
		{name: "a fault on a record's later line", written: "{\"a\":1}\n{\"a\":\n\n}\n", fault: "line 4: the JSON needs a value"},
		{name: "a fault within its braces", written: "{\"a\":1}\n{\"a\":[1}\n{\"a\":2}\n", fault: "line 2: the JSON needs a comma or ]"},
	})
}
