package main

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/lab"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/words"
)

var adviseCommand = command{
	name:     "advise",
	operands: "RECORDS",
	summary:  "Rank changes to the job by what they save on these records",
	setup: func(flags *pflag.FlagSet) action {
		asJSON := flags.Bool("json", false, "print JSON")
		input := addExperimentFlags(flags)
		input.text("from", "the codec `ID` that the job caches with now (default: java, or columnar for a DataFrame)",
			func(e *experiment.Experiment) *string { return &e.Current })
		input.addCacheFlags()
		input.addShuffleFlags()
		input.addAfterShuffleFlag()
		return func(ctx context.Context, c *console, operands []string) error {
			return input.withRequest(ctx, c, operands, func(r *request) error {
				l, err := r.open(ctx, c)
				if err != nil {
					return err
				}
				answer, err := adviseBoth(ctx, l)
				if err != nil {
					return err
				}
				if answer.Beside, err = r.besideRun(ctx, l); err != nil {
					return err
				}
				if *asJSON {
					return c.printJSON(answer)
				}
				defer printComparison(c, answer.Beside)
				if answer.Shuffle != nil {
					c.printf("For the shuffle\n\n")
					printAdvice(c, *answer.Shuffle, 0)
					c.printf("\nFor the cache\n\n")
				}
				printAdvice(c, answer.Advice, len(answer.all())-len(answer.Changes))
				return r.printOwnText(c, l, answer.all())
			})
		}
	},
}

// bothAdvice is that for the cache, and that for the shuffle where the job has one.
type bothAdvice struct {
	report.Advice
	Shuffle *report.Advice     `json:"shuffle,omitempty"`
	Beside  *report.Comparison `json:"comparison,omitempty"`
}

func adviseBoth(ctx context.Context, l *lab.Lab) (answer bothAdvice, err error) {
	if answer.Advice, err = l.Advise(ctx); err == nil && l.HasShuffle() {
		answer.Shuffle = new(report.Advice)
		*answer.Shuffle, err = l.AdviseShuffle(ctx)
	}
	return answer, err
}

// all returns the changes in the order of their numbers.
func (a bothAdvice) all() []report.Change {
	if a.Shuffle == nil {
		return a.Changes
	}
	return slices.Concat(a.Shuffle.Changes, a.Changes)
}

// printAdvice numbers its changes after so many others.
func printAdvice(c *console, advice report.Advice, before int) {
	c.printf("%s\n\nJob: %s\n", advice.Text, advice.Job.Words)
	if now := advice.Then(); now != "" {
		c.printf("Now: %s\n", now)
	}
	for i, change := range advice.Changes {
		c.printf("\n%d. %s\n", before+i+1, change.Title)
		c.printf("   Saves: %s\n", saving(change))
		if change.CPU != nil {
			c.printf("   CPU:   %s\n", change.CPU.Text)
		}
		c.printf("   Costs: %s\n", change.Cost)
		if then := change.Then(); then != "" {
			c.printf("   Then:  %s\n", then)
		}
		if change.Also != nil {
			c.printf("   Also:  %s\n", change.Also.Text)
		}
		for line := range strings.Lines(change.Steps()) {
			c.printf("     %s\n", strings.TrimSuffix(line, "\n"))
		}
		for _, variant := range change.Variants {
			c.println(strings.TrimRight(fmt.Sprintf("   With %s: %s %s", variant.Variant, saving(variant), variant.Then()), " "))
			if variant.CPU != nil {
				c.printf("     CPU: %s\n", variant.CPU.Text)
			}
		}
	}
	c.printNotes(advice.Notes.Texts())
}

func saving(change report.Change) string {
	share := change.Basis.OfRatio().Mark(words.Percent(change.Percent/100)) + change.Goal.Of()
	switch change.Goal {
	case report.Runs:
		return "the job, which fails as it is."
	case report.SmallerReducer:
		return share + "."
	default:
		return fmt.Sprintf("%s, to %s a record.", share, change.Basis.Mark(report.Bytes(change.PerRecord)))
	}
}
