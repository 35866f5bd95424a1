package heap

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/format/formattest"
	"github.com/kryoscope/kryoscope/codec/internal/sample"
	"github.com/kryoscope/kryoscope/codec/internal/vectors"
	"github.com/kryoscope/kryoscope/codec/userinfo"
)

func TestVectors(t *testing.T) {
	// The vectors were sized after they had been serialized, and with java.math and java.time open. Spark's cache
	// sizes fresh objects, and does not see these.
	unseen := map[string]int64{
		"java-bean":      16,             // the view of a HashMap's entries
		"library":        3*24 + 72 + 24, // the date, time and offset inside a ZonedDateTime, the offset's text, and a year in Joda's cache
		"time-and-money": 2*64 + 80,      // each decimal's BigInteger, and a RoundingMode with its name
	}
	for _, c := range vectors.All(t) {
		for _, version := range conf.Versions {
			var facts struct {
				Sizes []int64 `json:"size_estimator_first_records"`
			}
			if err := json.Unmarshal(c.Spark(t, version, "facts.json"), &facts); err != nil || len(facts.Sizes) == 0 {
				t.Fatalf("%s has no sizes: %v", c.Name, err)
			}
			d := formattest.Load(t, c, version)
			m, b := New(d.Schema, version, true), d.Batches[0]
			for i, want := range facts.Sizes {
				if got := m.Record(b, b.Records[i]) + unseen[c.Name]; got != want {
					t.Errorf("%s on %s, record %d: %d bytes, want %d", c.Name, version, i, got, want)
				}
			}
		}
	}
}

// TestRandomCases holds the sizes that the conformance tests recorded from Spark.
func TestRandomCases(t *testing.T) {
	table, err := os.ReadFile("testdata/spark.tsv")
	if err != nil {
		t.Fatal(err)
	}
	_, rows, _ := strings.Cut(string(table), "\n")
	var c sample.Case
	var d formattest.Data
	for row := range strings.Lines(rows) {
		var seed uint64
		var version conf.Version
		var compressedOops bool
		var slots int
		var want, got [2]int64
		if _, err := fmt.Sscan(row, &seed, &version, &compressedOops, &want[0], &slots, &want[1]); err != nil {
			t.Fatalf("%q: %v", row, err)
		}
		if c.Seed != seed || d.Conf.Spark != version {
			c = sample.New(seed, sample.Options{})
			d = formattest.Load(t, vectors.Case{Types: c.Types, Root: c.Root, Records: c.Records, Shared: c.Shared}, version)
		}
		m := New(d.Schema, version, compressedOops)
		p := m.NewPartition()
		for _, b := range d.Batches {
			for _, v := range b.Records {
				got[0] += m.Record(b, v)
				p.Add(b, v)
			}
		}
		if got[1] = p.Estimate(slots); got != want {
			t.Fatalf("%s, compressed oops %t: the records and their array take %v, want %v in %v", version, compressedOops, got, want, c)
		}
	}
}

func TestAddKeepsAFewBytesAndDoesNotAllocate(t *testing.T) {
	for _, name := range []string{"userinfo", "nested", "collections", "java-bean"} {
		d := formattest.Load(t, vectors.Load(t, name), conf.Spark41)
		p, b := New(d.Schema, conf.Spark41, true).NewPartition(), d.Batches[0]
		allocations := testing.AllocsPerRun(100, func() {
			for _, v := range b.Records {
				p.Add(b, v)
			}
		})
		if each := len(p.log) / p.count; allocations > 0 || each > 24 {
			t.Errorf("%s: %v allocations a batch, and %d bytes a record", name, allocations, each)
		}
	}
}

func TestALongListNeedsNoDeepStack(t *testing.T) {
	const length = 200_000
	c := vectors.Case{Types: "case class A(xs: List[Int])", Shared: []string{"A.xs"}, Records: `{"xs":[` + strings.Repeat("1,", length-1) + "1]}"}
	d := formattest.Load(t, c, conf.Spark41)
	// The cells, and then the record, the one box and Nil.
	const want = 24*length + 3*16
	if got := New(d.Schema, conf.Spark41, true).Record(d.Batches[0], d.Batches[0].Records[0]); got != want {
		t.Errorf("%d bytes, want %d", got, want)
	}
}

func BenchmarkAdd(b *testing.B) {
	for _, c := range []vectors.Case{{Name: "userinfo", Types: userinfo.Types, Records: userinfo.Rows(2000)}, vectors.Load(b, "nested")} {
		b.Run(c.Name, func(b *testing.B) {
			d := formattest.Load(b, c, conf.Spark41)
			p, batch := New(d.Schema, conf.Spark41, true).NewPartition(), d.Batches[0]
			for b.Loop() {
				for _, v := range batch.Records {
					p.Add(batch, v)
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(p.count), "ns/record")
		})
	}
}
