package main

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/pflag"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/job/shuffle"
	"github.com/kryoscope/kryoscope/codec/report"
)

var shuffleCommand = command{
	name:     "shuffle",
	operands: "RECORDS",
	summary:  "Predict what a shuffle writes, and what each reducer reads",
	setup: func(flags *pflag.FlagSet) action {
		asJSON := flags.Bool("json", false, "print JSON")
		input := addExperimentFlags(flags)
		input.addShuffleFlags()
		input.addCodecsFlag()
		input.addCacheFlags()
		input.edits = append(input.edits, func(e *experiment.Experiment) error { return checkShuffleCodecs(flags, e) })
		return func(ctx context.Context, c *console, operands []string) error {
			return input.withRequest(ctx, c, operands, func(r *request) error {
				l, err := r.openToScan(ctx, c)
				if err != nil {
					return err
				}
				answer, err := l.Shuffle(ctx)
				if err != nil {
					return err
				}
				instead, err := l.Broadcast(ctx)
				if err != nil {
					return err
				}
				if beside := r.lead.BesideShuffle(answer); *asJSON {
					err = c.printJSON(struct {
						*report.Shuffle
						Broadcast *report.Broadcast  `json:"broadcast"`
						Beside    *report.Comparison `json:"comparison,omitempty"`
					}{answer, instead, beside})
				} else {
					printShuffle(c, answer)
					printBroadcast(c, instead)
					printComparison(c, beside)
				}
				return errors.Join(err, shuffleFailure(answer))
			})
		}
	},
}

// checkShuffleCodecs makes the first of the codecs given the job's own, whatever a link says.
func checkShuffleCodecs(flags *pflag.FlagSet, e *experiment.Experiment) error {
	if !flags.Changed("codec") {
		return nil
	}
	if i := slices.IndexFunc(e.Codecs, func(id string) bool { return !shuffle.Shuffles(id) }); i >= 0 {
		return usagef("Spark cannot shuffle with %s; see its size with kryoscope compare", e.Codecs[i])
	}
	*e = shuffle.Chosen(*e)
	return nil
}

// shuffleFailure is the command's error where no codec could shuffle the records.
func shuffleFailure(answer *report.Shuffle) error {
	if slices.ContainsFunc(answer.Codecs, func(row report.ShuffleRow) bool { return row.Error == "" }) {
		return nil
	}
	return fmt.Errorf("%s: %s", answer.Codecs[0].ID, answer.Codecs[0].Error)
}
