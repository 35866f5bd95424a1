package forecast_test

import (
	"io"
	"os"
	"path/filepath"
	"runtime/metrics"
	"testing"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/internal/runs"
	"github.com/kryoscope/kryoscope/codec/lab"
	"github.com/kryoscope/kryoscope/codec/userinfo"
)

func BenchmarkABillionRows(b *testing.B) {
	l := open(b, users(5000), lab.Options{})
	for b.Loop() {
		ask(b, l, experiment.CacheInputs{Rows: 1e9, Partitions: 10_000, Heap: "30g"})
	}
}

func BenchmarkABillionRowsOnACluster(b *testing.B) {
	l := open(b, users(5000), lab.Options{})
	for b.Loop() {
		ask(b, l, experiment.CacheInputs{Rows: 1e9, Partitions: 10_000, Heap: "4g", Executors: 20, Cores: 4})
	}
}

func BenchmarkAMillionRowsExactly(b *testing.B) {
	e := users(1_000_000)
	for b.Loop() {
		predict(b, e, experiment.CacheInputs{Partitions: 8})
	}
}

// BenchmarkFullSize writes all 907 MiB of the 2016 benchmark to a temporary file, times the exact
// prediction, and checks every block against the runs of real Spark.
func BenchmarkFullSize(b *testing.B) {
	file, err := os.Create(filepath.Join(b.TempDir(), "userinfo.tsv"))
	if err != nil {
		b.Fatal(err)
	}
	defer file.Close()
	if err := userinfo.Write(file, userinfo.BenchmarkRows); err != nil {
		b.Fatal(err)
	}
	b.Run("three codecs", func(b *testing.B) { checkFullSize(b, file, "java", "kryo", "kryo-reg") })
	b.Run("varints", func(b *testing.B) { checkFullSize(b, file, "kryo-reg-varint") })
}

// checkFullSize predicts runs that differ only in their codec, in one pass.
func checkFullSize(b *testing.B, file *os.File, names ...string) {
	var all []runs.Run
	var codecs []string
	for _, name := range names {
		run := runs.Load(b, "full-size", name)
		all, codecs = append(all, run), append(codecs, setUp(run).Codecs...)
	}
	e := setUp(all[0])
	e.Codecs = codecs
	for b.Loop() {
		answer, err := open(b, e, lab.Options{Source: io.NewSectionReader(file, 0, all[0].FileBytes), CacheOnly: true}).Cache(b.Context())
		if err != nil {
			b.Fatal(err)
		}
		for i, row := range answer.Codecs {
			runs.Compare(b, row.Blocks, all[i].Blocks)
		}
	}
	// Go never unmaps memory, so this is the most that the process has had.
	mapped := []metrics.Sample{{Name: "/memory/classes/total:bytes"}}
	metrics.Read(mapped)
	b.ReportMetric(float64(mapped[0].Value.Uint64())/1e6, "peak-MB")
}
