package lab

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/source/plain"
	"github.com/kryoscope/kryoscope/codec/source/text"
)

// ErrCannotMask lies behind the error of Mask where it cannot tell what the types leave out.
var ErrCannotMask = errors.New("what the types leave out of the records cannot be masked")

// Mask returns e with filler in place of all in its records that it does not use, and reports
// whether there was any. If so, the records are in the result even where they came from o.Source.
// The filler has the length of what it hides, so no figure changes.
func Mask(ctx context.Context, e experiment.Experiment, o Options) (_ experiment.Experiment, masked bool, err error) {
	if SharedAsSample(e, o) {
		return e, false, fmt.Errorf("%w, since only a sample of the chosen columns can be shared", ErrCannotMask)
	}
	if o.records(e).Size() == 0 {
		return e, false, nil
	}
	o.files = new(files)
	declared, _, err := declaredTypes(e, o)
	if err != nil {
		return e, false, fmt.Errorf("%w, since the types have an error", ErrCannotMask)
	}
	in, err := openInput(ctx, e, text.Options(e.Reading), declared, o)
	var records string
	if err == nil {
		records, masked, err = in.alone().Masked(in.schema, experiment.MaxLinkContent)
	}
	switch {
	case ctx.Err() != nil:
		return e, false, ctx.Err()
	case masked:
		return in.withMasked(e, records, declared == nil), true, nil
	case err == nil, declared == nil, in.file != nil && in.alone().UsesEveryColumn(declared):
		return e, false, nil // A fault can be shared too, where it hides nothing.
	case errors.Is(err, text.ErrTooLongToMask):
		return e, false, fmt.Errorf("%w, since they unpack to over %d MiB", ErrCannotMask, experiment.MaxLinkContent>>20)
	default:
		return e, false, fmt.Errorf("%w, since the records have an error", ErrCannotMask)
	}
}

// withMasked fixes what was detected only if the filler would mislead the detection.
func (in input) withMasked(e experiment.Experiment, records string, inferred bool) experiment.Experiment {
	e.Records, e.Reading.Encoding = records, ""
	declared := in.schema
	if inferred {
		declared = nil
	}
	again, err := text.Open(Options{}.records(e), text.Options(e.Reading), declared)
	detected := in.file.Options()
	if detected.Encoding = plain.UTF8; err != nil || again.Options() != detected {
		e = in.pinned(e)
	}
	if in.alone().Gzipped() { // Spark would cut plain text into more partitions.
		var packed bytes.Buffer
		w := gzip.NewWriter(&packed)
		_, _ = w.Write([]byte(records)) // A bytes.Buffer takes everything.
		_ = w.Close()
		e.Records = packed.String()
	}
	return e
}
