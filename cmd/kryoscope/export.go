package main

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/lab"
	"github.com/kryoscope/kryoscope/codec/lab/export"
)

var exportCommand = command{
	name:     "export",
	operands: "RECORDS, which settings and registrators can do without",
	summary:  "Write settings, a registrator, a Spark program that checks a size, or the results",
	setup: func(flags *pflag.FlagSet) action {
		choices := strings.Join(export.IDs(), ", ")
		id := flags.String("as", "", "`WHAT` to write: one of "+choices)
		input := addExperimentFlags(flags)
		input.edit("for", "the codec `ID` that the settings, program and block are for (default: java, or columnar for a DataFrame)",
			func(_ *console, e *experiment.Experiment, codec string) error {
				e.Current = codec
				return checkCodecs(codec)
			})
		input.addCodecsFlag()
		return func(ctx context.Context, c *console, operands []string) error {
			if !slices.Contains(export.IDs(), *id) {
				return usagef("say what to write with --as: %s", choices)
			}
			input.recordsOptional = slices.Contains(lab.ExportsOfTypes, *id)
			return input.withRequest(ctx, c, operands, func(r *request) error {
				l, err := r.open(ctx, c)
				if err != nil {
					return err
				}
				if input.recordsOptional && !r.read.IsWhole() {
					return errors.New("an export would not register all that --registrator does; add what it lacks to your own file")
				}
				file, err := l.Export(ctx, *id)
				if err != nil {
					return err
				}
				warnOfCaveats(c, l)
				if strings.HasPrefix(file.MediaType, "text/") {
					c.printf("%s", file.Content)
					return nil
				}
				c.clearProgress()
				_, err = c.out.Write(file.Content)
				return err
			})
		}
	},
}
