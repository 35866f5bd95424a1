package export

import (
	"fmt"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/format/formattest"
	"github.com/kryoscope/kryoscope/codec/internal/sample"
	"github.com/kryoscope/kryoscope/codec/internal/vectors"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/userinfo"
)

// The conformance tests compile and run this code. These hold what they cannot see, with no JVM.

func jobOf(t *testing.T, c vectors.Case) (Job, Claim) {
	d := formattest.Load(t, c, conf.Spark41)
	return Job{Schema: d.Schema, Spark: conf.Spark41, Level: "MEMORY_AND_DISK_SER", Register: c.Register},
		Claim{Batches: d.Batches, Total: int64(d.Len()), Bytes: 1234, Basis: report.Exact}
}

func programOf(t *testing.T, job Job, claim Claim) string {
	program, err := job.Program(claim)
	if err != nil {
		t.Fatal(err)
	}
	return program
}

func TestRegistratorsSpellEachClassInOrder(t *testing.T) {
	job, _ := jobOf(t, vectors.Case{
		Types:    "package a.type; public class Order { Item[][] items; Secret s; long[][] ids; public static class Item {} } class Secret {}",
		Root:     "Order",
		Register: []string{"a.type.Order", "[[La.type.Order$Item;", "a.type.Secret", "[[J", "java.util.UUID", "scala.None$", "x\"\n"},
		Records:  "{}",
	})
	calls := func(end string, classes ...string) string {
		return "    kryo.register(" + strings.Join(classes, ")"+end+"\n    kryo.register(") + ")" + end + "\n"
	}
	wantText(t, job.JavaRegistrator(), calls(";", "a.type.Order.class", "a.type.Order.Item[][].class", `named("a.type.Secret")`,
		"long[][].class", "java.util.UUID.class", `named("scala.None$")`, `named("x\"\n")`), "Class<?> named(")
	wantText(t, job.ScalaRegistrator(), calls("", "classOf[a.`type`.Order]", "classOf[Array[Array[a.`type`.Order.Item]]]",
		`Class.forName("a.type.Secret")`, "classOf[Array[Array[Long]]]", "classOf[java.util.UUID]", `Class.forName("scala.None$")`, `Class.forName("x\"\n")`))
}

const hierarchy = "package web\nsealed trait Event\ncase object Leave extends Event\ncase class Box[T](item: T, more: List[T], at: Long) extends Event\n" +
	"object Split extends Enumeration { val Train = Value(3, \"t\") }\n"

func TestRegistratorsFindByNameWhatSourceCannotSpell(t *testing.T) {
	register := []string{"web.Leave$", "web.Split$", "web.Box", "web.Fast$mcI$sp", "scala.util.Left", "java.time.ZoneRegion"}
	job, _ := jobOf(t, vectors.Case{Root: "R", Records: "{}", Register: register, Types: hierarchy + "case class Fast[@specialized(Int) T](t: T)\n" +
		"case class R(l: Leave.type, s: Split.Value, b: Box[Int], f: Fast[Int], e: Either[Int, Int], z: java.time.ZoneId)"})
	for _, name := range register {
		wantText(t, job.JavaRegistrator(), `named("`+name+`")`)
		wantText(t, job.ScalaRegistrator(), `Class.forName("`+name+`")`)
	}
}

func TestProgramDeclaresHierarchiesAndGenericClasses(t *testing.T) {
	job, claim := jobOf(t, vectors.Case{Root: "R", Types: strings.Replace(hierarchy, "Long) extends Event", "Long)", 1) +
		"case class R(e: Event, a: Box[Long], b: Box[String], s: Split.Value)", Records: `{"e": "Leave", "s": "Train"}`})
	wantText(t, programOf(t, job, claim), "trait Event\n", "case object Leave extends web.Event {", "case class Box[Param1](item: Param1, more: List[Param1], at: Long)",
		`val Train = Value(3, "t")`, "a: web.Box[Long], b: web.Box[String], s: web.Split.Value)", "object:web.R,module:web.Leave$,null:,null:,enumeration:web.Split$,3,")
}

func TestProgramAsksForTheJarWhereItCannotDeclare(t *testing.T) {
	for _, types := range []string{
		"case class Fast[@specialized(Int) T](t: T)\ncase class R(f: Fast[Int])",
		"case class Box[T <: java.io.Serializable](t: T)\ncase class R(b: Box[String])",
		"sealed abstract class Colour(val code: Int)\ncase object Red extends Colour(1)\ncase class R(c: Colour)",
	} {
		job, claim := jobOf(t, vectors.Case{Types: types, Root: "R", Records: "{}"})
		if program := programOf(t, job, claim); !strings.HasPrefix(program, needsJar) || strings.Contains(program, "class R") {
			t.Errorf("%s is declared anew", types)
		}
	}
}

func TestUsersClassesHideNothingThatTheCodeNeeds(t *testing.T) {
	job, claim := jobOf(t, vectors.Case{Types: "case class Thread(f: Field, k: Kryo)\ncase class Field(n: Int)\ncase class Kryo(n: Int)", Root: "Thread", Records: "{}"})
	program := programOf(t, job, claim)
	wantText(t, program, "java.lang.Thread.sleep", "List[java.lang.reflect.Field]", "case class Thread(f: Field, k: Kryo)")
	wantText(t, job.ScalaRegistrator(), "(kryo: com.esotericsoftware.kryo.Kryo)")
	if strings.Contains(program, "import java.lang.reflect.Field") {
		t.Error("the import of Field would clash with the user's class")
	}
}

func TestProgramBuildsSharedValuesOnce(t *testing.T) {
	job, claim := jobOf(t, vectors.Case{Types: "case class P(a: String, b: String, n: Option[Int])", Shared: []string{"b"},
		Records: `{"a": "x, y", "b": "男", "n": 1}` + "\n" + `{"a": "\ud83d", "b": "男"}`})
	claim.Total = 5000
	wantText(t, programOf(t, job, claim), "the first 2 of 5,000 records", "predicted 1,234 bytes (exact)", "\nP,3,a,b,n,\n"+
		"object:P,string:x%002c+y,keep:0,string:%7537,option:1,int:1,\n"+
		"object:P,string:%d83d,same:0,option:0,\n")
}

func TestProgramFitsAClassFile(t *testing.T) {
	const longestConstant = 65535
	job, claim := jobOf(t, vectors.Case{Types: userinfo.Types, Records: userinfo.Rows(5000) + "0\t" + strings.Repeat("男", 40_000) + "\t\t\n"})
	program := programOf(t, job, claim)
	if got := strings.Count(program, "object:com."); got != 5001 {
		t.Errorf("the program holds %d records", got)
	}
	for _, part := range strings.Split(program, `"""`) {
		if len(part) > longestConstant {
			t.Fatalf("a string has %d bytes", len(part))
		}
	}
}

func TestProgramKeepsNamesAndValuesAsText(t *testing.T) {
	name := strings.NewReplacer("😀", "", "$", "").Replace(hostile)
	job, claim := jobOf(t, vectors.Case{Types: fmt.Sprintf("case class %[1]s(%[1]s: String)", schema.Identifier(name)),
		Register: []string{hostile}, Records: "[" + strconv.Quote(hostile) + "]\n[\"\"]"})
	program := programOf(t, job, claim)
	declaration, _, _ := strings.Cut(program[strings.Index(program, "\ncase class ")+1:], "\n")
	if strings.Count(declaration, "`") != 4 || strings.Contains(declaration, `\u0022`) || !strings.HasSuffix(declaration, "`: String)") {
		t.Errorf("a name can end early in %s", declaration)
	}
	if rest := strings.Replace(program, declaration, "", 1); strings.Contains(rest, "(echo") || strings.Count(rest, `"""`) != 6 {
		t.Errorf("the user's text stands unescaped in\n%s", rest)
	}
}

func TestProgramInJavaRefusesScalaTypesByName(t *testing.T) {
	job, claim := jobOf(t, vectors.Case{Types: "public class A { int n; }", Root: "(Long, Option[A])", Records: "[1, null]"})
	if _, err := job.Program(claim); err == nil || !strings.Contains(err.Error(), "Option[A]") {
		t.Errorf("got %v", err)
	}
}

func TestProgramDeclaresAWideClassWithoutAConstructor(t *testing.T) {
	var fields []string
	for i := range 128 {
		fields = append(fields, fmt.Sprintf("f%d: Long", i))
	}
	job, claim := jobOf(t, vectors.Case{Types: "case class Wide(" + strings.Join(fields, ", ") + ")", Records: strings.Repeat("1,", 127) + "1"})
	wantText(t, programOf(t, job, claim), "case class Wide() {\n  private[this] var f0: Long = _\n")
	job.Dataset = true
	if _, err := job.Program(claim); err == nil || !strings.Contains(err.Error(), "Wide has more fields") {
		t.Errorf("got %v", err)
	}
}

// TestDeclarationsParseBack holds that the program's classes are the user's, in all that counts.
func TestDeclarationsParseBack(t *testing.T) {
	for seed := range uint64(300) {
		c := sample.New(seed, sample.Options{Records: 1, MaxItems: 1})
		want, err := schema.Parse(c.Types, c.Root)
		if err != nil {
			t.Fatal(err)
		}
		packages, ok := packagesOf(want)
		if !ok {
			t.Fatalf("%v cannot be declared", c)
		}
		source := newScalaWriter(want).declarations(packages)
		if c.Java && len(packages) > 0 {
			source = "package " + packages[0].name + ";\n" + javaDeclarations(packages[0])
		}
		got, err := schema.Parse(unicodeEscape.ReplaceAllStringFunc(source, unescape), c.Root)
		if err != nil || !reflect.DeepEqual(describe(got), describe(want)) {
			t.Fatalf("%v\ngave\n%s\n%v", c, source, err)
		}
	}
}

var unicodeEscape = regexp.MustCompile(`\\u[0-9a-f]{4}`)

// unescape does what a compiler does before it reads anything else.
func unescape(escape string) string {
	text, _ := strconv.Unquote(`"` + escape + `"`)
	return text
}

func describe(s *schema.Schema) (facts []any) {
	for _, c := range s.Classes {
		facts = append(facts, c.Name, c.Flavor, c.Final, c.Serializable, c.UID, c.Constants, c.ConstantClasses)
		for _, f := range c.Fields {
			facts = append(facts, f.Owner.Name, f.JVMName, f.Type.String(), f.Transient, f.Property)
		}
	}
	return facts
}
