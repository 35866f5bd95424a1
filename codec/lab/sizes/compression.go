package sizes

import (
	"context"
	"fmt"
	"io"
	"math"

	"github.com/kryoscope/kryoscope/codec/compress"
	"github.com/kryoscope/kryoscope/codec/job"
	"github.com/kryoscope/kryoscope/codec/lab/jvmtime"
	"github.com/kryoscope/kryoscope/codec/measure"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/wire"
	"github.com/kryoscope/kryoscope/codec/words"
)

const (
	uncompressed = "none"
	// gridFootprint bounds the records of the grid. It is past every method's window, so more
	// records would compress no better.
	gridFootprint = 4 << 20
)

// Compress measures each chosen codec under each compression method, on a sample. If timed, it
// also times each pair.
func Compress(ctx context.Context, w job.Work, timed bool) (report.Compression, error) {
	sample := w.Data.Sample.Draw(gridFootprint)
	grid := report.Compression{Records: sample.Records, Methods: append([]string{uncompressed}, compress.Methods...)}
	var pairs []pair
	for i, f := range w.Codecs {
		row := report.CompressionRow{Codec: job.Describe(f), Cells: make([]report.CompressionCell, len(grid.Methods))}
		estimate := jvmtime.Of(w, f)
		for j := 0; j < len(grid.Methods) && row.Error == ""; j++ {
			w.Data.Progress("Compressing", int64(i*len(grid.Methods)+j), int64(len(w.Codecs)*len(grid.Methods)))
			if err := ctx.Err(); err != nil {
				return grid, err
			}
			if p, err := measurePair(w, f, grid.Methods[j], sample, &row.Cells[j]); err != nil {
				row.Error, row.Cells = err.Error(), nil
			} else {
				p.cell.JVMTime, pairs = sparkTime(estimate, p.method, p.cell.PerRecord), append(pairs, p)
			}
		}
		if grid.Rows = append(grid.Rows, row); row.Serializer && row.Error == "" && row.Cells[0].Bytes < compress.LeastBytes {
			grid.Notes.Add(report.SmallSample, compress.TooSmallNote)
		}
	}
	grid.Verdict = markSmallest(&grid)
	grid.Notes.Add(report.Extent, w.Data.Extent(sample.Records))
	grid.Notes.Add(report.Approximate, compress.TieNote+" Spark does not cache with gzip.")
	w.Caveats().Compression(&grid)
	if !timed {
		return grid, nil
	}
	return grid, timePairs(ctx, w, pairs)
}

// pair is one codec under one method, and its cell.
type pair struct {
	stream *measure.Stream
	cell   *report.CompressionCell
	// method is "" for none.
	method string
}

func measurePair(w job.Work, f wire.Format, method string, sample measure.Sample, cell *report.CompressionCell) (p pair, err error) {
	form := w.Block(f)
	if form.Compression = ""; method != uncompressed {
		if f.Role == wire.DatasetCache { // Only its serialized batches are ever compressed.
			dataset, _ := w.With(f)
			form = dataset.Serialized()
		}
		form.Compression, p.method = method, method
	}
	if p.stream, err = form.NewStream(io.Discard); err != nil {
		return p, err
	}
	cell.Bytes, err = p.stream.Block(sample.Batches)
	cell.PerRecord, cell.Basis = float64(cell.Bytes)/float64(sample.Records), form.Basis()
	_, possible := w.With(f)
	cell.Caches, p.cell = possible && method != compress.Gzip && (!w.API.SQL || f.Role == wire.DatasetCache), cell
	return p, err
}

func timePairs(ctx context.Context, w job.Work, pairs []pair) error {
	const rounds = 3
	sample := w.Data.Sample.Draw(timedFootprint)
	var tasks []func()
	for _, p := range pairs {
		tasks = append(tasks, func() { _, _ = p.stream.Block(sample.Batches) }) // A failure is in the grid or in Sizes.
	}
	times, err := race(ctx, w, rounds, tasks, sample.Records)
	for i, t := range times {
		pairs[i].cell.Nanoseconds = t.Median
	}
	return err
}

// markSmallest marks the smallest pair that Spark can cache with, and its ties, and says so.
func markSmallest(grid *report.Compression) string {
	least := report.CompressionCell{Bytes: math.MaxInt64}
	name := func(row report.CompressionRow, method int) string {
		if grid.Methods[method] == uncompressed {
			return row.Title
		}
		return row.Title + " with " + grid.Methods[method]
	}
	winner := ""
	for _, row := range grid.Rows {
		for j, cell := range row.Cells {
			if cell.Caches && cell.Bytes < least.Bytes {
				least, winner = cell, name(row, j)
			}
		}
	}
	if winner == "" {
		return ""
	}
	var tied []string
	for _, row := range grid.Rows {
		for j, cell := range row.Cells {
			row.Cells[j].Smallest = cell.Caches &&
				ties(report.Size{Bytes: cell.Bytes, Basis: cell.Basis}, report.Size{Bytes: least.Bytes, Basis: least.Basis})
			if row.Cells[j].Smallest && name(row, j) != winner {
				tied = append(tied, name(row, j))
			}
		}
	}
	each := bytesEach(least.PerRecord, least.Basis)
	if len(tied) > 0 {
		return fmt.Sprintf("%s tie for the smallest that Spark can cache, at %s a record.",
			words.Capital(words.List(append([]string{winner}, tied...))), each)
	}
	return fmt.Sprintf("%s is the smallest that Spark can cache, at %s a record.", words.Capital(winner), each)
}
