package explain

import (
	"bytes"
	"context"
	"fmt"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/format"
	"github.com/kryoscope/kryoscope/codec/job"
	"github.com/kryoscope/kryoscope/codec/measure"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/wire"
	"github.com/kryoscope/kryoscope/codec/words"
)

// Records encodes a job's records as one uncompressed block, and indexes it.
func Records(ctx context.Context, w job.Work, id string) (*Block, error) {
	f, err := job.Format(id)
	if err != nil {
		return nil, err
	}
	form := w.Block(f)
	if form.Err != nil {
		return nil, job.Refusal(f, form.Err)
	}
	var out wire.Output
	encoder, full := form.NewEncoder(), false
	err = w.Data.All(ctx, "Encoding")(func(b *record.Batch) error {
		if full = len(out.Bytes) >= MaxBytes; full {
			return measure.ErrEnough
		}
		return job.Refusal(f, wire.EncodeBatch(encoder, &out, b))
	})
	if err != nil {
		return nil, err
	}
	encoder.Close(&out)

	block, err := New(ctx, out.Bytes, form.Codec.NewDecoder(), form.Spec.Schema)
	if err != nil {
		return nil, err
	}
	block.Report.Codec = job.Describe(f)
	if full {
		block.Report.Notes = append(block.Report.Notes, fmt.Sprintf("This is the block of the first %s: the limit for bytes to explain is %s.",
			words.Count(block.Report.Records, "record"), conf.FormatSize(MaxBytes)))
	}
	if form.Compression != "" {
		block.Report.Notes = append(block.Report.Notes, "These are the bytes before spark.rdd.compress compresses them.")
	}
	return block, nil
}

// FormatOf returns the format of an ID, or without one, the format that the bytes start as.
func FormatOf(id string, data []byte) (wire.Format, error) {
	if id != "" {
		return job.Format(id)
	}
	for _, f := range format.All {
		if f.Magic != "" && bytes.HasPrefix(data, []byte(f.Magic)) {
			return f, nil
		}
	}
	return wire.Format{}, experiment.Problemf(experiment.InBytes, "these bytes do not start with ac ed, as a Java stream does; name their codec, and give their types")
}

// Bytes indexes a block that was written elsewhere. The spec has no schema where there are no types.
func Bytes(ctx context.Context, id string, spec wire.Spec, data []byte) (*Block, error) {
	f, err := FormatOf(id, data)
	if err != nil {
		return nil, err
	}
	var decoder wire.Decoder
	switch {
	case f.Untyped != nil:
		decoder, spec.Schema = f.Untyped(), nil
	case spec.Schema == nil:
		return nil, experiment.Problemf(experiment.InBytes, "the bytes of %s do not describe themselves; give the types that they were written with", f.Title)
	default:
		codec, err := f.Compile(spec)
		if err != nil {
			return nil, job.Refusal(f, err)
		}
		decoder = codec.NewDecoder()
	}
	block, err := New(ctx, data, decoder, spec.Schema)
	if err == nil {
		block.Report.Codec = job.Describe(f)
	}
	return block, err
}
