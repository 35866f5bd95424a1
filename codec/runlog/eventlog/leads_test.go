package eventlog

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/report"
)

// gist has a lead's job and what ran, and no ID: Spark's versions number stages and RDDs differently.
func gist(lead report.Lead) string {
	job, ran := lead.Job, lead.Ran
	if lead.Kind == report.CacheLead {
		return fmt.Sprintf("%s %s: %d rows in %d; ran %d rows, %d bytes", job.API, job.Level, job.Rows, job.Partitions, ran.Records, ran.Bytes)
	}
	return fmt.Sprintf("%s by %v: %d rows from %d to %d; ran %d bytes, %d against %d", job.API, lead.Key, job.Rows, job.Partitions, job.Reducers, ran.Bytes, ran.Largest, ran.Median)
}

func TestLeadsOfRealRuns(t *testing.T) {
	for run, want := range map[string][]string{
		"rdd":     {"rdd MEMORY_ONLY_SER: 600 rows in 4; ran 600 rows, 12414 bytes", "rdd by []: 600 rows from 4 to 3; ran 8164 bytes, 4604 against 1885"},
		"cluster": {"rdd MEMORY_AND_DISK_SER_2: 600 rows in 6; ran 600 rows, 41712 bytes", "rdd by []: 600 rows from 6 to 3; ran 12419 bytes, 7342 against 2641"},
		"quiet": {
			"rdd MEMORY_ONLY: 600 rows in 4; ran 600 rows, 0 bytes",
			"rdd MEMORY_ONLY: 600 rows in 4; ran 0 rows, 0 bytes", // after a filter
			"rdd DISK_ONLY: 220 rows in 2; ran 220 rows, 11562 bytes",
			"rdd by []: 223 rows from 4 to 2; ran 5671 bytes, 2957 against 2957",
		},
		"dataset": {
			"dataset by [id]: 600 rows from 1 to 7; ran 10448 bytes, 0 against 0", // joined, and coalesced
			"dataset MEMORY_ONLY: 500 rows in 2; ran 500 rows, 10400 bytes",
			"dataset by [name]: 600 rows from 1 to 3; ran 9463 bytes, 5675 against 1972",
			"dataset by []: 500 rows from 1 to 2; ran 8596 bytes, 4375 against 4375",
			"dataset MEMORY_AND_DISK: 600 rows in 1; ran 600 rows, 7184 bytes",
		},
		"pyspark": {
			"pyspark by [name]: 600 rows from 1 to 3; ran 9463 bytes, 5675 against 1972",
			"pyspark MEMORY_AND_DISK_DESER: 600 rows in 1; ran 600 rows, 7184 bytes",
		},
	} {
		for _, version := range versions {
			var got []string
			for _, lead := range readRecorded(t, run+"-"+version+".zstd").Application.Leads {
				if !slices.Contains(lead.Notes, pickledNote) {
					got = append(got, gist(lead))
				} else if lead.Job.Rows != 600 || lead.Ran.Records != 0 {
					t.Errorf("%s: pickled batches count as rows in %+v", version, lead)
				}
			}
			if version == "3.5" { // Its batches have smaller objects around them.
				got = strings.Split(strings.NewReplacer("10016", "10400", "6992", "7184").Replace(strings.Join(got, "\n")), "\n")
			}
			if len(got) < len(want) || !slices.Equal(got[:len(want)], want) {
				t.Errorf("%s-%s:\n%s", run, version, strings.Join(got, "\n"))
			}
		}
	}
}

func TestALeadHasTheClusterAndItsSessionsSettings(t *testing.T) {
	app := readRecorded(t, "cluster-3.5.zstd").Application
	if job := app.JobOf(&app.Leads[0]); job.Spark != "3.5.5" || job.Executors != 2 || job.Cores != 1 || job.StorageBytes != 188743680 || !job.Whole {
		t.Errorf("%+v", job)
	}
	app = readRecorded(t, "dataset-4.1.zstd").Application
	for stage, want := range map[int]string{4: "5", 7: "7"} {
		lead := app.Lead(report.ShuffleLead, stage)
		if job := app.JobOf(lead); !slices.Contains(job.Settings, conf.Setting{Key: conf.ShufflePartitions, Value: want}) || job.Executors != 1 || job.StorageBytes != 455501414 {
			t.Errorf("stage %d: %+v", stage, job)
		}
		if !strings.Contains(lead.Name, " at Runs.scala:") {
			t.Errorf("stage %d is named %q", stage, lead.Name)
		}
	}
}

func TestWithoutBlockUpdatesTheCacheIsUnknown(t *testing.T) {
	log := readRecorded(t, "quiet-4.1.zstd")
	says(t, log, "spark.eventLog.logBlockUpdates.enabled=true")
	for _, rdd := range log.RDDs {
		if s := rdd.Storage(); s.Fits || s.Cached != nil || s.SizeInMemory != nil || s.Partitions == nil || log.Application.Lead(report.CacheLead, rdd.ID).Ran.Stored != nil {
			t.Errorf("%+v", s)
		}
	}
	if len(log.RDDs) != 3 {
		t.Errorf("%d RDDs are listed", len(log.RDDs))
	}
}

func TestACacheThatFallsShortComesFirst(t *testing.T) {
	cached := func(id int) string {
		return strings.Replace(stageEvent("Submitted", id, 0, 2, 2, ""), `"Parent IDs"`, `"Storage Level":{"Use Memory":true,"Replication":1},"Parent IDs"`, 1) + "\n" +
			taskEnd(id, 0, 0, 0, "Success", 0, 0) + "\n" + taskEnd(id, 0, 1, 1, "Success", 0, 0)
	}
	block := func(id, executor string, bytes int) string {
		return fmt.Sprintf(`{"Event":"SparkListenerBlockUpdated","Block Updated Info":{"Block Manager ID":{"Executor ID":%q},"Block ID":%q,"Storage Level":{"Use Memory":true},"Memory Size":%d}}`, executor, id, bytes)
	}
	log := readLines(t, logStart, cached(1), block("rdd_1_0", "a", 100), block("rdd_1_1", "a", 100), cached(2), block("rdd_2_0", "a", 80),
		cached(3), block("rdd_3_0", "a", 90), block("rdd_3_1", "b", 90), `{"Event":"SparkListenerExecutorRemoved","Executor ID":"b"}`,
		taskEnd(4, 0, 0, 0, "Success", 210, 0))
	var got []string
	for _, lead := range log.Application.Leads {
		got = append(got, fmt.Sprint(lead.Kind, lead.ID, lead.Cost))
	}
	if want := []string{"rdd3 270", "rdd2 240", "stage4 210", "rdd1 200"}; !slices.Equal(got, want) || log.RDDs[2].Lost != 1 {
		t.Errorf("the leads are %q", got)
	}
	says(t, log, "Look first at RDD 3's cache.")
}

// The runs put a password in a setting, a session's setting, a job's description and a filter.
func TestNoSecretIsKept(t *testing.T) {
	for _, version := range versions {
		for _, run := range []string{"rdd", "dataset", "cluster"} {
			name := run + "-" + version + ".zstd"
			text := strings.NewReplacer("users.tsv", "s3a://key:hunter2@bucket", "-Djava.net.prefer", "-Dpw=hunter2 -Djava.net.prefer", `"App Name":"`, `"App Name":"hunter2`,
				`"Name":"users"`, `"Name":"jdbc:db;pw=hunter2"`, "hashpartitioning(name#", "hashpartitioning(hunter2, name#", "127.0.0.", "hunter2.").Replace(textOf(t, name))
			kept, err := json.Marshal(read(t, inMemory("", text)))
			must(t, err)
			if at := strings.Index(string(kept), "hunter2"); at >= 0 || !strings.Contains(string(kept), `"spark.shop.db"`) {
				t.Errorf("%s keeps %s", name, kept[max(at-80, 0):max(at+20, 0)])
			}
		}
	}
}

func TestParsePartitioning(t *testing.T) {
	for text, want := range map[string]string{
		"Exchange hashpartitioning(a#1, b#22L, 200), ENSURE_REQUIREMENTS, [plan_id=5]": "{200 [a b] false}",
		"Exchange hashpartitioning(a#1, 8), true, [id=#12]":                            "{8 [a] false}",
		"Exchange hashpartitioning(coalesce(a#1, x), isnull(a#1), 9), REPARTITION":     "{9 [] false}",
		"Exchange hashpartitioning(a#1, ... 30 more fields, 9), REPARTITION":           "{9 [] false}",
		"Exchange rangepartitioning(a#1 ASC NULLS FIRST, 5), ENSURE_REQUIREMENTS":      "{5 [] true}",
		"Exchange RoundRobinPartitioning(2), REPARTITION_BY_NUM":                       "{2 [] false}",
		"Exchange SinglePartition, ENSURE_REQUIREMENTS":                                "{1 [] false}",
		"Exchange": "{0 [] false}",
	} {
		if got := fmt.Sprint(parsePartitioning(text)); got != want {
			t.Errorf("%s: %s", text, got)
		}
	}
}
