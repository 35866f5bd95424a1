package sizes

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/kryoscope/kryoscope/codec/job"
	"github.com/kryoscope/kryoscope/codec/lab/stopwatch"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/wire"
	"github.com/kryoscope/kryoscope/codec/words"
)

// timedFootprint bounds the records that are timed, so that timing takes about as long for any
// file.
const timedFootprint = 512 << 10

// Time times this program's own encoders and decoders on a sample, uncompressed.
func Time(ctx context.Context, w job.Work) (report.Timings, error) {
	const rounds = 9
	sample := w.Data.Sample.Draw(timedFootprint)
	batches, timings := sample.Batches, report.Timings{Records: sample.Records}
	var titles []string
	var tasks []func()
	for _, f := range w.Codecs {
		var block, scratch wire.Output
		codec := w.Block(f).Codec
		if codec == nil || wire.EncodeBlock(codec, &block, batches) != nil || wire.DecodeBlock(codec, block.Bytes, nil) != nil {
			continue // Sizes gives the reason
		}
		timings.Codecs, titles = append(timings.Codecs, report.Timing{ID: f.ID}), append(titles, f.Title)
		// Both have just succeeded on these records.
		tasks = append(tasks,
			func() { scratch.Reset(); _ = wire.EncodeBlock(codec, &scratch, batches) },
			func() { _ = wire.DecodeBlock(codec, block.Bytes, nil) })
	}
	times, err := race(ctx, w, rounds, tasks, sample.Records)
	if err != nil {
		return report.Timings{}, err
	}
	var encodes, decodes []report.Duration
	for i := range timings.Codecs {
		timings.Codecs[i].Encode, timings.Codecs[i].Decode = times[2*i], times[2*i+1]
		encodes, decodes = append(encodes, times[2*i]), append(decodes, times[2*i+1])
	}
	if verdict := timingsVerdict(fastest(titles, encodes), fastest(titles, decodes), len(titles)); verdict != "" {
		timings.Verdict = w.Caveats().Head(verdict + " That is of Kryoscope's own code, and not of Spark's.")
	}
	return timings, nil
}

// race returns the time per record of tasks that each handle this many records.
func race(ctx context.Context, w job.Work, rounds int, tasks []func(), records int) ([]report.Duration, error) {
	watch := stopwatch.Stopwatch{Rounds: rounds, Now: time.Now, Between: func(done, total int) error {
		w.Data.Progress("Timing", int64(done), int64(total))
		return ctx.Err()
	}}
	spreads, err := watch.Race(tasks)
	times := make([]report.Duration, len(spreads))
	for i, s := range spreads {
		n := float64(records)
		times[i] = report.Duration{Median: s.Median / n, Low: s.Low / n, High: s.High / n}
	}
	return times, err
}

// fastest returns the title whose whole spread lies below every other's, or "".
func fastest(titles []string, times []report.Duration) string {
	if len(times) == 0 {
		return ""
	}
	best := slices.Index(times, slices.MinFunc(times, func(a, b report.Duration) int { return cmp.Compare(a.Median, b.Median) }))
	for i, t := range times {
		if i != best && t.Low <= times[best].High {
			return ""
		}
	}
	return titles[best]
}

func timingsVerdict(encoder, decoder string, codecs int) string {
	switch {
	case codecs < 2:
		return ""
	case encoder == "" && decoder == "":
		return "No codec is faster than the others by more than the spread."
	case encoder == decoder:
		return words.Capital(encoder) + " is the fastest to encode and to decode."
	case encoder == "":
		return words.Capital(decoder) + " is the fastest to decode; encoding is too close to call."
	case decoder == "":
		return words.Capital(encoder) + " is the fastest to encode; decoding is too close to call."
	default:
		return fmt.Sprintf("%s is the fastest to encode, and %s to decode.", words.Capital(encoder), decoder)
	}
}
