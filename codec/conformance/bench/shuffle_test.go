//go:build conformance && linux

package bench

import (
	_ "embed"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/conformance/spark"
	"github.com/kryoscope/kryoscope/codec/internal/vectors"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/userinfo"
)

//go:embed ShuffleTimer.scala
var shuffleTimerSource string

var shuffledPart = flag.Int("shuffled-part", 1, "shuffle only one in so many of the rows and map tasks")

// What the shuffle command should reach.
const (
	shuffleTarget = 5
	peakTargetMB  = 500
)

// BenchmarkShuffle shuffles the 2016 benchmark's rows by ID, from 122 tasks to 200 reducers, with
// Spark's default settings. Ours is the whole command; Spark's is its job, without the JVM's start.
func BenchmarkShuffle(b *testing.B) {
	dir, tasks := b.TempDir(), fmt.Sprint(122 / *shuffledPart)
	rows, command := filepath.Join(dir, "users.tsv"), filepath.Join(dir, "kryoscope")
	file, err := os.Create(rows)
	if err == nil {
		err = errors.Join(userinfo.Write(file, userinfo.BenchmarkRows / *shuffledPart), file.Close(),
			exec.CommandContext(b.Context(), "go", "build", "-o", command, "../../../cmd/kryoscope").Run())
	}
	if err != nil {
		b.Fatal(err)
	}
	s := spark.Install(b, conf.Spark41)
	classes := s.Compile(nil, spark.Source{Name: "types.scala", Text: vectors.Load(b, "userinfo").Types}, spark.Source{Name: "Timer.scala", Text: shuffleTimerSource})
	var written int64
	var mapSeconds, jobSeconds float64
	if _, err := fmt.Sscan(string(s.Run([]string{classes}, "-Xmx2g", "com.ctao.test.kryo.ShuffleTimer", rows, tasks, "200")), &written, &mapSeconds, &jobSeconds); err != nil {
		b.Fatal(err)
	}

	var peakMB float64
	for b.Loop() {
		ours := exec.CommandContext(b.Context(), command, "shuffle", rows, "--types", filepath.Join(vectors.Dir(), "userinfo", "types.scala"),
			"--codec", "java", "--key", "id", "--partitions", tasks, "--reducers", "200", "--json")
		var answer report.Shuffle
		out, err := ours.Output()
		if err = errors.Join(err, json.Unmarshal(out, &answer)); err != nil {
			b.Fatal(err)
		}
		if answer.Codecs[0].Bytes != written {
			b.Fatalf("we write %d bytes and Spark %d, which is not the same work", answer.Codecs[0].Bytes, written)
		}
		peakMB = max(peakMB, float64(ours.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)*1024/1e6) // Linux counts KiB
	}
	seconds := b.Elapsed().Seconds() / float64(b.N)
	b.ReportMetric(jobSeconds/seconds, "x-spark")
	b.ReportMetric(mapSeconds/seconds, "x-spark-maps")
	b.ReportMetric(peakMB, "peak-MB")
	b.Logf("%.1f s against Spark's %.1f s, of which its map stage took %.1f s: %s; %.0f MB: %s",
		seconds, jobSeconds, mapSeconds, verdict(jobSeconds/seconds >= shuffleTarget), peakMB, verdict(peakMB < peakTargetMB))
}
