package folder_test

import (
	"io"
	"strconv"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/source"
	"github.com/kryoscope/kryoscope/codec/source/folder"
)

const null = "k=__HIVE_DEFAULT_PARTITION__/a"

func file(path, content string) source.File {
	return source.FileOf(path, io.NewSectionReader(strings.NewReader(content), 0, int64(len(content))))
}

// open passes the paths through Matters, as a walker does. A file named empty is so.
func open(paths ...string) (*folder.Folder, error) {
	given := source.Folder{Name: "t"}
	for _, path := range paths {
		if content := "x\n"; folder.Matters(path) {
			if strings.HasSuffix(path, "empty") {
				content = ""
			}
			given.Files = append(given.Files, file(path, content))
		}
	}
	return folder.Open(given)
}

func TestLayouts(t *testing.T) {
	for paths, want := range map[string]string{
		"b a _SUCCESS .a.crc _c=1 d._COPYING_ empty _metadata _temporary/0/a": "_c=1 a b",
		"a sub/b":                           "a Skipped 1 file in folders that are not named key=value, as Spark does, such as sub/b.",
		"a k=1/b":                           "k=1/b k INT Skipped 1 file beside the key=value folders, as Spark does, such as a.",
		"x/k=1/j%3D=a/sub/a x/K=2/j%3D=b/a": "x/K=2/j%3D=b/a x/k=1/j%3D=a/sub/a K INT j= STRING",
		"k=1/a k=x/empty":                   "k=1/a k STRING",
		"sub/a":                             "t has files only in folders that are not named key=value",
		"_SUCCESS empty":                    "t has no file with records",
		"sub/a k=1/b":                       "t/k=1 and t/sub are not partitioned alike",
		"k=1/a k=1/j=2/a":                   "are not partitioned alike",
		"k=/a":                              "the folder k= lacks a key or a value",
		"k=1/K=2/a":                         "names the column K twice",
		"a _delta_log/0.json":               `t is a Delta table`,
		"data/a metadata/v1.metadata.json":  `spark.read.format("iceberg").load(path).sample(`,
		"a .hoodie/hoodie.properties":       "t is a Hudi table",
		"a .hoodie_partition_metadata":      "t is part of a Hudi table",
		"a _spark_metadata/0":               "t is the output of a streaming query",
		"part-0.snappy.orc":                 "part-0.snappy.orc is an ORC file",
	} {
		f, err := open(strings.Fields(paths)...)
		if err != nil {
			if !strings.Contains(err.Error(), want) {
				t.Errorf("%s: %v", paths, err)
			}
			continue
		}
		var got []string
		for _, p := range f.Parts {
			got = append(got, p.Path)
		}
		for _, c := range f.Columns {
			got = append(got, c.Name, c.Type)
		}
		if all := strings.Join(append(got, f.Notes...), " "); all != want {
			t.Errorf("%s: %s", paths, all)
		}
	}
}

func TestFormats(t *testing.T) {
	for _, c := range []struct{ name, content, want string }{
		{"000000_0", "PAR1\x15\x00", "true"}, {"_x", "PARE\x00", "true"}, {"cut.PARQUET", "", "true"},
		{"a", "PAR1,2\n", "false"}, {"a", "ORCHID,1\n", "false"}, {"a.parquet", "Obj\x01\x04", "an Avro file"},
	} {
		f, err := folder.Open(source.Folder{Name: c.name, Files: []source.File{file(c.name, c.content)}})
		if err != nil && !strings.Contains(err.Error(), c.want) || err == nil && strconv.FormatBool(f.Parquet) != c.want {
			t.Errorf("%+v: %+v, %v", c, f, err)
		}
	}
}

// The types and values are those of Spark 3.5.5 and 4.1.2, cast to strings.
func TestInferredValues(t *testing.T) {
	for values, want := range map[string]string{
		"-07|+3":                               "INT 3 -7",
		"1|2147483648":                         "BIGINT 1 2147483648",
		"1|1.0E7":                              "DECIMAL(10,0) 10000000 1",
		"1|7d|1.0E-5":                          "DOUBLE 1.0E-5 1.0 7.0",
		"1.5|2147483648":                       "STRING 1.5 2147483648",
		"inf|%31|%C3%A9%4":                     "STRING 1 Ã©%4 inf",
		"2024-02-29":                           "DATE 2024-02-29",
		"2023-02-29":                           "STRING 2023-02-29",
		"2024-01-02 03:04:05.67":               "STRING 2024-01-02 03:04:05.67",
		"01|2024-02-29":                        "STRING 01 2024-02-29",
		"2024-02-29|2024-01-02 03%3A04%3A05.6": "TIMESTAMP 2024-01-02 03:04:05.6 2024-02-29 00:00:00",
		"1|__HIVE_DEFAULT_PARTITION__":         "INT 1 null",
	} {
		f, err := open(strings.Split("k="+strings.ReplaceAll(values, "|", "/a|k=")+"/a", "|")...)
		if err != nil {
			t.Fatal(err)
		}
		got, b, text := f.Columns[0].Type, new(record.Batch), &schema.Type{Kind: schema.String}
		for _, p := range f.Parts {
			v, err := p.Values[0].Add(b, text)
			if got += " " + b.Text(text, v); err != nil {
				t.Error(err)
			}
		}
		if got != want {
			t.Errorf("%s: %s, want %s", values, got, want)
		}
	}
}

func TestValuesAsOtherTypes(t *testing.T) {
	for _, c := range []struct{ path, root, want string }{
		{"k=3/a", "Long", "3"}, {"k=3/a", "java.lang.Double", "3"}, {"k=3/a", "BigDecimal", "3.000000000000000000"},
		{"k=1e3/a", "BigDecimal", "1000"}, {"k=2024-01-02/a", "java.time.Instant", "2024-01-02T00:00:00Z"}, {null, "String", "null"},
		{"k=300/a", "Byte", `"300" in a folder's name is no Byte; declare it as java.lang.Integer`},
		{null, "Int", "a folder's name holds null, which Int cannot be; declare it as Option[Int]"},
	} {
		f, err := open(c.path)
		s, bad := schema.Parse("", c.root)
		if err != nil || bad != nil {
			t.Fatal(err, bad)
		}
		b := new(record.Batch)
		if v, err := f.Parts[0].Values[0].Add(b, s.Root); err != nil && err.Error() != c.want || err == nil && b.Text(s.Root, v) != c.want {
			t.Errorf("%+v: %v, %v", c, b.Text(s.Root, v), err)
		}
	}
}

func manyPaths(n int) (paths []string) {
	for i := range n {
		paths = append(paths, "day="+strconv.Itoa(i*7919%1000)+"/hour="+strconv.Itoa(i%24)+"/part-"+strconv.Itoa(i))
	}
	return paths
}

func TestTooManyFiles(t *testing.T) {
	if _, err := open(manyPaths(folder.MaxFiles + 1)...); err == nil || !strings.Contains(err.Error(), "over 100,000 files") {
		t.Error(err)
	}
}

func BenchmarkMostFiles(b *testing.B) {
	for paths := manyPaths(folder.MaxFiles); b.Loop(); {
		if _, err := open(paths...); err != nil {
			b.Fatal(err)
		}
	}
}
