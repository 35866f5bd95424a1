package text_test

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/source"
	"github.com/kryoscope/kryoscope/codec/source/folder"
	"github.com/kryoscope/kryoscope/codec/source/text"
)

// counted is content that is counted while it is open.
type counted struct {
	io.ReaderAt
	open *atomic.Int64
}

func (c counted) Close() error {
	c.open.Add(-1)
	return nil
}

// openParts takes paths and texts by turns, packs those named .gz, and infers types if there are none.
func openParts(t testing.TB, types string, parts ...string) (source.Source, error) {
	given, open := source.Folder{Name: "out"}, new(atomic.Int64)
	t.Cleanup(func() {
		if open.Load() != 0 {
			t.Errorf("%d parts were left open", open.Load())
		}
	})
	for part := range slices.Chunk(parts, 2) {
		content := []byte(part[1])
		if strings.HasSuffix(part[0], ".gz") {
			var packed bytes.Buffer
			w := gzip.NewWriter(&packed)
			if _, err := w.Write(content); errors.Join(err, w.Close()) != nil {
				t.Fatal(err)
			}
			content = packed.Bytes()
		}
		given.Files = append(given.Files, source.File{Path: part[0], Size: int64(len(content)), Open: func() (source.Content, error) {
			open.Add(1)
			return counted{bytes.NewReader(content), open}, nil
		}})
	}
	listing, err := folder.Open(given)
	if err != nil {
		t.Fatal(err)
	}
	s := parse(t, types)
	f, err := text.OpenFolder(listing, text.Options{}, s, nil)
	if err != nil {
		return nil, err
	}
	if s == nil {
		inferred, err := f.Infer(context.Background(), 0, text.Help{}, unwatched)
		if err != nil {
			return nil, err
		}
		if s, err = schema.Parse(inferred.Classes, inferred.Root); err != nil {
			t.Fatal(err)
		}
	}
	return f.Source(s, text.Help{}), nil
}

func readAll(src source.Source) (records, notes []string, err error) {
	r, err := src.Records()
	if err != nil {
		return nil, nil, err
	}
	defer r.Close()
	var b record.Batch
	for err = r.Next(&b); err == nil; err = r.Next(&b) {
		for _, v := range b.Records {
			records = append(records, spell(&b, src.Schema().Root, v))
		}
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return records, r.Notes(), err
}

func TestFolders(t *testing.T) {
	const null = "k=__HIVE_DEFAULT_PARTITION__"
	for _, c := range []struct {
		name, types string
		parts       []string
		// want is the fields and the records, or is contained in the error.
		want, note string
	}{
		{"saveAsTextFile", "", []string{"part-00001", "User(2,b)\nUser(3,c)\n", "part-00000", "User(1,a)\n", "part-00002", "", "_SUCCESS", ""}, "field1: Int field2: String (1,'a') (2,'b') (3,'c')", ""},
		{"lines", "String", []string{"part-0.gz", "a,b\n\n", "part-1.gz", "", "part-2.gz", "a,b\nc"}, "'a,b' '' 'a,b' 'c'", ""},
		{"a part of nothing but a header", "", []string{"0.csv", "id,n\n", "1.csv", "id,n\n1,2\n2,3\n", "2.csv", "\ufeffid,n\r\n3,\r\n"}, "id: Int n: Option[Int] (1,(2)) (2,(3)) (3,())", ""},
		{"a header above text", "", []string{"0.csv", "from,to\nrome,oslo\n", "1.csv", "from,to\nbern,riga\n"}, "from: String to: String ('rome','oslo') ('bern','riga')", ""},
		{"a part that looks like a header", "", []string{"0.csv", "id,name\n", "1.csv", "a1,x\nb2,y\nc3,z\n"}, "field1: String field2: String ('id','name') ('a1','x') ('b2','y') ('c3','z')", ""},
		{"quotes in one part", "", []string{"part-0.csv", "1\tplain text\n2\tmore text\n", "part-1.csv", "3\t\"a\t\\\"b\\\"\"\n"}, "field1: Int field2: String (1,'plain text') (2,'more text') (3,'a\t\"b\"')", ""},
		{"inferred partition columns", "", []string{"k=07/w=7d/0.json", `{"a":1}`, null + "/w=1.5/0.json", `{"b":"x"}`}, "a: Option[Int] b: Option[String] k: Option[Int] w: Double ((1),(),(7),7) ((),('x'),(),1.5)", ""},
		{"a stored column of the same name", "", []string{"k=x/0.csv", "k,n\n1,2\n"}, "k: String n: Int ('x',2)", "Left out the columns"},
		{"declared ones", "case class A(k: String, id: Long, n: Int)", []string{"k=07/0.csv", "1,2\n", null + "/0.csv", "3,4\n"}, "k: String id: Long n: Int ('07',1,2) (null,3,4)", ""},
		{"in DDL", "a INT, k DECIMAL(4,2)\nroot Row", []string{"k=1.5/0.csv.gz", "a\n1\n"}, "a: java.lang.Integer k: java.math.BigDecimal (1,1.50)", ""},
		{"in a tuple", "(Int, Int, String)", []string{"k=a%2Fb/0.csv", "1,2\n"}, "(1,2,'a/b')", ""},
		{"undeclared ones", "(Int, Int)", []string{"k=a/0.csv", "1,2\n"}, "(1,2)", "Left out the partition columns"},
		{"a key that one part lacks", "case class A(a: Int, b: Int)", []string{"0.json", `{"a":1}`, "1.json", `{"a":2,"b":3}`}, "a: Int b: Int (1,0) (2,3)", "zero"},
		{"a key that all lack", "case class A(a: Int, b: Int)", []string{"0.json", `{"a":1}`, "1.json", `{"a":2}`}, "0.json, line 1, field b: the key is missing", ""},
		{"a bad value", "case class A(a: Int, b: Int)", []string{"0.csv", "1,2\n3,4\n5,6\n", "1.csv", "1,2\n3,x\n"}, "1.csv, line 2, field b:", ""},
		{"Hadoop's snappy", "", []string{"0.csv.snappy", "\x00\x00\x00\x04"}, "0.csv.snappy: this is compressed with snappy", ""},
		{"a short row", "", []string{"0.csv", "1,2\n3,4\n", "1.csv", "1\n"}, "1.csv, line 1: the row has 1 cell", ""},
		{"another header", "", []string{"0.csv", "a,b\n1,2\n3,4\n", "1.csv", "b,a\n1,2\n"}, "1.csv, line 1: the header (b, a) is not that of 0.csv", ""},
		{"a bad partition value", "case class A(a: Int, k: Int)", []string{"k=x/0.csv", "1\n"}, "k=x/0.csv, field k:", ""},
		{"a null in a primitive", "case class A(a: Int, k: Int)", []string{null + "/0.csv", "1\n"}, "cannot be null", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			src, err := openParts(t, c.types, c.parts...)
			var got, notes []string
			if err == nil {
				got, notes, err = readAll(src)
			}
			if err != nil {
				if !strings.Contains(err.Error(), c.want) {
					t.Error(err)
				}
				return
			}
			var fields []string
			for _, f := range src.Schema().Fields() {
				fields = append(fields, f.Name+": "+f.Type.String())
			}
			if all := strings.Join(append(fields, got...), " "); all != c.want || !strings.Contains(strings.Join(notes, " "), c.note) {
				t.Errorf("got %s with %q\nwant %s", all, notes, c.want)
			}
		})
	}
}

// tally counts each partition's records.
type tally struct {
	counts    []int
	partition int
}

func (s *tally) Start(partition int)                         { s.partition, s.counts[partition] = partition, 0 }
func (s *tally) Add(_ *record.Batch, records []record.Value) { s.counts[s.partition] += len(records) }
func (s *tally) Finish()                                     {}

func countPartitions(t testing.TB, src source.Source, cut source.Cut) []int {
	t.Helper()
	if _, _, err := readAll(src); err != nil {
		t.Fatal(err)
	}
	p, err := src.Partitions(cut)
	if err != nil {
		t.Fatal(err)
	}
	counts := make([]int, p.Count())
	if _, err := p.Scan(context.Background(), func() source.Sink { return &tally{counts: counts} }, func(int64) {}); err != nil {
		t.Fatal(err)
	}
	return counts
}

func TestFoldersAreCut(t *testing.T) {
	rows := func(n int) string { return strings.Repeat("1234,6789\n", n) }
	sql := source.Cut{Largest: 100, OpenCost: 10, Cores: 1}
	for _, c := range []struct {
		name  string
		cut   source.Cut
		parts []string
		want  []int
	}{
		{"textFile", source.Cut{Requested: 2, Largest: 1000}, []string{"a", rows(2), "b", rows(18)}, []int{2, 11, 7}},
		{"the longest first", sql, []string{"a", rows(2), "b", rows(14), "c", rows(5)}, []int{11, 8, 2}},
		{"gzip", source.Cut{Largest: 5, Cores: 1}, []string{"a.gz", rows(14)}, []int{14}},
		{"a record of two lines", sql, []string{"a", rows(20), "b", rows(12) + "1,\"a\nb\"\n"}, []int{20, 13}},
	} {
		src, err := openParts(t, "(Int, String)", c.parts...)
		if err != nil {
			t.Fatal(err)
		}
		if got := countPartitions(t, src, c.cut); !slices.Equal(got, c.want) {
			t.Errorf("%s: %v, want %v", c.name, got, c.want)
		}
	}
}

func TestSparkSQLSplitsOnlyLines(t *testing.T) {
	s := parse(t, "case class A(a: String)")
	for written, want := range map[string][]int{
		strings.Repeat("{\"a\":\"1\"}\n", 4):        {3, 1},
		strings.Repeat("{\"a\":\n\"\"}\n", 4):       {4},
		`[{"a":"1"},{"a":"1"},{"a":"1"},{"a":"1"}]`: {4},
		"a\n\"one\ntwo\"\nthree\nfour\nfive\n":      {4},
	} {
		f, err := text.Open(section(written), text.Options{Header: "yes", Quotes: "yes"}, s)
		if err != nil {
			t.Fatal(err)
		}
		if got := countPartitions(t, f.Source(s, text.Help{}), source.Cut{Largest: 20, Cores: 1}); !slices.Equal(got, want) {
			t.Errorf("%q: %v, want %v", written, got, want)
		}
	}
}

func BenchmarkManyParts(b *testing.B) {
	var parts []string
	for i := range 10_000 {
		parts = append(parts, fmt.Sprintf("day=%d/part-%d.csv", i/10, i), "id,name\n"+strings.Repeat("12345,somebody\n", 100))
	}
	for b.Loop() {
		src, err := openParts(b, "", parts...)
		if err != nil {
			b.Fatal(err)
		}
		countPartitions(b, src, source.Cut{Largest: 128 << 20, OpenCost: 4 << 20, Cores: 2})
	}
}
