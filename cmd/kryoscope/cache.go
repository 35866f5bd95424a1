package main

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/pflag"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/lab"
	"github.com/kryoscope/kryoscope/codec/report"
)

var cacheCommand = command{
	name:     "cache",
	operands: "RECORDS",
	summary:  "Predict where Spark's cache puts each partition",
	setup: func(flags *pflag.FlagSet) action {
		block := flags.Int("block", -1, "say why the block of this `INDEX` went where it did (default: the first shortage)")
		flags.Lookup("block").DefValue = "0"
		asJSON := flags.Bool("json", false, "print JSON")
		input := addExperimentFlags(flags)
		input.addCodecsFlag()
		input.addCacheFlags()
		input.addShuffleFlags()
		input.addAfterShuffleFlag("key", "combine", "reducers")
		input.edits = append(input.edits, func(e *experiment.Experiment) error { return checkCacheCodecs(flags, e) })
		return func(ctx context.Context, c *console, operands []string) error {
			return input.withRequest(ctx, c, operands, func(r *request) error {
				l, err := r.openToScan(ctx, c)
				if err != nil {
					return err
				}
				answer, err := l.Cache(ctx)
				if err != nil {
					return err
				}
				if flags.Changed("block") && (*block < 0 || *block >= answer.Partitions) {
					return fmt.Errorf("there is no block %d; choose from 0 to %d", *block, answer.Partitions-1)
				}
				if beside := r.lead.BesideCache(answer); *asJSON {
					err = printCacheJSON(c, answer, beside)
				} else {
					printCache(c, answer, *block)
					printComparison(c, beside)
				}
				return errors.Join(err, cacheFailure(answer))
			})
		}
	},
}

// checkCacheCodecs makes the first of the codecs given the job's own, whatever a link says.
func checkCacheCodecs(flags *pflag.FlagSet, e *experiment.Experiment) error {
	if flags.Changed("codec") {
		e.Current = ""
		for _, codec := range lab.Codecs() {
			if !codec.Caches && slices.Contains(e.Codecs, codec.ID) {
				return usagef("Spark cannot cache with %s; see its size with kryoscope compare", codec.ID)
			}
		}
	}
	return nil
}

// printCacheJSON adds each block's reason in words to the report.
func printCacheJSON(c *console, answer *report.Cache, beside *report.Comparison) error {
	type block struct {
		report.Block
		Why string `json:"why"`
	}
	type row struct {
		*report.CacheRow
		Blocks []block `json:"blocks"`
	}
	var rows []*row
	for _, r := range answer.Rows() {
		blocks := make([]block, len(r.Blocks))
		for i, b := range r.Blocks {
			blocks[i] = block{b, b.Why()}
		}
		rows = append(rows, &row{r, blocks})
	}
	result := struct {
		*report.Cache
		Codecs  []*row             `json:"codecs"`
		Objects *row               `json:"objects,omitempty"`
		Beside  *report.Comparison `json:"comparison,omitempty"`
	}{Cache: answer, Beside: beside, Codecs: rows[:len(answer.Codecs)]}
	if answer.Objects != nil {
		result.Objects = rows[len(answer.Codecs)]
	}
	return c.printJSON(result)
}

// cacheFailure is the command's error where no codec could cache the records.
func cacheFailure(answer *report.Cache) error {
	var causes []error
	for _, row := range answer.Codecs {
		if row.Error == "" {
			return nil
		}
		causes = append(causes, fmt.Errorf("%s: %s", row.ID, row.Error))
	}
	return errors.Join(causes...)
}
