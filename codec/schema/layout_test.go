package schema

import (
	"fmt"
	"slices"
	"testing"
)

// The fields' names, classes and flags are those that javap shows for scalac 2.12 and 2.13, and javac.
func TestFieldsAreTheCompilers(t *testing.T) {
	const (
		events = "sealed trait Ev; case class Click(n: Int) extends Ev; case object Leave extends Ev\n"
		grams  = "class Grams(val value: Int) extends AnyVal; case class Id[T](t: T) extends AnyVal\n"
		parent = "abstract class S(val n: Int, val m: Int, var w: Int)\n"
		object = " as java.lang.Object"
	)
	for _, c := range []struct{ name, source, root, want string }{
		{"a sealed trait", events + "case class A(e: Ev, l: Leave.type)", "A", "e: Ev{Click|Leave.type}, l: Leave.type"},
		{"subclasses at any depth, once each", "trait P; trait L extends P; trait R extends P; class X extends L with R; class Y extends X; case class A(p: P, x: X, y: Y)",
			"A", "p: P{X|Y}, x: X{X|Y}, y: Y"},
		{"a generic parent", `sealed trait T[+V]; case class Leaf[W](w: W) extends T[W]; case class Many[W](w: W) extends T[List[W]]
			case class Num(n: Int) extends T[Int]; case object No extends T[Nothing]; case class A(s: T[String], l: T[List[Int]], i: T[Int])`, "A",
			"s: T[String]{Leaf[String]|No.type}, l: T[List[Int]]{Leaf[List[Int]]|Many[Int]|No.type}, i: T[Int]{Leaf[Int]|Num|No.type}"},
		{"an interface", "interface I {} enum E implements I { X } record R(int n) implements I {} class A { I i; }", "A", "i: I{E|R}"},
		{"what says little", "case class A(a: Any, n: Number, l: List[_], w: Array[_], r: Array[AnyRef])", "A",
			"a: Any" + object + ", n: java.lang.Number as java.lang.Number, l: List[Any], w: Array[Any]" + object + ", r: Array[AnyRef]"},
		{"Java's wildcards and raw types", "class A { List<? extends Number> n; List<? super Long> s; Map m; }", "A",
			"n: java.util.List[java.lang.Number], s: java.util.List[java.lang.Object], m: java.util.Map[java.lang.Object, java.lang.Object]"},
		{"the library's classes", `import org.apache.spark.graphx._; import org.apache.spark.mllib.linalg._; import java.time._
			case class A(id: VertexId, e: Edge[Int], v: Vector, d: DayOfWeek, x: Either[Int, Long])`, "A",
			"id: Long, e: Edge[Int], v: Vector{DenseVector|SparseVector}, d: DayOfWeek, x: Either[Int, Long]{Left[Int, Long]|Right[Int, Long]}"},
		{"an edge", "", "org.apache.spark.graphx.Edge[Double]", "srcId: Long, dstId: Long, attr$mcD$sp: Double" + object},

		{"erasure", "case class G[T](t: T, l: List[T], a: Array[T], aa: Array[Array[T]])", "G[Int]",
			"t: Int" + object + ", l: List[Int], a: Array[Int]" + object + ", aa: Array[Array[Int]] as [Ljava.lang.Object;"},
		{"bounds", events + "case class G[U <: Ev, Q <: U, W <: AnyRef, S <: Serializable, I <: Int](q: Q, u: Array[U], w: Array[W], s: S, as: Array[S], i: I)",
			"G[Click, Click, String, Click, Int]",
			"q: Click as Ev, u: Array[Click] as [LEv;, w: Array[String] as [Ljava.lang.Object;, s: Click as Serializable, as: Array[Click]" + object + ", i: Int"},
		{"Java's erasure", "class G<K extends Comparable<K> & Serializable, V> { K k; K[] ks; V[] vs; }", "G<String, Long>",
			"k: String as java.lang.Comparable, ks: Array[String] as [Ljava.lang.Comparable;, vs: Array[java.lang.Long] as [Ljava.lang.Object;"},
		{"an argument that no field holds", "case class Key[T](n: Long); case class A(k: Key[Unknown])", "A", "k: Key[Unknown]"},
		{"a bound that is no field", "case class G[T: ClassTag](t: T) { def first = t }", "G[Int]", "t: Int" + object},
		{"specialised", "case class G[@specialized(Int, Long) B, @specialized(Double) A, C](b: B, c: C, p: (B, A), o: Option[B])", "G[Int, Double, Int]",
			"b$mcI$sp: Int" + object + ", c: Int" + object + ", p$mcDI$sp: (Int, Double), o: Option[Int]"},
		{"specialised for other types", "case class G[@specialized(Int) T, @specialized(Int) U](t: T)", "G[Int, Long]", "t: Int" + object},
		{"value classes", grams + "case class A(g: Grams, a: Array[Grams], i: Id[Int], gg: Id[Grams])", "A",
			"g: Int in Grams, a: Array[Grams], i: Int as java.lang.Integer in Id[Int], gg: Grams as Grams in Id[Grams]"},

		{"vals in a body", `case class A(s: String) { val unit = "a\"\u00e9"; val n: Long = 3; val same = s; var no: String = null; val e = 1e-5
			final val K = 1 + 2; final val L = K * 2; final val typed: Int = 1 }`, "A",
			`s: String, unit: String = a"é, n: Long = 3, same: String = {s} is s, no: String, e: Double = 1e-5, typed: Int = 1`},
		{"a number that overrides", "trait T { def size: Long }; class A extends T { val size = 1 }", "A", "size: Long = 1"},
		{"parameters that only the constructor reads", "class A(x: Int, l: List[Int]) { require(x > 0); val y: Int = x * 2; val z: Int = l.count { _ > 1 } }", "A",
			"y: Int = {x*2}, z: Int = {l.count{_>1}}"},
		{"traits", `package p; trait T { lazy val t = 1; private var v: Int = _; val o = 1 }; trait U { lazy val u = 2 }
			class A(override val o: Int) extends T with U { lazy val own = 3; @transient lazy val log = f() }`, "A",
			"o: Int, own: Int = 3 lazy bitmap$0.0, u: Int = 2 lazy bitmap$0.1, t: Int = 1 lazy bitmap$0.2, v/p$T$$v: Int, bitmap$0: Byte"},
		{"a parameter that a later list reads", "class A(x: Int) { def f(a: Int)(b: Int = x) = a }", "A", "x: Int"},
		{"a trait of the superclass", "trait T { val t = 1 }; class S extends T; class A extends S with T", "A", "t: Int = 1"},
		{"a generic trait", "trait T[X] { var x: X = _; var a: Array[X] = _ }; class A extends T[Int]", "A", "x: Int, a: Array[Int]"},
		{"an erased lazy val", "class A[T](val t: T) { lazy val u: T = t }", "A[Int]", "t: Int as java.lang.Object, u: java.lang.Integer as java.lang.Object = {t} lazy bitmap$0.0, bitmap$0: Boolean"},
		{"a trait that extends a class", "abstract class S { val s = 1 }; trait T extends S; class A extends T", "A", "s: Int = 1"},
		{"override val", parent + "case class A(override val n: Int, override val m: Int) extends S(n, m + 1, 0)", "A", "n: Int, super.m/m: Int = {m+1}, w: Int = 0, m: Int"},
		{"a parameter in the parent's field", parent + "case class A(k: Int, w2: Int) extends S(k, 1, w2)", "A", "k/n: Int, m: Int = 1, w: Int is w2, w2: Int"},
		{"a parameter that is converted", "abstract class S(val n: Long); case class A(k: Int) extends S(k)", "A", "n: Long, k: Int"},
		{"two fields with one value", "abstract class S(n: Int) { def f = n }; case class A(n: Int) extends S(n)", "A", "n: Int is n, n: Int"},
		{"a hidden field", "class S { int n; } class A extends S { int n; }", "A", "super.n/n: Int, n: Int"},

		{"Scala's initializers", "class A { val s: Seq[Int] = Vector.empty; val m: collection.Map[Int, Int] = mutable.Map(); val n: Seq[Int] = Nil }", "A",
			"s: Seq~Vector[Int] = {Vector.empty}, m: scala.collection.Map~HashMap[Int, Int] = {mutable.Map()}, n: Seq[Int] = {Nil}"},
		{"Java's initializers", "class A { List<Long> l = new LinkedList<>(); final Set<Long> s; A() { this.s = new TreeSet<Long>(); } }", "A",
			"l: java.util.List~LinkedList[java.lang.Long], s: java.util.Set~TreeSet[java.lang.Long]"},
		{"rows", "a INT NOT NULL, b ARRAY<STRUCT<c: INT>>", "Row", "a: java.lang.Integer, b: scala.collection.Seq~ArraySeq$ofRef[B]"},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := mustParse(t, c.source, c.root)
			if got := fieldDetails(s.Root.Class); got != c.want {
				t.Errorf("\n got %s\nwant %s", got, c.want)
			}
			if again := mustParse(t, c.source, s.RootName()); summary(again) != summary(s) {
				t.Errorf("the root %s gives %s", s.RootName(), summary(again))
			}
		})
	}
}

func TestInference(t *testing.T) {
	const before = `import scala.collection.mutable; case class P(x: Int); object E extends Enumeration { val X = Value }
		case class A(n: Int, s: String, d: Double, l: List[Int]) { val first = n; val v = `
	for value, want := range map[string]string{
		"n * d": "Double", "n + s": "String", "n > 2 && d < 1": "Boolean", "'c' + 1": "Int", "1L << n": "Long", "-first": "Int",
		"l.size / 2.0f": "Float", "s.trim.toLowerCase": "String", "(n + 1).toDouble": "Double", `s"$n"`: "String", "\n n +\n 1L": "Long",
		"n -> d": "(Int, Double)", `if (n > 0) "a" else s`: "String", "{ this.n }": "Int", "Long.MaxValue": "Long", ".5": "Double",
		"List.empty[String]": "List[String]", `Map("a" -> 1)`: "Map[String, Int]", "Option(s)": "Option[String]",
		"mutable.Set[Long]()": "scala.collection.mutable.Set[Long]", "new Array[Byte](4)": "Array[Byte]",
		"Array.fill(n)(0.0)": "Array[Double]", "Array.ofDim[Int](2, 3)": "Array[Array[Int]]",
		"P(1)": "P", "new P(1)": "P", "E.X": "E.Value", "BigDecimal(1)": "BigDecimal", "System.nanoTime()": "Long",

		"f(n)": "", "l.head": "", "Seq()": "", "Seq(1, 2.0)": "", "n max 1": "", "if (n > 0) 1": "", "l :+ 1": "", "v": "", "s.trim(0)(1)": "",
		"new java.util.ArrayList()": "", "P(1).x": "", "new P(1) { def f = 1 }": "",
	} {
		got := ""
		if s, err := Parse(before+value+"\n}", "A"); err == nil {
			got = s.Root.Class.Fields[5].Type.String()
		}
		if got != want {
			t.Errorf("%s is a %q, want %q", value, got, want)
		}
	}
}

func TestObjectsKeepTheirState(t *testing.T) {
	s := mustParse(t, `sealed abstract class Color(val code: String, val n: Int = 7) extends Serializable
		abstract class Warm(c: String) extends Color(c)
		case object Red extends Warm("r") { val own = 2L; lazy val late: String = f() }
		object Plain extends Color(n = 1, code = null)`, "Color")
	red, plain := s.Root.Args[0].Class, s.Root.Args[1].Class
	if red.Name != "Red$" || red.Flavor != Module || red.Super != nil || red.Fields != nil || !plain.Serializable ||
		red.State.Flavor != CaseClass || plain.State.Flavor != ScalaClass || len(red.State.OwnFields()) != 3 {
		t.Errorf("Red is %+v, and Plain %+v", red, plain)
	}
	for got, want := range map[string]string{
		fieldDetails(red.State):   "code: String = r, n: Int = 7, own: Long = 2, late: String lazy bitmap$0.0, bitmap$0: Boolean",
		fieldDetails(plain.State): "code: String, n: Int = 1",
	} {
		if got != want {
			t.Errorf("\n got %s\nwant %s", got, want)
		}
	}
}

func TestEnumeration(t *testing.T) {
	s := mustParse(t, "package p\nobject E extends Enumeration(1) { type E = Value; val A, `b-c` = Value; val D = Value(\"d\"); val F: E = Value(9, \"f\"); val G = Value }\n"+
		"import E._\ncase class R(a: E, b: Value, c: p.E.Value)", "R")
	c := s.Classes[1]
	const want = "[A b-c D F G] [{1  A} {2  b$minusc} {3 d D} {9 f F} {10  G}]"
	if got := fmt.Sprint(c.Constants, c.Values); got != want || len(s.Classes) != 2 || c.Name != "p.E$" || c.Flavor != Enumeration {
		t.Errorf("%s has %s, want %s", c.Name, got, want)
	}
}

func TestJacksonsTags(t *testing.T) {
	for _, source := range []string{
		`@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind") @JsonSubTypes({@JsonSubTypes.Type(value = P.A.class, name = "a"), @Type(B.class)})
		public interface P { class A implements P {} @JsonTypeName("b") class B implements P {} class C extends B {} }`,
		`@JsonTypeInfo(property = "kind", use = Id.NAME) @JsonSubTypes(Array(new Type(value = classOf[A], name = "a")))
		trait P; case class A() extends P; @JsonTypeName(value = "b") class B extends P; class C extends B`,
	} {
		var tags []string
		for _, variant := range mustParse(t, source, "P").Root.Args {
			tags = append(tags, variant.Class.TagKey+"="+variant.Class.Tag)
		}
		if !slices.Equal(tags, []string{"kind=a", "kind=b", "kind="}) {
			t.Errorf("tags %q in %s", tags, source)
		}
	}
}

func TestLibraryParents(t *testing.T) {
	for parent, serializable := range map[string]bool{
		"Row": true, "org.apache.spark.Partitioner": true, "Ordering[Int]": true, "org.apache.spark.api.java.function.MapFunction[A, A]": true,
		"Product2[Int, Int]": false, "(Int => Int)": false, "java.util.Comparator[A]": false, "Writable": false, "org.apache.spark.internal.Logging": false,
	} {
		if c := mustParse(t, "class A(val n: Int) extends "+parent, "A").Root.Class; c.Serializable != serializable || len(c.Fields) != 1 {
			t.Errorf("with %s, A has %s and Serializable is %t", parent, fieldDetails(c), c.Serializable)
		}
	}
}

func TestOnlyTheRootsIterableIsGrouped(t *testing.T) {
	const want = "(Iterable[Int], Iterable~CompactBuffer[Iterable[Int]])"
	if got := detail(mustParse(t, "", "(Iterable[Int], Iterable[Iterable[Int]])").Root); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestACaseClassListsItsParameters(t *testing.T) {
	c := mustParse(t, "abstract class S(val id: Long); case class A(name: String, key: Long)(val more: Int) extends S(key) { val n = 1 }", "A").Root.Class
	if !slices.Equal(c.Parameters, []*Field{c.Fields[1], c.Fields[0]}) {
		t.Errorf("%d parameters among %s", len(c.Parameters), fieldDetails(c))
	}
}
