package intake

import (
	"archive/zip"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/lab/launch"
	"github.com/kryoscope/kryoscope/wasm/engine/service"
	"github.com/kryoscope/kryoscope/wasm/ui/state"
)

func TestMain(m *testing.M) {
	Jobs = JobRules{Unpack: service.Unpack, IsSettings: launch.Looks}
	m.Run()
}

const (
	event   = `{"Event":"SparkListenerLogStart","Spark Version":"4.1.2"}` + "\n"
	submit  = "spark-submit --class a.Main --executor-memory 4g app.jar"
	builder = `SparkSession.builder().config("spark.executor.memory", "4g").getOrCreate()`
)

func TestEachFileGoesWhereItBelongs(t *testing.T) {
	const line = "24/01/31 10:00:00 INFO MemoryStore: Block rdd_1_0 stored as bytes in memory\n"
	for _, c := range []struct {
		name, start string
		want        state.Input
	}{
		{"driver.txt", line + line, state.Log},
		{"stderr", "Picked up options\n\tat a\n\tat b\n" + line, state.Log},
		{"app.json.gz", `{"level":"INFO","msg":"Block rdd_1_0 stored","logger":"MemoryStore"}`, state.Log},
		{"local-17.inprogress", event, state.Log},
		{"tail.jsonl", `ords":3}` + "\n" + `{"Event":"org.apache.spark.sql.execution.ui.SparkListenerSQLExecutionEnd"}`, state.Log},
		{"clicks.json", `{"Event":"click","User":7}`, "given"},
		{"run.sh", "#!/bin/sh\n" + submit, state.Settings},
		{"spark-defaults.conf", "# ours\nspark.executor.memory 4g\n", state.Settings},
		{"defaults", "# A class of record keepers\nspark.shop.class Orders\nspark.executor.memory 4g\n", state.Settings},
		{"job.py", "class Job(Base):\n  spark = " + builder, state.Settings},
		{"driver.log.1", "a\nb\n" + line, state.Log},
		{"yarn.txt", "Container: container_17_0001_01_000001 on a_8041\nLogType:prelaunch.out\n", state.Log},
		{"Main.scala", "object Main { " + builder + " }", state.Settings},
		{"Main.java", "public class Main { public static void main(String[] a) { " + builder + "; } }", state.Settings},
		{"Job.scala", "case class A(n: Int)\nobject Main { " + builder + " }", state.Types},
		{"Job.java", "public class Job { static class A { int n; } public static void main(String[] a) { " + builder + "; } }", state.Types},
		{"events.csv", line, state.Records},
		{"access.log", "10.0.0.1 INFO GET /\n", "given"},
		{"shown.txt", line + "+--+\n|id|\n+--+\n", "given"},
		{"Order.SCALA", "", state.Types},
		{"Order.txt", "\r\npackage shop\n\n  case class Order(id: Int)", state.Types},
		{"schema", "root\r\n |-- id: long", state.Types},
		{"words", "root\nleaf\n", "given"},
		{"words", "package holiday\nimport duty\n", "given"},
		{"Reg.scala", "class Reg extends KryoRegistrator {}", state.Registrator},
		{"Job.scala", "case class A(n: Int)\nclass Reg extends KryoRegistrator {}", state.Types},
		{"trace.txt", "java.lang.IllegalArgumentException: Class is not registered: a.B\n\tat x", state.Registrator},
		{"rows.jsonl", "{}", state.Records},
		{"rdd_1_0", javaStream, state.Bytes},
		{"block.bin", "", state.Bytes},
	} {
		if got := kindOf(c.name, c.start, "given"); got != c.want {
			t.Errorf("%s, %q: got %s", c.name, c.start, got)
		}
	}
}

func TestAPasteMovesOnlyWhereItIsPlainlyALogOrSettings(t *testing.T) {
	const line = "24/01/31 10:00:00 INFO MemoryStore: Block rdd_1_0 stored as bytes in memory\n"
	for text, want := range map[string]state.Input{
		event:                                 state.Log,
		line + line:                           state.Log,
		submit:                                state.Settings,
		line + line + "res0 = Array((1,a))\n": state.Records,
		"case class Order(id: Int, n: Int)":   state.Records,
		"key,value\nspark.master,local\n":     state.Records,
	} {
		if got := kindOfPasted(text, state.Records); got != want {
			t.Errorf("%q: got %s", text, got)
		}
	}
}

func TestARegistratorsBoxKeepsNoOtherSettings(t *testing.T) {
	const start = `new SparkConf().set("spark.serializer", "org.apache.spark.serializer.KryoSerializer").registerKryoClasses(Array(classOf[A]))`
	for text, want := range map[string]state.Input{start: state.Registrator, start + `.set("spark.db.password", "x")`: state.Settings} {
		if got := kindOfPasted(text, state.Registrator); got != want {
			t.Errorf("%q: got %s", text, got)
		}
	}
}

func TestAZipIsALogUnlessItNamesRecords(t *testing.T) {
	for names, want := range map[string]bool{
		"eventlog_v2_app-1/ eventlog_v2_app-1/events_1_app-1.zstd": true,
		"application_17_0001":   true,
		"data/ data/orders.csv": false,
		"part-00000":            false,
	} {
		var packed strings.Builder
		archive := zip.NewWriter(&packed)
		for name := range strings.FieldsSeq(names) {
			if _, err := archive.Create(name); err != nil {
				t.Fatal(err)
			}
		}
		if err := archive.Close(); err != nil || isZipOfLogs("a.zip", packed.String()) != want || isZipOfLogs("a.xlsx", packed.String()) {
			t.Errorf("%s: %v", names, err)
		}
	}
}

func TestAProjectIsAnyFolderOrSeveralSources(t *testing.T) {
	rules := SourceRules{Takes: func(path string) bool { return strings.HasSuffix(path, ".scala") }}
	for _, c := range [][3]string{
		{"A.scala rows.dat", "", "A.scala rows.dat"},
		{"A.scala B.scala part-00000 .gitignore", "A.scala B.scala", "part-00000"},
		{"src/ build.sbt LICENSE README.md rows.csv.gz", "src/", "rows.csv.gz"},
	} {
		if sources, others := rules.divide(filesNamed(c[0])); namesOf(sources) != c[1] || namesOf(others) != c[2] {
			t.Errorf("%s: the sources are %q, and the others %q", c[0], namesOf(sources), namesOf(others))
		}
	}
}

func TestADataSetIsAFolderWithoutSourcesOrSeveralParts(t *testing.T) {
	Tables.IsTable = service.IsTable
	for _, c := range [][3]string{
		{"orders/ Order.scala driver.log", "orders/", "Order.scala driver.log"},
		{"day=1/ day=2/ _SUCCESS", "day=1/ day=2/ _SUCCESS", ""},
		{"part-00000.gz part-00001.gz", "part-00000.gz part-00001.gz", ""},
		{"000000_0 000001_0", "000000_0 000001_0", ""},
		{"may.parquet june.parquet", "may.parquet june.parquet", ""},
		{"part-00000 schema.json", "", "part-00000 schema.json"},
		{"src/ part-0 part-1", "", "src/ part-0 part-1"},
	} {
		parts, others := divideParts(filesNamed(c[0]), strings.HasPrefix(c[0], "src/"))
		if namesOf(parts) != c[1] || namesOf(others) != c[2] {
			t.Errorf("%s: the parts are %q, and the others %q", c[0], namesOf(parts), namesOf(others))
		}
	}
}

func filesNamed(names string) (files []*state.File) {
	for name := range strings.FieldsSeq(names) {
		files = append(files, &state.File{Name: name, Folder: strings.HasSuffix(name, "/")})
	}
	return files
}

func namesOf(files []*state.File) (names string) {
	for _, f := range files {
		names += " " + f.Name
	}
	return strings.TrimSpace(names)
}
