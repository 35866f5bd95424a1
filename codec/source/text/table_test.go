package text_test

import (
	"bytes"
	"compress/gzip"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/kryoscope/kryoscope/codec/source/text"
)

const (
	user     = "case class User(id: Long, name: String, score: Double)"
	twoUsers = "(1,'男',2.5) (2,'Ann Lee',-3)"
)

func gzipped(written string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = w.Write([]byte(written))
	w.Close()
	return packed.String()
}

func littleEndian(written string) string {
	var p []byte
	for _, unit := range utf16.Encode([]rune(written)) {
		p = append(p, byte(unit), byte(unit>>8))
	}
	return string(p)
}

func TestEveryFormOfATableGivesTheSameRecords(t *testing.T) {
	const clean = "1\t男\t2.5\n2\tAnn Lee\t-3\n"
	const header = "id\tname\tscore\n"
	with := func(separator, written string) string { return strings.ReplaceAll(written, "\t", separator) }
	forms := map[string]string{
		"no final newline":   strings.TrimSpace(clean),
		"CRLF":               strings.ReplaceAll(header+clean, "\n", "\r\n"),
		"CR":                 strings.ReplaceAll(clean, "\n", "\r"),
		"BOM":                "\ufeff" + clean,
		"BOM and header":     "\ufeff" + header + clean,
		"UTF-16":             littleEndian("\ufeff" + header + clean),
		"gzip":               gzipped(clean),
		"gzip of UTF-16":     gzipped(littleEndian("\ufeff" + clean)),
		"gzip in members":    gzipped(clean[:5]) + gzipped(clean[5:]),
		"empty rows":         "\n \n1\t男\t2.5\n\t\t\n\n2\tAnn Lee\t-3\n\n",
		"title":              "Users, 2024\n\n" + header + clean,
		"padded title":       with(",", "Users\t\t\n\t\t\n"+header+clean),
		"details above":      with(",", "Exported\t2024-01-31\nBy\tme\n"+header+clean),
		"comment":            "# users\n" + clean,
		"Excel's sep line":   with(";", "sep=;\n"+header+clean),
		"concatenated":       header + "1\t男\t2.5\n\ufeff" + header + "2\tAnn Lee\t-3\n",
		"header in capitals": "ID \tNAME\tScore\n" + clean,
		"all quoted":         `"1","男","2.5"` + "\n" + `"2","Ann Lee","-3"`,
		"all quoted, tabs":   with("\t", "\"1\"\t\"男\"\t\"2.5\"\n\"2\"\t\"Ann Lee\"\t\"-3\""),
		"decimal comma":      "1;男;2,5\n2;Ann Lee;-3\n",
		"decimal comma, tab": "1\t男\t2,5\n2\tAnn Lee\t-3\n",
		"bars at the end":    "1|男|2.5|\n2|Ann Lee|-3|\n",
		"commas at the end":  "id,name,score,\n1,男,2.5,\n2,Ann Lee,-3,\n",
		"aligned":            "  1   男        2.5\n  2   Ann Lee   -3  \n",
		"spaces and quotes":  "1 男 2.5\n2 \"Ann Lee\" -3\n",
		"padded but once":    "id, name, score\n1, 男, 2.5\n2,\"Ann Lee\", -3\n",
		"groups above":       "Who,,Marks\n" + with(",", header+clean),
		"title and gap":      "Users\t\t\n\t\t\n" + clean,
		"terminal":           "[me@edge ~]$ hdfs dfs -cat users\n24/01/31 10:00:00 WARN util.NativeCodeLoader: Unable to load\n" + clean,
		"commented JSON":     "// users\n" + `[{"id":1,"name":"男","score":2.5},{"id":2,"name":"Ann Lee","score":-3}]`,
		"printed tuples":     "(1,男,2.5)\n(2,Ann Lee,-3.0)\n",
		"printed classes":    "User(1,男,2.5)\nUser(2,Ann Lee,-3.0)\n",
		"printed rows":       "[1,男,2.5]\n[2,Ann Lee,-3.0]\n",
		"one tab too many":   "1\t男\t2.5\n2\tAnn Lee\t-3\t\n",
		"code fence":         "```csv\n" + with(",", clean) + "```\n",
		"Markdown":           "| id | name | score |\n|---|:---|--:|\n| 1 | 男 | 2.5 |\n| 2 | Ann Lee | -3 |\n",
		"show": "scala> df.show(2)\n+---+-------+-----+\n| id|   name|score|\n+---+-------+-----+\n" +
			"|  1|     男|  2.5|\n|  2|Ann Lee| -3.0|\n+---+-------+-----+\nonly showing top 2 rows\n\nscala> ",
		"JSON Lines":  `{"id":1,"name":"男","score":2.5}` + "\r\n\n" + `{"score":-3,"id":2,"name":"Ann Lee"}`,
		"JSON array":  `[{"id":1,"name":"\u7537","score":25e-1},{"id":2,"name":"Ann Lee","score":-3}]`,
		"pretty JSON": "{\n \"id\": 1,\n \"name\": \"男\",\n \"score\": 2.5\n}\n{\n \"id\": 2,\n \"name\": \"Ann Lee\",\n \"score\": -3\n}",
		"fenced JSON": "```json\n" + `{"id":1,"name":"男","score":2.5},` + "\n" + `{"id":2,"name":"Ann Lee","score":-3}` + "\n```",
		"JSON rows":   `[1,"男",2.5]` + "\n" + `[2,"Ann Lee",-3]`,
		"JSON table":  `[[1,"男",2.5],[2,"Ann Lee",-3]]`,
	}
	for _, separator := range []string{"\t", ",", ", ", ";", "|", " | ", "::", "\x01", "   "} {
		forms["by "+separator] = with(separator, clean)
		forms["header by "+separator] = with(separator, header+clean)
	}
	var examples []example
	for name, written := range forms {
		examples = append(examples,
			example{name: name + " declared", types: user, written: written, want: twoUsers},
			example{name: name + " inferred", written: written, want: twoUsers})
	}
	check(t, examples)
}

func TestSeparators(t *testing.T) {
	check(t, []example{
		{name: "blog", written: "1   \\N  男   \\N\n2   \\N  女   \\N", want: `(1,'\N','男','\N') (2,'\N','女','\N')`},
		{name: "single spaces", written: "1 a 2\n3 b 4", want: "(1,'a',2) (3,'b',4)"},
		{name: "commas in a TSV", written: "1,2,3\ta\n4,5,6\tb", want: "('1,2,3','a') ('4,5,6','b')"},
		{name: "bars in a CSV", written: "1,a|b,3\n2,c|d,4", want: "(1,'a|b',3) (2,'c|d',4)"},
		{name: "bars between double colons", written: "1::Up (2009)::a|b\n2::It, too::c|d", want: "(1,'Up (2009)','a|b') (2,'It, too','c|d')"},
		{name: "a space after only some commas", written: "1,a, b\n2,c, d", want: "(1,'a',' b') (2,'c',' d')"},
		{name: "brackets in cells", written: "(a),(b)\n(c),(d)", want: "('(a)','(b)') ('(c)','(d)')"},
		{name: "prose", written: "to be or not\nthat is it\nall", want: "('to be or not') ('that is it') ('all')"},
		{name: "one column of times", written: "at\n2024-01-31 10:00:00\n2024-02-01 11:00:00", want: "(2024-01-31 10:00:00) (2024-02-01 11:00:00)"},
		{name: "one column of decimal commas", types: "Double", written: "1,5\n2,25", want: "1.5 2.25"},
		{name: "log", written: "[2024-01-31] up\n[2024-02-01] down", want: "('[2024-01-31] up') ('[2024-02-01] down')"},
		{name: "JSON in the first cell", types: "(Seq[Int], Int)", written: "[1,2]\t3\n[]\t4", want: "((1,2),3) ((),4)"},
		{name: "the types settle it", types: "(String, String, String)", written: "a;b,c,d\ne;f,g,h", want: "('a;b','c','d') ('e;f','g','h')"},
		{name: "chosen", options: text.Options{Separator: "~~"}, written: "1~~a,b~c\n", want: "(1,'a,b~c')"},
		{name: "chosen by name", options: text.Options{Separator: "semicolon"}, written: "1,2;3,a\n", want: "(1.2,'3,a')"},
		{name: "short row", types: user, written: "1,a,2\n\n2,b\n3,c,4", fault: "line 3: the row has 2 cells, but User takes 3"},
		{name: "short first row", types: user, written: "1,a\n2,b,3\n3,c,4", fault: "line 1: the row has 2 cells"},
		{name: "long row", written: "1,a\n2,b,c\n3,d", fault: "line 2: the row has 3 cells, but the others have 2"},
		{name: "too few fields", types: user, written: "1,a,2,x\n2,b,3,y", fault: "line 1: the row has 4 cells, but User takes 3"},
		{name: "bad option", options: text.Options{Header: "true"}, written: "1", fault: `the header option cannot be "true"; use "yes" or "no"`},
	})
}

func TestQuotes(t *testing.T) {
	const pair = "(Int, String)"
	check(t, []example{
		{name: "CSV", types: pair, written: "1,\"a,\"\"b\"\"\r\nc\"\r\n2,5\" nail", want: "(1,'a,\"b\"\r\nc') (2,'5\" nail')"},
		{name: "Spark's backslashes", types: pair, written: `1,"say \"a\", \\"` + "\n" + `2,b\c`, want: `(1,'say "a", \') (2,'b\c')`},
		{
			name: "a first backslash far down", types: pair, written: strings.Repeat("1,a\n", 40_000) + `2,"\"b\""`,
			want: strings.Repeat("(1,'a') ", 40_000) + `(2,'"b"')`,
		},
		{name: "a backslash before the end", types: pair, written: `1,"C:\"` + "\n" + `2,"D:\"`, want: `(1,'C:\') (2,'D:\')`},
		{name: "from a spreadsheet", types: pair, written: "1\t\"a\nb\"\n2\t\"5\"\" nail\"", want: "(1,'a\nb') (2,'5\" nail')"},
		{name: "only in the header, as R writes", types: "case class A(a: Int, b: Int)", written: "\"b\"\t\"a\"\n1\t2", want: "(2,1)"},
		{name: "stray in a TSV", types: pair, written: "1\t\"a\n2\tb\n3\tc\"\n", want: `(1,'"a') (2,'b') (3,'c"')`},
		{name: "needless in a TSV", types: pair, written: "1\ta\n2\t\"b\"\n3\tc", want: `(1,'a') (2,'"b"') (3,'c')`, note: "quotes"},
		{name: "text after them in a TSV", types: pair, written: "1\t\"a\" b", want: `(1,'"a" b')`},
		{name: "turned off", types: pair, options: text.Options{Quotes: "no"}, written: `1,"a`, want: `(1,'"a')`},
		{name: "never closed", types: pair, written: "1,a\n2,\"b\n3,c\n", fault: "line 2: the quote that opens cell 2 is never closed"},
		{name: "never closed in the first row", written: "1,\"a\n2,b\n3,c\n", fault: "line 1: the quote that opens cell 2"},
		{name: "text after them", types: pair, written: "1,a\n2,\"b\"c\n", fault: "line 2: cell 2 goes on after its closing quote"},
		{name: "lines count on", types: pair, written: "1,\"a\nb\"\nx,c", fault: "line 3, field _1"},
	})
}

func TestHeaders(t *testing.T) {
	check(t, []example{
		{name: "another order", types: user, written: "score,ID,name\n2.5,1,a", want: "(1,'a',2.5)"},
		{name: "snake case", types: "case class A(userId: Int, n: Int)", written: "n,user_id\n1,2", want: "(2,1)"},
		{name: "exact names first", types: "case class A(a: Int, A: Int)", written: "A,a\n1,2", want: "(2,1)"},
		{name: "extra column", types: user, written: "id,age,name,score\n1,9,a,2", want: "(1,'a',2)", note: "User has no field: age"},
		{name: "missing text", types: user, written: "id,score\n1,2", want: "(1,null,2)", note: "have no column: name"},
		{name: "missing number", types: user, written: "id,name\n1,a", fault: "line 1: the header (id, name) has no column for score"},
		{name: "renamed in place", types: user, written: "id,nick,score\n1,a,2", want: "(1,'a',2)", note: "nick as the fields name"},
		{name: "renamed and moved", types: user, written: "nick,score,id\na,2,1", fault: "has no column for name"},
		{name: "other names", types: user, written: "序号,昵称,分数\n1,a,2", want: "(1,'a',2)", note: "Took line 1 for a header"},
		{name: "a typo is no header", types: user, written: "x,a,2\n2,b,3", fault: `line 1, field id: "x" is not a Long`},
		{name: "two typos are no header", types: user, written: "x,a,y\n2,a,3", fault: "line 1, field id"},
		{name: "other names over text", types: "(String, String)", written: "name,city\nAnn,Rome", want: "('name','city') ('Ann','Rome')", note: "Took line 1 for a record"},
		{name: "one column may hold its name", types: "case class W(word: String)", written: "word\na\nword", want: "('a') ('word')", note: "Took line 1 for a header"},
		{name: "a lone word may be one", types: "(Int, String)", written: "x,a\n2,b", fault: "set header to yes"},
		{name: "a typo with no types", written: "12a,b,男\n2,c,男\n3,d,女", want: "('12a','b','男') ('2','c','男') ('3','d','女')"},
		{name: "text under usual names", written: "name,city\nAnn,Rome", want: "('Ann','Rome')", note: "Took line 1 for a header"},
		{name: "text under identifiers", written: "who,whence\nAnn,Rome\nBo,Oslo\nCy,Bern", want: "('Ann','Rome') ('Bo','Oslo') ('Cy','Bern')"},
		{name: "only text", written: "Ann,Rome\nBo,Oslo", want: "('Ann','Rome') ('Bo','Oslo')", note: "Took line 1 for a record"},
		{name: "years", written: "country,2023,2024\nPeru,1.5,2", want: "('Peru',1.5,2)"},
		{name: "a first record with a year and a name", written: "1999,title\n2000,b", want: "(1999,'title') (2000,'b')"},
		{name: "pandas' index", written: ",a,b\n0,1,2", want: "(0,1,2)"},
		{name: "chosen", options: text.Options{Header: "yes"}, written: "1,2\n3,4", want: "(3,4)"},
		{name: "refused", options: text.Options{Header: "no"}, written: "id,n\n3,4", want: "('id','n') ('3','4')"},
		{name: "lines to skip", options: text.Options{SkipLines: "2"}, written: "1,2\n\n3,4", want: "(3,4)"},
		{name: "title without a header", types: user, written: "Users\n1,a,2\n2,b,3", fault: "skip the line if it is a title"},
		{name: "title", types: user, written: "Users\n\nid,name,score\n1,a,2", want: "(1,'a',2)", note: `Skipped 2 lines above the table, starting "Users"`},
		{name: "no records", written: "id,name\n", fault: "there are no records"},
		{name: "no column for a transient", types: "class A { int a; transient int b; int c; }", written: "1,2", want: "(1,0,2)"},
	})
}

func TestEmptyCells(t *testing.T) {
	const nullable = "(String, java.lang.Integer, Option[Int], Option[String])"
	check(t, []example{
		{name: "empty", types: nullable, written: "a,1,2,b\n,,,", want: "('a',1,(2),('b')) ('',null,(),())"},
		{name: "marker", types: nullable, written: `\N,\N,NULL,\N`, want: `('\N',null,(),('\N'))`, note: "as null"},
		{name: "empty as null", types: "(Int, String, String)", options: text.Options{EmptyCells: "null"}, written: "1,,\"\"\n2, ,\"a,b\"", want: "(1,null,null) (2,' ','a,b')"},
		{name: "empty lines stay text", types: "String", options: text.Options{EmptyCells: "null"}, written: "a\n\nb", want: "'a' '' 'b'"},
		{name: "marker as null", types: nullable, options: text.Options{NullMarker: true}, written: `\N,\N,\N,\N`, want: "(null,null,(),())"},
		{name: "primitive", types: user, written: "1,a,2\n,b,3", fault: "line 2, field id: the cell is empty, but a Long cannot be null"},
		{name: "rows are counted", types: user, written: "1,a,2\n\n,,\n", want: "(1,'a',2)", note: "Skipped 2 empty rows"},
	})
}

func TestRootsThatAreNoClass(t *testing.T) {
	check(t, []example{
		{name: "lines", types: "String", written: "id\tname\n\n \"a\",b\r\n{\"a\":1}\n", want: "'id\tname' '' ' \"a\",b' '{\"a\":1}'"},
		{name: "lines of JSON objects", types: "String", written: "{\"a\":1}\n", want: `'{"a":1}'`},
		{name: "lines with a fence", types: "String", written: "```\na\n```", want: "'```' 'a' '```'"},
		{name: "JSON strings", types: "String", written: "\"a\\tb\"\nnull\n\"\"", want: "'a\tb' null ''"},
		{name: "an array of them", types: "String", written: `["a", "b"]`, want: "'a' 'b'"},
		{name: "kept as lines", types: "String", options: text.Options{Format: "lines"}, written: `"a"`, want: `'"a"'`},
		{name: "numbers", types: "Long", written: "1\n-2\n", want: "1 -2"},
		{name: "an array of numbers", types: "Long", written: "[1, 2]", want: "1 2"},
		{name: "arrays as rows", types: "Array[Int]", written: "1,2,3\n4\n5,6", want: "(1,2,3) (4) (5,6)"},
		{name: "arrays as JSON", types: "Array[Int]", written: "[1,2]\n[]\nnull", want: "(1,2) () null"},
		{name: "one array", types: "Array[Int]", written: "[1,2]", want: "(1,2)"},
		{name: "arrays in an array", types: "Array[Int]", written: "[[],[1,2]]", want: "() (1,2)"},
		{name: "pairs", types: "(Long, String)", written: "key\tvalue\n1\ta", want: "(1,'a')"},
		{name: "one field keeps its commas", types: "case class A(s: String)", written: "a,b\nc,d", want: "('a,b') ('c,d')"},
		{name: "one field of several", types: "case class A(s: String)", written: "n,s\n1,d", want: "('d')", note: "no field: n"},
	})
}

func TestShow(t *testing.T) {
	table := func(rule string, rows ...string) string {
		return strings.Join([]string{rule, rows[0], rule, strings.Join(rows[1:], "\n"), rule}, "\n")
	}
	check(t, []example{
		{name: "nulls", written: table("+----+----+", "|   a|   b|", "|NULL|   x|", "|   1|NULL|", "|null|    |"), want: "((),'x') ((1),null) ((),'')"},
		{name: "a bar in a value", written: table("+-----+---+", "|    a|  b|", "|男|女|  1|", "|  x|y|  2|"), want: "('男|女',1) ('x|y',2)"},
		{name: "cut short", written: table("+--------------------+", "|                   a|", "|abcdefghijklmnopq...|"), want: "('abcdefghijklmnopq...')", note: "cut cells short"},
		{name: "a number cut short", types: "case class A(a: Double)", written: table("+--------------------+", "|                   a|", "|1.234567890123456...|"), fault: "show(truncate = false)"},
		{name: "footer", written: table("+---+", "|  a|", "|  1|") + "\nonly showing top 1 row\n", want: "(1)", note: "only the top rows"},
		{name: "wrapped row", written: table("+---+---+", "|  a|  b|", "|  1|  2|", "|  3|  4", "|"), fault: "line 5: the line does not start and end with |"},
		{
			name: "nested", types: "case class A(a: Seq[Option[Int]], b: Map[String, (Int, String)], c: Array[Byte])",
			written: table("+---------+-------------+-------+", "|a        |b            |c      |", "|[1, NULL]|{k -> {2, x}}|[0A FF]|", "|[]       |{}           |NULL   |"),
			want:    "(((1),()),('k',(2,'x')),(10,-1)) ((),(),null)",
		},
		{name: "vertical", written: "-RECORD 0----\n id   | 1 \n name | a \n", fault: "vertical"},
	})
}

func TestEncodings(t *testing.T) {
	const gbk = "1\ta\n2\t\xc4\xd0\n"
	check(t, []example{
		{name: "not UTF-8", written: gbk, fault: "line 2: the text is not valid UTF-8; name its encoding"},
		{name: "not UTF-8 far down", written: strings.Repeat("1\t男\r\n", 50_000) + gbk, fault: "line 50002: the text is not valid UTF-8"},
		{name: "cut inside a character", written: "1\t\xe7\x94", fault: "line 1: the text is not valid UTF-8"},
		{name: "GBK", options: text.Options{Encoding: "GBK"}, written: gbk, want: "(1,'a') (2,'男')"},
		{name: "not GBK", options: text.Options{Encoding: "gbk"}, written: "1\ta\n2\t\xc4\n", fault: "line 2: the text is not valid GBK"},
		{name: "the mark overrules", options: text.Options{Encoding: "gbk"}, written: "\ufeff1\t男", want: "(1,'男')"},
		{name: "UTF-16 without a mark", written: littleEndian("1\ta\n"), fault: "as UTF-16 does"},
		{name: "unknown", options: text.Options{Encoding: "morse"}, written: "1", fault: `"morse" is not a known encoding`},
		{name: "Parquet", written: "PAR1\x15\x04", fault: "this is a Parquet file"},
		{name: "cut gzip", written: gzipped(gbk[:4])[:20], fault: "damaged or cut short"},
	})
}

func TestWhatWasDetectedIsShownAndCanBeGivenBack(t *testing.T) {
	written := gzipped("Sales\nday;sum\n31/01/2024;1.234,5\n")
	f, err := text.Open(section(written), text.Options{}, nil)
	if err != nil {
		t.Fatal(err)
	}
	want := text.Options{Format: "delimited", Separator: ";", Header: "yes", Quotes: "yes", SkipLines: "1", Decimal: ",", DateOrder: "dmy", Encoding: "utf-8"}
	if f.Options() != want {
		t.Errorf("detected %+v", f.Options())
	}
	got, err := load(written, want, nil)
	if err != nil || got.joined() != "(2024-01-31,1234.5)" || got.read != "semicolon-separated, with a header, 2 fields, decimal commas, day before month, gzipped" {
		t.Errorf("got %+v, %v", got, err)
	}
}
