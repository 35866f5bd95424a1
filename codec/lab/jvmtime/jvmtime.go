// Package jvmtime estimates the CPU time that warmed Spark takes to write and to read records. It
// counts what the serializer and the compressor do, and prices each count by costs.go.
package jvmtime

import (
	"github.com/kryoscope/kryoscope/codec/compress"
	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/job"
	"github.com/kryoscope/kryoscope/codec/measure"
	"github.com/kryoscope/kryoscope/codec/wire"
)

// Time is nanoseconds.
type Time struct{ Encode, Decode float64 }

// Costs has the time of each operation, for one serializer or compressor.
type Costs map[wire.Operation]Time

// Price returns the time of some counts.
func (c Costs) Price(counts wire.Counts) (t Time) {
	for op, count := range counts { // in a fixed order, so that the sum repeats
		t = t.Plus(c[wire.Operation(op)], count)
	}
	return t
}

// Plus returns t and so many times another.
func (t Time) Plus(other Time, times float64) Time {
	return Time{t.Encode + times*other.Encode, t.Decode + times*other.Decode}
}

// Times returns t so many times over.
func (t Time) Times(n float64) Time { return Time{}.Plus(t, n) }

// Estimate is what a serializer does for one record. The zero value has no time.
type Estimate struct {
	counts   wire.Counts
	costs    Costs
	settings conf.Settings
}

// Of counts what a format does with a job's records.
func Of(w job.Work, f wire.Format) Estimate { return OfSample(w, f, w.Data.Sample) }

// OfSample is Of for just some of them.
func OfSample(w job.Work, f wire.Format, records measure.Sample) Estimate {
	costs := fitted[f.Serializer]
	if costs == nil {
		return Estimate{}
	}
	counts, ok := Count(f, w.Block(f), records)
	if !ok {
		return Estimate{}
	}
	return Estimate{counts, costs, w.Settings}
}

// Sized returns the estimate for records that take so many bytes before compression.
func (e Estimate) Sized(bytes float64) Estimate {
	e.counts[wire.Bytes] = bytes
	return e
}

// fittedZstdLevel is Spark's default. Other levels search otherwise, and have no fitted costs.
const fittedZstdLevel = 1

// Under returns the time of a record, with that of a method that compresses it to so many bytes.
// The method may be "". It reports false where either has no fitted costs.
func (e Estimate) Under(method string, compressed float64) (Time, bool) {
	if e.costs == nil || method != "" && fitted[method] == nil || method == compress.Zstd && e.settings.ZstdLevel != fittedZstdLevel {
		return Time{}, false
	}
	e.counts[wire.CompressedBytes] = compressed
	return e.costs.Price(e.counts).Plus(fitted[method].Price(e.counts), 1), true
}

// Beats reports whether one time is less than another by more than an error of their ratio.
func Beats(time, other, within float64) bool { return time < (1-within)*other }
