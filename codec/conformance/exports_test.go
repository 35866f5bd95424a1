//go:build conformance

package conformance

import (
	_ "embed"
	"encoding/base64"
	"math"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/compress"
	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/conformance/spark"
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/internal/sample"
	"github.com/kryoscope/kryoscope/codec/internal/vectors"
	"github.com/kryoscope/kryoscope/codec/job/api"
	"github.com/kryoscope/kryoscope/codec/lab"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/userinfo"
)

//go:embed Exports.scala
var exportsSource string

type exportParams struct {
	FileName, Source string
	Conf             map[string]string
}

type exportResult struct{ Printed, Error string }

var exportsProgram = spark.Program{Main: "kryoscope.Exports", Source: exportsSource,
	Flags: append([]string{"--add-exports=jdk.compiler/com.sun.tools.javac.launcher=ALL-UNNAMED"}, spark.QuickStart...)}

func exportOf(t *testing.T, e experiment.Experiment, id string) exportParams {
	l, err := lab.Open(t.Context(), e, lab.Options{})
	var file report.Export
	if err == nil {
		file, err = l.Export(t.Context(), id)
	}
	if err != nil {
		t.Fatalf("%s: %v", e.Title, err)
	}
	return exportParams{FileName: file.FileName, Source: string(file.Content)}
}

// exportSamples returns random cases that Kryo can write, in an order that a JVM repeats.
// Every other pair has hierarchies, generics and the library's types.
func exportSamples(t *testing.T, usual int) (cases []sample.Case) {
	for i := range count(t, usual) {
		without := sample.JavaRecords | sample.NotSerializable | sample.IdentityKeys | [...]sample.Feature{sample.Java, sample.Scala}[i%2]
		with := [...]sample.Extra{sample.AllExtras, 0}[i/2%2]
		cases = append(cases, sample.New(firstSeed(t)+uint64(i), sample.Options{Without: without, With: with, Records: 20, MaxItems: 40}))
	}
	return cases
}

func exportExperiment(c sample.Case, codec string) experiment.Experiment {
	return experiment.Experiment{Title: c.String(), Types: c.Types, Root: c.Root, Records: c.Records, Shared: c.Shared, Current: codec}
}

// canRegisterAll is false for the collections that would lose their entries if they were registered.
func canRegisterAll(e experiment.Experiment) bool {
	return !e.Spark.IsSpark3() || !strings.Contains(e.Types+e.Root, "mutable.Linked")
}

// TestExportedRegistrators compiles both against the user's own source. Under each, and with
// registration required, Spark must write the very block that was predicted.
func TestExportedRegistrators(t *testing.T) {
	for _, version := range conf.Versions {
		t.Run(string(version), func(t *testing.T) {
			var questions []spark.Question
			var blocks []string
			for _, c := range exportSamples(t, 8) {
				e := exportExperiment(c, api.KryoRegistered)
				e.Spark = version
				e.Register = registrationsOf(t, e)
				block := exportOf(t, e, "block")
				for _, id := range []string{"registrator-java", "registrator-scala"} {
					file := exportOf(t, e, id)
					file.Conf = map[string]string{conf.RegistrationRequired: strconv.FormatBool(canRegisterAll(e))}
					questions = append(questions, spark.Question{Data: spark.DataOf(c), Params: file})
					blocks = append(blocks, base64.StdEncoding.EncodeToString([]byte(block.Source)))
				}
			}
			for i, result := range spark.Ask[exportResult](spark.Install(t, version), exportsProgram, questions) {
				if result.Printed != blocks[i] {
					t.Errorf("%s\n%s\ngave %.1000s %s, want %.200s", questions[i].Types, questions[i].Params, result.Printed, result.Error, blocks[i])
				}
			}
		})
	}
}

const everyScalarRecord = `[true, -1, 2, " ", 3, 4, "NaN", 1e21, "1E+3", 123456789012345678901, "f8664aa5-cded-4407-87f1-cfc72a16e890", ` +
	`"2020-01-02T03:04:05.006Z", "1500-01-02", "1969-12-31 23:59:59.123456789", "1970-01-01T00:00:00Z", "2020-01-02", "2020-01-02T03:00:00"`

// exportPrograms lists the experiments whose programs are run.
func exportPrograms(t *testing.T) []experiment.Experiment {
	nested := vectors.Load(t, "nested")
	experiments := []experiment.Experiment{
		{Title: "thousands of records, with a registered class that is not there", Types: userinfo.Types, Records: userinfo.Rows(5000),
			Current: api.KryoRegistered, Shared: []string{"gender"}, Conf: map[string]string{conf.KryoUnsafe: "false"},
			Register: []string{"com.ctao.Other", "x\"\\u0022*/", "com.ctao.test.kryo.UserInfo"}},
		{Title: "compressed", Types: userinfo.Types, Records: userinfo.Rows(5000), Conf: map[string]string{conf.RDDCompress: "true"}},
		{Title: "strings, which Spark would give to Kryo", Root: "String", Records: "\"a\"\n\"\"\n"},
		{Title: "names that would hide ours, or end a string", Root: "Thread", Current: api.KryoRegistered,
			Types:   "case class Thread(`a\\u0060\"\"\"\\\\ */`: Field, scala: List, `type`: Option[String])\ncase class Field(Long: Long)\ncase class List(java: java.util.UUID)",
			Records: "[[1], [\"f8664aa5-cded-4407-87f1-cfc72a16e890\"], \"\\\"\\\"\\\"\\\\u0022\"]\n[null, null, null]\n"},
		{Title: "a Java record, and names that would hide ours", Root: "Thread",
			Types:   "public record Thread(Object o, System[] s) implements java.io.Serializable {} enum System { A, B {} } class Object implements java.io.Serializable { int 数; }",
			Records: `{"o": {"数": 1}, "s": ["B", "A"]}`},
		{Title: "a DataFrame", Types: "`a``b` decimal(10,2), tags array<struct<k: string, at: timestamp>>, m map<string, binary>",
			Records: `{"a` + "`" + `b": 1.5, "tags": [{"k": "x", "at": "2020-01-02 03:04:05"}], "m": {"k": [1]}}` + "\n{}"},
		{Title: "a DataFrame, serialized by Kryo", Types: ridesDDL, Records: rides(300), Current: api.KryoRegistered, Cache: experiment.CacheInputs{Level: "MEMORY_ONLY_SER"}},
		{Title: "PySpark's, with inferred types", API: api.PySpark.ID, Records: userinfo.Rows(5000), Cache: experiment.CacheInputs{Level: "DISK_ONLY"}},
		{Title: "a Dataset of beans", Current: api.Columnar, Root: "Trip", Records: `{"id": 1, "stop": {"name": "a"}}` + "\n" + `{"id": 2}`,
			Types: "package a; public class Trip { long id; Stop stop; public long getId() { return id; } public void setId(long id) { this.id = id; }\n" +
				"public Stop getStop() { return stop; } public void setStop(Stop stop) { this.stop = stop; } }\n" +
				"public class Stop { String name; public String getName() { return name; } public void setName(String name) { this.name = name; } }"},
		{Title: "an inferred class that is too wide for a constructor", Records: strings.Repeat(strings.Repeat("1,x,", 150)+"2\n", 3), Current: api.Kryo},
		{Title: "a Scala class with a superclass, a body and a private field that its companion reads", Root: "B", Records: `{"id": 1, "n": "x", "late": 2}`,
			Types: "package p\nabstract class A(val id: Long) extends Serializable\n" +
				"class B(id: Long, private val n: String) extends A(id) { var late: Int = 0 }\nobject B { def of(b: B) = b.n }"},
		{Title: "a Dataset", Types: nested.Types, Root: nested.Root, Records: nested.Records, Current: api.Columnar},
		{Title: "every type of Scala's", Root: "All", Shared: []string{"shared"}, Records: strings.Repeat(everyScalarRecord+
			`, "1.50", 7, 3, [1], [[2]], [1, 2, 3, 4, 5], {"k": [1, 2.5]}, [[1], []], ["a"], ["b"], {"1": 2}, ["s", "s"]]`+"\n", 3),
			Types: "import java.time._\ncase class All(z: Boolean, b: Byte, s: Short, c: Char, i: Int, l: java.lang.Long, f: Float, d: Double,\n" +
				"jd: java.math.BigDecimal, ji: java.math.BigInteger, u: java.util.UUID, ud: java.util.Date, sd: java.sql.Date, t: java.sql.Timestamp,\n" +
				"at: Instant, ld: LocalDate, lt: LocalDateTime, dec: BigDecimal, big: BigInt, o: Option[Int], seq: Seq[Int], v: Vector[List[Int]],\n" +
				"set: Set[Int], m: Map[String, (Long, Double)], a: Array[Seq[Int]], jl: java.util.List[String], js: java.util.Set[String],\n" +
				"jm: java.util.Map[Integer, Integer], shared: List[String])"},
		{Title: "every type of Java's", Root: "(Long, All)", Shared: []string{"shared"}, Current: api.KryoRegistered,
			Records: strings.Repeat("[1, "+everyScalarRecord+`, "B", [[1], null], ["a"], {"k": 2}, ["s", "s"]]]`+"\n", 3),
			Types: "import java.time.*; import java.util.*;\nclass Base { boolean z; byte b; short s; char c; int i; Long l; float f; double d; }\n" +
				"final class All extends Base { java.math.BigDecimal jd; java.math.BigInteger ji; UUID u; Date ud; java.sql.Date sd; java.sql.Timestamp t;\n" +
				"Instant at; LocalDate ld; LocalDateTime lt; E e; int[][] a; Set<String> set; Map<String, Integer> m; List<String> shared; enum E { A, B } }"},
	}
	experiments = append(experiments, classPrograms()...)
	for i, c := range exportSamples(t, 4) {
		experiments = append(experiments, exportExperiment(c, [...]string{api.KryoRegistered, api.Java, api.Kryo}[i/2%3]))
	}
	return experiments
}

// classPrograms has each sort of declaration and library type that a program builds in its own way.
func classPrograms() (experiments []experiment.Experiment) {
	const imports = "import java.time._\nimport org.apache.spark.ml.linalg.Vector\nimport scala.collection.{immutable, mutable}\n"
	for _, e := range []experiment.Experiment{
		{Title: "hierarchies and generics", Root: "kinds.R", Types: "package kinds\n" + imports +
			"sealed trait Event\ncase class Click(url: String) extends Event\ncase object Leave extends Event\n" +
			"class Grams(val n: Int) extends AnyVal\ncase class Name(s: String) extends AnyVal\ncase class Box[T](item: T, more: List[T])\n" +
			"object Split extends Enumeration { val Train = Value; val Test = Value(5, \"t\") }\nabstract class Base(val key: String) extends Serializable\n" +
			"case class R(k: String, es: List[Event], out: Either[String, Int], any: Any, a: Box[Int], b: Box[String], g: Grams, ns: Seq[Name], s: Split.Value)\n" +
			"  extends Base(k) { val unit = \"g\"; lazy val heavy: Boolean = g.n > 1 }",
			Records: `{"k": "k", "es": [{"@type": "Click", "url": "u"}, "Leave"], "out": {"Left": "l"}, "any": 5000000000, "a": {"item": 1, "more": [2]}, ` +
				`"b": {"item": "i", "more": []}, "g": 3, "ns": ["n"], "s": "Test"}`},
		{Title: "the library's types", Root: "library.R", Types: "package library\n" + imports +
			"case class R(vs: Seq[Vector], e: org.apache.spark.graphx.Edge[Int], j: org.joda.time.DateTime, d: org.joda.time.LocalDate, z: ZonedDateTime, id: ZoneId,\n" +
			"m: Month, a: mutable.ArrayBuffer[Int], l: mutable.ListBuffer[Int], s: mutable.Set[Long], h: mutable.Map[String, Int], t: immutable.TreeMap[String, Int],\n" +
			"ts: mutable.TreeSet[Int], jl: java.util.LinkedList[String], jt: java.util.TreeMap[String, String])",
			Records: `{"vs": [[1], {"size": 3, "indices": [1], "values": [2]}], "e": {"srcId": 1, "dstId": 2, "attr": 3}, "j": "2024-03-01T10:00:00Z", "d": "2024-03-01", ` +
				`"z": "2024-03-01T10:00:00+02:00", "id": "Europe/Paris", "m": "MAY", "a": [1], "l": [2], "s": [3], "h": {"a": 1}, "t": {"b": 1, "a": 2}, ` +
				`"ts": [2, 1], "jl": ["x"], "jt": {"b": "1", "a": "2"}}`},
		{Title: "what needs the jar", Root: "jar.R", Types: "package jar\ncase class Fast[@specialized(Int) T](t: T)\n" +
			"sealed abstract class Colour(val code: Int) extends Serializable\ncase object Red extends Colour(1)\ncase class R(f: Fast[Int], c: Colour)",
			Records: `{"f": {"t": 1}, "c": "Red"}`},
		{Title: "groups", Root: "(String, Iterable[groups.Stop])", Types: "package groups\ncase class Stop(n: Int)", Records: `["k", [{"n": 1}, {"n": 2}, {"n": 3}]]`},
		{Title: "Rows", Root: "(Long, Row)", API: api.RDD.ID, Types: "id BIGINT, tags ARRAY<STRING>, at STRUCT<x: DOUBLE>", Records: `[1, {"id": 1, "tags": ["a"], "at": {"x": 1}}]`},
		{Title: "Java's hierarchies and generics", Root: "shapes.R", Types: "package shapes; import java.util.*; import java.io.Serializable;\n" +
			"public class R implements Serializable { Shape s; Box<String> b; Object o; TreeSet<Integer> t; java.time.Duration d; }\n" +
			"interface Shape extends Serializable {} class Dot implements Shape { int x; } class Box<T> implements Serializable { T item; T[] none; List<T> more; }",
			Records: `{"s": {"@type": "Dot", "x": 1}, "b": {"item": "i", "more": ["m"]}, "o": 1.5, "t": [2, 1], "d": "PT1S"}`},
	} {
		e.Records = strings.Repeat(e.Records+"\n", 3)
		for _, e.Current = range []string{api.Java, api.KryoRegistered} {
			experiments = append(experiments, e)
		}
	}
	return append(experiments, experiment.Experiment{Title: "a Dataset of generic classes", Root: "columns.R", Current: api.Columnar,
		Types: "package columns\n" + imports + "case class Box[T](item: T, more: List[T])\nobject Split extends Enumeration { val Train = Value }\n" +
			"case class R(a: Box[Int], b: Box[String], s: Split.Value, v: Vector, d: Duration)",
		Records: `{"a": {"item": 1, "more": [2]}, "b": {"item": "i", "more": []}, "s": "Train", "v": [1], "d": "PT1S"}`})
}

var exportVerdict = regexp.MustCompile(`cached ([\d,]+) bytes. Kryoscope predicted ([\d,]+) bytes \((\w+)\)`)

// TestExportedPrograms runs each program, which must print the size that it predicts.
func TestExportedPrograms(t *testing.T) {
	for _, version := range conf.Versions {
		t.Run(string(version), func(t *testing.T) {
			experiments := exportPrograms(t)
			questions := make([]spark.Question, len(experiments))
			for i, e := range experiments {
				e.Spark = version
				file := exportOf(t, e, "program")
				questions[i] = spark.Question{Data: spark.Data{Root: "Int"}, Params: file}
				if first, _, _ := strings.Cut(file.Source, "\n"); strings.Contains(first, "add your jar") {
					questions[i].Data = spark.Data{Java: strings.HasSuffix(file.FileName, ".java"), Types: e.Types, Root: e.Root}
				}
				if required := strings.Contains(file.Source, conf.RegistrationRequired); canRegisterAll(e) && required != (e.Current == api.KryoRegistered) {
					t.Errorf("%s: the program requires registration: %t", e.Title, required)
				}
			}
			for i, result := range spark.Ask[exportResult](spark.Install(t, version), exportsProgram, questions) {
				if !exportConfirms(result.Printed) || result.Error != "" {
					t.Errorf("%s\ngave %.2000s %s", experiments[i].Title, result.Printed, result.Error)
				}
				source := questions[i].Params.(exportParams).Source
				if got, want := len(exportTimes.FindAllString(result.Printed, -1)), len(exportTimed.FindAllString(source, -1)); got != want {
					t.Errorf("%s: %d of %d serializers were timed in %.2000s", experiments[i].Title, got, want, result.Printed)
				}
			}
		})
	}
}

var (
	exportTimed = regexp.MustCompile(`,org\.apache\.spark\.serializer\.\w+,`)
	exportTimes = regexp.MustCompile(`: encode [1-9]\d* ns, [\d.]+x \(estimated [1-9]\d* ns, [\d.]+x\); decode [1-9]`)
)

func exportConfirms(printed string) bool {
	verdict := exportVerdict.FindStringSubmatch(printed)
	if verdict == nil {
		return false
	}
	if verdict[3] == string(report.Exact) {
		return verdict[1] == verdict[2]
	}
	number := func(digits string) float64 {
		n, _ := strconv.ParseFloat(strings.ReplaceAll(digits, ",", ""), 64)
		return n
	}
	return math.Abs(number(verdict[2])/number(verdict[1])-1) <= compress.ErrorBound
}
