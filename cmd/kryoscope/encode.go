package main

import (
	"context"

	"github.com/spf13/pflag"

	"github.com/kryoscope/kryoscope/codec/lab"
)

var encodeCommand = command{
	name:     "encode",
	operands: "RECORDS",
	summary:  "Write the bytes of one cached block",
	setup: func(flags *pflag.FlagSet) action {
		input := addExperimentFlags(flags)
		id := input.addCodecFlag(func() bool { return true })
		return func(ctx context.Context, c *console, operands []string) error {
			return input.withLab(ctx, c, operands, func(l *lab.Lab) error {
				warnOfCaveats(c, l)
				return l.Encode(ctx, *id, c.out)
			})
		}
	},
}
