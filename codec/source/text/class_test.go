package text_test

import "testing"

const withSocket = "case class A(id: Int, s: java.net.Socket, n: Int)\nwithout A.s"

func TestValueClasses(t *testing.T) {
	const grams = "case class Grams(n: Int) extends AnyVal\n"
	const both = grams + "case class A(one: Grams, boxed: Option[Grams])"
	check(t, []example{
		{name: "JSON", types: both, written: `{"one":1,"boxed":"2"} {"one":{"value":3},"boxed":{"n":4}} [5,null]`, want: "(1,((2))) (3,((4))) (5,())"},
		{name: "another key", types: both, written: `{"one":{"m":1}}`, fault: "is not an Int"},
		{name: "cells", types: both, written: "1\t2\n{\"value\":3}\tGrams(4)\n5\t", want: "(1,((2))) (3,((4))) (5,())"},
		{name: "shown", types: both, written: "+-+-+\n|one|boxed|\n+-+-+\n|1|{2}|\n+-+-+", want: "(1,((2)))"},
		{name: "printed", types: both, written: "A(Grams(1),Some(Grams(2)))\nA(3,None)", want: "(1,((2))) (3,())"},
		{name: "of text", types: "class Name(val value: String) extends AnyVal\nroot Seq[Name]", written: `["","NULL",{"value":"a"}]`, want: "((''),('NULL'),('a'))"},
		{name: "printed without its value", types: "class Name(val value: String) extends AnyVal\ncase class A(n: Name, i: Int)", written: "A(Name@61,1)", fault: "is the address of an object"},
		{name: "root", types: grams, written: "[1,2]", want: "(1) (2)"},
	})
}

func TestFieldsThatRecordsMayOmit(t *testing.T) {
	const body = `case class A(id: Int) { val unit: String = "g"; var n: Int = 7 }`
	const late = "case class A(id: Int) { lazy val a: Option[Int] = f(); lazy val b: Int = g() }"
	const hidden = "class B(private val x: Any, private val xs: Seq[Any]) extends Serializable\ncase class A(x: Long, xs: List[Int]) extends B(x, xs)\nroot A"
	const passed = "class B(var key: String) extends Serializable\ncase class A(n: Int, id: String) extends B(id)\nroot A"
	const inherited = "class B(val id: String) extends Serializable\ncase class A(n: Int, override val id: String) extends B(id)\nroot A"
	check(t, []example{
		{name: "literals", types: body, written: `{"id":1} {"id":2,"unit":null,"n":3} [3] [4,"kg",5]`, want: "(1,'g',7) (2,null,3) (3,'g',7) (4,'kg',5)", note: "Gave A.unit its initial value"},
		{name: "no columns", types: body, written: "1\n2", want: "(1,'g',7) (2,'g',7)"},
		{name: "all columns", types: body, written: "1,kg,2", want: "(1,'kg',2)"},
		{name: "a header", types: body, written: "n,id\n1,2", want: "(2,'g',1)"},
		{name: "printed", types: body, written: "A(1)", want: "(1,'g',7)"},
		{name: "shown", types: body + "\ncase class C(a: A)", written: "+-+\n|a|\n+-+\n|{1}|\n+-+", want: "((1,'g',7))"},
		{name: "empty collections", types: `import scala.collection.mutable
			case class A(id: Int) {
				val a: mutable.ArrayBuffer[Int] = mutable.ArrayBuffer()
				var b: List[Int] = Nil
				var c: Option[Int] = None
				val d: Map[String, List[Int]] = Map.empty[String, List[Int]]
				val e: java.util.List[String] = new java.util.ArrayList[String]()
				var f: String = _
				var g: String = null
			}`, written: `{"id":1}`, want: "(1,(),(),(),(),(),null,null)"},
		{name: "Java's initializers", types: `class A { int id; List<String> a = new ArrayList<>(); List<String> b = f(); }`, written: `{"id":1}`, want: "(1,(),null)"},
		{name: "constants", types: events + "\nobject S extends Enumeration { val On, Off = Value }\ncase class A(id: Int) { var e: Event = Leave; var s: S.Value = S.Off }\nroot A", written: `{"id":1}`, want: "(1,Leave(),Off)"},
		{name: "computed primitives", types: "case class A(y: Int) { val twice: Int = y * 2; val is: Boolean = y }", written: `{"y":1}`, want: "(1,0,false)", note: "except where it is written as a varint"},
		{name: "computed text", types: "case class A(id: Int) { val key: String = id.toString }", written: "1", fault: "field key: A.key is computed by its class"},
		{name: "computed collection", types: "case class A(id: Int) { val all: List[Int] = List(id) }", written: `{"id":1}`, fault: "give it in the records, or leave the field out"},
		{name: "collection from a call", types: "case class A(id: Int) { val all: List[Int] = loadList() }", written: `{"id":1}`, fault: "is computed"},

		{name: "one lazy val", types: "case class A(id: Int) { lazy val a: Int = 1 }", written: `{"id":1} {"id":2,"a":0} {"id":3,"bitmap$0":true}`, want: "(1,0,false) (2,0,true) (3,0,false)"},
		{name: "lazy vals", types: late, written: `{"id":1} {"id":2,"b":5} {"id":3,"a":null,"b":6}`, want: "(1,null,0,0) (2,null,5,2) (3,(),6,3)"},
		{name: "lazy cells", types: late, written: "1,,\n2,4,\n3,,5", want: "(1,null,0,0) (2,(4),0,1) (3,null,5,2)"},

		{name: "hidden", types: hidden, written: `{"x":1,"xs":[2]}` + "\n[3,[]]", want: "(Long:1,(Int:2),1,(2)) (Long:3,(),3,())"},
		{name: "hidden in a table", types: hidden, written: "XS,X\n[2],1", want: "(Long:1,(Int:2),1,(2))"},
		{name: "hidden and computed", types: "class B(private val x: Any) extends Serializable\ncase class A(x: Long) extends B(f(x))\nroot A", written: `{"x":1}`, want: "(Long:1,1)", note: "the value of the field that hides it"},
		{name: "hidden by another type", types: "class B(private val x: String) extends Serializable\ncase class A(x: Int) extends B(f(x))\nroot A", written: `{"x":1}`, fault: "is computed"},
		{name: "passed up", types: passed, written: `{"n":1,"id":"a"} {"n":2,"key":"b"} {"n":3,"id":"c","key":"d"}`, want: "('a',1,'a') ('b',2,'b') ('d',3,'c')"},
		{name: "passed up in a table", types: passed, written: "n,key\n1,a", want: "('a',1,'a')"},
		{name: "passed up and printed", types: passed, written: "A(1,a)", want: "('a',1,'a')"},
		{name: "an inherited parameter", types: inherited, written: "A(1,a)", want: "('a',1)"},
		{name: "a copy in the body", types: "case class A(id: String) { val key = id }", written: "a", want: "('a','a')"},
		{name: "an overridden literal", types: "class B extends Serializable { val x: Int = 7 }\ncase class A(override val x: Int) extends B\nroot A", written: `{"x":1}`, want: "(7,1)"},

		{name: "left out", types: withSocket, written: `{"id":1,"s":{"a":1},"n":2} {"id":1,"n":2} [1,"x",2] [1,2]`, want: "(1,null,2) (1,null,2) (1,null,2) (1,null,2)"},
		{name: "left out of a table", types: withSocket, written: "1,2", want: "(1,null,2)"},
	})
}

func TestEnumerations(t *testing.T) {
	const split = `object Split extends Enumeration { val Train = Value("learn"); val Test = Value }` + "\nroot Seq[Split.Value]"
	check(t, []example{
		{name: "spellings", types: split, written: `["Train","learn","TEST",{"@type":"Test"},{"Test":{}},{"enumClass":"Split","value":"learn"}]`, want: "(Train,Train,Test,Test,Test,Train)"},
		{name: "no constant", types: split, written: `["Dev"]`, fault: `"Dev" is no constant of Split (Train, Test)`},
		{name: "no constant in an object", types: split, written: `[{"Dev":{}}]`, fault: "is not a Split"},
	})
}

func TestVectorsOfMLlib(t *testing.T) {
	const vector, older = "org.apache.spark.ml.linalg.Vector", "org.apache.spark.mllib.linalg.Vector"
	const field = "case class A(id: Int, v: " + vector + ")"
	const dense, sparse = "DenseVector((1,2))", "SparseVector(3,(0,2),(1,2))"
	const pair = "(1," + dense + ") (2," + sparse + ")"
	check(t, []example{
		{name: "JSON", types: vector, written: "[1,2]\n" + `{"size":3,"indices":[0,2],"values":[1,2]}`, want: dense + " " + sparse},
		{name: "Spark's JSON", types: vector, written: `[{"type":1,"size":null,"values":[1,2]},{"type":0,"size":3,"indices":[0,2],"values":[1,2]}]`, want: dense + " " + sparse},
		{name: "an array of arrays", types: vector, written: "[[1,2],[1,2]]", want: dense + " " + dense},
		{name: "rows", types: vector, written: "1,2\n1,2", want: dense + " " + dense},
		{name: "lines", types: vector, written: "[1.0,2.0]\n(3,[0,2],[1.0,2.0])\n(3,[0,2],[1.0,2.0])", want: dense + " " + sparse + " " + sparse},
		{name: "a printed list", types: vector, written: "Array([1.0,2.0], (3,[0,2],[1.0,2.0]))", want: dense + " " + sparse},
		{name: "cells", types: field, written: "1;[1.0,2.0]\n2;(3,[0,2],[1.0,2.0])", want: pair},
		{name: "shown", types: field, written: "+-+-+\n|id|v|\n+-+-+\n|1|[1.0,2.0]|\n|2|(3,[0,2],[1.0,2.0])|\n+-+-+", want: pair},
		{name: "Python's", types: field, written: "[Row(id=1, v=DenseVector([1.0, 2.0])), Row(id=2, v=SparseVector(3, {0: 1.0, 2: 2.0}))]", want: pair},
		{name: "points", types: "org.apache.spark.ml.feature.LabeledPoint", written: "(1.0,[1.0,2.0])\n(2.0,(3,[0,2],[1.0,2.0]))", want: pair},
		{name: "dense by its type", types: "org.apache.spark.ml.linalg.DenseVector", written: `{"size":1,"indices":[],"values":[]}`, fault: "the vector is sparse"},
		{name: "incomplete", types: vector, written: `{"size":3,"values":[1]}`, fault: "the vector is incomplete"},
		{name: "negative size", types: older, written: `{"size":-1,"indices":[],"values":[]}`, fault: "a negative size"},
		{name: "uneven", types: older, written: `{"size":3,"indices":[0],"values":[]}`, fault: "more or fewer indices than values"},
		{name: "too many", types: older, written: `{"size":1,"indices":[0,0],"values":[1,1]}`, fault: "more indices than its size"},
		{name: "outside", types: vector, written: `{"size":3,"indices":[3],"values":[1]}`, fault: "an index outside its size, for which Spark throws IllegalArgumentException"},
		{name: "unordered", types: vector, written: `{"size":3,"indices":[1,1],"values":[1,2]}`, fault: "indices that do not rise"},
		{name: "unordered in mllib", types: older, written: `{"size":3,"indices":[5,1],"values":[1,2]}`, want: "SparseVector(3,(5,1),(1,2))"},
	})
}

func TestLibraryTimes(t *testing.T) {
	const joda = "org.joda.time.DateTime"
	check(t, []example{
		{name: "zoned", types: "java.time.ZonedDateTime", written: "2024-01-31T10:00:00+01:00[Europe/Paris]\n2024-01-31 10:00:00.5 +0200\n2024-01-31 10:00",
			want: "2024-01-31T10:00+01:00[Europe/Paris] 2024-01-31T10:00:00.500+02:00 2024-01-31T10:00Z"},
		{name: "printed", types: "(java.time.ZonedDateTime, java.time.Duration)", written: "(2024-01-31T10:00Z[UTC],PT90M)", want: "(2024-01-31T10:00Z[UTC],PT1H30M)"},
		{name: "clock", types: "java.time.LocalTime", written: "1:05 PM\n09:00:01", want: "13:05 09:00:01"},
		{name: "clock with a zone", types: "java.time.LocalTime", written: "13:05Z", fault: "write it as 23:59:00"},
		{name: "year", types: "Seq[java.time.Year]", written: `[2024,"12"]`, want: "(2024,12)"},
		{name: "Joda's text", types: joda, written: "2024-01-31T10:00:00.1239+02:00\n20240131\n1000", want: "2024-01-31T08:00:00.123Z 2024-01-31T00:00:00.000Z 1970-01-01T00:00:01.000Z", note: "to the millisecond"},
		{name: "Joda's numbers", types: "Seq[" + joda + "]", written: "[20240131,-1]", want: "(1970-01-01T05:37:20.131Z,1969-12-31T23:59:59.999Z)"},
		{name: "Joda's local time", types: "org.joda.time.LocalDateTime", written: "2024-01-31T10:00:00.1239", want: "2024-01-31T10:00:00.123"},
	})
}

func TestRows(t *testing.T) {
	const amounts = "ds ARRAY<DECIMAL(4,2)>\nroot Row"
	check(t, []example{
		{name: "scale", types: amounts, written: `{"ds":[1,1.5,9.995,-0.005,0.004,5e-3,5e-9,1e1,-99.994]}`, want: "((1.00,1.50,10.00,-0.01,0.00,0.01,0.00,10.00,-99.99))", note: "Rounded decimals"},
		{name: "precision", types: amounts, written: `{"ds":[99.995]}`, fault: "does not fit decimal(4,2)"},
		{name: "microseconds", types: "at TIMESTAMP\nroot (java.sql.Timestamp, Row)", written: `["2024-01-31 10:00:00.1234567",{"at":"2024-01-31 10:00:00.1234567"}]`,
			want: "(2024-01-31 10:00:00.1234567,(2024-01-31 10:00:00.123456))"},
	})
}

func TestEqualityOfKeys(t *testing.T) {
	const sorted = "scala.collection.immutable.TreeSet"
	check(t, []example{
		{name: "Scala's numbers", types: "Set[Any]", written: `[1,1.0,"1",true,4294967296,4294967296.0,0,-0.0,0.5,0.5]`, want: "(Int:1,'1',Boolean:true,Long:4294967296,Int:0,Double:0.5)"},
		{name: "Java's numbers", types: "java.util.Set[Object]", written: "[1,1.0,1]", want: "(Int:1,Double:1)"},
		{name: "variants", types: events + "\nroot Set[Event]", written: `["Leave",{"url":"a"},{},{"Click":"a"},{"url":"b"}]`, want: "(Leave(),Click('a'),Click('b'))"},
		{name: "sides", types: "Set[Either[Int, Int]]", written: `[{"Left":1},{"Right":1},{"Left":1}]`, want: "(Left(1),Right(1))"},
		{name: "value classes", types: "class G(val value: Double) extends AnyVal\nroot Set[G]", written: "[0.0,-0.0,1]", want: "((0),(1))"},
		{name: "only parameters", types: "case class A(id: Int) { lazy val n: Int = 0 }\nroot Set[A]", written: `[{"id":1,"n":1},{"id":1}]`, want: "((1,1,true))"},
		{name: "buffers", types: "Set[scala.collection.mutable.ArrayBuffer[Int]]", written: "[[1],[1]]\n[]", want: "((1)) ()"},
		{name: "deques", types: "Set[java.util.ArrayDeque[Integer]]", written: "[[1],[1]]\n[]", want: "((1),(1)) ()"},
		{name: "sorted doubles", types: sorted + "[Double]", written: "[0.0,-0.0,NaN,NaN]", want: "(0,-0,NaN)"},
		{name: "sorted decimals", types: "java.util.TreeMap[java.math.BigDecimal, String]", written: `{"1.0":"a","1.00":null}`, want: "(1.0,null)"},
		{name: "a null key", types: sorted + "[String]", written: `["a",null]`, fault: "field [1]: the key is null, for which " + sorted + " throws NullPointerException"},
		{name: "a null in a deque", types: "java.util.Deque[String]", written: `["a",null]`, fault: "java.util.ArrayDeque throws NullPointerException"},
	})
}
