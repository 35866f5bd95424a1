package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/experiment"
)

const submitLine = `spark-submit --master yarn --name hunter2 --executor-memory 4g --executor-cores 2 --num-executors 3 \
  --conf spark.hadoop.fs.s3a.secret.key=hunter2 \
  --conf "spark.executor.extraJavaOptions=-XX:+UseParallelGC -Dpassword=hunter2" \
  --conf spark.default.parallelism=7 \
  app.jar --token hunter2
`

// withJob runs a command on a few records, with a text as its --job.
func withJob(t *testing.T, text string, args ...string) result {
	t.Helper()
	path := filepath.Join(t.TempDir(), "job")
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return kryoscope(t, "", append(args, "--job", path, "--types", vector("userinfo/types.scala"), vector("userinfo/records.tsv"))...)
}

func TestFlagsOverrideTheJob(t *testing.T) {
	run := withJob(t, submitLine, "cache", "--json", "--cores", "1", "--conf", "spark.executor.memory=2g")
	var got struct{ Inputs experiment.CacheInputs }
	if err := json.Unmarshal([]byte(run.ok(t)), &got); err != nil {
		t.Fatal(err)
	}
	if in := got.Inputs; in.Heap != "2g" || in.Cores != 1 || in.Executors != 3 || in.Collector != "parallel" {
		t.Errorf("got %+v", in)
	}
	wantText(t, run.stderr, "Taken:", "Without effect on these figures:\n  spark.app.name", "Executors: 1 → 3")
	wantText(t, withJob(t, submitLine, "shuffle").ok(t), "to 7 reducers")
}

func TestSecretsOfAJobAreInNoAnswer(t *testing.T) {
	for _, args := range [][]string{{"advise", "--json"}, {"cache", "--json"}, {"export", "--as", "flags"}, {"export", "--as", "program"},
		{"link", "--conf", "spark.mine=hunter2"}, {"cache", "--conf", "spark.mine:hunter2"}, {"cache", "--conf", "spark.rdd.compres=hunter2"}} {
		run := withJob(t, submitLine, args...)
		shown := run.stdout + run.stderr
		if args[0] == "link" {
			e, err := openLink(t.Context(), nil, strings.TrimSpace(run.ok(t)))
			if err != nil || e.Cache.Heap != "4g" {
				t.Fatalf("the link has %+v, %v", e.Cache, err)
			}
			stored, _ := json.Marshal(e)
			shown += string(stored)
		}
		if strings.Contains(shown, "hunter2") {
			t.Errorf("%q shows a secret:\n%s", args, shown)
		}
	}
}

func TestSecretsInTheFileOfTheTypesAreNotShared(t *testing.T) {
	const source = `case class Visit(id: Long, url: String = "kept")
object Job {
  val spark = SparkSession.builder.config("fs.s3a.secret.key", "hunter2").config("spark.executor.memory", "3g")
    .config("spark.executor.extraJavaOptions", """-XX:+UseG1GC
      -Dpw=hunter2""" + s"-Dx=$y hunter2").getOrCreate()
}
`
	types := filepath.Join(t.TempDir(), "Job.scala")
	if err := os.WriteFile(types, []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	share := func(args ...string) string {
		return kryoscope(t, "1,a\n2,b\n", append(args, "--types", types, "--job", types, "-")...).ok(t)
	}
	link := strings.TrimSpace(share("link"))
	e, err := openLink(t.Context(), nil, link)
	if err != nil || strings.Count(e.Types, "\n") != strings.Count(source, "\n") {
		t.Fatalf("the link has %q, %v", e.Types, err)
	}
	for _, shared := range []string{e.Types, share("export", "--as", "markdown"), share("export", "--as", "json")} {
		if wantText(t, shared, "kept", "3g"); strings.Contains(shared, "hunter2") {
			t.Errorf("a secret is in:\n%s", shared)
		}
	}
	if got, want := kryoscope(t, "", "encode", "--codec", "java", "--link", link).ok(t), share("encode", "--codec", "java"); got != want {
		t.Errorf("the link gives %q, and the file %q", got, want)
	}
}

func TestAdviceComesBackInTheJobsOwnLine(t *testing.T) {
	line := strings.Replace(submitLine, "--name hunter2", "--name mine", 1)
	advice := withJob(t, line, "advise").ok(t)
	wantText(t, advice, "Your spark-submit line, with change 1:\n\nspark-submit --master yarn --name mine", "app.jar --token REDACTED\n")
	if strings.Contains(advice, "hunter2") {
		t.Errorf("the advice shows a secret:\n%s", advice)
	}

	type promised struct {
		Bytes   int64
		Changes []promised
	}
	var before, after promised
	own := withJob(t, line, "export", "--as", "job", "--advice", "1", "--heap", "6g").ok(t)
	wantText(t, own, "--executor-memory 6g --executor-cores 2", "secret.key=hunter2", " \\\n  app.jar --token hunter2\n")
	for text, into := range map[string]*promised{line: &before, own: &after} {
		if err := json.Unmarshal([]byte(withJob(t, text, "advise", "--json").ok(t)), into); err != nil {
			t.Fatal(err)
		}
	}
	if after.Bytes != before.Changes[0].Bytes || after.Bytes >= before.Bytes {
		t.Errorf("the new line takes %d bytes, where %d were promised:\n%s", after.Bytes, before.Changes[0].Bytes, own)
	}
}

func TestAJobsCodeRegistersItsClasses(t *testing.T) {
	code := "new SparkConf().registerKryoClasses(Array(classOf[UserInfo]))"
	wantText(t, withJob(t, code, "export", "--as", "defaults").ok(t), "KryoSerializer", "classesToRegister  com.ctao.test.kryo.UserInfo,")
}

// The IDs are those that live Spark 3.3.2 and 3.4.1 give the first of the user's classes.
func TestAReleaseHasItsOwnIDsAndDefaults(t *testing.T) {
	for release, want := range map[string]string{"3.3.2-amzn-0": "\x2a\x01\x02", "3.4.1": "\x2e\x01\x01\x00\x00\x00"} {
		if got := kryoscope(t, "1", "encode", "--codec", "kryo-registered", "--spark", release, "-").ok(t); got != want {
			t.Errorf("%s: got %q, want %q", release, got, want)
		}
	}
}

func TestWhatAReleaseDoesOtherwiseIsSaid(t *testing.T) {
	for release, want := range map[string]string{"3.4.1": `"basis": "estimate"`, "3.5.0-amzn-1": `"basis": "exact"`} {
		got := kryoscope(t, "1,a\n", "compare", "--json", "--no-timing", "--root", "Row", "--codec", "kryo", "--spark", release, "-").ok(t)
		if wantText(t, got, want); strings.Contains(got, "other fields in Spark 3.4") != (release == "3.4.1") {
			t.Errorf("%s: got %s", release, got)
		}
	}
}
