package javaser_test

import (
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/format/formattest"
	"github.com/kryoscope/kryoscope/codec/format/javaser"
	"github.com/kryoscope/kryoscope/codec/internal/vectors"
)

func TestBytesAreSparks(t *testing.T) {
	for _, c := range vectors.All(t) {
		for _, version := range conf.Versions {
			t.Run(c.Name+"/"+string(version), func(t *testing.T) {
				d := formattest.Load(t, c, version)
				codec, want := d.Compile(t, javaser.Format), c.Spark(t, version, "java.bin")
				formattest.SameBytes(t, d.WithoutDerivedUIDs(d.Block(t, codec)), d.WithoutDerivedUIDs(want))
				d.Check(t, codec)
				d.CheckNoAllocation(t, codec)
				if _, err := formattest.Explain(javaser.Untyped(), want); err != nil {
					t.Errorf("without types: %v", err)
				}
				formattest.CheckAnyBytes(t, javaser.Untyped, want)
			})
		}
	}
}

func BenchmarkRecords(b *testing.B) {
	for _, name := range []string{"userinfo", "nested", "collections"} {
		c := vectors.Load(b, name)
		c.Records = strings.Repeat(c.Records, 20)
		d := formattest.Load(b, c, conf.Spark41)
		b.Run(name, func(b *testing.B) { d.Benchmark(b, d.Compile(b, javaser.Format)) })
	}
}

func FuzzDecode(f *testing.F) { formattest.Fuzz(f, javaser.Format) }

func FuzzUntyped(f *testing.F) {
	const longestSeed = 1500
	for _, c := range vectors.All(f) {
		for _, version := range conf.Versions {
			block := c.Spark(f, version, "java.bin")
			f.Add(block[:min(len(block), longestSeed)])
		}
	}
	f.Fuzz(func(t *testing.T, block []byte) { formattest.CheckAnyBytes(t, javaser.Untyped, block) })
}
