package text_test

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/source/plain/charset"
	"github.com/kryoscope/kryoscope/codec/source/text"
)

func openFile(t testing.TB, written string, s *schema.Schema) *text.File {
	t.Helper()
	f, err := text.OpenEncoded(section(written), text.Options{}, s, charset.Decode)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func open(t testing.TB, written string, s *schema.Schema) *text.Reader {
	t.Helper()
	r, err := openFile(t, written, s).Records(s)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func readSplit(f *text.File, s *schema.Schema, start, length int64) (records []string, starts []int64, err error) {
	r, err := f.Split(s, start, length)
	if err != nil {
		return nil, nil, err
	}
	return drain(r, s)
}

func TestEachLineBelongsToTheSplitThatHadoopGivesIt(t *testing.T) {
	s := parse(t, "case class A(n: Int, s: String)")
	for written, wantStarts := range map[string][]int64{
		"1\t男\n22\t\n\n3\tabc":                              {0, 6, 11},
		"\ufeffn,s\r\n1,男\r\n2,\"a,b\"\r3,c\r\n":            {8, 15, 23},
		"[1,\"男\"]\r\n  [2,\"\"]\n\n{\"n\":3,\"s\":\"\"}\n": {0, 11, 21},
	} {
		f := openFile(t, written, s)
		all, _, _ := drain(open(t, written, s), s)
		for size := int64(1); size <= int64(len(written)); size++ {
			var records []string
			var starts []int64
			for start := int64(0); start < int64(len(written)); start += size {
				some, at, err := readSplit(f, s, start, size)
				if err != nil || slices.ContainsFunc(at, func(p int64) bool { return p > start+size || p <= start && start > 0 }) {
					t.Fatalf("%q from %d for %d: starts %v, %v", written, start, size, at, err)
				}
				records, starts = append(records, some...), append(starts, at...)
			}
			if !slices.Equal(records, all) || !slices.Equal(starts, wantStarts) {
				t.Fatalf("%q in splits of %d: %v at %v", written, size, records, starts)
			}
		}
	}
}

func TestASplitNamesTheTrueLine(t *testing.T) {
	s, good := parse(t, "(Int, String)"), strings.Repeat("1,a\r\n", 60_000)
	_, _, err := readSplit(openFile(t, good+"x,b\r\n", s), s, 250_000, 100_000)
	if fault := new(text.Error); !errors.As(err, &fault) || fault.Line != 60_001 {
		t.Errorf("got %v", err)
	}
}

func TestRecordsOfSeveralLinesAreNotSplit(t *testing.T) {
	s := parse(t, "(Int, String)")
	for one, several := range map[string]string{"1,a\n": "2,\"b\nc\"\n", "[1,\"a\"]\n": "[2,\n\"b\"]\n"} {
		if openFile(t, one+several, s).Splittable() {
			t.Errorf("%q is splittable", several)
		}
		good := strings.Repeat(one, 60_000)
		f := openFile(t, good+several+one, s)
		// The second split starts inside the record.
		for _, start := range []int64{0, int64(len(good)) + 1} {
			if _, _, err := readSplit(f, s, start, int64(len(good))+1); !errors.Is(err, text.ErrSpansLines) || !strings.Contains(err.Error(), "line 60001") {
				t.Errorf("%q from %d: %v", several, start, err)
			}
		}
	}
}

func TestRecordsSurviveTheEdgeOfTheWindow(t *testing.T) {
	s := parse(t, "(String, Long)")
	for _, form := range []struct{ open, format, close string }{
		{"", "\"%s\"\"男\r\n\"::123456\r\n", ""},
		{"[", `["%s\"\u7537\r\n",123456],`, "]"},
	} {
		// Each length of the first record puts the edge at another byte of a later one.
		for pad := range 32 {
			written := form.open + fmt.Sprintf(form.format, strings.Repeat("x", pad)) + strings.Repeat(fmt.Sprintf(form.format, ""), 7000) + form.close
			records, _, err := drain(open(t, written, s), s)
			if err != nil || len(records) != 7001 || !slices.Equal(slices.Compact(records[1:]), []string{"('\"男\r\n',123456)"}) {
				t.Fatalf("%q after %d: %d records, %v", form.format, pad, len(records), err)
			}
		}
	}
}

func TestLimits(t *testing.T) {
	fields := func(format string, n int) string {
		return strings.ReplaceAll(lines(n, func(i int) string { return fmt.Sprintf(format, i) }), "\n", ",")
	}
	long := strings.Repeat("x", 3<<20)
	check(t, []example{
		{name: "long line", types: "(Int, String)", written: "1," + long + "\n2,b", want: "(1,'" + long + "') (2,'b')"},
		{name: "long first cell", types: "(String, Int)", written: long + ",1\nb,2", want: "('" + long + "',1) ('b',2)"},
		{name: "line", types: "String", written: "a\n" + strings.Repeat("x", text.MaxRecordBytes+100), fault: "line 2: the record is longer than the limit"},
		{name: "cells", types: "Array[Int]", written: "1,2\n" + strings.Repeat("1,", text.MaxCells), fault: "line 2: the row has more cells than the limit"},
		{name: "depth", written: strings.Repeat("[", 1<<20), fault: "nests deeper than the limit"},
		{name: "depth of a class", types: "case class A(a: A)", written: strings.Repeat(`{"a":`, 1<<16), fault: "nests deeper than the limit"},
		{name: "columns", written: fields("%d", text.MaxFields+1), fault: "more fields than the limit"},
		{name: "keys", written: "{" + fields(`"k%d":1`, text.MaxFields+1) + "}", fault: "more fields than the limit"},
		{
			name: "absent fields", types: "case class B(" + fields("f%d: String", 5000) + "z: String)\ncase class A(b: Seq[B])",
			written: `{"b":[` + strings.Repeat("{},", 1<<20) + "]}", fault: "more memory than the limit",
		},
	})
}

func TestGzipThatUnpacksTooFarIsRefused(t *testing.T) {
	f := openFile(t, strings.Repeat(gzipped(strings.Repeat("a\n", 1<<20)), 1000), nil)
	if n, err := f.TextBytes(); err == nil || !strings.Contains(err.Error(), "times its size") || n > 2*text.FreeExpansion {
		t.Errorf("unpacked %d bytes: %v", n, err)
	}
}

// workloads are texts of many records, with their types.
var workloads = []struct {
	name, types string
	line        func(i int) string
}{
	{"tsv", "case class UserInfo(id: Long, name: String, gender: String, thirdParty: String)", func(i int) string {
		return fmt.Sprintf("%d\t%s\t男\t\\N", 20_000_000+i, []string{`\N`, "user1234567", `\N`, "王小明", `\N`, `\N`}[i*i%7%6])
	}},
	{"csv", "case class Sale(id: Int, note: String, price: Double, sum: BigDecimal, at: java.sql.Timestamp, n: Option[Int])", func(i int) string {
		return fmt.Sprintf(`%d,"a ""b"", c",%d.25,%d.10,2024-01-31 10:00:00,`, i, i, i)
	}},
	{"printed", "case class A(id: Long, name: String, tags: List[String], score: Option[Double])", func(i int) string {
		return fmt.Sprintf("A(%d,user%d,List(a, b),Some(2.5))", i, i)
	}},
	{"json", "case class Item(sku: String, n: Int, price: Double)\ncase class Order(id: Long, items: List[Item], tags: Set[String])", func(i int) string {
		return fmt.Sprintf(`{"id": %d, "items": [{"sku": "café", "n": 287, "price": 51.34}, {"sku": "haze", "n": 264, "price": 85.03}], "tags": ["a", "b"], "extra": 1}`, i)
	}},
	{"unions", visit, func(i int) string {
		return fmt.Sprintf(`{"first": "Leave", "rest": [{"@type": "Click", "url": "a"}, {"cents": %d, "sku": "b"}, {"type": "leave"}], "outcome": {"Right": 3}}`, i)
	}},
	{"times", `case class A(at: java.time.ZonedDateTime, v: org.apache.spark.ml.linalg.Vector, x: Any) { val unit: String = "g" }`, func(i int) string {
		return fmt.Sprintf(`{"at": "2024-01-31T10:00+01:00[Europe/Paris]", "v": {"size": 3, "indices": [1], "values": [2.5]}, "x": %d}`, i)
	}},
}

func TestReadingDoesNotAllocateForEachRecord(t *testing.T) {
	for _, w := range workloads {
		r := open(t, lines(40_000, w.line), parse(t, w.types))
		var b record.Batch
		allocations := testing.AllocsPerRun(4, func() {
			if err := r.Next(&b); err != nil {
				t.Fatal(err)
			}
		})
		// A record that the window's edge cuts costs an error, which is dropped.
		if allocations > float64(len(b.Records))/100 {
			t.Errorf("%s: %v allocations for %d records", w.name, allocations, len(b.Records))
		}
	}
}

func BenchmarkRead(b *testing.B) {
	const records = 200_000
	for _, w := range workloads {
		written, s := lines(records, w.line), parse(b, w.types)
		f := openFile(b, written, s)
		run := func(name string, pass func() error) {
			b.Run(w.name+name, func(b *testing.B) {
				b.SetBytes(int64(len(written)))
				b.ReportAllocs()
				for b.Loop() {
					if err := pass(); err != nil && !errors.Is(err, io.EOF) {
						b.Fatal(err)
					}
				}
				b.ReportMetric(float64(b.Elapsed())/float64(b.N*records), "ns/record")
			})
		}
		var batch record.Batch
		run("", func() error {
			r, err := f.Records(s)
			for err == nil {
				err = r.Next(&batch)
			}
			return err
		})
		run("-infer", func() error {
			_, err := f.Infer(b.Context(), 0, text.Help{}, unwatched)
			return err
		})
	}
}

func BenchmarkOpen(b *testing.B) {
	for _, w := range workloads {
		written, s := lines(1000, w.line), parse(b, w.types)
		b.Run(w.name, func(b *testing.B) {
			for b.Loop() {
				openFile(b, written, s)
			}
		})
	}
}

// BenchmarkDeepUnions should take as long for each byte at either depth.
func BenchmarkDeepUnions(b *testing.B) {
	s := parse(b, expression)
	for _, depth := range []int{90, 900} {
		written := strings.Repeat(nestedUnions(depth)+"\n", 90_000/depth)
		b.Run(fmt.Sprint(depth), func(b *testing.B) {
			b.SetBytes(int64(len(written)))
			f := openFile(b, written, s)
			for batch := new(record.Batch); b.Loop(); {
				r, err := f.Records(s)
				for err == nil {
					err = r.Next(batch)
				}
				if !errors.Is(err, io.EOF) {
					b.Fatal(err)
				}
			}
		})
	}
}

// BenchmarkWide should take ten times as long for ten times the fields.
func BenchmarkWide(b *testing.B) {
	for _, fields := range []int{1000, 10_000} {
		row := func(format string) string {
			return strings.Join(strings.Fields(lines(fields, func(i int) string { return fmt.Sprintf(format, i) })), ",")
		}
		for name, written := range map[string]string{
			"csv":  row("c%d") + "\n" + strings.Repeat(row("%d")+"\n", 20),
			"json": strings.Repeat("{"+row(`"c%d":1`)+"}\n", 20),
		} {
			b.Run(fmt.Sprint(name, "-", fields), func(b *testing.B) {
				for b.Loop() {
					if _, err := load(written, text.Options{}, nil); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}

func TestLinesAreCountedWhereverTheWindowEnds(t *testing.T) {
	const rows = 20_000
	for _, lineBreak := range []string{"\n", "\r", "\r\n"} {
		for indent := range 12 {
			// So many empty lines that the window moves between the halves of a CRLF.
			written := strings.Repeat(" ", indent) + strings.Repeat(`{"a":1}`+lineBreak, rows) + strings.Repeat(lineBreak, 10*rows) + `{"a":}`
			if _, err := load(written, text.Options{}, nil); err == nil || !strings.HasPrefix(err.Error(), "line 220001:") {
				t.Errorf("%q after %d spaces: %v", lineBreak, indent, err)
			}
		}
	}
}
