package jvm_test

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"

	"github.com/kryoscope/kryoscope/codec/internal/vectors"
	"github.com/kryoscope/kryoscope/codec/jvm"
)

// cornerCases returns what random records seldom reach. Each declares a package of its own, so
// that all can be compiled together.
func cornerCases() []vectors.Case {
	return append([]vectors.Case{
		vectorShapes(), scalaCollisions(), scalaKeys(), treeBins(), javaKeys(), numbers(), times(),
		listsByTheirFields(), widerIDs(), sharedFields(), javaClasses(), longStrings(), shortFields(), passedOn(),
	}, roots()...)
}

func scalaCase(name string, classes ...string) vectors.Case {
	types := "package " + name + "\n"
	for _, class := range classes {
		types += "@SerialVersionUID(1L) " + class + "\n"
	}
	return vectors.Case{Name: name, Types: types, Root: name + ".R", Register: []string{name + ".R"}}
}

// javaCase takes UID in the source for a declaration of serialVersionUID.
func javaCase(name, source string) vectors.Case {
	source = strings.ReplaceAll(source, "UID;", "private static final long serialVersionUID = 1L;")
	types := "package " + name + ";\nimport java.io.Serializable;\nimport java.math.*;\nimport java.time.*;\nimport java.util.*;\n" + source
	return vectors.Case{Name: name, Types: types, Root: name + ".R", Register: []string{name + ".R"}}
}

func array(items ...string) string { return "[" + strings.Join(items, ",") + "]" }

func ArrayOf(n int, item func(i int) string) string {
	items := make([]string, n)
	for i := range items {
		items[i] = item(i)
	}
	return array(items...)
}

func quoted(texts ...string) string {
	return ArrayOf(len(texts), func(i int) string { return `"` + texts[i] + `"` })
}

func objectOf(n int, key func(i int) string) string {
	pairs := ArrayOf(n, func(i int) string { return `"` + key(i) + `":` + strconv.Itoa(i) })
	return "{" + pairs[1:len(pairs)-1] + "}"
}

// row is one record, as its fields in order.
func row(fields ...string) string { return array(fields...) + "\n" }

// colliding returns the i-th of 128 strings that have one hash code.
func colliding(i int) string {
	return strings.NewReplacer("0", "Aa", "1", "BB").Replace(fmt.Sprintf("%07b", i*37%128))
}

func vectorShapes() vectors.Case {
	c := scalaCase("shapes", "case class R(v: Vector[Short])")
	for _, size := range []int{0, 1, 32, 33, 64, 65, 1024, 1025, 1056, 1057, 2049, 32768, 32769, 66593} {
		c.Records += row(ArrayOf(size, func(i int) string { return strconv.Itoa(i % 251) }))
	}
	c.Register = append(c.Register, jvm.Immutable+"Vector", "[[Ljava.lang.Object;")
	return c
}

func scalaCollisions() vectors.Case {
	c := scalaCase("collisions", "case class R(s: Set[String], m: Map[String, Int])")
	for _, size := range []int{4, 5, 9, 40} {
		for _, every := range []int{size + 1, 3} {
			key := func(i int) string {
				if i%every == every-1 {
					return "k" + strconv.Itoa(i)
				}
				return colliding(i)
			}
			c.Records += row(ArrayOf(size, func(i int) string { return strconv.Quote(key(i)) }), objectOf(size, key))
		}
	}
	return c
}

func scalaKeys() vectors.Case {
	c := scalaCase("keys", "case class K(a: Long, b: Double, c: String, d: Boolean, e: Char)", "case class E()",
		`case class R(k: Set[K], t: Set[(Int, E, Option[Long])], d: Set[Double], f: Set[Float], n: Set[BigDecimal], i: Set[BigInt],
		  l: Set[List[Int]], v: Set[Vector[Long]], s: Set[Set[Int]], m: Set[Map[String, Int]], x: Set[(BigDecimal, String)])`)
	sequences := "[[],[1],[1,1],[1,2],[1,1,1],[2,4,6],[2,4,7],[0,5,0,9,3,8]]"
	c.Records = row(
		ArrayOf(9, func(i int) string { return fmt.Sprintf(`[%d,%d.5,"é😀%d",%t,"x"]`, (i-4)<<(4*i), i, i, i%2 == 0) }),
		"[[1,{},null],[2,{},-1],[3,{},5000000000],[4,{},0],[5,{},7],[6,{},null]]",
		`[1,-1,0.5,0.1,1e10,1e19,9223372036854775808,-9223372036854775808,1e300,"Infinity",-0.0]`,
		`[1,-1,0.5,0.1,1e10,1e19,3e38,"-Infinity","NaN",2147483648]`,
		quoted("0.00", "1.50", "-0.1", "100", "1E+25", "-12345678901.000", "0.12345678901234567890123", "1E-400", "1E+5000", "123456789012345678901234567890"),
		quoted("0", "-1", "1024", "5000000000", "-9223372036854775808", "9223372036854775808", "-123456789012345678901234567890"),
		sequences, sequences, "[[],[0],[1],[1,2],[0,3,4],[1,2,3,4,5,6]]",
		ArrayOf(7, func(i int) string { return objectOf(i, strconv.Itoa) }),
		ArrayOf(5, func(i int) string { return fmt.Sprintf(`["%d.25","a"]`, i) }))
	return c
}

func treeBins() vectors.Case {
	c := javaCase("bins", "class R implements Serializable { UID; Map<String, Integer> s; HashSet<Integer> i; Set<Long> l; Set<UUID> u; }")
	random := rand.New(rand.NewPCG(1, 2))
	for _, size := range []int{8, 9, 10, 11, 12, 30, 49, 100, 128} {
		spread := 1 + random.IntN(3)
		c.Records += row(objectOf(size, colliding),
			ArrayOf(size*3, func(i int) string { return strconv.Itoa(i*7919%1009<<6 + random.IntN(spread)) }),
			ArrayOf(size, func(i int) string { return strconv.Itoa((i*53%131-60)<<32 | (i*53%131-60)&0xffffffff ^ i%spread<<6) }),
			ArrayOf(size, func(i int) string { return fmt.Sprintf(`"%08x-0000-0000-0000-0000%08[1]x"`, uint32(i*0x3b9aca07)) }))
	}
	zeroHashes := ArrayOf(60, func(i int) string { return strconv.Itoa(i * (1<<32 + 1)) })
	c.Records += row("{}", "[]", strings.Replace(zeroHashes, "[0,", "[null,", 1), "[]") + row("{}", "[]", strings.Replace(zeroHashes, "]", ",null]", 1), "[]")
	return c
}

func javaKeys() vectors.Case {
	c := javaCase("javakeys", `class R implements Serializable { UID; Set<Double> d; Set<Long> l; Set<BigDecimal> n; Set<BigInteger> i;
		Set<Instant> t; Set<LocalDate> day; Set<LocalDateTime> at; Set<Date> date; Set<List<String>> lists; Set<Map<String, Integer>> maps; }`)
	instants := quoted("1970-01-01T00:00:00Z", "1969-12-31T23:59:59.999Z", "2024-02-29T12:00:00.5Z", "2262-01-01T00:00:01Z")
	c.Records = row(`[1,-1,0.5,0.1,"NaN",-0.0,0.0]`, "[-1,0,5000000000,null,-7]", quoted("1.0", "1.00", "-5", "123456789012345678901234.5"),
		quoted("0", "-1", "4294967296", "-123456789012345678901234567890"), instants, quoted("0001-01-01", "2024-02-29", "2048-12-31", "1999-07-04"),
		quoted("2024-02-29T00:00:00", "2024-02-29T23:59:59.000000001", "1900-01-01T01:02:00"), instants,
		`[[],["a"],["a",null],["b","c"]]`, ArrayOf(4, func(i int) string { return objectOf(i, strconv.Itoa) }))
	return c
}

func numbers() vectors.Case {
	c := scalaCase("numbers", "case class R(a: BigInt, b: BigInt, c: java.math.BigInteger, d: BigDecimal, e: java.math.BigDecimal)")
	for _, n := range []string{"0", "-1", "16", "17", "-128", "255", "1024", "-1025", "-9223372036854775808", "9223372036854775808", "-340282366920938463463374607431768211456"} {
		c.Records += quoted(n, n, n, n, n+"E-2") + "\n"
	}
	c.Records += quoted("1", "1", "1", "0.0000000000000001", "0.00000000000000001") + "\n"
	return c
}

func times() vectors.Case {
	c := scalaCase("times", "case class R(a: java.sql.Date, b: java.sql.Timestamp, c: java.time.LocalDateTime, d: java.time.Instant, e: java.time.Instant)")
	clocks := []string{"00:00:00", "07:00:00", "07:08:00", "07:08:09", "23:59:59.999999999"}
	for i, day := range []string{"1970-01-01", "0001-01-01", "1200-02-29", "1582-10-04", "1582-10-15", "1969-12-31", "9999-12-31"} {
		clock := clocks[i%len(clocks)]
		c.Records += quoted(day, day+" "+clock, day+"T"+clock, day+"T"+clock+"Z", day+"T"+clock+"Z") + "\n"
	}
	return c
}

// listsByTheirFields registers classes that Spark would have registered itself.
func listsByTheirFields() vectors.Case {
	c := scalaCase("cells", "case class R(a: List[List[String]], b: Seq[Option[Int]], c: BigDecimal)")
	c.Register = []string{"scala.None$", "java.lang.String", jvm.Immutable + "$colon$colon", "cells.R", "java.lang.Integer",
		"scala.None$", jvm.Immutable + "Nil$", "java.io.File", "scala.math.BigDecimal", "scala.Some"}
	c.Records = row("[]", "[]", "1") + row(`[[],["a",""],[""],null]`, "[1,null,null]", "null") + row("null", ArrayOf(200, strconv.Itoa), "2.5")
	return c
}

// widerIDs registers enough classes for their IDs, and Spark's, to take a second byte.
func widerIDs() vectors.Case {
	const count = 84
	classes, fields := make([]string, count), ""
	var register []string
	for i := range classes {
		classes[i], fields = fmt.Sprintf("case class C%d(n: Int)", i), fields+fmt.Sprintf("f%d: C%[1]d, ", i)
		register = append(register, "wide.C"+strconv.Itoa(i))
	}
	c := scalaCase("wide", append(classes, "case class R("+fields+"o: Option[(Int, String)])")...)
	c.Register = register[1:]
	c.Records = strings.Repeat("["+strings.Repeat("[7],", count)+`[1,"a"]]`+"\n", 2)
	return c
}

func sharedFields() vectors.Case {
	c := scalaCase("sharing", "final case class P(s: String, n: Option[Long])",
		"case class R(a: String, b: List[P], c: Seq[P], fresh: P, d: Array[java.lang.Long], e: Map[String, BigDecimal])")
	c.Shared = []string{"R.a", "R.b", "R.c", "R.d", "R.e"}
	points := ArrayOf(150, func(i int) string { return fmt.Sprintf(`["p%d",%d]`, i%140, 1000+i%2) })
	c.Records = strings.Repeat(row(`"p1"`, points, points, `["p1",1001]`, "[1000,1000,5]", `{"p2":"1.5","p3":"1.5"}`), 3)
	return c
}

func javaClasses() vectors.Case {
	c := javaCase("classes", `enum Op { ADD { int f() { return 1; } }, NONE, MUL { int f() { return 2; } }; int f() { return 0; } }
		enum Size { S, M }
		class Base { int lost; }
		class Middle extends Base implements Serializable { UID; String name; transient long cached; }
		final class Leaf extends Middle { UID; public static class Inner implements Serializable { UID; } Inner[] inner; char c; }
		class R extends Middle { UID; Op op; Op[] ops; Size[][] sizes; Leaf[] leaves; Leaf leaf; R next; ArrayList<Op> list; Boolean flag; }`)
	c.Register = []string{"classes.Op", "[Lclasses.Leaf;", "classes.R"}
	c.Records = `{"lost":1,"name":"a","cached":2,"op":"MUL","ops":["ADD","NONE","MUL",null,"ADD"],"sizes":[["S","M","S"],null,[]],` +
		`"leaves":[{"lost":0,"name":"","cached":0,"inner":[{},null],"c":"é"},null],"list":["NONE"],"flag":true,"next":{"lost":0,"cached":0}}` + "\n"
	return c
}

// passedOn has one String in two fields, since a constructor passes it on. There are more such
// strings in a record than Seen finds without a map.
func passedOn() vectors.Case {
	c := scalaCase("twins", "abstract class Base(title: String) extends Serializable { def shown = title }",
		"case class Part(title: String) extends Base(title)", "case class R(own: String, parts: List[Part]) { val again: String = own }")
	parts := ArrayOf(12, func(i int) string { return fmt.Sprintf(`{"title":"p%d"}`, i%5) })
	c.Records = strings.Repeat(`{"own":"p1","parts":`+parts+"}\n"+`{"own":null,"parts":[{"title":""}]}`+"\n", 2)
	return c
}

// shortFields puts each kind of character at each place of a text that is short, or nearly so. Its
// fields are more than one run has room for, and its records end all over Kryo's buffer.
func shortFields() vectors.Case {
	c := scalaCase("runs", "case class R(a: String, b: String, c: String, d: String, e: String, f: String, g: String, "+
		"h: Boolean, i: Byte, j: Short, k: Char, l: Int, m: Long, n: Float, o: Double, p: String)")
	for size := range 19 {
		for at := range size + 1 {
			with := func(odd string) string {
				return `"` + strings.Repeat("x", at) + odd + strings.Repeat("y", size-at) + `"`
			}
			n := strconv.Itoa(at - size/2)
			c.Records += row(with(""), with("é"), with("北"), with(`\u007f`), with(`\ud800`), with("😀"), with(`\u0000`),
				strconv.FormatBool(at%2 == 0), n, n, `"\uffee"`, n, n, n, n, []string{"null", `"保密保密保"`, `"éééééééé"`}[at%3])
		}
	}
	return c
}

// longStrings crosses the end of Kryo's buffer with each kind of write, and Java's short length.
func longStrings() vectors.Case {
	c := scalaCase("text", "case class R(s: String, n: Array[Long], b: Array[Byte], t: java.time.LocalDateTime)")
	for i := range 400 {
		text := strings.Repeat([]string{"a", "é", "中", "😀", `\u0000`, `\ud800x`}[i%6], i*i%700)
		if i%100 == 99 {
			text = strings.Repeat("x", 65534+i/100)
		}
		c.Records += row(`"`+text+`"`, ArrayOf(i%64, func(j int) string { return strconv.Itoa(1 << j) }),
			ArrayOf(i*7%90, strconv.Itoa), `"2024-02-29T07:08:09.5"`)
	}
	return c
}

func roots() (cases []vectors.Case) {
	for _, root := range [][2]string{
		{"(Int, Long)", "[1,2]"}, {"(Double, Char)", `[1.5,"x"]`}, {"(Boolean, Int)", "[true,300]"}, {"Tuple1[Long]", "[5]"},
		{"(Float, Int)", "[1,2]"}, {"(String, (Int, Int))", `["a",[1,2]]`}, {"Array[(Long, Double)]", "[[1,2],null]"},
		{"Long", "5"}, {"String", `""`}, {"Array[Array[Float]]", "[[1],[]]"},
	} {
		cases = append(cases, vectors.Case{Name: root[0], Root: root[0], Records: strings.Repeat(root[1]+"\n", 3)})
	}
	return cases
}
