package unsaferow_test

import (
	"encoding/hex"
	"fmt"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/format/formattest"
	"github.com/kryoscope/kryoscope/codec/format/unsaferow"
	"github.com/kryoscope/kryoscope/codec/internal/vectors"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/wire"
)

// Package datasets compares the bytes with Spark's.

func compile(t *testing.T, types, root string, version conf.Version) (wire.Codec, *schema.Schema, error) {
	t.Helper()
	s, err := schema.Parse(types, root)
	if err != nil {
		t.Fatal(err)
	}
	codec, err := unsaferow.Format.Compile(wire.Spec{Schema: s, Conf: conf.Default(version)})
	return codec, s, err
}

func TestRefusalsNameTheFieldAndTheRemedy(t *testing.T) {
	doubling := "case class A0(n: Int)\n"
	for i := range 40 {
		doubling += fmt.Sprintf("case class A%d(a: A%d, b: A%[2]d)\n", i+1, i)
	}
	for types, phrase := range map[string]string{
		"case class A(c: Option[Char])":                              "field A.c: Spark SQL has no column type for Char; declare it as a String",
		"case class A(b: B)\ncase class B(all: List[A])":             "contains itself",
		"class A { java.util.Date at; }":                             "field A.at: Spark SQL has no column type for java.util.Date",
		"class A { java.util.Set<String> s; }":                       "Spark 3 ",
		"class A { scala.Option<String> s; }":                        "in a Java bean",
		"record A(int n) {}":                                         "no getters",
		"class A { int n; public int getTwice() { return 2 * n; } }": "the property twice",
		doubling: "nested columns",
	} {
		if _, _, err := compile(t, types, "", conf.Spark35); err == nil || !strings.Contains(err.Error(), phrase) {
			t.Errorf("%.60s: got %v, want ...%s...", types, err, phrase)
		}
	}
}

func TestAClassWithoutGettersIsTakenToHaveThem(t *testing.T) {
	codec, s, err := compile(t, "class A { long z; String a; transient int t; }", "", conf.Spark41)
	if err != nil {
		t.Fatal(err)
	}
	facts := codec.Facts()
	if want := "root\n |-- a: string (nullable = true)\n |-- z: long (nullable = false)\n"; facts.Definition != want {
		t.Errorf("the schema is\n%s", facts.Definition)
	}
	if len(facts.Notes) != 1 || !strings.Contains(facts.Notes[0], "public getters") {
		t.Errorf("notes: %q", facts.Notes)
	}
	for i, lost := range []bool{false, true, true} {
		f := s.Root.Class.Fields[i]
		if reason := facts.Loses(record.Place{Field: f, Type: f.Type}); (reason != "") != lost {
			t.Errorf("%s loses %q", f.Name, reason)
		}
	}
}

func TestRecordsOnWhichSparkThrows(t *testing.T) {
	for _, c := range []struct{ types, records, phrase string }{
		{"case class A(d: BigDecimal)", `{"d":1E+9999}`, "does not fit a decimal(38,18)"},
		{"case class A(m: Map[String, Int])", `{"m":[[null,1]]}`, "null key"},
		{"case class A(at: java.time.Instant)", `{"at":"+999999-01-01T00:00:00Z"}`, "outside the range"},
	} {
		d := formattest.Load(t, vectors.Case{Types: c.types, Records: c.records}, conf.Spark41)
		if _, err := d.Encode(d.Compile(t, unsaferow.Format)); err == nil || !strings.Contains(err.Error(), c.phrase) {
			t.Errorf("%s: got %v, want ...%s...", c.records, err, c.phrase)
		}
	}
}

func TestCorruptRows(t *testing.T) {
	codec, _, err := compile(t, "", "Array[String]", conf.Spark41)
	if err != nil {
		t.Fatal(err)
	}
	const head = "00000018 0000000000000000 "
	for text, phrase := range map[string]string{
		head + "0800000018000000 0000000000000000": "a slot points to byte 28",
		head + "0800000010000000 ffffffffffffff7f": "cannot be right",
		head + "1000000010000000 0000000000000000": "its size says",
		head + "08000000":                          "cut short",
	} {
		block, _ := hex.DecodeString(strings.ReplaceAll(text, " ", ""))
		if _, err := codec.NewDecoder().Decode(wire.NewCursor(block, 0, nil)); err == nil || !strings.Contains(err.Error(), phrase) {
			t.Errorf("%s: got %v, want ...%s...", text, err, phrase)
		}
	}
}

func TestEncodingDoesNotAllocate(t *testing.T) {
	for _, name := range []string{"userinfo", "nested", "big-collections"} {
		d := formattest.Load(t, vectors.Load(t, name), conf.Spark41)
		d.CheckNoAllocation(t, d.Compile(t, unsaferow.Format))
	}
}

func FuzzDecode(f *testing.F) { formattest.Fuzz(f, unsaferow.Format) }

func BenchmarkUserInfo(b *testing.B) {
	d := formattest.Load(b, vectors.Load(b, "userinfo"), conf.Spark41)
	d.Benchmark(b, d.Compile(b, unsaferow.Format))
}
