package launch

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/experiment"
)

// advised has a larger heap, and a class whose name each notation must quote.
func advised(e experiment.Experiment) experiment.Experiment {
	e.Cache.Heap, e.Current, e.Register = "12g", "kryo-registered", []string{"[La.B$C;"}
	return e
}

func TestRewrite(t *testing.T) {
	for _, tc := range [][2]string{
		{"spark-submit --executor-memory=4g -c 'spark.a.b=x y' app.jar --conf z",
			"spark-submit --executor-memory=12g -c 'spark.a.b=x y' --conf spark.serializer=KRYO --conf 'spark.kryo.classesToRegister=[La.B$C;' app.jar --conf z"},
		{"spark-submit \\\r\n  --master local \\\r\n  --conf \"spark.serializer=" + javaSerializer + "\" \\\r\n  app.jar\r\n",
			"spark-submit \\\r\n  --master local \\\r\n  --conf spark.serializer=KRYO \\\r\n  --conf 'spark.kryo.classesToRegister=[La.B$C;' \\\r\n  --driver-memory 12g \\\r\n  app.jar\r\n"},
		{"# memory\nspark.executor.memory=1g\nspark.executor.memory   2g\n# end\n",
			"# memory\nspark.executor.memory=1g\nspark.executor.memory   12g\nspark.serializer KRYO\nspark.kryo.classesToRegister [La.B$C;\n# end\n"},
		{"val conf = new SparkConf()\n  .set(\"spark.executor.memory\", memory) // big\n",
			"val conf = new SparkConf()\n  .set(\"spark.executor.memory\", \"12g\")\n  .set(\"spark.serializer\", \"KRYO\")\n  .set(\"spark.kryo.classesToRegister\", \"[La.B$C;\") // big\n"},
		{"spark = SparkSession.builder \\\n    .config('spark.serializer', 'KRYO') \\\n    .getOrCreate()\nspark.conf.set('spark.a.b', 1)",
			"spark = SparkSession.builder \\\n    .config('spark.serializer', 'KRYO') \\\n    .config('spark.kryo.classesToRegister', '[La.B$C;') \\\n" +
				"    .config('spark.executor.memory', '12g') \\\n    .getOrCreate()\nspark.conf.set('spark.a.b', 1)"},
		{"{\n  \"spark.serializer\": \"KRYO\"\n}",
			"{\n  \"spark.serializer\": \"KRYO\",\n  \"spark.kryo.classesToRegister\": \"[La.B$C;\",\n  \"spark.executor.memory\": \"12g\"\n}"},
		{"spark.conf.set('spark.sql.a', 1)", "# Where the session is built: .config('spark.serializer', 'KRYO')\n" +
			"# Where the session is built: .config('spark.kryo.classesToRegister', '[La.B$C;')\n" +
			"# Where the session is built: .config('spark.executor.memory', '12g')\nspark.conf.set('spark.sql.a', 1)"},
		{"spark.serializer KRYO\nspark.kryo.registrator a.R", "spark.serializer KRYO\nspark.kryo.registrator a.R\nspark.executor.memory 12g"},
	} {
		text, want := strings.ReplaceAll(tc[0], "KRYO", kryoSerializer), strings.ReplaceAll(tc[1], "KRYO", kryoSerializer)
		e, _ := take(t, experiment.Experiment{}, text)
		if got, err := Rewrite(text, advised(e), nil); err != nil || got.Text != want {
			t.Errorf("%v\n got %s\nwant %s", err, got.Text, want)
		}
	}
}

func TestARewrittenTextStartsTheChangedJob(t *testing.T) {
	for _, paste := range pastes {
		e, _ := take(t, experiment.Experiment{}, paste.text)
		if same, err := Rewrite(paste.text, e, nil); err != nil || same.Changed != nil {
			t.Errorf("%s: its own job changes %v, %v", paste.name, same.Changed, err)
		}
		e = advised(e)
		e.Cache.Cores, e.Cache.Collector, e.Conf = 7, "serial", map[string]string{conf.MemoryFraction: "0.8"}
		own, err := Rewrite(paste.text, e, nil)
		if err != nil {
			t.Fatal(err)
		}
		got, _ := take(t, experiment.Experiment{}, own.Text)
		if left := changes(got, e); len(left) > 0 || strings.Count(own.Text, "hunter2") < strings.Count(paste.text, "hunter2")-1 {
			t.Errorf("%s: %v is left to change in\n%s", paste.name, left, own.Text)
		}
	}
}

func TestAShellReadsTheRewrittenWords(t *testing.T) {
	sh, err := exec.LookPath("sh")
	if err != nil {
		t.Skip("there is no POSIX shell")
	}
	class := "a.B$C;'\"`*\\!"
	own, err := Rewrite("--conf spark.serializer="+kryoSerializer, experiment.Experiment{Current: "kryo-registered", Register: []string{class}}, nil)
	if err != nil {
		t.Fatal(err)
	}
	got, err := exec.CommandContext(t.Context(), sh, "-c", `printf '%s\n' `+own.Text).Output()
	if want := "--conf\n" + conf.ClassesToRegister + "=" + class + "\n"; err != nil || !strings.HasSuffix(string(got), want) {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestRedacted(t *testing.T) {
	for text, want := range map[string]string{
		"TOKEN='a b' spark-submit --name x -c 'spark.a.secret.key=a b' -c 'spark.o=-Ddb.password=a -Xss1m' a.jar --db-password a --url s3://u:p@h/x": "" +
			"TOKEN='#' spark-submit --name x -c spark.a.secret.key=# -c 'spark.o=-Ddb.password=# -Xss1m' a.jar --db-password # --url s3://#@h/x",
		"spark.a.password a \\\n b\nspark.executor.memory 4g":                       "spark.a.password #\nspark.executor.memory 4g",
		`pwd = "a"; builder.config("fs.azure.account.key.x", "a").appName("token")`: `pwd = "#"; builder.config("fs.azure.account.key.x", "#").appName("token")`,
	} {
		if got := strings.ReplaceAll(Redacted(text), redacted, "#"); got != want {
			t.Errorf("\n got %s\nwant %s", got, want)
		}
	}
}
