package parquet

import (
	"errors"
	"io"
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"
	"testing"

	"github.com/kryoscope/kryoscope/codec/internal/tables"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/source"
	"github.com/kryoscope/kryoscope/codec/source/parquet/parquettest"
)

// meter counts what is done to a folder's files.
type meter struct{ reads, bytes, open atomic.Int64 }

type meteredContent struct {
	source.Content
	meter *meter
}

func (c meteredContent) ReadAt(p []byte, offset int64) (int, error) {
	c.meter.reads.Add(1)
	c.meter.bytes.Add(int64(len(p)))
	return c.Content.ReadAt(p, offset)
}

func (c meteredContent) Close() error {
	c.meter.open.Add(-1)
	return c.Content.Close()
}

func metered(given source.Folder) (source.Folder, *meter) {
	m, watched := new(meter), source.Folder{Name: given.Name}
	for _, f := range given.Files {
		watched.Files = append(watched.Files, source.File{Path: f.Path, Size: f.Size, Open: func() (source.Content, error) {
			content, err := f.Open()
			m.open.Add(1)
			return meteredContent{content, m}, err
		}})
	}
	return watched, m
}

// heldBytes is the memory that the process holds of the system's.
func heldBytes() uint64 {
	samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	metrics.Read(samples)
	return samples[0].Value.Uint64() - samples[1].Value.Uint64()
}

func BenchmarkAGigabyte(b *testing.B) {
	dir := b.TempDir()
	rows := must(parquettest.Write(dir, 1e9))(b)
	given, used := metered(tables.Folder(b, dir))
	b.Run("open and draw", func(b *testing.B) {
		for batch := new(record.Batch); b.Loop(); {
			used.reads.Store(0)
			used.bytes.Store(0)
			r := must(must(openAs(given, "", ""))(b).Index().Draw(10_000))(b)
			for err := error(nil); !errors.Is(err, io.EOF); err = r.Next(batch) {
				if err != nil {
					b.Fatal(err)
				}
			}
		}
		b.ReportMetric(float64(used.reads.Load()), "reads")
		b.ReportMetric(float64(used.bytes.Load())/1e6, "read-MB")
	})
	b.Run("whole pass", func(b *testing.B) {
		src := must(openAs(given, "", ""))(b)
		size, _ := src.Bytes()
		b.SetBytes(size)
		debug.FreeOSMemory()
		var peak uint64
		for b.Loop() {
			parts := must(src.Partitions(sparksCut))(b)
			newSink, _ := counters(parts.Count())
			must(parts.Scan(b.Context(), newSink, func(int64) { peak = max(peak, heldBytes()) }))(b)
		}
		b.ReportMetric(float64(peak)/1e6, "peak-MB")
		b.ReportMetric(float64(size)/1e6, "table-MB")
		b.ReportMetric(float64(b.Elapsed())/float64(int64(b.N)*rows), "ns/row")
	})
}
