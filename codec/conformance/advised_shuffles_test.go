//go:build conformance

package conformance

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/conformance/spark"
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/job"
	"github.com/kryoscope/kryoscope/codec/job/api"
	"github.com/kryoscope/kryoscope/codec/lab"
	"github.com/kryoscope/kryoscope/codec/report"
)

var (
	//go:embed AdvisedShuffles.scala
	advisedSource string
	//go:embed advised_shuffles.py
	advisedScript string
)

const (
	fareRows    = 3000
	fareColumns = "id BIGINT, who STRING, zone INT"
	scalaFare   = "@SerialVersionUID(1L) case class Fare(id: Long, who: String, zone: Int)"
	javaFare    = `public class JavaFare implements java.io.Serializable {
  private static final long serialVersionUID = 1L;
  long id; String who; int zone;
  public long getId() { return id; } public void setId(long id) { this.id = id; }
  public String getWho() { return who; } public void setWho(String who) { this.who = who; }
  public int getZone() { return zone; } public void setZone(int zone) { this.zone = zone; }
}`
)

// fareJob is a job before any advice. Setup gives the variables that advised code starts from.
type fareJob struct {
	api              *api.API
	types, codec, id string
	key              []string
	setup            string
}

func fareJobs() (jobs []fareJob) {
	const (
		scalaPairs = `val pairs = spark.sparkContext.textFile(path, 3).map(_.split(",")).map(c => Fare(c(0).toLong, c(1), c(2).toInt)).keyBy(%s)
val other = pairs.keys.distinct().map((_, 1))
val merge = (first: Fare, _: Fare) => first`
		javaPairs = `var pairs = new org.apache.spark.api.java.JavaSparkContext(spark.sparkContext()).textFile(path, 3).map(line -> {
  var c = line.split(","); var f = new JavaFare(); f.id = Long.parseLong(c[0]); f.who = c[1]; f.zone = Integer.parseInt(c[2]); return f; }).keyBy(%s);
var other = pairs.keys().distinct().mapToPair(k -> new scala.Tuple2<>(k, 1));
org.apache.spark.api.java.function.Function2<JavaFare, JavaFare, JavaFare> merge = (first, next) -> first;`
		read = `spark.read.schema("` + fareColumns + `").csv(path)`
	)
	who, zone, both := []string{"who"}, []string{"zone"}, []string{"who", "zone"}
	beans := "var ds = " + strings.Replace(read, "read", "read()", 1) + `.as(org.apache.spark.sql.Encoders.bean(JavaFare.class)).map(
  (org.apache.spark.api.java.function.MapFunction<JavaFare, JavaFare>) f -> f, org.apache.spark.sql.Encoders.bean(JavaFare.class));
var other = ds.select("zone").distinct();`
	frame := "val df = " + read + "\nval other = df.select(\"who\", \"zone\").distinct()"
	return []fareJob{
		{api.RDD, scalaFare, api.Java, "salt", who, fmt.Sprintf(scalaPairs, "_.who")},
		{api.RDD, scalaFare, api.Kryo, "salt", zone, fmt.Sprintf(scalaPairs, "_.zone")},
		{api.RDD, scalaFare, api.Java, "salt", both, fmt.Sprintf(scalaPairs, "f => (f.who, f.zone)")},
		{api.RDD, scalaFare, api.Kryo, "combine", who, fmt.Sprintf(scalaPairs, "_.who")},
		{api.RDD, scalaFare, api.Kryo, "reducers", []string{"id"}, fmt.Sprintf(scalaPairs, "_.id")},
		{api.JavaRDD, javaFare, api.Java, "salt", zone, fmt.Sprintf(javaPairs, "f -> f.zone")},
		{api.JavaRDD, javaFare, api.Java, "combine", who, fmt.Sprintf(javaPairs, "f -> f.who")},
		{api.Dataset, fareColumns, "", "salt", both, frame},
		{api.Dataset, fareColumns, "", "drop", who, frame},
		{api.Dataset, javaFare, "", "salt", zone, beans},
		{api.PySpark, fareColumns, "", "salt", who, ""},
		{api.PySpark, fareColumns, "", "drop", who, ""},
	}
}

// program puts advised code into a class, whose run gives the shuffled RDD and the size of a join.
func (j fareJob) program(class, code string) spark.Source {
	shuffled, joined := "shuffled", "0L"
	if j.id == "salt" {
		joined = "shuffled.join(copies(other)).count()"
	}
	if j.types != javaFare {
		if j.api.SQL {
			shuffled, joined = "shuffled.queryExecution.toRdd", strings.Replace(joined, "copies(other)", `copies, Seq("who", "zone", "salt")`, 1)
		}
		return spark.Source{Name: class + ".scala", Text: fmt.Sprintf("object %s { def run(spark: org.apache.spark.sql.SparkSession, path: String): Any = {\n%s\n%s\n(%s, %s)\n} }",
			class, j.setup, code, shuffled, joined)}
	}
	if shuffled = "shuffled.rdd()"; j.api.SQL {
		shuffled, joined = "shuffled.queryExecution().toRdd()", `shuffled.join(copies, new String[] {"zone", "salt"}).count()`
	}
	var imports string
	for strings.HasPrefix(code, "import ") {
		end := strings.Index(code, "\n") + 1
		imports, code = imports+code[:end], code[end:]
	}
	body := max(strings.Index(code, "// pairs has"), 0)
	return spark.Source{Name: class + ".java", Text: fmt.Sprintf("%spublic class %s {\n%s\npublic static Object run(org.apache.spark.sql.SparkSession spark, String path) {\n%s\n%s\nreturn new scala.Tuple2<>(%s, %s);\n} }",
		imports, class, code[:body], j.setup, code[body:], shuffled, joined)}
}

// advised returns the job's change, and what Shuffle shows after it.
func (j fareJob) advised(t *testing.T, version conf.Version, records string) (report.Change, report.ShuffleRow) {
	e := experiment.Experiment{Spark: version, API: j.api.ID, Types: j.types, Current: j.codec, Records: records, Shuffle: experiment.ShuffleInputs{Key: j.key, Reducers: 8}}
	if e.Conf = map[string]string{conf.MaxPartitionBytes: "16384"}; !j.api.SQL {
		e.Cache.Partitions = 3
	}
	l, err := lab.Open(t.Context(), e, lab.Options{})
	if err != nil {
		t.Fatal(err)
	}
	advice, err := l.AdviseShuffle(t.Context())
	i := slices.IndexFunc(advice.Changes, func(c report.Change) bool { kind, _, _ := strings.Cut(c.ID, "-"); return kind == j.id })
	if err != nil || i < 0 {
		t.Fatalf("%+v is not advised: %v", j, err)
	}
	change := advice.Changes[i]
	change.Apply.Records = records
	var then *report.Shuffle
	if l, err = l.Reopen(t.Context(), change.Apply, lab.Options{}); err == nil {
		then, err = l.Shuffle(t.Context())
	}
	if err != nil {
		t.Fatal(err)
	}
	return change, then.Codecs[0]
}

type advisedResult struct {
	Joined   int64
	Reducers []report.Load
}

// check allows a combine's bytes 2%. PySpark's are not read. A salted join must keep every record, once.
func (j fareJob) check(t *testing.T, got advisedResult, want report.ShuffleRow) {
	same := func(got, want report.Load) bool {
		near := j.id == "combine" && math.Abs(float64(got.Bytes-want.Bytes)) <= 0.02*float64(got.Bytes)
		return got.Records == want.Records && (got.Bytes == want.Bytes || near || j.api == api.PySpark)
	}
	if !slices.EqualFunc(got.Reducers, want.Reducers, same) || j.id == "salt" && got.Joined != fareRows {
		t.Errorf("%s of %s by %s under %q: Spark gives %+v, and the promise was %+v", j.id, j.api.ID, j.key, j.codec, got, want.Reducers)
	}
}

// TestAdvisedShuffles runs the code of the advice on a shuffle, which must give the reducers that it promised.
func TestAdvisedShuffles(t *testing.T) {
	var records strings.Builder
	rng := rand.New(rand.NewPCG(1, 1))
	for i := range fareRows {
		k := max(rng.IntN(1000)-800, rng.IntN(2)) // two hot keys
		fmt.Fprintf(&records, "%d,name%d,%d\n", 8*i, k, 1000*k-1000)
	}
	file := filepath.Join(t.TempDir(), "fares.csv")
	if err := os.WriteFile(file, []byte(records.String()), 0o644); err != nil {
		t.Fatal(err)
	}
	for _, version := range conf.Versions {
		t.Run(string(version), func(t *testing.T) {
			sources := []spark.Source{{Name: "Fare.scala", Text: scalaFare}, {Name: "JavaFare.java", Text: javaFare}, {Name: "Run.scala", Text: advisedSource}}
			args := slices.Concat(spark.QuickStart, []string{"org.apache.spark.kryoscope.AdvisedShuffles", file})
			var promises []report.ShuffleRow
			var questions []map[string]any
			for i, j := range fareJobs() { // PySpark's come last.
				change, promise := j.advised(t, version, records.String())
				if promises = append(promises, promise); j.api == api.PySpark {
					questions = append(questions, map[string]any{"Text": records.String(), "DDL": j.types, "Key": j.key, "Code": change.Code, "Reducers": change.Reducers, "Conf": change.Apply.Conf})
					continue
				}
				class, format := fmt.Sprint("Job", i), job.Baseline
				if j.codec == api.Kryo {
					format = job.Registering
				}
				sources = append(sources, j.program(class, change.Code))
				args = append(args, fmt.Sprintf("%s %s=%s %s=%s", class, conf.Serializer, format.Serializer, conf.MaxPartitionBytes, change.Apply.Conf[conf.MaxPartitionBytes]))
			}
			s := spark.Install(t, version)
			var results []advisedResult
			for line := range bytes.Lines(s.Run([]string{s.Compile(nil, sources...)}, args...)) {
				results = append(results, advisedResult{})
				if err := json.Unmarshal(line, &results[len(results)-1]); err != nil {
					t.Fatalf("%v: %s", err, line)
				}
			}
			results = append(results, spark.AskPython[advisedResult](s, advisedScript, questions)...)
			for i, j := range fareJobs() {
				j.check(t, results[i], promises[i])
			}
		})
	}
}
