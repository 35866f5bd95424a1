package schema

import (
	"errors"
	"slices"
	"strings"
	"testing"
)

const unmodelled = `import com.geo.Shapes.Polygon
case class A(n: Int, area: Polygon, first: B, rest: List[B], e: Either[Int, java.io.File])
class B(val log: Logger) extends Externalizable { private def writeObject(o: ObjectOutputStream): Unit = () }`

func TestAllCausesAreToldAtOnce(t *testing.T) {
	_, err := Parse(unmodelled, "A")
	var e *Error
	if !errors.As(err, &e) {
		t.Fatal(err)
	}
	fields := []string{e.Field}
	for _, other := range e.Others {
		fields = append(fields, other.Field)
	}
	if want := []string{"A.area", "A.first", "A.first", "B.log", "A.rest", "A.rest", "A.e"}; !slices.Equal(fields, want) {
		t.Errorf("the fields are %q, want %q", fields, want)
	}
	if lines := strings.Split(e.Error(), "\n"); len(lines) != 5 {
		t.Errorf("five causes are told as %q", lines)
	}

	s, err := ParseWith(unmodelled, Choices{Root: "A", LeftOut: fields})
	if err != nil {
		t.Fatal(err)
	}
	const want = "n: Int, area: Null as com.geo.Shapes$Polygon, first: Null as B, rest: Null as scala.collection.immutable.List, e: Null as scala.util.Either"
	if got := fieldDetails(s.Root.Class); got != want || len(s.Classes) != 1 || !slices.Equal(s.LeftOut, []string{"A.area", "A.first", "A.rest", "A.e"}) {
		t.Errorf("without %q: %s", s.LeftOut, got)
	}
}

func TestAMessageIsCapped(t *testing.T) {
	_, err := Parse("case class A("+repeat(50, "f#: U#,")+")", "")
	if lines := strings.Split(err.Error(), "\n"); len(lines) != shownCauses+1 || lines[shownCauses] != "and 30 more" {
		t.Errorf("got %q", lines)
	}
}

func TestLeavingOut(t *testing.T) {
	const source = "case class A(n: Int, x: G[Int], y: G[Long]); case class G[T](n: Int, t: T)"
	for _, c := range []struct{ source, name, want string }{
		{source, "A.n", "A.n"},
		{source, "G[Int].t", "G[Int].t"},
		{source, "G.t", "G[Int].t G[Long].t"},
		{source, "t", "G[Int].t G[Long].t"},
		{source, "n", `cannot leave out "n": it could be A.n or G[Int].n; name one of them`},
		{source, "A.z", `cannot leave out "A.z": the root reaches no such field; name one as Class.field`},
		{"a INT, b STRING", "b", "Record.b"},
		{"abstract class A(val n: Int); case object O extends A(f())", "A.n", "A.n"},
	} {
		root, got := "A", ""
		if !strings.Contains(c.source, "class") {
			root = ""
		}
		if s, err := ParseWith(c.source, Choices{Root: root, LeftOut: []string{c.name}}); err != nil {
			got = err.Error()
		} else {
			got = strings.Join(s.LeftOut, " ")
		}
		if got != c.want {
			t.Errorf("without %s: got %s, want %s", c.name, got, c.want)
		}
	}
}

func TestASubclassCannotBreakItsConcreteParent(t *testing.T) {
	for source, want := range map[string]string{
		"case class A(p: P); class Odd(val d: Deep) extends P; case class Deep(f: File)":      "p: P",
		"case class A(p: P); class Odd extends P with Unknown; class Fine extends P":          "p: P{P|Fine}",
		"case class A(p: Set[P]); class Odd extends P { override def hashCode = 1 }":          "p: Set[P]",
		"case class A(p: P); class Odd[T](val more: Odd[List[T]]) extends P; final class End": "p: P",
	} {
		s := mustParse(t, "class P(val n: Int = 0)\n"+source, "A")
		got := fieldDetails(s.Root.Class)
		if got != want || len(s.Notes) != 1 || !strings.Contains(s.Notes[0], "Odd") || strings.Contains(summary(s), "Odd") {
			t.Errorf("%s\ngives %s, with the notes %q", source, got, s.Notes)
		}
	}
}

func TestAParentMayBeBuiltByAnotherConstructor(t *testing.T) {
	s := mustParse(t, "class A(val a: Int) { def this() = this(1) }\nclass B extends A", "B")
	if got := fieldDetails(s.Root.Class); got != "a: Int" {
		t.Errorf("got %s", got)
	}
}
