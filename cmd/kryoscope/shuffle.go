package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/job/shuffle"
	"github.com/kryoscope/kryoscope/codec/lab"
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
		input.edits = append(input.edits, func(_ *console, e *experiment.Experiment) error { return checkShuffleCodecs(flags, e) })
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

// openToScan opens the lab for a query that reads the whole source itself. A job that cannot run
// is refused before a large file is read.
func (r *request) openToScan(ctx context.Context, c *console) (*lab.Lab, error) {
	if err := lab.Validate(r.experiment); err != nil {
		return nil, err
	}
	r.options.CacheOnly = true
	return r.open(ctx, c)
}

func (f *experimentFlags) addShuffleFlags() {
	f.list("key", "the `FIELDS` of the key, such as id or address.city; _1 is a pair's own (default: none, a round robin)",
		func(e *experiment.Experiment) *[]string { return &e.Shuffle.Key })
	combine := f.flags.Bool("combine", false, "send one pair for each key from each map task, as reduceByKey does")
	f.edits = append(f.edits, func(_ *console, e *experiment.Experiment) error {
		if f.flags.Changed("combine") {
			e.Shuffle.Combine = *combine
		}
		if f.flags.Changed("key") {
			e.Shuffle.Salt = nil // A link's is that of its own key.
		}
		return nil
	})
	f.edit("reducers", "the `NUMBER` of reducers (default: that of map tasks for an RDD, and spark.sql.shuffle.partitions for a Dataset)",
		func(_ *console, e *experiment.Experiment, value string) error {
			n, err := experiment.ParseCount("reducers", value, experiment.MaxReducers)
			e.Shuffle.Reducers = int(n)
			return err
		})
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

func printShuffle(c *console, answer *report.Shuffle) {
	c.printf("%s\n\nJob: %s\n%s\n\n", answer.Text, answer.Job.Words, answer.Scale())
	c.printTable(answer.Table())
	if own := &answer.Codecs[0]; own.Error == "" {
		c.printf("\n%s, by reducer:\n  [%s]\n", own.ID, reducerChart(own))
		var table [][]string
		for _, f := range own.Figures() {
			table = append(table, []string{"  " + f.Name, f.Value})
		}
		if c.printTable(table); len(own.Keys) > 0 {
			c.println("")
			c.printTable(own.KeyTable())
		}
	}
	c.printNotes(append(answer.Warnings.Texts(), answer.Remarks()...))
}

func reducerChart(row *report.ShuffleRow) string {
	const width = 72
	heights, most := []rune(" ▁▂▃▄▅▆▇█"), max(row.Reducers[row.Largest].Bytes, 1)
	var chart strings.Builder
	for _, bar := range row.Bars(width) {
		chart.WriteRune(heights[(bar.Bytes*int64(len(heights)-1)+most-1)/most])
	}
	return chart.String()
}

// shuffleFailure is the command's error where no codec could shuffle the records.
func shuffleFailure(answer *report.Shuffle) error {
	if slices.ContainsFunc(answer.Codecs, func(row report.ShuffleRow) bool { return row.Error == "" }) {
		return nil
	}
	return fmt.Errorf("%s: %s", answer.Codecs[0].ID, answer.Codecs[0].Error)
}
