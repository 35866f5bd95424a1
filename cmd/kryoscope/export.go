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

// ownText is the export that only the command line has the text for.
const ownText = "job"

var exportCommand = command{
	name:     "export",
	operands: "RECORDS, which settings and registrators can do without",
	summary:  "Write settings, a registrator, a Spark program that checks a size, or the results",
	setup: func(flags *pflag.FlagSet) action {
		ids := append(export.IDs(), ownText)
		choices := strings.Join(ids, ", ")
		id := flags.String("as", "", "`WHAT` to write: one of "+choices)
		advice := flags.Int("advice", 0, "with --as job, also make the change of this `NUMBER` in the list of advise")
		input := addExperimentFlags(flags)
		input.edit("for", "the codec `ID` that the settings, program and block are for (default: java, or columnar for a DataFrame)",
			func(e *experiment.Experiment, codec string) error {
				e.Current = codec
				return checkCodecs(codec)
			})
		input.addCodecsFlag()
		input.addCacheFlags()
		input.addShuffleFlags()
		input.addAfterShuffleFlag()
		return func(ctx context.Context, c *console, operands []string) error {
			if !slices.Contains(ids, *id) {
				return usagef("say what to write with --as: %s", choices)
			}
			if *id == ownText && !flags.Changed("job") || *id != ownText && flags.Changed("advice") {
				return usagef("--as job rewrites the file of --job, and --advice goes with both")
			}
			input.recordsOptional = slices.Contains(lab.ExportsOfTypes, *id) || *id == ownText && *advice == 0
			return input.withRequest(ctx, c, operands, func(r *request) error {
				l, err := r.open(ctx, c)
				if err != nil {
					return err
				}
				if *id == ownText {
					return r.exportOwnText(ctx, c, l, *advice)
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
