package datasets

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/internal/vectors"
)

// Cases returns the cases whose results are committed. No two declare the same class.
func Cases() []vectors.Case {
	return slices.Concat(typeCases(), classCases(), encodingCases(), refusedCases())
}

// scala declares the root R, and any other classes, in a package of their own.
func scala(name, types, records string) vectors.Case {
	pkg := "ds." + strings.ReplaceAll(name, " ", "_")
	return vectors.Case{Name: name, Types: "package " + pkg + "\n" + types, Root: pkg + ".R", Records: records}
}

func java(name, types, records string) vectors.Case {
	c := scala(name, "", records)
	c.Types = strings.TrimSpace(c.Types) + ";\nimport java.util.*;\n" + types
	return c
}

// inModel is for a root inside the class Model, where Spark's side looks for subclasses.
func inModel(c vectors.Case) vectors.Case {
	c.Root = strings.TrimSuffix(c.Root, "R") + "Model.R"
	return c
}

func batchesOf(rows string, c vectors.Case) vectors.Case {
	c.Conf = map[string]string{conf.ColumnarBatchSize: rows}
	return c
}

func lines(n int, line func(i int) string) string {
	var text strings.Builder
	for i := range n {
		text.WriteString(line(i) + "\n")
	}
	return text.String()
}

func typeCases() []vectors.Case {
	return []vectors.Case{
		scala("primitives", "case class R(z: Boolean, b: Byte, s: Short, i: Int, l: Long, f: Float, d: Double)",
			`{"z":true,"b":-1,"s":-2,"i":-3,"l":-4,"f":-0.0,"d":"NaN"}`+"\n"+`{"z":false,"b":127,"s":300,"i":70000,"l":5000000000,"f":1.5,"d":2.5}`),
		scala("nulls", "case class R(a: Option[Int], b: java.lang.Long, c: String, d: Option[BigDecimal], e: Seq[Option[Short]], @transient f: Int)",
			`{"a":null,"b":null,"c":null,"d":null,"e":[1,null],"f":7}`+"\n"+`{"a":1,"b":2,"c":"男\ud800","d":null,"e":null,"f":8}`),
		scala("decimals", "case class R(a: BigDecimal, b: BigInt, c: List[java.math.BigDecimal])",
			`{"a":"1.5","b":"-128","c":["0.0000000000000000005","-0.0000000000000000015","1E-60"]}`+"\n"+`{"a":"1.50","b":"12345678901234567890123","c":["1E+19",null]}`),
		scala("huge decimal", "case class R(a: BigDecimal)", `{"a":"99999999999999999999.9999999999999999995"}`),
		scala("times", "import java.time._\ncase class R(a: java.sql.Date, b: java.sql.Timestamp, c: Instant, d: LocalDate, e: LocalDateTime)",
			`{"a":"1500-03-01","b":"1582-10-10 01:02:03.123456789","c":"1969-12-31T23:59:59.999999999Z","d":"1582-10-10","e":"2024-02-29T12:00:00"}`),
		scala("nested", "case class P(x: Int, s: String)\ncase class R(p: P, ps: Vector[P], t: (Byte, Option[P]), bytes: Array[Byte], grid: Array[Array[Int]])",
			`{"p":{"x":1,"s":"a"},"ps":[{"x":2,"s":""},null],"t":[1,null],"bytes":[1,-1],"grid":[[1,2,3],[]]}`),
		scala("hashed", "case class R(s: Set[String], m: Map[Int, Boolean])",
			`{"s":["a","b","c","d","e","f"],"m":{"1":true,"2":false,"3":true,"40":true,"500":false}}`),
		java("bean", `public class R {
			public enum Level { LOW, HIGH }
			long id; String url; boolean open; Level level; Map<String, Integer> counts; int unread;
			public long getId() { return id; }
			public String getURL() { return this.url; }
			public boolean isOpen() { return open; }
			public Level getLevel() { return level; }
			public Map<String, Integer> getCounts() { return counts; }
		}`, `{"id":1,"url":"u","open":true,"level":"HIGH","counts":{"z":1,"a":null},"unread":5}`),
		{Name: "long root", Root: "Long", Records: "1\n2\n3\n"},
		{Name: "pair root", Root: "(Long, String)", Records: "[1,\"a\"]\n[2,null]\n"},
		{Name: "array root", Root: "Array[Int]", Records: "[1,2]\n[]\n"},
		{Name: "data frame", Types: "id BIGINT, `unit price` DECIMAL(10,2), big DECIMAL(20,0), day DATE, m MAP<STRING,INT>, s STRUCT<a: ARRAY<DECIMAL(5,1)>>",
			Records: `{"id":1,"unit price":-1.005,"big":5,"day":"2020-01-31","m":{"e":1,"d":2,"c":3,"b":4,"a":5},"s":{"a":[1.5,null]}}` + "\n" + `{"id":2,"unit price":3}`},
	}
}

const imports = "import java.time._\nimport org.apache.spark.ml.linalg._\nimport scala.collection.{immutable, mutable}\n"

// classCases have the declarations and the library's types that an encoder has a rule for.
func classCases() []vectors.Case {
	const sparse = `{"size":9,"indices":[1,4,7],"values":[0.5,-0.0,2]}`
	return []vectors.Case{
		scala("generic", "case class Box[T](item: T, more: List[T])\ncase class R(n: Box[Int], s: Box[Box[String]])",
			`{"n":{"item":1,"more":[2]},"s":{"item":{"item":"a","more":[]},"more":[null]}}`),
		scala("value classes", "class G(val n: Int) extends AnyVal\ncase class N(s: String) extends AnyVal\ncase class R(g: G, n: N, o: Option[N], l: Seq[N])",
			`{"g":1,"n":"a","o":"b","l":["c"]}`),
		scala("enumeration", "object S extends Enumeration { val X = Value; val Y = Value(\"why\"); val a_b = Value(7) }\ncase class R(s: S.Value, l: Seq[S.Value], d: java.time.Month)",
			`{"s":"X","l":["Y","a_b",null],"d":"MAY"}`),
		scala("body", "abstract class A(val id: Long, var m: Int) extends Serializable\n"+
			"case class R(m2: Int, s: String) extends A(5, m2) { val unit = \"g\"; var n: Int = 3; lazy val big: Boolean = m2 > 1 }", `{"m2":1,"s":"a"}`),
		scala("inherited parameter", "abstract class A(val id: Long) extends Serializable\ncase class R(s: String, override val id: Long) extends A(id)", `{"s":"a","id":2}`),
		scala("collections", imports+"case class R(a: mutable.ArrayBuffer[Int], b: mutable.ListBuffer[String], c: IndexedSeq[Long], d: mutable.Set[String], "+
			"e: mutable.LinkedHashSet[Int], f: immutable.TreeSet[String], g: mutable.Map[String, Int], h: mutable.LinkedHashMap[Int, Int], i: mutable.TreeMap[Int, Int])",
			`{"a":[2,1],"b":["x"],"c":[3],"d":["q","a","zz","k"],"e":[9,1,5],"f":["b","a"],"g":{"one":1,"two":2,"three":3},"h":{"9":1,"2":2},"i":{"9":1,"2":2}}`),
		scala("mutable sets", imports+"case class R(l: Seq[mutable.Set[Int]])", `{"l":[[1]]}`),
		scala("intervals", imports+"case class R(d: Duration, p: Period, l: Seq[Period], o: Option[Duration])", lines(40, func(i int) string {
			return fmt.Sprintf(`{"d":"PT-1.0000%02d5S","p":"P-1Y%dM3D","l":["P14M",null],"o":%s}`, i, i, []string{"null", `"PT1H"`}[i%2])
		})),
		scala("vectors", imports+"case class R(v: Vector, l: Seq[Vector], d: DenseVector, s: SparseVector, p: org.apache.spark.mllib.regression.LabeledPoint)",
			`{"v":[1,2],"l":[[],`+sparse+`,null],"d":{"values":[3]},"s":`+sparse+`,"p":{"label":1,"features":[4]}}`+"\n"+`{"v":`+sparse+`,"l":[],"d":null,"s":null,"p":null}`),
		{Name: "vector root", Root: "org.apache.spark.ml.linalg.Vector", Records: sparse + "\n[1.5]\n"},
		{Name: "edge root", Root: "org.apache.spark.graphx.Edge[Int]", Records: `{"srcId":1,"dstId":2,"attr":3}`},
		inModel(java("parents", `public class Model {
			public static class Sub extends R { int more; public int getMore() { return more; } }
			public static class Box<T> { T item; public T getItem() { return item; } }
			public static class Stop { String name; public String getName() { return name; } }
			public static class Port extends Stop { int berth; public int getBerth() { return berth; } }
			public static class R {
				Stop stop; Box<Long> box; LinkedList<Integer> list; TreeMap<String, Integer> sorted; LinkedHashMap<String, Integer> linked;
				public Stop getStop() { return stop; }
				public Box<Long> getBox() { return box; }
				public LinkedList<Integer> getList() { return list; }
				public TreeMap<String, Integer> getSorted() { return sorted; }
				public LinkedHashMap<String, Integer> getLinked() { return linked; }
			}
		}`, `{"@type":"R","stop":{"@type":"Stop","name":"a"},"box":{"item":1},"list":[2,1],"sorted":{"b":1,"a":2},"linked":{"b":1,"a":2}}`+"\n"+
			`{"@type":"Sub","stop":{"@type":"Port","name":"b","berth":4},"box":null,"list":[],"sorted":{},"linked":{},"more":5}`)),
	}
}

func encodingCases() []vectors.Case {
	everyEncoding := func(name string) vectors.Case {
		return scala(name, "case class R(run: Int, word: String, flag: Boolean, near: Int, far: Long, gaps: Option[Long], wraps: Int, ratio: Double)",
			lines(70, func(i int) string {
				return fmt.Sprintf(`{"run":%d,"word":"w%d","flag":%t,"near":%d,"far":%d,"gaps":%s,"wraps":%d,"ratio":1}`,
					i/30, i%3, i%3 == 0, 2*i*i, int64(i)*100+1<<40, []string{"null", "9", "900000"}[i%3], int32(1<<31-30+int64(i)))
			}))
	}
	plain := everyEncoding("uncompressed")
	plain.Conf = map[string]string{conf.ColumnarCompressed: "false"}
	distinct := func(name string, n int) vectors.Case {
		return batchesOf("200000", scala(name, "case class R(n: Long)", lines(3*n, func(i int) string { return fmt.Sprintf(`{"n":%d}`, i%n*1000) })))
	}
	return []vectors.Case{
		everyEncoding("encodings"), plain, batchesOf("32", everyEncoding("short batches")),
		distinct("full dictionary", 32767), distinct("overflowing dictionary", 32768),
		scala("large values", "case class R(s: String, d: BigDecimal)", lines(45, func(i int) string {
			return fmt.Sprintf(`{"s":"%0*d","d":%[2]d}`, 104_846, i)
		})),
		batchesOf("1", scala("sampled batches", "case class R(n: Int)", lines(450, func(i int) string { return fmt.Sprintf(`{"n":%d}`, i) }))),
		wide("sampled statistics", 130), wide("sampled columns", 450),
	}
}

func wide(name string, columns int) vectors.Case {
	list := func(item func(i int) string) string {
		return strings.ReplaceAll(strings.TrimSpace(lines(columns, item)), "\n", ",")
	}
	return vectors.Case{
		Name:  name,
		Types: list(func(i int) string { return fmt.Sprintf("c%d %s", i, []string{"INT", "STRING", "DECIMAL(30,2)"}[i%3]) }),
		Records: lines(3, func(row int) string {
			return "{" + list(func(i int) string {
				return fmt.Sprintf([]string{`"c%d":%d`, `"c%d":"%d"`, `"c%d":%d`}[i%3], i, i*(row*i%2+1))
			}) + "}"
		}),
	}
}

func refusedCases() []vectors.Case {
	return []vectors.Case{
		scala("a char", "case class R(c: Char)", `{"c":"a"}`),
		scala("a uuid", "case class R(id: java.util.UUID)", `{"id":null}`),
		scala("util date", "case class R(at: java.util.Date)", `{"at":null}`),
		scala("java list", "case class R(l: java.util.List[String])", `{"l":[]}`),
		scala("recursion", "case class R(next: Option[R])", `{"next":null}`),
		scala("plain class", "class P(val x: Int)\ncase class R(p: P)", `{"p":null}`),
		scala("keyword", "case class R(default: Int)", `{"default":1}`),
		scala("digit first", "case class R(`1st`: Int)", `{"1st":1}`),
		scala("big integers", "case class R(l: Seq[BigInt])", `{"l":[1]}`),
		java("generic array", "public class R { List<String>[] a; public List<String>[] getA() { return a; } }", `{"a":[]}`),
		scala("sealed trait", "sealed trait E\ncase class A(n: Int) extends E\ncase class R(e: E)", `{"e":null}`),
		scala("inner enumeration", "object M { object S extends Enumeration { val X = Value } }\ncase class R(s: M.S.Value)", `{"s":"X"}`),
		scala("any", "case class R(a: Any)", `{"a":1}`),
		scala("boxed plain value", "class G(val n: Int) extends AnyVal\ncase class R(l: Seq[G])", `{"l":[]}`),
		scala("iterable", "case class R(l: Iterable[Int])", `{"l":[]}`),
		scala("local time", "case class R(t: java.time.LocalTime)", `{"t":null}`),
		scala("joda", "case class R(d: org.joda.time.LocalDate)", `{"d":null}`),
		scala("long period", "case class R(p: java.time.Period)", `{"p":"P200000000Y"}`),
		java("queue", "public class R { Queue<String> q; public Queue<String> getQ() { return q; } }", `{"q":[]}`),
		scala("null key", "case class R(m: Map[String, Int])", `{"m":[[null,1]]}`),
	}
}
