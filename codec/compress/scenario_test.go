package compress

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/format/formattest"
	"github.com/kryoscope/kryoscope/codec/format/javaser"
	"github.com/kryoscope/kryoscope/codec/format/kryo"
	"github.com/kryoscope/kryoscope/codec/internal/runs"
	"github.com/kryoscope/kryoscope/codec/internal/vectors"
	"github.com/kryoscope/kryoscope/codec/userinfo"
	"github.com/kryoscope/kryoscope/codec/wire"
)

// TestSizesLieWithinTheBoundOfSparks compresses each block of the runs that Spark compressed.
func TestSizesLieWithinTheBoundOfSparks(t *testing.T) {
	for name, format := range map[string]wire.Format{"java-lz4": javaser.Format, "kryo-reg-lz4": kryo.Registered, "kryo-zstd": kryo.Format} {
		run := runs.Load(t, "scenarios", name)
		bound := map[string]float64{"java-lz4": 0.001, "kryo-zstd": ErrorBound}[name] // Java's has a stand-in
		rows := slices.Collect(strings.Lines(userinfo.Rows(run.Rows)))
		for _, block := range run.Blocks {
			c := vectors.Case{Types: userinfo.Types, Records: strings.Join(rows[:block.Records], ""), Register: []string{"com.ctao.test.kryo.UserInfo"}}
			if rows = rows[block.Records:]; block.Bytes == 0 {
				continue // Spark dropped it, and told no size
			}
			size := compressedSize(t, formattest.Load(t, c, conf.Spark41), format, run.Conf[conf.CompressionCodec])
			off := float64(size)/float64(block.Bytes) - 1
			if t.Logf("%s, block %d: %+.3f%%", name, block.Index, 100*off); math.Abs(off) > bound {
				t.Errorf("%s, block %d: %d bytes, and Spark has %d", name, block.Index, size, block.Bytes)
			}
		}
	}
}

func compressedSize(t *testing.T, d formattest.Data, format wire.Format, method string) (size Counter) {
	var out wire.Output
	encoder, w := d.Compile(t, format).NewEncoder(), newWriter(t, &size, method, nil)
	for _, b := range d.Batches {
		for _, v := range b.Records {
			if err := encoder.Encode(&out, b, v); err != nil {
				t.Fatal(err)
			}
		}
		must(t, WriteOutput(w, &out))
		out.Drain()
	}
	encoder.Close(&out)
	must(t, errors.Join(WriteOutput(w, &out), w.Close()))
	return size
}
