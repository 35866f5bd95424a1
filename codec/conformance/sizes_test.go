//go:build conformance

package conformance

import (
	"fmt"
	"os"
	"testing"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/conformance/spark"
	"github.com/kryoscope/kryoscope/codec/internal/sample"
)

// TestRecordedHeapSizes holds that the table by which package heap is tested without a JVM is
// Spark's. With KRYOSCOPE_UPDATE=1 it writes the table.
func TestRecordedHeapSizes(t *testing.T) {
	const path = "../jvm/heap/testdata/spark.tsv"
	cases := make([]sample.Case, 120)
	for i := range cases {
		cases[i] = sample.New(uint64(i+1), sample.Options{})
	}
	table := []byte("seed\tspark\tcompressed oops\tsum of the records\tslots\tarray\n")
	for _, version := range conf.Versions {
		for _, tr := range runTrials(spark.Install(t, version), cases) {
			d, err := tr.load(version)
			if err != nil {
				t.Fatal(err)
			}
			if !tr.leewayOf(d).inexactHeap {
				table = tr.appendHeapRows(table, version)
			}
		}
	}
	checkRecorded(t, path, table)
}

func checkRecorded(t *testing.T, path string, table []byte) {
	if numberIn(t, "KRYOSCOPE_UPDATE", 0) == 1 {
		if err := os.WriteFile(path, table, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if recorded, err := os.ReadFile(path); err != nil || string(recorded) != string(table) {
		t.Errorf("%s is not what Spark gives (%v); write it again with KRYOSCOPE_UPDATE=1", path, err)
	}
}

func (tr trial) appendHeapRows(table []byte, version conf.Version) []byte {
	for i, h := range tr.spark.Heaps {
		var sum int64
		for _, size := range h.Records {
			sum += size
		}
		array := (int(tr.Seed) + i) % len(tr.Slots)
		table = fmt.Appendf(table, "%d\t%s\t%t\t%d\t%d\t%d\n", tr.Seed, version, h.CompressedOops, sum, tr.Slots[array], h.Arrays[array])
	}
	return table
}
