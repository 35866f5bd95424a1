package launch

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/report"
)

func take(t *testing.T, e experiment.Experiment, text string) (experiment.Experiment, report.Takeover) {
	t.Helper()
	job, err := Parse(text)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	e, takeover, err := Take(e, job)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return e, takeover
}

func TestEverydaySettingsFallIntoThreeLists(t *testing.T) {
	_, got := take(t, experiment.Experiment{}, `spark-submit --master yarn --name nightly --executor-memory 8g --driver-memory 2g \
		--executor-cores 4 --num-executors 20 --conf spark.executor.memoryOverhead=2g --conf spark.sql.shuffle.partitions=200 \
		--conf spark.serializer=`+kryoSerializer+` --conf spark.kryo.registrator=a.B --conf spark.dynamicAllocation.enabled=true \
		--conf spark.sql.adaptive.enabled=false --conf spark.sql.adaptive.skewJoin.enabled=true --conf spark.hadoop.fs.s3a.secret.key=hunter2 \
		--conf spark.io.compression.codec=lzf --conf spark.rdd.compres=true --conf spark.memory.fraction=$F \
		--conf 'spark.executor.extraJavaOptions=-XX:+UseParallelGC -XX:-UseCompressedOops -Dp=hunter2' app.jar`)
	want := `Taken:
  spark.master=yarn
  spark.executor.memory=8g
  spark.executor.cores=4
  spark.executor.instances=20
  spark.executor.memoryOverhead=2g
  spark.sql.shuffle.partitions=200
  spark.serializer=org.apache.spark.serializer.KryoSerializer
Without effect on these figures:
  spark.app.name
  spark.driver.memory
  spark.sql.adaptive.enabled
  spark.sql.adaptive.skewJoin.enabled
  spark.hadoop.fs.s3a.secret.key
  spark.rdd.compres
With an effect that is not modelled:
  spark.kryo.registrator: its classes, their order and their serializers are in its code; give that as the registrator
  spark.dynamicAllocation.enabled: executors come and go, and take their cached blocks with them; the figures are for a fixed number
  spark.io.compression.codec: this codec compresses otherwise than lz4, which the figures are for
  spark.executor.extraJavaOptions: -XX:-UseCompressedOops makes references 8 bytes wide in any heap, so objects take more
  spark.memory.fraction: its value comes from $F, and so is not known; write it out
Changed:
  Serializer: java → kryo-registered
  Heap: 1g → 8g
  Collector: g1 → parallel
  Executors: 1 → 20
  Cores: 1 → 4
  spark.executor.memoryOverhead: not set → 2g
The figures assume that the job registers every class of its records, with Kryo's own serializers.
Spark ignores spark.rdd.compres. Did you mean spark.rdd.compress?`
	if text := strings.Join(got.Paragraphs(), "\n"); text != want {
		t.Errorf("got:\n%s", text)
	}
}

func TestTakeChangesOnlyWhatTheJobKnows(t *testing.T) {
	before := func() experiment.Experiment {
		return experiment.Experiment{Title: "mine", Conf: map[string]string{conf.RDDCompress: "true"},
			Cache: experiment.CacheInputs{Executors: 20, Cores: 2, Rows: 7, Level: "MEMORY_ONLY_SER"}}
	}
	for text, want := range map[string]string{
		"spark.app.name x":           "",
		"spark.executor.memory 4096": "Heap=4g",
		"--master local[4] --driver-memory 2g --executor-memory 9g":                                  "Heap=2g Executors=1 Cores=4",
		"--master local --driver-java-options -XX:+UseSerialGC":                                      "Collector=serial Executors=1 Cores=1",
		"spark.yarn.executor.memoryOverhead 2048":                                                    conf.Overhead + "=2048",
		"spark.sql.shuffle.partitions auto":                                                          "",
		"--master local[*]":                                                                          "Executors=1",
		"--master local-cluster[3,4,2048]":                                                           "Executors=3 Cores=4",
		"--master spark://h:7077 --total-executor-cores 12 --executor-cores 4":                       "Executors=3 Cores=4",
		"--master yarn --total-executor-cores 12 --executor-cores 4":                                 "Cores=4",
		"--executor-cores 8 -c spark.task.cpus=2 --num-executors 0":                                  "Cores=4",
		"spark-submit a.py":                                                                          "API=pyspark Storage level=MEMORY_ONLY",
		"spark-submit --master k8s://h --deploy-mode cluster a.py":                                   "API=pyspark Storage level=MEMORY_ONLY " + conf.KubernetesFactor + "=0.4",
		"pyspark --master k8s://h":                                                                   "API=pyspark Storage level=MEMORY_ONLY",
		"--master yarn -c " + conf.KubernetesFactor + "=0.3":                                         "",
		"spark.serializer " + kryoSerializer:                                                         "Serializer=kryo",
		"spark.kryo.classesToRegister a.B, a.C\nspark.serializer " + kryoSerializer:                  "Serializer=kryo-registered Registered classes=a.B, a.C",
		"Spark Properties\nspark.rdd.compress\tfalse\nClasspath Entries\n/spark-core_2.12-3.3.2.jar": "Spark=3.3 spark.rdd.compress=false",
	} {
		given := before()
		after, takeover := take(t, given, text)
		var got []string
		for _, c := range takeover.Changed {
			got = append(got, c.Input+"="+c.To)
		}
		if strings.Join(got, " ") != want || (want == "") != reflect.DeepEqual(after, given) || !reflect.DeepEqual(given, before()) {
			t.Errorf("%s: changed %q, want %s; the experiment is %+v", text, got, want, after)
		}
	}
}

func TestWholeSettingsLeaveTheRestAtTheirDefaults(t *testing.T) {
	e := experiment.Experiment{Current: "kryo", Conf: map[string]string{conf.RDDCompress: "true"}}
	got, takeover, err := Take(e, report.RealJob{Whole: true, Spark: "2.4.8", Executors: 3, Settings: []conf.Setting{{Key: conf.ExecutorInstances, Value: "9"}}})
	if want := (experiment.Experiment{Current: "java", Cache: experiment.CacheInputs{Executors: 3}}); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
	if len(takeover.Notes) != 1 || !strings.Contains(takeover.Notes[0], "Spark 2.4.8 is not modelled") {
		t.Errorf("the notes are %q", takeover.Notes)
	}
}

func TestFaultsAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		"id,name\n1,spark": "no Spark setting was found",
		`{"Event":"SparkListenerEnvironmentUpdate","a":{"spark.b":"c"}}`: "event log",
		"spark-submit \\\n --executor-memroy=hunter2 a.jar":              "line 2: --executor-memroy is no option",
		"spark-submit --executor-memory --class a.B a.jar":               "line 1: --executor-memory has no value",
		"spark-submit --conf 'spark.a.b=hunter2 a.jar":                   "line 1: a quote is never closed",
		"spark-submit --executor-memory 1.5g a.jar":                      `spark.executor.memory: "1.5g" is not a size`,
		"spark.executor.cores four":                                      `spark.executor.cores: "four" is not a whole number`,
		"spark.serializer KryoSerializer":                                "is no serializer",
		"--executor-cores 2 -c spark.task.cpus=4":                        "more than an executor's cores",
		strings.Repeat("spark.a.b c\n", maxSettings+1):                   "over 5000 settings",
		"spark.a.b " + strings.Repeat("c", MaxText):                      "longer than 1 MiB",
		"spark.rdd.compress true spark.a.password hunter2":               "spark.rdd.compress",
		"spark.kryo.classesToRegister a.B,\\\nspark.pwd hunter2":         "spark.kryo.classesToRegister",
	} {
		job, err := Parse(text)
		if err == nil {
			_, _, err = Take(experiment.Experiment{}, job)
		}
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%.80s: got %v, want %s", text, err, want)
		}
	}
}

func TestWhatIsNotReadIsSaid(t *testing.T) {
	for text, want := range map[string]string{
		"spark-submit $SPARK_OPTS $JAR":                            "$SPARK_OPTS may hold more settings",
		"spark-submit --conf $SETTING a.jar":                       "key is in $SETTING",
		"spark-submit --conf hunter2 a.jar":                        "A --conf that is not KEY=VALUE",
		"spark-submit --properties-file a.conf a.jar":              "--properties-file is not read",
		"spark-submit a.jar --executor-memory 4g":                  "--executor-memory stands after the application",
		"spark-submit a.jar; spark-submit b.jar":                   "Only the first command is read",
		`new SparkConf().set(Keys.MEMORY, "hunter2")`:              "key is Keys.MEMORY",
		`val c = new SparkConf().set("spark.driver.memory", "2g")`: "The driver has started",
		"Java Version\t1.8.0_392\nSpark Properties\nspark.a.b\tc":  "Java 8",
		"spark-submit --master 'local[*]' a.jar":                   "whose number is not known",
	} {
		if _, takeover := take(t, experiment.Experiment{}, text); len(takeover.Notes) != 1 || !strings.Contains(takeover.Notes[0], want) {
			t.Errorf("%s: the notes are %q", text, takeover.Notes)
		}
	}
}

// Every secret in the pastes is spelled hunter2.
func TestSecretsGoNowhere(t *testing.T) {
	var tried int
	for _, paste := range pastes {
		if !strings.Contains(paste.text, "hunter2") {
			continue
		}
		tried++
		job, _ := Parse(paste.text)
		e, takeover := take(t, experiment.Experiment{}, paste.text)
		if all, err := json.Marshal([]any{job, e, takeover}); err != nil || strings.Contains(string(all), "hunter2") {
			t.Errorf("%s: %s, %v", paste.name, all, err)
		}
	}
	if tried < 8 {
		t.Errorf("only %d pastes have a secret", tried)
	}
}

func TestOtherTextsDoNotLookLikeSettings(t *testing.T) {
	for _, text := range []string{
		"", "id,tool\n1,pyspark\n2,spark-submit\n", "spark\npyspark\nflink\n", "spark.apache.org,12\nspark.example.org,3\n",
		"spark.apache.org\t12\nflink.apache.org\t3\nhive.apache.org\t5\n", "case class A(set: Int)\nobject B { cache.set(1, 2) }",
		`{"id": 1, "spark.app.name": "a"}` + "\n" + `{"id": 2, "spark.app.name": "b"}`, "pip install pyspark --upgrade",
		"25/01/01 10:00:00 INFO SparkContext: Running Spark version 3.5.5\n25/01/01 10:00:00 INFO MemoryStore: started\nspark.app.name=a\n",
	} {
		if Looks(text) {
			t.Errorf("%q looks like settings", text)
		}
	}
}
