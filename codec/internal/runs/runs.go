// Package runs loads, for tests, the records in testdata/cache of what real Spark cached: each a
// local[1] run on the rows of package userinfo.
package runs

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/internal/vectors"
	"github.com/kryoscope/kryoscope/codec/report"
)

// Run is one run's settings and outcome.
type Run struct {
	Name      string `json:"-"`
	Rows      int    `json:"rows"`
	FileBytes int64  `json:"file_bytes"`
	Requested int    `json:"partitions_requested"`
	// Element is UserInfo, String (the line), Long (the ID), Pair (ID and name) or Dataset.
	Element string            `json:"element"`
	Conf    map[string]string `json:"conf"`
	Level   string            `json:"storage_level"`
	Limit   int64             `json:"max_storage_bytes"`
	// MaxMemory is the JVM's heap, unless spark.testing.memory stood in for it.
	MaxMemory int64      `json:"runtime_max_memory"`
	Splits    [][2]int64 `json:"splits"`
	// Blocks is the state after the first job. A dropped block has no Bytes.
	Blocks []report.Block `json:"blocks"`
	Later  []Step         `json:"later_steps"`
}

// Step is a later job, and the state of each RDD after it.
type Step struct {
	// Step is a or b to read that RDD, a3 to read one partition, or -a to unpersist.
	Step string `json:"step"`
	RDDs map[string]struct {
		ID     int            `json:"id"`
		Blocks []report.Block `json:"blocks"`
	} `json:"rdds"`
}

// Path returns the path of a file below testdata/cache.
func Path(parts ...string) string {
	return filepath.Join(filepath.Dir(vectors.Dir()), "cache", filepath.Join(parts...))
}

// Load loads one run of the folder "scenarios" or "full-size".
func Load(t testing.TB, folder, name string) Run {
	t.Helper()
	run := Run{Name: name}
	data, err := os.ReadFile(Path(folder, name+".json"))
	if err == nil {
		err = json.Unmarshal(data, &run)
	}
	if err != nil {
		t.Fatal(err)
	}
	return run
}

// All loads every run of a folder.
func All(t testing.TB, folder string) (all []Run) {
	t.Helper()
	files, err := os.ReadDir(Path(folder))
	if err != nil || len(files) == 0 {
		t.Fatalf("no runs in %s: %v", folder, err)
	}
	for _, file := range files {
		all = append(all, Load(t, folder, strings.TrimSuffix(file.Name(), ".json")))
	}
	return all
}

// Compare fails unless each block has the records, place and bytes of Spark's.
func Compare(t testing.TB, got, spark []report.Block) {
	t.Helper()
	if len(got) != len(spark) {
		t.Fatalf("%d blocks, Spark has %d", len(got), len(spark))
	}
	for i, want := range spark {
		b := report.Block{Index: got[i].Index, Records: got[i].Records, Bytes: got[i].Bytes, Where: got[i].Where, DiskCopy: got[i].DiskCopy}
		if want.Where == report.Dropped && b.Bytes > 0 {
			want.Bytes = b.Bytes
		}
		if b != want {
			t.Errorf("block = %+v,\n  Spark's %+v", b, want)
		}
	}
}
