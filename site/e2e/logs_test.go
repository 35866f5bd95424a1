package e2e

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"github.com/kryoscope/kryoscope/site/browsertest"
)

func recordedPath(t testing.TB, name string) string {
	return filepath.Join(browsertest.Root(t), "testdata", filepath.FromSlash(name))
}

func recorded(t testing.TB, name string) string {
	t.Helper()
	text, err := os.ReadFile(recordedPath(t, name))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// rddRun caches the records of eventlogs/users.tsv as RDD 2, and shuffles them by name in stage 1.
// One of its settings has the password.
const rddRun, password = "eventlogs/rdd-4.1.zstd", "hunter2"

func eventsOf(t testing.TB, name string) []string {
	t.Helper()
	packed, err := zstd.NewReader(strings.NewReader(recorded(t, name)))
	if err != nil {
		t.Fatal(err)
	}
	defer packed.Close()
	text, err := io.ReadAll(packed)
	if err != nil {
		t.Fatal(err)
	}
	return strings.SplitAfter(string(text), "\n")
}

func TestALogStandsBesideThePrediction(t *testing.T) {
	p := openBenchmark(t)
	p.Fill("#cache-rows", "400000")
	p.Click("#tab-log")
	p.Fill("#log", "26/12/31 09:58:38 WARN NativeCodeLoader: Unable to load")
	p.WaitText("#verdict", "at level INFO")

	p.Fill("#log", recorded(t, "cache/logs/java-spill.log"))
	p.WaitText("#verdict", "5 of its 8 partitions")
	p.Click("#take-rdd")
	p.WaitText("#run", "is the job")
	p.Click("#tab-log")
	p.WaitText("#view", "400,000 rows in 8 partitions; 9.6 MiB")
	if logged, predicted := shortage(p, "log"), shortage(p, "java"); logged != 5 || predicted != 5 {
		t.Errorf("the first shortage is at task %d in the log and %d in the prediction, want 5", logged, predicted)
	}
	p.Screenshots("text-log", 1440, 380)
	p.CheckAccessibility()

	p.Upload("#open-log", writeTemp(t, "driver.log.gz", gzipped(recorded(t, "cache/logs/lru-spill.log"))))
	p.WaitText("#verdict", "5 blocks went to disk and came back")
	p.Set("#log-rdd", "1")
	p.WaitText(card("log")+" .why", "in memory after all")
}

func TestALogsExecutorsFitAPhone(t *testing.T) {
	var log strings.Builder
	for i := range 2 {
		fmt.Fprintf(&log, "INFO BlockManagerInfo: Added rdd_1_%d in memory on worker-%[1]d.a-long-name-of-a-cluster.internal.example:40123 (size: 1.0 MiB, free: 9.0 MiB)\n", i)
	}
	p := browsertest.Open(t, "")
	p.Click("#tab-log")
	p.Fill("#log", log.String())
	p.Wait(`document.querySelector("#log-executor").length == 3`)
	p.Screenshots("log-executors", 380)
}

func TestAnEventLogOpensInEveryFormAndLeavesTheRecords(t *testing.T) {
	events := eventsOf(t, rddRun)
	first, second := strings.Join(events[:len(events)/2], ""), strings.Join(events[len(events)/2:], "")
	folder := filepath.Join(t.TempDir(), "eventlog_v2_local-1")
	var packed strings.Builder
	archive := zip.NewWriter(&packed)
	for name, content := range map[string]string{"events_1_local-1": first, "events_2_local-1": second, "appstatus_local-1": ""} {
		w, err := archive.Create("eventlog_v2_local-1/" + name)
		if err == nil {
			_, err = io.WriteString(w, content)
		}
		if err := errors.Join(err, os.MkdirAll(folder, 0o755), os.WriteFile(filepath.Join(folder, name), []byte(content), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	parts, _ := filepath.Glob(filepath.Join(folder, "*"))

	p := openFirstExample(t)
	p.Fill(recordsBox, myRecords)
	for name, give := range map[string]func(){
		"eventlog_v2_local-1": func() { dropFile(p, folder) },
		"and 1 more":          func() { dropFile(p, parts...) },
		"eventLogs.zip":       func() { p.Upload("#open", writeTemp(t, "eventLogs.zip", packed.String())) },
		"renamed.gz":          func() { dropFile(p, writeTemp(t, "renamed.gz", gzipped(first+second))) },
		"SparkListener":       func() { p.Fill(recordsBox, first+second) },
	} {
		give()
		p.WaitText("#log", name)
		p.WaitText(`[data-stage="1"]`, "600")
		p.Wait(`document.querySelector("#log-ending").hidden`)
		wantText(t, p, recordsBox, myRecords)
		p.ClickText("Clear the log")
		p.Click("#tab-sizes")
	}

	dropFile(p, writeTemp(t, "local-1.inprogress", first+second[:20]))
	p.WaitText("#log-ending", fmt.Sprint("line ", len(events)/2+1))
	wantNoTrace(t, p, password)

	// Spark logs no blocks unless it is asked to.
	dropFile(p, recordedPath(t, "eventlogs/quiet-4.1.zstd"))
	p.WaitText("#view .notes", "spark.eventLog.logBlockUpdates.enabled")
	p.Set("#log-rdd", "1")
	p.WaitText("#log-known", "is persisted as DISK_ONLY in 2 partitions")
	p.Screenshots("no-blocks", 1440, 380)
}

func TestThousandsOfStagesAreReadWithProgressAndShownAFewAtATime(t *testing.T) {
	var stage, log strings.Builder
	for _, event := range eventsOf(t, rddRun) {
		if strings.Contains(event, `"Stage ID":1,`) && !strings.Contains(event, "SparkListenerJobStart") {
			stage.WriteString(event)
		} else if !strings.Contains(event, `"Stage ID":`) {
			log.WriteString(event)
		}
	}
	for id := range 2000 {
		log.WriteString(strings.ReplaceAll(stage.String(), `"Stage ID":1,`, fmt.Sprintf(`"Stage ID":%d,`, id)))
	}
	p := openFirstExample(t)
	dropFile(p, writeTemp(t, "local-1", log.String()))
	p.Wait(`(bar => bar?.position > 0 && (bar.previousElementSibling.click(), true))(document.querySelector("#log-progress progress"))`)
	p.WaitText("#verdict", "has not been read")
	p.ClickText("Read the log")
	p.WaitText("#stage-position", "1–12 of 2,000")
	p.ClickText("Next")
	p.Text(`[data-stage="23"]`)
	p.Fill("#stage-find", "1999")
	p.Wait(`[...document.querySelectorAll("[data-stage]")].map(stage => stage.dataset.stage).join() === "1999"`)
	p.Fill("#stage-find", "no such name")
	p.WaitText("#stages", "No stage has")
}
