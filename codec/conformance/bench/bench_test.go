//go:build conformance

package bench

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"text/tabwriter"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/conformance/spark"
	"github.com/kryoscope/kryoscope/codec/format/formattest"
	"github.com/kryoscope/kryoscope/codec/format/javaser"
	"github.com/kryoscope/kryoscope/codec/format/kryo"
	"github.com/kryoscope/kryoscope/codec/internal/vectors"
	"github.com/kryoscope/kryoscope/codec/userinfo"
	"github.com/kryoscope/kryoscope/codec/wire"
)

// How many times Spark's speed ours should be.
const (
	encodeTarget = 5
	decodeTarget = 2
)

const records = 100_000

// BenchmarkBesideSpark gives each codec a JVM of its own, and times ours right after it.
func BenchmarkBesideSpark(b *testing.B) {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "\nns a record\t\t\tKryoscope\tSpark %s\tratio\ttarget\n", spark.Releases[conf.Spark41])
	for _, c := range []vectors.Case{userInfo(b), orders(b)} {
		d := formattest.Load(b, c, conf.Spark41)
		for _, f := range []wire.Format{javaser.Format, kryo.Format, kryo.Registered} {
			b.Run(c.Name+"/"+f.ID, func(b *testing.B) {
				theirs := TimeSpark(b, spark.Data{Types: c.Types, Root: c.Root, Records: c.Records}, f.ID, c.Register)
				codec := d.Compile(b, f)
				block := d.Block(b, codec)
				if len(block) != theirs.Bytes {
					b.Fatalf("we write %d bytes and Spark %d, which is not the same work", len(block), theirs.Bytes)
				}
				row := func(step string, sparkNanos, target float64, pass func() error) {
					b.Run(step, func(b *testing.B) {
						nanos := timeOurs(b, d.Len(), pass)
						b.ReportMetric(sparkNanos/nanos, "x-spark")
						fmt.Fprintf(table, "%s\t%s\t%s\t%.0f\t%.0f\t%.1f\t%.1f %s\n",
							c.Name, f.ID, step, nanos, sparkNanos, sparkNanos/nanos, target, verdict(sparkNanos/nanos >= target))
					})
				}
				var out wire.Output
				row("encode", theirs.Encode, encodeTarget, func() error { return encode(d, codec, &out) })
				row("decode", theirs.Decode, decodeTarget, func() error { return decode(codec, block) })
			})
		}
	}
	if err := table.Flush(); err != nil {
		b.Fatal(err)
	}
}

func verdict(met bool) string {
	if met {
		return "met"
	}
	return "MISSED"
}

func userInfo(b *testing.B) vectors.Case {
	c := vectors.Load(b, "userinfo")
	c.Records = JSONRows(userinfo.Rows(records))
	return c
}

func orders(b *testing.B) vectors.Case {
	c := vectors.Load(b, "nested")
	c.Records = strings.Repeat(c.Records, records/strings.Count(c.Records, "\n"))
	return c
}

// timeOurs returns the nanoseconds a record, after one pass to warm up.
func timeOurs(b *testing.B, count int, pass func() error) float64 {
	b.ReportAllocs()
	err := pass()
	for err == nil && b.Loop() {
		err = pass()
	}
	if err != nil {
		b.Fatal(err)
	}
	nanos := float64(b.Elapsed().Nanoseconds()) / float64(b.N*count)
	b.ReportMetric(nanos, "ns/record")
	return nanos
}

func encode(d formattest.Data, codec wire.Codec, out *wire.Output) error {
	out.Reset()
	encoder := codec.NewEncoder()
	defer encoder.Close(out)
	for _, batch := range d.Batches {
		for _, v := range batch.Records {
			if err := encoder.Encode(out, batch, v); err != nil {
				return err
			}
		}
	}
	return nil
}

func decode(codec wire.Codec, block []byte) (err error) {
	for decoder, c := codec.NewDecoder(), wire.NewCursor(block, 0, nil); err == nil && c.More(); {
		_, err = decoder.Decode(c)
	}
	return err
}
