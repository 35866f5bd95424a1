package text_test

import (
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/source/text"
)

func TestOneColumnsCommasNeverDecideAnothersPoints(t *testing.T) {
	check(t, []example{
		{name: "CSV", written: "1,1.250,\"38,40\"\n2,2.500,\"40,42\"", want: "(1,1.25,'38,40') (2,2.5,'40,42')", note: "set the decimal mark"},
		{name: "declared", types: "(Double, Double)", written: "1.250\t38,40", fault: `field _2: "38,40" is not a Double where the decimal mark is "."`},
		{name: "semicolons", written: "1.250;38,40\n2.500;40,42", fault: `"1.250" could have thousands or decimals`},
		{name: "far down", types: "(Double, Double)", written: strings.Repeat("1;2,5\n", 3000) + "1.250;2,5", fault: `line 3001, field _1: "1.250" could have`},
		{name: "a point shows it", written: "1.250;1.038,40", want: "(1250,1038.4)"},
		{name: "its own commas show it", written: "a;1.250\nb;2,5", want: "('a',1250) ('b',2.5)"},
		{name: "its type shows it", types: "(Int, Double)", written: "1.250;38,40", want: "(1250,38.4)"},
		{name: "chosen", options: text.Options{Decimal: ","}, written: "1.250\t38,40", want: "(1250,38.4)"},
		{name: "no points", written: "1,\"38,40\"", want: "(1,38.4)"},
		{name: "lists", written: "a\t101,102\nb\t103,104,105", want: "('a','101,102') ('b','103,104,105')", note: "could be lists"},
		{name: "lists beside points", written: "1.5\t101,102\n2.5\t103", want: "(1.5,'101,102') (2.5,'103')", note: "could be lists"},
		{name: "lists decide nothing", written: "1,234\t103,104,105", fault: `"1,234" could have`},
		{name: "thousands", written: "a\t101,102\nb\t3,104,105", want: "('a',101102) ('b',3104105)"},
		{name: "round thousands", written: "a\t101,102\nb\t103,000,105", want: "('a',101102) ('b',103000105)"},
		{name: "declared thousands", types: "(String, Long)", written: "a\t101,102\nb\t103,104,105", want: "('a',101102) ('b',103104105)"},
	})
}

const (
	psqlUsers   = "shop=# select * from users;\n id |  name   | score \n----+---------+-------\n  1 | 男      |   2.5\n  2 | Ann Lee |    -3\n(2 rows)\n\nshop=# select 'a' || 'b';"
	pandasUsers = ">>> df\n   id     name  score\n0   1        男    2.5\n1   2  Ann Lee   -3.0\n>>> "
)

func TestTablesOfPsqlAndPandas(t *testing.T) {
	var examples []example
	for name, written := range map[string]string{
		"psql": psqlUsers, "pandas": pandasUsers,
		"psql, indented":         "   id |  name   | score\n  ----+---------+-------\n    1 | 男      |   2.5\n    2 | Ann Lee |    -3\n  (2 rows)",
		"Markdown without sides": "id | name | score\n---|---|---\n1 | 男 | 2.5\n2 | Ann Lee | -3",
		"pandas, trimmed":        "id     name  score\n0   1        男    2.5\n1   2  Ann Lee   -3.0",
		"pandas, cut":            "    id     name  score\n0    1        男    2.5\n..  ..      ...    ...\n89   2  Ann Lee   -3.0\n\n[90 rows x 3 columns]",
	} {
		examples = append(examples,
			example{name: name + " declared", types: user, written: written, want: twoUsers},
			example{name: name + " inferred", written: written, want: twoUsers})
	}
	check(t, append(examples, []example{
		{name: "psql's nulls and bars", written: " a |  b  \n---+-----\n   | x|y\n 1 | \n(2 rows)", want: "((),'x|y') ((1),'')"},
		{name: "psql's one column", written: " id \n----\n  1\n  2\n(2 rows)", want: "(1) (2)"},
		{name: "psql's wrapped value", written: " a | b \n---+---\n 1 | x+\n   | y\n(1 row)", fault: "line 3: psql has wrapped"},
		{name: "psql's expanded display", written: "-[ RECORD 1 ]\nid | 1", fault: "psql's expanded display"},
		{name: "a heading", types: "case class A(s: String)", written: "Title\n-----\ntext", want: "('Title') ('-----') ('text')"},
		{
			name: "pandas' nulls and spaces", note: "index", want: "(1,'Al',(1.5),(2024-01-01 10:00:00)) (2,'Bo Li',(),()) (30,null,(-2),(2024-01-02 11:00:00))",
			written: "   id full name    x                   d\n0   1        Al  1.5 2024-01-01 10:00:00\n1   2     Bo Li  NaN                 NaT\n2  30      None -2.0 2024-01-02 11:00:00",
		},
		{name: "pandas with no index", written: " id name\n  1   Al\n  2 Bo L", want: "(1,'Al') (2,'Bo L')"},
		{name: "pandas' empty text", written: "    a  b  n\n0  男男    -1\n1   b  x  2", want: "('男男','',-1) ('b','x',2)"},
		{name: "from a notebook", types: user, written: "id\tname\tscore\n0\t1\t男\t2.5\n1\t2\tAnn Lee\t-3", want: twoUsers},
		{name: "pandas' named index", written: "   name    x\nid          \n1    Al  1.5", fault: "a column in its index"},
		{name: "pandas' hidden columns", written: "   a  ...  z\n0  1  ...  1", fault: "leaves out some columns"},
		{name: "pandas' wrapped table", written: "   a  b  \\\n0  1  2   \n\n   c  \n0  3  ", fault: "wrapped to fit"},
		{name: "a Series", written: "0    1.5\n1    2.0\nName: x, dtype: float64", fault: "pandas Series"},
		{name: "aligned, with no index", written: "    id  name\n100000    Al\n200000    Bo", want: "(100000,'Al') (200000,'Bo')"},
	}...))
}

func TestRecordsInsideAJSONWrapper(t *testing.T) {
	const one, two = `{"id":1,"name":"男","score":2.5}`, `{"id":2,"name":"Ann Lee","score":-3}`
	check(t, []example{
		{name: "plain", types: user, written: `{"data":[` + one + "," + two + "]}", want: twoUsers, note: `the array "data"`},
		{name: "deep", types: user, written: `{"id":"r1","links":[{"id":0}],"a":{"n":[],"b":[` + one + ",\n" + two + `],"c":{}},"z":null}`, want: twoUsers, note: `"a.b"`},
		{name: "pages", types: user, written: `{"data":[` + one + "]}\n" + `{"page":2,"data":[` + two + "]}\n" + `{"data":[]}`, want: twoUsers},
		{name: "long", types: user, written: "{\"data\":[\n" + strings.Repeat(one+",\n", 9000) + two + "]}", want: strings.Repeat("(1,'男',2.5) ", 8999) + twoUsers},
		{name: "the class has the key", types: "case class B(id: Int)\ncase class A(data: Seq[B])", written: `{"data":[{"id":1}]}`, want: "(((1)))"},
		{name: "records with a list", types: "case class A(id: Int, a: String)", written: `{"id":1,"x":[{"id":2,"a":"b"}]}` + "\n" + `{"id":3}`, want: "(1,null) (3,null)"},
		{name: "two arrays", types: user, written: `{"a":[` + one + `],"b":[` + two + "]}", fault: `"a" and "b" could both`},
		{name: "never closed", types: user, written: `{"data":[` + one + "]", fault: "the JSON stops"},
		{name: "no key matches", types: "case class A(s: String)", written: `{"data":{"s":"a"}}`, fault: "line 1: no key of the records names a field of A (s)"},
		{name: "nor of a tuple", types: "(String, String)", written: `{"data":[["a","b"]]}`, fault: "no key of the records"},
		{name: "a later key matches", types: "case class A(s: String)", written: `{"t":1} {"s":"a"}`, want: "(null) ('a')"},
	})
}

func TestAKeyThatSomeRecordsLack(t *testing.T) {
	const counts = "case class A(id: Int, n: Int)"
	check(t, []example{
		{name: "zero", types: counts, written: `{"id":1} {"id":2,"n":3}`, want: "(1,0) (2,3)", note: "Gave A.n zero"},
		{name: "far down", types: counts, written: strings.Repeat(`{"id":1}`+"\n", 30_000) + `{"id":2,"n":3}`, want: strings.Repeat("(1,0) ", 30_000) + "(2,3)"},
		{name: "defaults", types: "case class A(id: Int, n: Long = -5L, on: Boolean = true)", written: `{"id":1}`, want: "(1,-5,true)", note: "its default, -5,"},
		{name: "Java's", types: "class A { int id; float x = 1.5f; }", written: `{"id":1}`, want: "(1,1.5)"},
		{name: "a computed default", types: "case class A(id: Int, n: Int = next())", written: `{"id":1}`, want: "(1,0)", note: "no literal"},
		{name: "all lack it", types: counts, written: `{"id":1,"m":2} {"id":2}`, fault: "line 1, field n: the key is missing from every record"},
	})
}

func TestBinaryFilesAreNamed(t *testing.T) {
	check(t, []example{
		{name: "ORC", written: "ORC\n\x06\x12\x04\x08\x05P\x00", fault: `this is an ORC file, not text; export a sample with spark.read.orc("PATH")`},
		{name: "Avro in gzip", written: gzipped("Obj\x01\x04\x16avro.schema"), fault: `spark.read.format("avro")`},
		{name: "Arrow", written: "ARROW1\x00\x00\xff\xff", fault: "an Arrow or Feather file"},
		{name: "SequenceFile", types: "String", written: "SEQ\x06\x19org.apache.hadoop.io.Text", fault: "sc.sequenceFile"},
		{name: "unknown", written: "\x7fELF\x02\x01\x01\x00\x00\x00\xb7\x00", fault: "this is a binary file, not text; export a sample with spark.read"},
		{name: "Hadoop's LZ4", written: "\x00\x00\x00\x1e\x00\x00\x00\x20\xf0\x0f0,abc", fault: "this is a binary file"},
		{name: "text that starts alike", written: "ORCID,n\n7,1", want: "(7,1)"},
		{name: "UTF-16 is no binary", written: littleEndian("id\tné\n"), fault: "not valid UTF-8; name its encoding"},
	})
}
