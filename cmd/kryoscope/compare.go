package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/pflag"

	"github.com/kryoscope/kryoscope/codec/lab"
	"github.com/kryoscope/kryoscope/codec/report"
)

var compareCommand = command{
	name:     "compare",
	operands: "RECORDS",
	summary:  "Compare the codecs' sizes and timings",
	setup: func(flags *pflag.FlagSet) action {
		noTiming := flags.Bool("no-timing", false, "leave out the times measured here, which makes the output repeatable")
		grid := flags.Bool("compression", false, "add the grid of codec by compression")
		asJSON := flags.Bool("json", false, "print JSON")
		input := addExperimentFlags(flags)
		input.addCodecsFlag()
		return func(ctx context.Context, c *console, operands []string) error {
			return input.withRequest(ctx, c, operands, func(r *request) error {
				r.options.ForSizes = true
				l, err := r.open(ctx, c)
				if err != nil {
					return err
				}
				result, err := compare(ctx, l, !*noTiming, *grid)
				if err != nil {
					return err
				}
				if *asJSON {
					err = c.printJSON(result)
				} else {
					result.print(c)
				}
				return errors.Join(err, result.failure())
			})
		}
	},
}

// comparison is the result of compare, and its JSON.
type comparison struct {
	Read  string `json:"read"`
	Types string `json:"types"`
	Root  string `json:"root"`
	report.Sizes
	// Rows hides the codecs of Sizes, to give each its timing.
	Rows          []comparedCodec     `json:"codecs"`
	TimingVerdict string              `json:"timing_verdict,omitempty"`
	Classes       []report.Class      `json:"kryo_classes"`
	Compression   *report.Compression `json:"compression,omitempty"`

	inferred, table bool
	timings         report.Timings
}

type comparedCodec struct {
	report.Size
	// Bytes hides the Size's own, so that a codec that failed has none rather than 0.
	Bytes  *int64         `json:"bytes"`
	Encode float64        `json:"encode_ns_per_record,omitempty"`
	Decode float64        `json:"decode_ns_per_record,omitempty"`
	Timing *report.Timing `json:"timing,omitempty"`
}

func compare(ctx context.Context, l *lab.Lab, timed, grid bool) (*comparison, error) {
	sizes, err := l.Sizes(ctx)
	if err != nil {
		return nil, err
	}
	var timings report.Timings
	if timed {
		if timings, err = l.Timings(ctx); err != nil {
			return nil, err
		}
	}
	summary := l.Summary()
	result := &comparison{
		Read: summary.Read, Types: summary.Types, Root: summary.Root, inferred: summary.Inferred, table: summary.Table,
		Sizes: sizes, timings: timings, TimingVerdict: timings.Verdict, Classes: l.Registrations().Classes,
	}
	for _, size := range sizes.Codecs {
		row := comparedCodec{Size: size}
		if size.Error == "" {
			row.Bytes = &size.Bytes
			if timing, timed := timings.Of(size.ID); timed {
				row.Timing, row.Encode, row.Decode = &timing, timing.Encode.Median, timing.Decode.Median
			}
		}
		result.Rows = append(result.Rows, row)
	}
	if grid {
		compression, err := l.Compression(ctx, false)
		result.Compression = &compression
		return result, err
	}
	return result, nil
}

// failure is the command's error where no codec could write the records.
func (r *comparison) failure() error {
	var causes []error
	for _, row := range r.Codecs {
		if row.Error == "" {
			return nil
		}
		causes = append(causes, fmt.Errorf("%s: %s", row.ID, row.Error))
	}
	return errors.Join(causes...)
}
