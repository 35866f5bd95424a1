package schema

import (
	"slices"
	"strings"
	"testing"
)

func TestJava(t *testing.T) {
	checkReadings(t, Java, []reading{
		{"no keyword of its own", "class A { int a; long b; }", "A(a: Int, b: Long)"},
		{"declarators", "class A { int a, b[] = {1, 2}, c = f(1, 2); long[] d[]; java.util.Map<String, Long> m = new HashMap<String, Long>(), n; boolean e = a < c, f = a > c; }",
			"A(a: Int, b: Array[Int], c: Int, d: Array[Array[Long]], m: java.util.Map[String, java.lang.Long], n: java.util.Map[String, java.lang.Long], e: Boolean, f: Boolean)"},
		{"imports", "package p;\nimport java.util.*;\nimport java.sql.*;\nimport java.sql.Date;\nimport static java.lang.Math.*;\nclass A { Date d; List<List<BigDecimal>> l; ArrayList<Character> c; }",
			"p.A(d: java.sql.Date, l: java.util.List[java.util.List[java.math.BigDecimal]], c: java.util.ArrayList[java.lang.Character])"},
		{"what holds no data", `/* /* */ @Table(name = "a") public final class A implements Comparable<A> {
			  static final String S = """
			     }" \""" """; static { int x; } { int y; }
			  @Column(names = {"}"}) private volatile transient int a = '}';
			  private final @Nullable String b;
			  A(String b) throws IOException, X { this.b = b; }
			  public <T extends List<?>> T[] all(T... ts) { Runnable r = () -> { int local; }; return ts; }
			  private void readObject(ObjectInputStream in) {}
			  @interface Mark { int v() default 1; }
			  ...
			}`, "A(transient a: Int, b: String)"},
		{"nested classes", "package p; public class M { static class B { M.E e; } enum E { X, Y, } interface I { class C { int n; } } static class A extends B { I.C c; } }",
			"p.M$A(c: M.I.C) p.M$B(e: M.E) p.M$E(X, Y) p.M$I$C(n: Int)"},
		{"enums with constructors", `enum E { @Deprecated X("a,b", 1), Y(f(1, 2), 2); final String s; E(String s, int n) { this.s = s; } } class A { E e; }`, "A(e: E) E(X, Y)"},
		{"records", "record B(int n) {} public record A(@Id long id, B b, String... rest) implements Serializable { A { check(id); } static int made; }",
			"A(id: Long, b: B, rest: Array[String]) B(n: Int)"},
		{"files one after another", "package a;\npublic class B { int n; }\npackage c;\nimport a.B;\npublic class A { B b; }", "c.A(b: B) a.B(n: Int)"},
		{"a transient field of any type", "class A implements Serializable { int a; transient Logger log; transient Map<String, Socket> cache; }", "A(a: Int)"},
		{"escapes in names", `enum E { \u00dcber, gr\u00fc\u00dfe } class A { E e; }`, "A(e: E) E(Über, grüße)"},
		{"Scala's types", "import scala.Tuple2; class A { Tuple2<String, Integer> p; }", "A(p: (String, java.lang.Integer))"},
	})
}

func TestJavaFlags(t *testing.T) {
	s := mustParse(t, `interface Event extends java.io.Serializable {}
		class Base { private Base() {} }
		@Data @AllArgsConstructor class Middle extends Base implements Event { private static final long serialVersionUID = -1_000L; boolean isOpen; }
		class Outer { public static final class A extends Middle { E e; } }
		enum E { X, Y { int f() { return 1; } }, Z; int code; }`, "A")
	a, middle, base, e := s.Classes[0], s.Classes[1], s.Classes[2], s.Classes[3]
	for what, holds := range map[string]bool{
		"A":      a.Serializable && a.Final && a.PublicFlag && !a.Public && a.NoArgConstructor && a.UID == nil && a.Fields[0] == middle.Fields[0],
		"Middle": middle.Serializable && *middle.UID == -1000 && !middle.NoArgConstructor && middle.Fields[0].Property == "open",
		"Base":   !base.Serializable && !base.NoArgConstructor,
		"E":      !e.Final && slices.Equal(e.ConstantClasses, []string{"E", "E$1", "E"}) && slices.Equal(e.Idle, []Kind{Int}),
	} {
		if !holds {
			t.Errorf("the flags of %s are wrong", what)
		}
	}
}

func TestGettersMakeProperties(t *testing.T) {
	c := mustParse(t, `public class A { int a, b, c, d; Boolean e; boolean f;
		public int getURL() { return this.a; }
		public int getB() { return b + 1; }
		public long getC() { return c; }
		int getD() { return d; }
		public Boolean isE() { return e; }
		public boolean isF() { return f; }
		public static int getG() { return 1; } }`, "").Root.Class
	var properties []string
	for _, f := range c.Fields {
		properties = append(properties, f.Property)
	}
	if !slices.Equal(properties, []string{"URL", "", "", "", "", "f"}) || !slices.Equal(c.Computed, []string{"b", "c"}) {
		t.Errorf("properties %q, computed %q", properties, c.Computed)
	}
}

func TestAnUnusualCollectionInAnInitializerIsNoted(t *testing.T) {
	s := mustParse(t, "class B { List<String> a = new Stack<>(); Set<B> b = new TreeSet<>(); List<String> c = new Builder<String>().build(); }", "")
	if len(s.Notes) != 2 || !strings.Contains(s.Notes[0], "B.a starts as a Stack") || !strings.Contains(s.Notes[1], "B.b starts as a TreeSet") {
		t.Errorf("got the notes %q", s.Notes)
	}
}
