package schema

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"
)

// project takes paths and texts in turn.
func project(pathsAndTexts ...string) (files []File) {
	for pair := range slices.Chunk(pathsAndTexts, 2) {
		files = append(files, File{Path: pair[0], Text: pair[1]})
	}
	return files
}

func mustGather(t testing.TB, files []File, c Choices) (Gathered, *Schema) {
	t.Helper()
	g, err := Gather(files, c)
	if err != nil {
		t.Fatal(err)
	}
	s, err := ParseWith(g.Types, Choices{Root: g.Root, LeftOut: c.LeftOut})
	if err != nil {
		t.Fatalf("%v\nin %s", err, g.Types)
	}
	return g, s
}

var shop = project(
	"src/main/scala/shop/Job.scala", `/* Copyright SECRET */
package shop

import org.apache.spark.rdd.RDD
import secret.Vault
import shop.model.{Customer => Buyer, SecretThing}
import java.util._
import java.nio.secret._

object Job extends SecretApp {
  val password = "SECRET"

  /** SECRET comment */
  case class Order(
      id: Id, // SECRET
      buyer: Buyer,
      day: Date
  ) {
    def discount = Vault.open("SECRET")
  }
  type Unused = SecretThing
  run("SECRET")

  case class SecretOther(x: Int)

  def load(): RDD[Order] = ???
}
`,
	"src/main/scala/shop/package.scala", "package object shop {\n  type Id = Long\n  start(\"SECRET\")\n}\n",
	"src/main/java/shop/model/Customer.java", `package shop.model;

import java.io.Serializable;
import java.util.List;
import java.util.SecretMap;

public class Customer implements Serializable {
    private static final long serialVersionUID = 7L;
    private static final String KEY = "SECRET";
    private List<String> names;

    public List<String> getNames() { return names; }
    public void audit() { send("SECRET"); }
    static class SecretHelper {}
}
`)

func TestGatherKeepsOnlyWhatTheRootReaches(t *testing.T) {
	const want = `// File: Job.scala
package shop
import shop.model.{Customer => Buyer}
import java.util._
object Job {
  case class Order(
      id: Id,
      buyer: Buyer,
      day: Date
  )
}

// File: package.scala
package object shop {
  type Id = Long
}

// File: Customer.java
package shop.model;
import java.io.Serializable;
import java.util.List;
public class Customer implements Serializable {
  private static final long serialVersionUID = 7L;
  private List<String> names;
  public List<String> getNames() { return names; }
}
`
	saved := map[string]func(string) string{
		"plain":   func(s string) string { return s },
		"Windows": func(s string) string { return "\ufeff" + strings.ReplaceAll(s, "\n", "\r\n") },
		"UTF-16": func(s string) string {
			text := []byte("\xff\xfe")
			for _, unit := range utf16.Encode([]rune(s)) {
				text = append(text, byte(unit), byte(unit>>8))
			}
			return string(text)
		},
	}
	for name, save := range saved {
		files := slices.Clone(shop)
		for i := range files {
			files[i].Text = save(files[i].Text)
		}
		g, s := mustGather(t, files, Choices{})
		if g.Types != want || g.Root != "shop.Job$Order" || g.Unclear || s.Language != Scala {
			t.Fatalf("%s: root %s, unclear %t, in\n%s", name, g.Root, g.Unclear, g.Types)
		}
		if path, line := g.Origin(8); path != shop[0].Path || line != 16 {
			t.Errorf("%s: line 8 is from %s:%d", name, path, line)
		}
	}
	if again, _ := mustGather(t, project("types.scala", want), Choices{Root: "Order"}); strings.Count(again.Types, "\n") != strings.Count(want, "\n") {
		t.Errorf("gathered again:\n%s", again.Types)
	}
}

func TestGatherResolvesNames(t *testing.T) {
	for _, c := range []struct {
		name, root, want string
		files            []File
	}{
		{"an import wins over the package", "A", "p.A(d: java.util.Date)", project(
			"A.java", "package p; import java.util.Date; class A { Date d; }", "Date.java", "package p; class Date { int day; }")},
		{"the package wins over Java's wildcard", "A", "p.A(d: Date) p.Date(day: Int)", project(
			"A.java", "package p; import java.util.*; class A { Date d; }", "Date.java", "package p; class Date { int day; }")},
		{"one of two by wildcard", "A", "p.A(b: B) r.B(r: Int)", project(
			"A.scala", "package p\nimport q.{B => _, _}\nimport r._\ncase class A(b: B)",
			"q.scala", "package q\ncase class B(q: Int)", "r.scala", "package r\ncase class B(r: Int)")},
		{"chained packages and relative imports", "A", "p.q.A(b: M.B) p.r.M$B(n: Int)", project(
			"A.scala", "package p\npackage q\nimport r.M\nimport M._\ncase class A(b: B)", "M.scala", "package p.r\nobject M { case class B(n: Int) }")},
		{"a package in braces", "A", "p.A(b: B) q.B(n: Int)", project(
			"A.scala", "package p { case class A(b: q.B) }\npackage q { case class B(n: Int) }", "B.scala", "case class B(other: Int)")},
		{"an inherited member", "A", "p.A(kind: Base.Kind) q.Base() q.Base$Kind(X, Y)", project(
			"A.java", "package p; import q.Base; class A extends Base { Kind kind; }",
			"Base.java", "package q; public class Base { public enum Kind { X, Y } }", "Kind.java", "package z; enum Kind { Z }")},
		{"a static import", "A", "p.A(b: M.B) q.M$B(n: Int)", project(
			"A.java", "package p; import static q.M.B; class A { B b; }", "M.java", "package q; public enum M { ONE; public static class B { int n; } }")},
		{"an enumeration and its alias by one name", "A", "p.A(c: Color.Value) q.Color$(Red)", project(
			"A.scala", "package p\nimport q.Color.Color\nimport q.Color\ncase class A(c: Color = Color.Red)",
			"Color.scala", "package q\nobject Color extends Enumeration {\n  type Color = Value\n  val Red = Value\n}")},
		{"an alias", "(Long, A)", "p.A(b: Seq[B]) p.B(n: Int)", project(
			"A.scala", "package p\nimport T._\ncase class A(b: Bs)", "T.scala", "package p\nobject T { type Bs = Seq[B] }\ncase class B(n: Int)")},
		{"the nearest copy, and main before test", "A", "p.A(b: B) p.B(near: Int)", project(
			"x/src/main/B.scala", "package p\ncase class B(far: Int)", "y/src/test/B.scala", "package p\ncase class B(test: Int)",
			"y/src/test/A.scala", "package p\ncase class A(test: Int)",
			"y/src/main/B.scala", "package p\ncase class B(near: Int)", "y/src/main/A.scala", "package p\ncase class A(b: B)")},
		{"the first file first", "A", "z.A(first: Int)", project(
			"test/z.scala", "package z\ncase class A(first: Int)", "A.scala", "case class A(second: Int)")},
		{"a binary name", "q.M$A", "q.M$A(n: Int)", project("A.scala", "case class A(other: Int)", "M.scala", "package q\nobject M { case class A(n: Int) }")},
		{"a library's type in the root", "(Date, A)", "A(n: Int)", project("A.scala", "import java.sql.Date\ncase class A(n: Int)")},
		{"a root that needs no class", "Map[String, Long]", "", project("A.scala", "object Job", "Map.scala", "package p\nclass Map(val n: Int)")},
		{"Java under another name", "", "A(n: Int)", project("types.scala", "public class A { private int n; }")},
		{"no telling name", "", "A(n: Int)", project("types.txt", "public class A { private int n; }")},
	} {
		t.Run(c.name, func(t *testing.T) {
			if g, s := mustGather(t, c.files, Choices{Root: c.root}); summary(s) != c.want {
				t.Errorf("got %s\nwant %s\nfrom %s", summary(s), c.want, g.Types)
			}
		})
	}
}

// withoutPlaces clears what differs between two layouts of one source.
func withoutPlaces(s *Schema) *Schema {
	s.Roots = nil
	for _, c := range s.Classes {
		for _, c := range []*Class{c, c.State} {
			for ; c != nil; c = c.Super {
				c.Line = 0
				for _, f := range c.Fields {
					f.Line, f.spelled = 0, make([]extent, len(f.spelled))
					if f.Wrapper != nil {
						f.Wrapper = &Class{Name: f.Wrapper.Name}
					}
				}
			}
		}
	}
	return s
}

func TestGatherGivesTheSchemaOfTheWholeSource(t *testing.T) {
	for name, source := range map[string]string{
		"companion.scala": "package p\nclass A(private val n: Int, private val m: Int) extends Serializable\nobject A {\n  def main() = run(\"SECRET\", new A(1, 2).n)\n}",
		"method.scala":    "class A(n: Int, m: Int, k: Int, unused: Int) extends Serializable {\n  def twice = n * 2\n  def text = s\"$m\"\n  class In { def f = k }\n  def other = \"SECRET\"\n  def this() = this(1, 2, 3, 4)\n}",
		"access.scala":    "package p\nprivate[p] object M {\n  private object N {\n    @SerialVersionUID(3L)\n    final case class A private (n: Int = -1,\n      s: String = \"\"\"a\n// File: b.java\n\"\"\")\n      extends Serializable\n  }\n}",
		"body.scala":      "class A extends Serializable {\n  var n = 1; var m: Long = _\n  @transient lazy val log = make()\n  override def hashCode = 1\n}",
		"shell.scala":     "/** Try:\nscala> A(1) SECRET\n*/\ncase class A(n: Int)",
		"Bean.java":       "@Data public class A implements Serializable { int n, m[]; transient Object o; E e; private A() {} public boolean isBig() { return n > 9; } public void setN(int n) { this.n = n; } <T> T pick(T t) { return \"SECRET\"; } static { run(\"SECRET\"); } }\nenum E { X(1) { int f() { return 1; } }, Y(2); final int n; E(int n) { this.n = n; } }",
		"Nested.java":     "package p; public interface I { String KEY = \"SECRET\"; record R(int secret) { public record A(long id, String... tags) {} } }",
		"hierarchy.scala": "sealed trait A {\n  def n: T.Wide\n  def text = \"SECRET\"\n}\nobject T { type Wide = Long }\nobject A {\n  val key = \"SECRET\"\n  case object X extends A { val n = 1 }\n  case class Y(n: Long) extends A with Base\n}\ntrait Base\nclass SecretSibling extends Base",
		"colors.scala":    "import Color._\nobject Color extends Enumeration {\n  type Color = Value\n  val Red, Blue = Value\n  def parse = \"SECRET\"\n}\nobject Size extends Enumeration { val S = Value }\ncase class P(n: Int)\ncase class A(c: Color) {\n  val size = Size.S\n  val all = List(P(1))\n}",
		"generic.scala":   "class Bound(val n: Int)\ncase class G[T <: Bound](t: T)\nclass Id(val n: Long) extends AnyVal\ncase class A(g: G[Bound], id: Id, e: Either[Int, Bound]) {\n  @transient val job: Job = null\n}\nclass Job { val key = \"SECRET\" }",
		"pasted.scala":    "package a\nimport b.B\ncase class A(b: B)\npackage b\ncase class B(n: Int)",
	} {
		t.Run(name, func(t *testing.T) {
			g, got := mustGather(t, project(name, source), Choices{Root: "A"})
			if want := mustParse(t, source, "A"); !reflect.DeepEqual(withoutPlaces(got).Classes, withoutPlaces(want).Classes) {
				t.Errorf("got %s\nwant %s\nfrom %s", summary(got), summary(want), g.Types)
			}
			if strings.Contains(strings.ToUpper(g.Types), "SECRET") {
				t.Errorf("too much is kept:\n%s", g.Types)
			}
		})
	}
}

func TestGatherFindsSubclassesInAnyFile(t *testing.T) {
	g, s := mustGather(t, project(
		"src/main/Log.scala", "package p\ncase class Log(event: Event)", "src/main/Event.java", "package p; public interface Event {}",
		"src/main/Click.java", "package q; import p.*; public class Click implements Event { int n; }",
		"src/main/Buy.scala", "package r\nimport p.{Event => E}\ntrait Paid extends E\ncase object Buy extends Paid",
		"src/main/Other.scala", "package s\ntrait Event\ncase class Stranger() extends Event",
		"src/test/Fake.scala", "package p\nclass Fake extends Event"), Choices{Root: "Log"})
	var variants []string
	for _, v := range s.Root.Item(0).Args {
		variants = append(variants, v.Class.Name)
	}
	if !slices.Equal(variants, []string{"q.Click", "r.Buy$"}) || strings.Contains(g.Types, "Stranger") {
		t.Errorf("got %v from\n%s", variants, g.Types)
	}
}

func TestGatherWithAFieldLeftOut(t *testing.T) {
	files, c := project("A.scala", "case class A(n: Int, b: B)", "B.scala", "case class B(n: Int)"), Choices{Root: "A", LeftOut: []string{"b"}}
	if g, _ := mustGather(t, files, c); summary(mustParse(t, g.Types, g.Root)) != "A(n: Int, b: B) B(n: Int)" {
		t.Errorf("the field cannot be put back in\n%s", g.Types)
	}
	files[1].Text = "case class B(n: Int"
	if _, s := mustGather(t, files, c); !slices.Equal(s.LeftOut, []string{"A.b"}) {
		t.Errorf("left out %v", s.LeftOut)
	}
}

func TestGatherIgnoresFaultsThatTheRootDoesNotReach(t *testing.T) {
	faults := []string{
		"def f = { (", "def f = \"open", "def f = {\n    g(1))\n  }", "def f = { 1 } }", "def f = {\n    if (x) {\n  }", "val x = `", "val \xff = 1",
		"case clas Other(n: Int)", "class Other(n: Int) extend Serializable", "val page = <p>it's \"here</p>",
		"def f = " + strings.Repeat("(", 5*MaxNesting),
	}
	huge := strings.Repeat("(", MaxFileSize+1)
	for _, fault := range faults {
		files := project(
			"A.scala", "package p\nobject M {\n  "+fault+"\n  case class A(b: B)\n}\nobject N {\n  "+fault+"\n}\ncase class B(n: Int)",
			"Other.scala", "pakage q\n"+fault+"\n/* open", "Other.java", "class {{{ "+fault, "Binary.scala", "case class B(\x00\xfe)",
			"Noise.java", strings.Repeat("\"\n}`\x80", 1000), "Empty.scala", "", "Huge.scala", huge)
		if g, s := mustGather(t, files, Choices{Root: "A"}); summary(s) != "p.M$A(b: B) p.B(n: Int)" {
			t.Errorf("with %q: got %s from\n%s", fault, summary(s), g.Types)
		}
	}
}

func TestGatherNamesTheFileAndLineOfAFault(t *testing.T) {
	for _, c := range []struct{ source, root, want string }{
		{"package p\n\ncase class B(n: Int", "A", "b/B.scala, line 3: this ( is never closed"},
		{"package p\n/* a\nb */\nclass B {\n  var n: Int = 0\n", "A", "b/B.scala, line 4: this { is never closed"},
		{"package p\n\ncase clas B(n: Int)", "A", `b/B.scala, line 3: found "clas" where case needs`},
		{"package p\n\nclass B(val n: Int)\n  extend Serializable", "A", `b/B.scala, line 4: "extend" starts no declaration`},
		{"// B\npakage p\ncase class B(n: Int)", "B", `b/B.scala, line 2: "pakage" starts no declaration`},
		{"package p\ntrait B\ncase class C(n: Int) extends B\ncase class D(n: Int) extends B {", "A", "b/B.scala, line 4: this { is never closed"},
		{"", "C", "root: C is neither declared here nor a modelled type"},
	} {
		_, err := Gather(project("A.scala", "package p\ncase class A(b: B)", "b/B.scala", c.source), Choices{Root: c.root})
		var e *Error
		if !errors.As(err, &e) || !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("%q: got %v, want %s", c.source, err, c.want)
		}
	}
}

func TestGatherLeavesRefusalsToTheParser(t *testing.T) {
	for source, want := range map[string]string{
		"class B(val n: Int) extends Serializable {\n  private def writeObject(out: Out) = ()\n}": "has a custom writeObject",
		"package elsewhere\ncase class B(n: Int)":                                                 "B is neither declared here",
		"case class B(n: Int)\ncase class B(m: Int)":                                              "is also declared",
	} {
		g, err := Gather(project("A.scala", "case class A(b: B)", "B.scala", source), Choices{Root: "A"})
		if err != nil {
			t.Fatal(err)
		}
		if _, err := Parse(g.Types, g.Root); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s, from\n%s", err, want, g.Types)
		}
	}
	g, err := Gather(project("Job.scala", "object Job {\n  def main() = {\n    run(\"SECRET\")\n    case class A(n: Int)\n  }\n}"), Choices{})
	if _, refusal := Parse(g.Types, g.Root); err != nil || !strings.Contains(fmt.Sprint(refusal), "inside a method") || strings.Contains(g.Types, "SECRET") {
		t.Errorf("got %v and %v from\n%s", err, refusal, g.Types)
	}
}

func TestGatherPassesOnWhatIsNoSourceFile(t *testing.T) {
	for _, text := range []string{"root\n |-- id: long (nullable = true)\n", "id BIGINT, class STRING", "scala> case class A(n: Int)\ndefined class A\n"} {
		if g, _ := mustGather(t, project("types.scala", text), Choices{}); g.Types != text {
			t.Errorf("%q became %q", text, g.Types)
		}
	}
}

func TestGatherRefusesPastItsLimits(t *testing.T) {
	large := File{Path: "A.scala", Text: strings.Repeat(" ", 1<<20)}
	for want, files := range map[string][]File{
		"more than 50000 source files": make([]File, MaxFiles+1),
		"more than 256 MiB":            slices.Repeat([]File{large}, MaxFilesSize>>20+1),
		"A.scala was not read":         project("A.scala", "class A"+strings.Repeat(" ", MaxFileSize)),
		"no class is declared":         nil,
	} {
		if _, err := Gather(files, Choices{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestMarkedTextCountsOverItsWhole(t *testing.T) {
	const text = "// File: A.scala\npackage p\ncase class A(b: q.B)\n\n// File: B.java\npackage q;\nclass B { long n; }\n"
	s := mustParse(t, text, "")
	n := s.Classes[1].Fields[0]
	retyped, err := Retype(text, map[*Field]*Type{n: {Kind: Int}})
	if want := strings.Replace(text, "long", "int", 1); err != nil || retyped != want || n.Line != 7 {
		t.Errorf("line %d, and %v for\n%s", n.Line, err, retyped)
	}
}

func TestGatherSurvivesDamage(t *testing.T) {
	random := rand.New(rand.NewPCG(13, 13))
	pieces := strings.Fields("{ } ( ) [ ] < > . , ; : = @ \" ` /* class object case type enum package import extends def val private record _ =>")
	gathered := 0
	for range 3000 {
		files := slices.Clone(shop)
		for range 1 + random.IntN(4) {
			text := &files[random.IntN(len(files))].Text
			at := random.IntN(len(*text) + 1)
			*text = (*text)[:at] + " " + pieces[random.IntN(len(pieces))] + " " + (*text)[min(at+random.IntN(30), len(*text)):]
		}
		g, err := Gather(files, Choices{Root: []string{"", "Order"}[random.IntN(2)]})
		if err != nil {
			continue
		}
		if u := readParts(g.Types, splitFiles(g.Types)); u.err != nil {
			t.Fatalf("%v in\n%s\nfrom %v", u.err, g.Types, files)
		}
		gathered++
	}
	if gathered < 1000 {
		t.Errorf("only %d were gathered", gathered)
	}
}

func TestIsSource(t *testing.T) {
	for path, want := range map[string]bool{
		"A.scala": true, "./a/A.java": true, "../a/job.sc": true, `a\src\A.JAVA`: true, "src/main/java/com/build/target/A.java": true,
		"README.md": false, "scala": false, "target/scala-2.12/src_managed/A.scala": false, "m/build/generated/A.java": false,
		".git/A.java": false, "src/._A.scala": false, `m\.metals\A.scala`: false,
	} {
		if IsSource(path) != want {
			t.Errorf("IsSource(%q) is %t", path, !want)
		}
	}
}

// largeProject has a third each of Scala models, Java beans and jobs, of about 8 kB a file.
func largeProject(n int) (files []File, size int) {
	licence := "/*\n" + strings.Repeat(" * Licensed under a licence whose text goes on for a number of lines.\n", 15) + " */\n"
	var imports, javaImports, methods, accessors strings.Builder
	for i := range 20 {
		fmt.Fprintf(&imports, "import org.apache.spark.part%d.{Thing%[1]d, Other%[1]d}\n", i)
		fmt.Fprintf(&javaImports, "import org.apache.spark.part%d.Thing%[1]d;\n", i)
		fmt.Fprintf(&methods, "  /** Step %d. */\n  def step%[1]d(input: Seq[String], limit: Int): Map[String, Long] = {\n"+
			"    val parts = input.filter(_.nonEmpty).map { line => line.split(\",\").toList }\n    log.info(s\"read ${parts.size} of $limit\")\n"+
			"    parts.groupBy(_.head).map { case (key, rows) => key -> rows.size.toLong }\n  }\n", i)
		fmt.Fprintf(&accessors, "    private String field%d;\n\n    /** Returns it. */\n    public String getField%[1]d() {\n        return field%[1]d;\n    }\n\n"+
			"    public void setField%[1]d(String value) {\n        if (value == null) { throw new IllegalArgumentException(\"null\"); }\n        this.field%[1]d = value;\n    }\n", i)
	}
	for i := range n {
		id, module := i/3, i/60
		f := File{Path: fmt.Sprintf("m%d/src/main/scala/File%d.scala", module, i)}
		switch i % 3 {
		case 0:
			f.Text = fmt.Sprintf("package p%d\n%s\ncase class Model%d(id%[3]d: Long, bean: Bean%[3]d, next: Option[p%d.Model%d]) {\n%s}\n", module, &imports, id, id/2/20, id/2, &methods)
		case 1:
			f.Path = fmt.Sprintf("m%d/src/main/java/Bean%d.java", module, id)
			f.Text = fmt.Sprintf("package p%d;\n%s\npublic class Bean%d implements java.io.Serializable {\n%s}\n", module, &javaImports, id, &accessors)
		default:
			f.Text = fmt.Sprintf("package p%d\n%s\nobject Job%d {\n  def load(): RDD[Model%[3]d] = ???\n%s}\n", module, &imports, id, &methods)
		}
		f.Text = licence + f.Text
		files, size = append(files, f), size+len(f.Text)
	}
	return files, size
}

func BenchmarkGather3000Files(b *testing.B) {
	files, size := largeProject(3000)
	b.SetBytes(int64(size))
	b.ReportAllocs()
	for b.Loop() {
		if g, s := mustGather(b, files, Choices{Keys: []string{"id999", "bean", "next"}}); g.Root != "p49.Model999" || len(s.Classes) != 22 {
			b.Fatalf("%s reaches %d classes", g.Root, len(s.Classes))
		}
	}
}
