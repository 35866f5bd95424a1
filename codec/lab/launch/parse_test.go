package launch

import (
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/report"
)

// spelled writes a job as key=value, with ? before a variable's name, and without "spark.".
func spelled(job report.RealJob) string {
	var parts []string
	for _, part := range []string{job.API, job.Spark} {
		if part != "" {
			parts = append(parts, part)
		}
	}
	for _, s := range job.Settings {
		parts = append(parts, strings.TrimSuffix(strings.TrimPrefix(s.Key, "spark.")+"="+s.Value, "="))
	}
	for _, s := range job.Unread {
		parts = append(parts, strings.TrimPrefix(s.Key, "spark.")+"?"+s.Value)
	}
	return strings.Join(parts, " ")
}

const environmentTab = `Jobs
Stages
Environment
 Runtime Information
Name	Value
Java Version	17.0.15 (Debian)
Scala Version	version 2.12.18
 Spark Properties
Name	Value
spark.app.name	Orders by day
spark.executor.memory	6g
spark.jars	
spark.kryo.classesToRegister	a.B$C
spark.master	yarn
 Hadoop Properties
Name	Value
fs.s3a.secret.key	hunter2
 System Properties
spark.executor.memory	1g
sun.java.command	org.apache.spark.deploy.SparkSubmit --conf spark.executor.cores=9 job.py
 Classpath Entries
/opt/spark/jars/spark-core_2.12-3.5.0-amzn-1.jar	System Classpath
`

var pastes = []struct{ name, text, want string }{
	{"a line", "spark-submit --master yarn --executor-memory 4g --num-executors=20 -c spark.rdd.compress=true --conf=spark.a.b=hunter2 app.jar",
		"master=yarn executor.memory=4g executor.instances=20 rdd.compress=true a.b"},
	{"continued", "$ /opt/spark/bin/spark-submit \\\n>   --conf \"spark.executor.cores=4\" \\  \n  --conf spark.memory.fraction='0.7'\\\n  job.py 2>&1 | tee log",
		"pyspark executor.cores=4 memory.fraction=0.7"},
	{"the application's arguments", "spark-submit --class a.B app.jar --executor-memory 9g --conf spark.rdd.compress=true --password hunter2", ""},
	{"an option beats --conf", "spark-submit --executor-memory 2g --conf spark.executor.memory=8g --conf spark.task.cpus=1 --conf spark.task.cpus=2 a.jar",
		"executor.memory=2g task.cpus=2"},
	{"from a word processor", "spark-submit –executor-memory\u00a04g —conf “spark.executor.extraJavaOptions=-Dp=hunter2 -XX:+UseParallelGC” --name Bob’s --conf ‘spark.executor.cores=2’ a.jar",
		"executor.memory=4g executor.extraJavaOptions=-XX:+UseParallelGC app.name executor.cores=2"},
	{"line breaks lost", `spark-submit \ --master local[4] \ --driver-memory 2g \ a.jar`, "master=local[4] driver.memory=2g"},
	{"backslashes lost", "spark-submit\n  --executor-cores 3\n  # --executor-cores 4\n\n  --num-executors 2\n  a.jar", "executor.cores=3 executor.instances=2"},
	{"Windows", "C:\\spark\\bin\\spark-submit.cmd ^\r\n --executor-memory %MEM% `\r\n --executor-cores 2 a.jar\r\n", "executor.cores=2 executor.memory?%MEM%"},
	{"variables", "#!/bin/bash\n# don't run spark-submit --executor-cores 9\nexport P=hunter2\nexec \"$SPARK_HOME\"/bin/spark-submit $OPTS --executor-memory ${MEM:-hunter2} " +
		"--executor-cores $(nproc --all) --num-executors {{ params.n }} --conf \"spark.a.b=$P\" --conf 'spark.kryo.classesToRegister=a.B$C' \"$JAR\" --date x",
		"a.b kryo.classesToRegister=a.B$C executor.memory?$MEM executor.cores?$(…) executor.instances?{{ params.n }}"},
	{"in Markdown, and in colour", "```sh\n\x1b[32mspark-submit\x1b[0m --executor-cores 2 --num-executors `cat n` a.jar\n```", "executor.cores=2 executor.instances?$(…)"},
	{"a shell", "pyspark --master 'local[*]' --driver-memory 3g", "pyspark master=local[*] driver.memory=3g"},
	{"a shell's own options", "spark3-shell -i init.scala --executor-memory 3g", "executor.memory=3g"},
	{"options alone", "--conf spark.rdd.compress=true \\\n--master k8s://https://user:hunter2@host:443", "rdd.compress=true master=k8s://"},
	{"properties", "\ufeff# spark.executor.cores 9 \\\nspark.executor.memory   4g  \n! no\nspark.executor.cores=2\n  spark.rdd.compress : true\n" +
		"spark.kryo.classesToRegister a.B,\\\n    a.\\u0043$D\nspark.key first\\\n  spark.hunter2\nother.key hunter2\nspark.task.cpus ${CPUS}\nspark.executor.cores\t3",
		"executor.memory=4g executor.cores=3 rdd.compress=true kryo.classesToRegister=a.B,a.C$D key task.cpus?$CPUS"},
	{"Scala", `// spark-submit --executor-memory 9g a.jar
val conf = new SparkConf().setAppName("hunter2").setMaster("local[2]")
  .set("spark.serializer", classOf[KryoSerializer].getName) /* .set("spark.rdd.compress", "true") */
  .set("spark.executor.memory", s"${gigabytes}g")
  .set("spark.executor.cores", sys.env.getOrElse("CORES", "hunter2"))
  .set("spark.hadoop.url", "https://hunter2").set("spark.task.cpus", "1").setIfMissing("spark.task.cpus", "2")
val other = conf.get("spark.memory.fraction", "0.9")`,
		"app.name master=local[2] serializer=" + kryoSerializer + " hadoop.url task.cpus=1 executor.memory?gigabytes executor.cores?sys.env.getOrElse(…)"},
	{"Java", `SparkSession spark = SparkSession.builder()
    .config("spark.serializer", org.apache.spark.serializer.KryoSerializer.class.getName())
    .config("spark.sql.shuffle.partitions", 1_000L).config("spark.rdd.compress", true)
    .config("spark.kryo.classesToRegister", "a.B," + "a.C").config("spark.executor.instances", 2 * 4)
    .getOrCreate();`,
		"serializer=" + kryoSerializer + " sql.shuffle.partitions=1000 rdd.compress=true kryo.classesToRegister=a.B,a.C executor.instances?an expression"},
	{"Python", `"""Run with spark-submit --executor-memory 9g job.py"""
from pyspark.sql import SparkSession
spark = SparkSession.builder \
    .config('spark.executor.cores', n // 2) \
    .config("spark.executor.memory", f"{size}g") \
    .config(key="spark.rdd.compress", value=False) \
    .getOrCreate()  # .config("spark.task.cpus", "2")
spark.conf.set("spark.sql.shuffle.partitions", 64)
for key, val in more: spark.conf.get(key, val)`,
		"pyspark rdd.compress=false sql.shuffle.partitions=64 executor.cores?n executor.memory?size"},
	{"a chain in either language", `SparkSession.builder.config("spark.executor.memory", "2g").getOrCreate()`, "executor.memory=2g"},
	{"tuples", "conf = SparkConf().setAll([('spark.executor.memory', '8g'), ('spark.a.b', 'hunter2')])", "pyspark executor.memory=8g a.b"},
	{"a Scala map", `val all = Map("spark.executor.memory" -> "8g", "spark.executor.cores" -> "2")`, "executor.memory=8g executor.cores=2"},
	{"a Java map", `var all = Map.of("spark.executor.memory", "8g", "spark.executor.cores", "2");`, "executor.memory=8g executor.cores=2"},
	{"JSON", "{\n  \"conf\": {\n    \"spark.executor.memory\": \"8g\",\n    \"spark.executor.cores\": 2\n  }\n}", "executor.memory=8g executor.cores=2"},
	{"the Environment tab", environmentTab, "pyspark 3.5.0-amzn-1 app.name executor.memory=6g jars kryo.classesToRegister=a.B$C master=yarn"},
	{"its cells on lines of their own", "Spark Properties\nName\nValue\nspark.executor.memory\n6g\nspark.jars\nspark.executor.cores\n\n2\n", "executor.memory=6g jars executor.cores=2"},
	{"its rows alone", "Name\tValue\nspark.executor.memory\t6g\nspark.local.dir\tC:\\users\\tmp\n", "executor.memory=6g local.dir"},
}

func TestParse(t *testing.T) {
	for _, paste := range pastes {
		job, err := Parse(paste.text)
		if got := spelled(job); err != nil || got != paste.want || !Looks(paste.text) {
			t.Errorf("%s: looks like settings: %v, error: %v\n got %s\nwant %s", paste.name, Looks(paste.text), err, got, paste.want)
		}
	}
}
