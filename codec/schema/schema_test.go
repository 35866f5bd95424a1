package schema

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/kryoscope/kryoscope/codec/internal/sample"
)

func TestRoots(t *testing.T) {
	const scala, java = "package p\nobject M { case class Order(id: Long) }", "package p; class Order { long id; }"
	for _, c := range []struct{ source, root, want string }{
		{"", "(Long, String)", "(Long, String)"},
		{"", " String ", "String"},
		{"// nothing yet", "Long", "Long"},
		{"", "java.lang.Long", "java.lang.Long"},
		{"", "Array[Int]", "Array[Int]"},
		{"", "int[]", "Array[Int]"},
		{"", "long", "Long"},
		{"", "Tuple2<String, Integer>", "(String, java.lang.Integer)"},
		{scala, "Order", "M.Order"},
		{scala, "p.M.Order", "M.Order"},
		{scala, "p.M$Order", "M.Order"},
		{scala, "(String, Order)", "(String, M.Order)"},
		{java, "(Long, Order)", "(Long, Order)"},
		{java, "Order[]", "Array[Order]"},
		{"import java.util.*; class A { int a; }", "List[Int]", "List[Int]"},
	} {
		if got := mustParse(t, c.source, c.root).Root.String(); got != c.want {
			t.Errorf("root %s is %s, want %s", c.root, got, c.want)
		}
	}
}

func TestGuessTheRoot(t *testing.T) {
	for source, want := range map[string][]string{
		"case class Order(items: Seq[Item])\ncase class Item(a: Int, b: Int)\ncase class Key(id: Int)": {"Order", "Key", "Item"},
		"case class A(b: Bs)\ntype Bs = List[B]\ncase class B(x: Int, y: Int, a: Int)":                 {"A", "B"},
		"case class Box[T](a: T, b: T)\ncase class A(x: Int)":                                          {"A"},
		"public class Job { List<A> all; int n; static class A implements Serializable { int x; } }":   {"Job$A", "Job"},
		"class Order { Item item; } class Item { int a, b; }":                                          {"Order", "Item"},
		"class Reg extends KryoRegistrator\ncase class A(x: Int)":                                      {"A", "Reg"},
	} {
		if s := mustParse(t, source, ""); !slices.Equal(s.Roots, want) || s.Root.Class.Name != want[0] {
			t.Errorf("%s\nroots %q, want %q", source, s.Roots, want)
		}
	}
}

func TestShare(t *testing.T) {
	s := mustParse(t, "object M { case class A(n: Int, s: String, b: B); case class B(s: String) }", "")
	shared := func() (ids []string) {
		for _, c := range s.Classes {
			for _, f := range c.Fields {
				if f.Shared {
					ids = append(ids, f.ID())
				}
			}
		}
		return ids
	}
	if err := errors.Join(s.Share([]string{"M.A.s"}), s.Share([]string{"b", "M.B.s"})); err != nil {
		t.Fatal(err)
	}
	for _, bad := range []string{"s", "n", "A.missing"} {
		if s.Share([]string{"M.A.s", bad}) == nil {
			t.Errorf("%s was shared", bad)
		}
	}
	if got := shared(); !slices.Equal(got, []string{"M.A.b", "M.B.s"}) {
		t.Errorf("shared: %q", got)
	}
}

func TestIdentifierReadsBack(t *testing.T) {
	for _, name := range []string{"id", "type", "_", "id_", "a b", "1st", "a`b", `a\u0041`, "a\n\r\t\x00b", "性别", "😀", "a//b", "\ufeff", "scala> x", "\"", "|-- a: b"} {
		s := mustParse(t, "case class A(\n"+Identifier(name)+": Int)", "")
		if got := s.Root.Class.Fields[0].Name; got != name {
			t.Errorf("%q is spelled %s and read as %q", name, Identifier(name), got)
		}
	}
}

func TestRandomSourcesGiveTheirClasses(t *testing.T) {
	for seed := range uint64(300) {
		c := sample.New(seed, sample.Options{Records: 1})
		var names []string
		for _, class := range mustParse(t, c.Types, c.Root).Classes {
			names = append(names, class.Name)
		}
		if slices.Sort(names); !slices.Equal(names, slices.Sorted(slices.Values(c.Classes))) {
			t.Fatalf("classes %q, want %q\n%v", names, c.Classes, c)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("package a\nimport java.{util => u}\nobject O { type T[X] = (X, Int)\n@SerialVersionUID(1L) case class A(`a`: T[u.Date] = s\"${'}'}\") extends B { var n = 1 } }\ntrait B", "")
	f.Add("package a; import java.util.*; enum E { X {}, Y } @Data class A extends B { List<E> a[], b; public int getC() { return c; } } class B {} record R(int... x) {}", "A[]")
	f.Add("root\n |-- a: map (nullable = true)\n |    |-- key: decimal(3,1)\n |    |-- value: long (valueContainsNull = true)", "")
	f.Add("CREATE TABLE t (`a` STRUCT<b: ARRAY<INT>> NOT NULL COMMENT 'x') PARTITIONED BY (c INT)", "")
	f.Add("scala> class A(x: Int) { @transient lazy val y = x }\ndefined class A", "(Long, A)")
	f.Add("n = LongType()\nf = [StructField('a', n)]\ns = StructType(f).add(\"b\", \"map<int,int>\")", "")
	f.Add(`{"type":"struct","fields":[{"name":"\u00e9","type":{"type":"array","elementType":"long"}}]}`, "")
	f.Add("trait T[+A] { lazy val n = 1 + 2 }\nabstract class S(val s: String)\ncase class G[@specialized A <: Any](a: A, s: String) extends S(s) with T[A] { val l = Array.fill(2)(if (a == 1) 1 -> 'a' else (2, 'b')) }\ncase object O extends S(\"o\") with T[Nothing]\nobject E extends Enumeration(1) { val X = Value(2, \"x\") }", "(T[Int], Set[E.Value])")
	f.Fuzz(func(t *testing.T, source, root string) {
		s, err := Parse(source, root)
		if e := new(Error); err != nil {
			if !errors.As(err, &e) || e.Message == "" {
				t.Fatalf("%#v is no *Error with a message", err)
			}
			return
		}
		_ = summary(s) + s.Root.String()
		for _, c := range s.Classes {
			for _, field := range c.OwnFields() {
				if _, err := Retype(source, map[*Field]*Type{field: {Kind: Int}}); (err == nil) != field.CanRetype() {
					t.Fatalf("retyping %s: %v", field.ID(), err)
				}
			}
		}
	})
}

func BenchmarkParse(b *testing.B) {
	shapes := map[string]func(n int) string{
		"fields": func(n int) string { return "case class A(" + repeat(n, "f#: Option[Long],\n") + ")" },
		"classes": func(n int) string {
			return repeat(n, "case class A#(a: A+1, b: A+1)\n") + fmt.Sprintf("case class A%d()", n)
		},
		"bean": func(n int) string {
			return "class A {" + repeat(n, "int f#; public int getF#() { return f#; }\n") + "}"
		},
		"columns": func(n int) string { return repeat(n, "|-- c#: struct\n|    |-- a: long\n") },
	}
	for name, shape := range shapes {
		for _, n := range []int{900, 9000} {
			source := shape(n)
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
				for b.Loop() {
					mustParse(b, source, "")
				}
			})
		}
	}
}
