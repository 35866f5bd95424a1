package schema

import (
	"errors"
	"strconv"
	"strings"
	"testing"
)

func checkRefusal(t *testing.T, source, root string, line int, phrase string) {
	t.Helper()
	s, err := Parse(source, root)
	var e *Error
	if !errors.As(err, &e) || s != nil || line >= 0 && e.Line != line || !strings.Contains(e.Message, phrase) {
		t.Errorf("%.200s\n got %v\nwant line %d: ...%s...", source, err, line, phrase)
	}
}

// Each declaration of B is refused if A holds a B, and ignored if it does not.
func TestUnmodelledClassesMatterOnlyIfReached(t *testing.T) {
	for _, c := range []struct{ java, scala, phrase string }{
		{scala: "case class B[T](t: T)", phrase: "B is a generic class"},
		{scala: "sealed trait B", phrase: "B is a sealed trait"},
		{scala: "abstract class B", phrase: "B is an abstract class"},
		{scala: "case class B(n: Int) extends AnyVal", phrase: "value class"},
		{scala: "case class B(n: Int) extends Unknown", phrase: "B extends Unknown"},
		{scala: "case class B(n: Int) extends Serializable with KryoSerializable", phrase: "KryoSerializable"},
		{scala: "case class B(n: Int) { private def writeReplace(): AnyRef = n }", phrase: "custom writeReplace"},
		{scala: "case class B(n: Int) { val twice = 2 * n }", phrase: "val twice"},
		{scala: "case class B(n: Int) { lazy val twice: Int = 2 * n }", phrase: "lazy val twice"},
		{scala: "class B { var all = List(1) }", phrase: "var all of B has no declared type"},
		{scala: "class B { val (x, y) = f() }", phrase: "pattern"},
		{scala: "class B(n: Int) { require(n > 0, s\"bad $n\") }", phrase: "declare it val"},
		{scala: "abstract class S(val n: Int); case class B(override val n: Int) extends S(n)", phrase: "field of its superclass"},
		{scala: "class B { object Inner }", phrase: "object Inner"},
		{scala: "trait T { var n = 0 }; class B extends T", phrase: "trait with the field n"},
		{scala: "class O { case class B(n: Int) }", phrase: "O.B is an inner class"},
		{scala: "object O { def main() { case class B(n: Int) } }", phrase: "inside a method"},
		{scala: "case class B(f: Int => Int)", phrase: "Int => Int"},
		{scala: "case class B(l: List[_])", phrase: "the type _"},
		{scala: "case class B(l: Int*)", phrase: "repeated"},
		{scala: "case class B(d: Date)", phrase: "java.util.Date or java.sql.Date"},
		{scala: "object C extends Enumeration { val X = Value }; case class B(c: C.Value)", phrase: "Enumeration"},
		{scala: "object C extends Enumeration { type C = Value }; case class B(c: C.C)", phrase: "Enumeration"},
		{scala: "case class K(n: Int) { override def hashCode = 1 }; case class B(s: Set[(Int, K)])", phrase: "K has its own hashCode"},
		{scala: "case class K(n: Int) { @transient override lazy val hashCode = 1 }; case class B(s: Set[K])", phrase: "K has its own hashCode"},
		{scala: "case class K(n: Int) { var m = 0 }; case class B(s: Map[K, Int])", phrase: "equality leaves out"},
		{scala: "case class B(x: Int y: Int)", phrase: "comma"},
		{scala: "case class B(x: Int, x: Int)", phrase: "two fields named x"},
		{scala: "case class B(x: Int); case class B(y: Int)", phrase: "also declared"},
		{scala: "case class B(x: X); type X = List[X]", phrase: "refers to itself"},
		{scala: "class B extends C; class C extends B", phrase: "inherits from itself"},
		{java: "class B<T> { T t; }", phrase: "B is a generic class"},
		{java: "interface B {}", phrase: "B is an interface"},
		{java: "class B implements Externalizable {}", phrase: "Externalizable"},
		{java: "class B { private void writeObject(ObjectOutputStream o) {} }", phrase: "custom writeObject"},
		{java: "class S { Object writeReplace() { return 1; } } class B extends S {}", phrase: "S has a custom writeReplace"},
		{java: "class B { private static final ObjectStreamField[] serialPersistentFields = {}; }", phrase: "serialPersistentFields"},
		{java: "@DefaultSerializer(S.class) class B {}", phrase: "DefaultSerializer"},
		{java: "class O { class B {} }", phrase: "declare it static"},
		{java: "class B extends ArrayList<String> {}", phrase: "B extends ArrayList"},
		{java: "class S { int n; } class B extends S { int n; }", phrase: "repeats the field S.n"},
		{java: "class B { List l; }", phrase: "List takes 1 type argument"},
		{java: "class B { final Map<String, String> m = new java.util.TreeMap<>(); }", phrase: "keeps m in a TreeMap"},
		{java: "class B { List<? extends Number> l; }", phrase: "? extends Number"},
		{java: "@Data class K { int n; } class B { Set<K> s; }", phrase: "K has its own hashCode"},
		{java: "class B { int a int b; }", phrase: "semicolon"},
	} {
		holds, ignores := "case class A(b: B)\n", "case class A(n: Int)\n"
		if c.java != "" {
			holds, ignores = "public class A { B b; }\n", "public class A { int n; }\n"
		}
		checkRefusal(t, holds+c.scala+c.java, "A", 2, c.phrase)
		mustParse(t, ignores+c.scala+c.java, "A")
	}
}

func TestBrokenText(t *testing.T) {
	for _, c := range []struct {
		source, root string
		line         int
		phrase       string
	}{
		{"", "", 0, "no class is declared"},
		{"\ncase class A(x: Int", "", 2, "never closed"},
		{"case class A(x: List[Int)\n)", "", 1, "needs ]"},
		{"case class A(x: Int)\n}", "", 2, "closes nothing"},
		{"case class A(x: Int)\n/* ", "", 2, "comment"},
		{"case class A(x: String = \"\n)", "", 1, "string"},
		{"case class A(\n\xc4\xd0: Int)", "", 2, "UTF-8"},
		{"\xff\xfec\x00", "", 0, "UTF-8"},
		{"case class A(x: Int)", "B", 0, "the declared classes are A"},
		{"", "(Int", 0, "not a type"},
		{"hello", "", 1, "write a Scala or Java class"},
		{"a INT,\nb INTERVAL", "", 2, "column b: the type INTERVAL"},
		{"a DECIMAL(39,0)", "", 1, "precision"},
		{"a INT, a INT", "", 1, "two columns"},
		{"a INT", "Long", 0, "only root"},
		{"root\n |-- a: array (nullable = true)", "", 2, "full depth"},
		{"root\n |-- a: long\n |    |-- b: long", "", 3, "indented"},
		{"root\n |-- a: long\nroot\n |-- b: long", "", 3, "second schema"},
	} {
		checkRefusal(t, c.source, c.root, c.line, c.phrase)
	}
}

// repeat puts each number below n in place of #, and the next in place of +1.
func repeat(n int, format string) string {
	var text strings.Builder
	for i := range n {
		text.WriteString(strings.ReplaceAll(strings.ReplaceAll(format, "#", strconv.Itoa(i)), "+1", strconv.Itoa(i+1)))
	}
	return text.String()
}

func TestLimits(t *testing.T) {
	deep := 10 * MaxNesting
	for source, phrase := range map[string]string{
		strings.Repeat(" ", MaxSource+1):                                                         "longer than",
		"case class A(x: " + strings.Repeat("List[", deep):                                       "nest",
		"class A { " + strings.Repeat("List<", deep) + "X" + strings.Repeat(">", deep) + " x; }": "nests",
		"class A { int" + strings.Repeat("[]", deep) + " x; }":                                   "nests",
		"case class A(x: Int = " + strings.Repeat(`s"${`, deep):                                  "nest",
		"a " + strings.Repeat("ARRAY<", deep):                                                    "nest",
		repeat(MaxClasses+1, "case class A#()\n"):                                                "declarations",
		"case class A(" + repeat(MaxFields+1, "f#: Int,") + ")":                                  "fields",
		repeat(40, "type T# = (T+1, T+1)\n") + "type T40 = Int\nclass A(val t: T0)":              "parts",
		repeat(deep, "import p#._\n") + "case class A(x: Int)":                                   "imports",
		"case class " + strings.Repeat("A", MaxName+1) + "()":                                    "longer than",
	} {
		checkRefusal(t, source, "", -1, phrase)
	}
}
