// Package sizes compares the codecs on some records: their sizes, plain and compressed, and their speed.
package sizes

import (
	"context"
	"fmt"
	"slices"

	"github.com/kryoscope/kryoscope/codec/compress"
	"github.com/kryoscope/kryoscope/codec/job"
	"github.com/kryoscope/kryoscope/codec/lab/explain"
	"github.com/kryoscope/kryoscope/codec/lab/jvmtime"
	"github.com/kryoscope/kryoscope/codec/measure"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/wire"
	"github.com/kryoscope/kryoscope/codec/words"
)

// Measure encodes all the records as one block under each chosen codec, and checks that each block,
// or a sample of a large one, decodes to the same records.
func Measure(ctx context.Context, w job.Work) (report.Sizes, error) {
	formats := w.Codecs
	baseline := slices.IndexFunc(formats, func(f wire.Format) bool { return f.ID == job.Baseline.ID })
	if baseline < 0 {
		formats, baseline = append(slices.Clip(formats), job.Baseline), len(formats)
	}
	forms := []measure.Form{w.Objects(), w.Held()}
	const objects, held, chosen = 0, 1, 2
	for _, f := range formats {
		forms = append(forms, w.Block(f))
	}
	weights, decoded, err := weigh(ctx, w.Data, forms)
	if err != nil {
		return report.Sizes{}, err
	}

	s := report.Sizes{
		Job: w.Report(), Records: w.Data.Records, Codecs: []report.Size{},
		ObjectBytes: weights[objects].Bytes, Held: w.ReportHeld(weights[held], w.Data.Records),
	}
	java := row(w, job.Baseline, forms[chosen+baseline], weights[chosen+baseline])
	for i, f := range w.Codecs {
		r := java
		if i != baseline {
			r = row(w, f, forms[chosen+i], weights[chosen+i])
		}
		if java.Error == "" {
			r.RatioToJava = float64(r.Bytes) / float64(java.Bytes)
		}
		if java.JVMEncode > 0 {
			r.EncodeToJava, r.DecodeToJava = r.JVMEncode/java.JVMEncode, r.JVMDecode/java.JVMDecode
		}
		s.Codecs = append(s.Codecs, r)
	}
	s.Verdict, s.Notes, s.JVMTiming = verdict(w, s, java), notes(w, s, decoded), jvmTiming(w, s.Codecs)
	w.Caveats().Sizes(&s)
	return s, nil
}

func row(w job.Work, f wire.Format, form measure.Form, weight measure.Weight) report.Size {
	r := report.Size{Codec: job.Describe(f), Basis: report.Exact}
	if weight.Err != nil {
		r.Error = weight.Err.Error()
		return r
	}
	records, facts := float64(w.Data.Records), form.Codec.Facts()
	r.Bytes, r.PerRecord, r.Basis, r.Definition = weight.Bytes, float64(weight.Bytes)/records, form.Basis(), facts.Definition
	if form.Compression == "" {
		r.NextRecord = r.PerRecord - oneOffBytes(form, w.Data.Sample)/records
	}
	r.JVMTime = sparkTime(jvmtime.Of(w, f), form.Compression, r.PerRecord)
	r.Kinds, r.Fields = explain.Breakdown(weight.Notes, form.Spec.Schema)
	stretch(&r, weight.Plain)
	var losses []string
	for at, loss := range weight.Lost {
		losses = append(losses, fmt.Sprintf("A round trip changes %s: %s.", at, loss.Reason))
	}
	slices.Sort(losses)
	r.Notes.Add(report.OfFormat, facts.Notes...)
	r.Notes.Add(report.Loss, losses...)
	return r
}

// notes says what limits the meaning of these sizes.
func notes(w job.Work, s report.Sizes, decoded int) (notes report.Notes) {
	notes.Add(report.OfInput, w.Data.Schema().Notes...)
	if w.Data.IsStart() {
		notes.Add(report.Extent, fmt.Sprintf("These are the sizes of the first %s only.", words.Count(s.Records, "record")))
	} else {
		notes.Add(report.Extent, w.Data.Extent(int(s.Records)))
	}
	if int64(decoded) < s.Records {
		notes.Add(report.Extent, fmt.Sprintf("Each size counts every record. Its division by kind and field, and what a round trip changes, come from %s from all through them.", words.Count(decoded, "record")))
	}
	notes.Add(report.OneOff, oneOffNote(s.Codecs, s.Records))
	if i := slices.IndexFunc(s.Codecs, func(r report.Size) bool { return r.Serializer && r.Error == "" }); i >= 0 && w.Settings.RDDCompress {
		notes.Add(report.OfJob, fmt.Sprintf("spark.rdd.compress is on, so the serializers' sizes are of %s's output, and Spark's times include it. The breakdown is of the bytes before compression.", w.Settings.CompressionCodec))
		if slices.ContainsFunc(s.Codecs, func(r report.Size) bool { return r.Basis == report.Estimated }) {
			notes.Add(report.Approximate, compress.TieNote)
		}
		if s.Codecs[i].Kinds.Total() < compress.LeastBytes {
			notes.Add(report.SmallSample, compress.TooSmallNote)
		}
	}
	if w.API.SQL && slices.ContainsFunc(s.Codecs, func(r report.Size) bool { return r.Serializer }) {
		notes.Add(report.OfJob, "The serializers' rows are those of an RDD in Scala or Java. They do not apply to this job's cache.")
	}
	return notes
}
