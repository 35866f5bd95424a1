package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/report"
)

func eventLog(name string) string { return vector("../eventlogs/" + name) }

func TestLogsReadsAFileAFolderAZipOrAPipe(t *testing.T) {
	want := kryoscope(t, "", "logs", eventLog("rdd-4.1.zstd")).ok(t)
	wantText(t, want, "Look first at RDD 2's cache.", "kryoscope shuffle --job LOG --stage 1 RECORDS", "13.6 B", "4.5 KiB, 2.4×", "[####]")
	for _, name := range []string{"forms/app.lzf", "forms/eventlog_v2_app", "forms/download.zip"} {
		if got := kryoscope(t, "", "logs", eventLog(name)).ok(t); got != want {
			t.Errorf("%s gives:\n%s", name, got)
		}
		if piped, err := os.ReadFile(eventLog(name)); err == nil && kryoscope(t, string(piped), "logs", "-").ok(t) != want {
			t.Errorf("%s gives another answer from a pipe", name)
		}
	}
}

func TestLogsJSONOfAnEventLog(t *testing.T) {
	var got struct {
		report.Application
		RDDs   []report.Storage
		Blocks []loggedBlock
	}
	text := kryoscope(t, "", "logs", "--json", eventLog("rdd-3.5.zstd")).ok(t)
	if err := json.Unmarshal([]byte(text), &got); err != nil || len(got.Stages) != 3 || got.Stages[1].Write.Bytes != 8164 ||
		*got.RDDs[0].SizeInMemory != 12414 || len(got.Blocks) != 4 || len(got.Leads) != 2 || !got.Ending.Finished || strings.Contains(text, "hunter2") {
		t.Errorf("%v in %s", err, text)
	}
}

func comparisonOf(t *testing.T, r result) report.Comparison {
	t.Helper()
	var answer struct{ Comparison report.Comparison }
	if err := json.Unmarshal([]byte(r.ok(t)), &answer); err != nil || len(answer.Comparison.Figures) == 0 {
		t.Fatalf("%v in %s", err, r.stdout)
	}
	if strings.Contains(r.stdout+r.stderr, "hunter2") {
		t.Errorf("a secret is in %s%s", r.stderr, r.stdout)
	}
	return answer.Comparison
}

// Only the log says which version, serializer, settings, level, partitions and reducers the job had.
func TestThePredictionForALogsOwnRecordsIsTheRun(t *testing.T) {
	class, frame := vector("userinfo/types.scala"), filepath.Join(t.TempDir(), "users.ddl")
	if err := os.WriteFile(frame, []byte("id BIGINT, name STRING, gender STRING, thirdParty STRING"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, version := range []string{"3.5", "4.1"} {
		for _, c := range []struct{ run, types, args string }{
			{"rdd", class, "cache"}, {"rdd", class, "shuffle --key name"}, {"rdd", class, "advise"}, {"rdd", class, "advise --stage 1 --key name"},
			{"cluster", class, "cache"}, {"dataset", frame, "cache --rdd 3"}, {"pyspark", frame, "cache --rdd 3"}, {"pyspark", frame, "shuffle"},
		} {
			args := append(strings.Fields(c.args), "--json", "--job", eventLog(c.run+"-"+version+".zstd"), "--types", c.types, eventLog("users.tsv"))
			for _, f := range comparisonOf(t, kryoscope(t, "", args...)).Figures {
				if f.Run == nil || *f.Run != f.Prediction {
					t.Errorf("%s of %s-%s: %s is %s, and predicted as %v", c.args, c.run, version, f.Name, f.RunText, f.Prediction)
				}
			}
		}
	}
}

func TestASampleIsProjectedToTheRunsRows(t *testing.T) {
	sample := strings.Join(strings.SplitAfter(readVector(t, "../eventlogs/users.tsv"), "\n")[:200], "")
	args := []string{"cache", "--job", eventLog("forms/eventlog_v2_app"), "--types", vector("userinfo/types.scala"), "-"}
	wantText(t, kryoscope(t, sample, args...).ok(t), "RDD 2's cache, beside the run:", "Size of all blocks      12.1 KiB  ", "12.0 KiB", "projected from a sample")
	for extra, want := range map[string]float64{"--json": 1, "--json --rows 6000": 10} {
		got := comparisonOf(t, kryoscope(t, sample, append(args, strings.Fields(extra)...)...))
		if ratio := got.Figures[0].Ratio; ratio < 0.9*want || ratio > 1.1*want || strings.Contains(got.Notes[0], "lies outside") != (want > 1) {
			t.Errorf("with %s, %+v", extra, got)
		}
	}
}

func TestNamingAPartOfAnEventLog(t *testing.T) {
	log := readVector(t, "../eventlogs/retries-4.1.zstd")
	for _, c := range []struct {
		args, job string
		status    int
		want      string
	}{
		{"shuffle --stage 5", log, exitOK, "the job is stage 5's shuffle"},
		{"shuffle --stage 1", log, exitBadInput, "1 is no stage that wrote a shuffle; choose from the costliest, 0 or 5"},
		{"cache", log, exitOK, "only its settings and its cluster are taken"},
		{"cache --rdd 1", log, exitBadInput, "has no persisted RDD"},
		{"cache --stage 0", log, exitBadUsage, "unknown flag"},
		{"advise --stage 0 --rdd 1", log, exitBadUsage, "give one of"},
		{"cache --rdd 1", "spark.executor.memory 4g", exitBadUsage, "goes with an event log"},
	} {
		r := kryoscope(t, c.job, append(strings.Fields(c.args), "--job", "-", eventLog("users.tsv"))...)
		if wantText(t, r.stderr, c.want); r.status != c.status {
			t.Errorf("%s exits with %d", c.args, r.status)
		}
	}
}

func TestConfOverridesOnlyTheReducersOfItsOwnAPI(t *testing.T) {
	for _, c := range []struct{ run, setting, want string }{
		{"rdd", "spark.sql.shuffle.partitions=7", "to 3 reducers"},
		{"rdd", "spark.default.parallelism=7", "to 7 reducers"},
		{"pyspark", "spark.sql.shuffle.partitions=7", "to 7 reducers"},
	} {
		wantText(t, kryoscope(t, "", "shuffle", "--job", eventLog(c.run+"-3.5.zstd"), "--conf", c.setting, eventLog("users.tsv")).ok(t), c.want)
	}
}

func TestTheTotalOfCoresOverridesARunsExecutorsOnAStandaloneMaster(t *testing.T) {
	for master, want := range map[string]string{"spark://host:7077": "5 executors", "yarn": "4 partitions; 434.4 MiB"} {
		wantText(t, kryoscope(t, "", "cache", "--job", eventLog("rdd-3.5.zstd"), "--conf", "spark.master="+master,
			"--conf", "spark.executor.cores=2", "--conf", "spark.cores.max=10", eventLog("users.tsv")).ok(t), want)
	}
}

// As in kryoscope logs <(kubectl logs a) <(kubectl logs b).
func TestLogsReadsSeveralPipes(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a pipe has no path there")
	}
	files, pipes := []string{"logs"}, []string{"logs"}
	for _, name := range []string{"driver", "executor-0", "executor-1"} {
		path := "../cache/logs/cluster/" + name + ".log"
		r, w, err := os.Pipe()
		if err != nil {
			t.Fatal(err)
		}
		defer r.Close()
		go func(text string) {
			defer w.Close()
			_, _ = w.WriteString(text) // What it fails to write is missed below.
		}(readVector(t, path))
		files, pipes = append(files, vector(path)), append(pipes, fmt.Sprint("/dev/fd/", r.Fd()))
	}
	got := kryoscope(t, "", pipes...).ok(t)
	if wantText(t, got, "RDD 1 has 18 of its 24 partitions in memory"); got != kryoscope(t, "", files...).ok(t) {
		t.Errorf("the pipes give:\n%s", got)
	}
}

func TestFilterNamesWhatIsNoTextLog(t *testing.T) {
	for name, want := range map[string]string{"forms/download.zip": "this is a zip file", "rdd-3.5.zstd": "this is an event log"} {
		r := kryoscope(t, "", "logs", "--filter", eventLog(name))
		if wantText(t, r.stderr, want); r.status != exitBadInput {
			t.Errorf("%s exits with %d", name, r.status)
		}
	}
}
