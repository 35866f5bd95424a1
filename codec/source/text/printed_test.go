package text_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/source/text"
)

// printedUsers are twoUsers, as shells and toString methods print them.
var printedUsers = map[string]string{
	"Rows":               "Row(id=1, name='男', score=2.5)\nRow(id=2, name='Ann Lee', score=-3.0)\n",
	"a list of Rows":     "[Row(id=1, name='男', score=2.5), Row(id=2, name='Ann Lee', score=-3.0)]",
	"pprint":             "[Row(id=1, name='男', score=2.5),\r\n Row(id=2,\r\n     name='Ann '\r\n          'Lee',\r\n     score=-3.0)]\r\n",
	"Python's shell":     ">>> df = load()\n>>> df.take(2)\n24/01/31 10:00:00 WARN Utils: hostname\n[Stage 0:>   (0 + 1) / 1]\r[Row(id=1, name='男', score=2.5), Row(id=2, name='Ann Lee', score=-3.0)]\n>>> df.count()\n2\n>>> ",
	"a notebook":         "Out[3]: [Row(id=1, name='男', score=2.5),\n Row(id=2, name=\"Ann Lee\", score=-3.0)]",
	"Rows side by side":  "Row(id=1, name='男', score=2.5), Row(id=2, name='Ann Lee', score=-3.0)",
	"Rows of no names":   "[<Row(1, '男', 2.5)>, <Row(2, 'Ann Lee', -3.0)>]",
	"Python's tuples":    "(1, '男', 2.5)\n(2, 'Ann Lee', -3.0)",
	"a list of tuples":   "[(1, '\\u7537', 2.5), (2, 'Ann Lee', -3.0), ...]",
	"typed tuples":       "[\n  (1,'男',2.5),\n  (2,\"Ann Lee\",-3),\n]",
	"Python's lists":     "[[1, '男', 2.5], [2, 'Ann Lee', -3.0]]",
	"a list a line":      "[1, '男', 2.5]\n[2, 'Ann Lee', -3.0]",
	"dicts":              "{'id': 1, 'name': '男', 'score': 2.5}\n{'id': 2,\n 'name': 'Ann Lee',\n 'score': -3.0}",
	"a list of dicts":    "[{'id': 1, 'name': '男', 'score': np.float64(2.5)}, {'id': 2, 'name': 'Ann Lee', 'score': -3.0}]",
	"Scala 2.12":         "res0: Array[User] = Array(User(1,男,2.5), User(2,Ann Lee,-3.0))",
	"Scala 2.13":         "scala> val df = load()\nval df: org.apache.spark.sql.DataFrame = [id: bigint, name: string ... 1 more field]\n\nscala> df.take(2)\nval res0: Array[org.apache.spark.sql.Row] = Array([1,男,2.5], [2,Ann Lee,-3.0])\n\nscala> df.count\nval res1: Long = 2\n\nscala> ",
	"below its label":    "res0: Array[(Long, String, Double)] =\nArray((1,男,2.5),\n(2,Ann Lee,-3.0))",
	"cut short":          "res0: Array[User] = Array(User(1,男,2.5), User(2,Ann Lee,-3.0), User(3,Bo...\n\nscala> ",
	"cut, with no label": "Array(User(1,男,2.5), User(2,Ann Lee,-3.0), ...",
	"cut in a string":    "[(1, '男', 2.5), (2, 'Ann Lee', -3.0), (3, 'B...",
	"a List":             "List(User(1,男,2.5), User(2,Ann Lee,-3.0))",
	"source code":        `Seq(User(1, "男", 2.5), User(2, "Ann Lee", -3))`,
	"println":            "scala> rdd.foreach(println)\nUser(1,男,2.5)\nUser(2,Ann Lee,-3.0)\n\nscala> :quit\nbye",
	"a title":            "Users, 2024\n\n(1,男,2.5)\n(2,Ann Lee,-3.0)\n...",
	"a fence":            "```\n# users\n(1,男,2.5)\n(2,Ann Lee,-3.0)\n```",
	"Lombok":             "User(id=1, name=男, score=2.5)\nUser(id=2, name=Ann Lee, score=-3.0)",
	"a superclass":       "User(super=Base(id=1, name=男, score=2.5))\nUser(super=Base(id=2, name=Ann Lee), score=-3.0)",
	"Java's records":     "[User[id=1, name=男, score=2.5], User[id=2, name=Ann Lee, score=-3.0]]",
	"jshell":             "$1 ==> [User[id=1, name=男, score=2.5], User[id=2, name=Ann Lee, score=-3.0]]",
	"IntelliJ":           "User{id=1, name='男', score=2.5}\nUser{id=2, name='Ann Lee', score=-3.0}",
	"Eclipse":            "User [id=1, name=男, score=2.5]\nUser [id=2, name=Ann Lee, score=-3.0]",
	"Commons Lang":       "a.User@1b6d3586[id=1,name=男,score=2.5]\na.User@4554617c[id=2,name=Ann Lee,score=-3.0]",
	"Java's maps":        "{id=1, name=男, score=2.5}\n{id=2, name=Ann Lee, score=-3.0}",
}

func TestEveryPrintedFormGivesTheSameRecords(t *testing.T) {
	var examples []example
	for name, written := range printedUsers {
		examples = append(examples,
			example{name: name + " declared", types: user, written: written, want: twoUsers},
			example{name: name + " chosen", types: user, options: text.Options{Format: "printed"}, written: written, want: twoUsers},
			example{name: name + " inferred", written: written, want: twoUsers})
	}
	check(t, examples)
}

func TestTypesInferredFromPrintedValues(t *testing.T) {
	for values, want := range map[string][2]string{
		"1 ; None": {"Option[Int]", "(1) ()"}, "Some(1.0E10) ; None": {"Option[Double]", "(10000000000) ()"},
		"null ; 1": {"Option[Int]", "() (1)"}, "null ; a": {"String", "null 'a'"}, "Optional[a] ; Optional.empty": {"Option[String]", "('a') ()"},
		"True ; false": {"Boolean", "true false"}, "1e+20 ; nan ; -inf": {"Double", "100000000000000000000 NaN -Infinity"}, "'12'": {"String", "'12'"},
		`'a"b\'c\n\\\xe9\u200b' ; "Al's, (x"`: {"String", "'a\"b'c\n\\é\u200b' 'Al's, (x'"}, "O'Brien ; 'tis": {"String", "'O'Brien' ''tis'"},
		`b'\x00\xffA' ; bytearray(b'')`:     {"Array[Byte]", "(0,-1,65) ()"},
		"Decimal('1.50') ; Decimal('0E-2')": {"BigDecimal", "1.50 0.00"},
		"datetime.date(2024, 1, 31)":        {"java.sql.Date", "2024-01-31"}, "2024-01-31": {"java.sql.Date", "2024-01-31"},
		"datetime.datetime(2024, 1, 31, 10, 5) ; datetime.datetime(2024, 1, 31, 0, 0, 1, 500)": {"java.sql.Timestamp", "2024-01-31 10:05:00 2024-01-31 00:00:01.0005"},
		"datetime.datetime(2024, 1, 31, 10, 5, tzinfo=datetime.timezone.utc)":                  {"java.time.Instant", "2024-01-31T10:05:00Z"},
		"Timestamp('2024-01-31 10:00:00') ; NaT":                                               {"Option[java.sql.Timestamp]", "(2024-01-31 10:00:00) ()"},
		"List(a, b,c) ; List()":                                                                {"List[String]", "('a','b,c') ()"}, "WrappedArray(1, 2) ; ArraySeq(3)": {"Seq[Int]", "(1,2) (3)"},
		"[1, None] ; []": {"Seq[Option[Int]]", "((1),()) ()"}, "{1, 2} ; set()": {"Set[Int]", "(1,2) ()"}, "DenseVector([1.5, 2.0])": {"Seq[Double]", "(1.5,2)"},
		"Map(1 -> List(a), 2 -> List()) ; Map()": {"Map[Int, List[String]]", "(1,('a'),2,()) ()"},
		"{a=x, y, b=z}":                          {"Map[String, String]", "('a','x, y','b','z')"}, "{'a': 1}": {"Map[String, Int]", "('a',1)"}, "{1: 'a'}": {"Map[Int, String]", "(1,'a')"},
		"(1,a) ; null": {"(Int, String)", "(1,'a') null"}, "City(Paris, TX,1)": {"City", "('Paris, TX',1)"}, "Row(x=1, y='q')": {"V", "(1,'q')"}, "[1,b]": {"V", "(1,'b')"},
		"Up (2009) ; f(x) ; (none)": {"String", "'Up (2009)' 'f(x)' '(none)'"}, "Cat(1) ; Dog(2)": {"String", "'Cat(1)' 'Dog(2)'"}, "101,102": {"String", "'101,102'"},
	} {
		parts := strings.Split(values, " ; ")
		got, err := load(lines(len(parts), func(i int) string { return "Row(n=0, v=" + parts[i] + ")" }), text.Options{}, nil)
		for i, r := range got.records {
			got.records[i] = r[len("(0,") : len(r)-1]
		}
		if err != nil || !strings.Contains(got.types, "v: "+want[0]+")") || got.joined() != want[1] {
			t.Errorf("%s: got %s, %v\n%s", values, got.joined(), err, got.types)
		}
	}
}

func TestPrintedRecords(t *testing.T) {
	const pair = "(Int, String)"
	check(t, []example{
		{name: "a list in a pair", written: "(1,List(a, b))", want: "(1,('a','b'))"},
		{name: "None", written: "(1, 'Al', None)", want: "(1,'Al',())"},
		{name: "one field", written: "User(name=a)", want: "('a')"},
		{name: "tuples of one", written: "[(1,), (2,)]", want: "(1) (2)"},
		{name: "names of any kind", types: "case class A(`count(1)`: Int, `a b`: Int)", written: "[Row(count(1)=1, a b=2)]", want: "(1,2)"},
		{name: "numbers", written: "res0: Array[Int] = Array(1, 2, 3, 1...", want: "1 2 3", note: "cut short"},
		{name: "numbers in Python", types: "Long", written: ">>> rdd.take(2)\n[1, 2]\n>>>", want: "1 2"},
		{name: "numbers, cut short", written: "[1, 2, ...]", want: "1 2", note: "cut short"},
		{name: "a number a line", written: "scala> rdd.foreach(println)\n1\n2\n\nscala> ", want: "1 2"},
		{name: "strings", types: "String", written: "res3: Array[String] = Array(a, \"\", \" b\", c,d, null, None)", want: "'a' '' ' b' 'c,d' null 'None'"},
		{name: "strings in Python", types: "String", written: `["Al's", 'b, c']`, want: "'Al's' 'b, c'"},
		{name: "inferred strings", written: `["Al's", 'b, c', None]`, want: "'Al's' 'b, c' null"},
		{name: "lines stay lines", types: "String", written: "(1,a)\n['b']", want: "'(1,a)' '['b']'"},
		{name: "arrays", types: "Array[Int]", written: "res6: Array[Array[Int]] = Array(Array(1, 2), Array())", want: "(1,2) ()"},
		{name: "an array a line", types: "Array[Int]", written: "List(1, 2)\nList(3)", want: "(1,2) (3)"},
		{name: "several lists", written: "[(1, 'a')]\n[(2, 'b')]", want: "(1,'a') (2,'b')", note: "several lists"},
		{name: "Rows that start as JSON", written: "[1,null]\n[2,Al]", want: "(1,null) (2,'Al')"},
		{name: "a stray bracket in the first Row", written: "[1,:(]\n[2,b]\n[3,c]", want: "(1,':(') (2,'b') (3,'c')"},
		{name: "one number, cut short", written: "[1, ...]", want: "1"},
		{name: "Rows of one column", written: "res0: Array[Row] = Array([Al], [Paris, TX])", want: "('Al') ('Paris, TX')"},
		{name: "None first", written: "None\nSome(2)", want: "() (2)"},
		{name: "a Row in a Row", written: "[[1,a],2]\n[[3,b],4]", want: "((1,'a'),2) ((3,'b'),4)"},
		{name: "names for a tuple", types: pair, written: "Row(id=1, name='a')", want: "(1,'a')"},
		{name: "a key too many", types: "case class A(id: Int)", written: "Row(x='a', id=1)", want: "(1)", note: `Left out the key "x"`},
		{name: "a key too few", types: user, written: "{'id': 1, 'score': 2}\n{'id': 2}", want: "(1,null,2) (2,null,0)", note: "zero"},
		{name: "text of any kind", types: pair, written: "(1,a, b)\n(2,:))\n(3,:()\n(4,)\n(5, x )\n(6,None)\n(7,k=v)", want: "(1,'a, b') (2,':)') (3,':(') (4,'') (5,' x ') (6,'None') (7,'k=v')"},
		{name: "an equals sign", written: "Url(a=b,3)", want: "('a=b',3)"},
		{name: "IntelliJ's quotes", written: `A{s='O'Brien', t='C:\new', u='null'}`, want: `('O'Brien','C:\new',null)`},
		{name: "a list as text", types: pair, written: "(1,List(a, b))", want: "(1,'List(a, b)')", note: "as their text"},
		{name: "a typed list", written: "(1,List(1,2),List(a,b))", want: "(1,(1,2),('a,b'))", note: "comma with no space"},
		{name: "pairs as a map", types: "(Int, Map[String, Int])", written: "(1, OrderedDict([('a', 1)]))", want: "(1,('a',1))"},

		{name: "a comma too many", types: pair, written: "(1,a)\n(2,b,c)", fault: `line 2: "(2,b,c)" has 3 values, but (Int, String) takes 2`},
		{name: "inferred with one too many", written: "(1,a)\n(2,b,c)\n(3,d)", fault: "line 2: the record has 3 values, but the others have 2"},
		{name: "a broken line", written: "(1,a)\n(2,b\n(3,c)", fault: "line 2"},
		{name: "wrong value", types: user, written: "[Row(id=1, name='a', score=2),\n Row(id=None, name='a', score=2)]", fault: "line 2, field id: the value is None"},
		{name: "wrapped inside a value", written: "[Row(id=1, name='A\nl'), Row(id=2, name='Bo')]", fault: "has a line break"},
		{name: "never closed", written: "[Row(id=1), Row(id=2)", fault: "do not pair"},
		{name: "cut too soon", written: "res0: Array[U] = Array(U(1,Al...", fault: "the first record is cut short"},
		{name: "an array's address", written: "res0: Array[U] = Array(U(1,[I@1983a4e4), U(2,[I@29b4444a))", fault: "field field2: \"[I@1983a4e4\" is the address of an object"},
		{name: "a group's address", written: "[(1, <pyspark.resultiterable.ResultIterable object at 0x7fb136d07210>)]", fault: "is the address of an object"},
		{name: "no toString", types: user, written: "a.User@1b6d3586\na.User@4554617c", fault: "is the address of an object"},
		{name: "too deep", written: "(1," + strings.Repeat("List(", 5000) + strings.Repeat(")", 5001), fault: "nests deeper than the limit"},
	})
}

func TestTextThatOnlyLooksPrintedStaysText(t *testing.T) {
	for _, written := range []string{
		"(555) 123-4567\n(555) 765-4321", "[INFO] up [ok]\n[WARN] down [no]", "[main]\nkey=value", "[a]\n[b]", "f(x)\nf(y)", "(none)\n(none)",
		"(1,2)\t(3,4)\n(5,6)\t(7,8)", "tags\n['a']\n['b']\n['c']", "Smith(Jr),1\nJones(Sr),2", "note: a = (b)\nnote: c", "{a,b}\n{c,d}", "Al@example.com\nBo@example.com",
		"[1] [INFO]\n[2] [WARN]", "(a, b)\nplain\ntext", "id,at\n\n1,(2,3)",
	} {
		if got, _ := load(written, text.Options{}, nil); strings.Contains(got.read, "printed") {
			t.Errorf("%q was read as %s: %s", written, got.read, got.joined())
		}
	}
	check(t, []example{
		{name: "a missing bracket", written: "[[1,2\n[3,4]]", fault: "the JSON needs"},
		{name: "keys without quotes", written: "{a: 1}", fault: "a key in double quotes"},
		{name: "chosen", options: text.Options{Separator: ","}, written: "(1,a)", want: "('(1','a)')"},
	})
}

func TestPrintedLinesAreSplitAndCrossTheWindow(t *testing.T) {
	s := parse(t, "(String, Long)")
	const one = `('a, \')', 123456)`
	for pad := range len(one) + 2 {
		first := "('" + strings.Repeat("x", pad) + "', 1)"
		for _, written := range []string{first + strings.Repeat("\n"+one, 8000), "[" + first + strings.Repeat(", "+one, 8000) + "]"} {
			records, _, err := drain(open(t, written, s), s)
			if err != nil || len(records) != 8001 || !slices.Equal(slices.Compact(records[1:]), []string{"('a, ')',123456)"}) {
				t.Fatalf("%.40q: %d records, %v", written, len(records), err)
			}
		}
	}
	records, starts, err := readSplit(openFile(t, "(a,1)\n(b,2)\n(c,3)\n", s), s, 3, 4)
	if err != nil || !slices.Equal(records, []string{"('b',2)"}) || starts[0] != 6 {
		t.Errorf("got %q at %v, %v", records, starts, err)
	}
}
