package main

import (
	"context"

	"github.com/spf13/pflag"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/job/shuffle"
	"github.com/kryoscope/kryoscope/codec/lab/explain"
)

// shuffleBlockFlags choose one block of a shuffle.
type shuffleBlockFlags struct {
	input         *experimentFlags
	task, reducer *int
}

func (f *experimentFlags) addShuffleBlockFlags() shuffleBlockFlags {
	reducer := f.flags.Int("reducer", 0, "explain a shuffle's block for the reducer of this `INDEX`, counted from 0")
	had := map[string]bool{}
	f.flags.VisitAll(func(flag *pflag.Flag) { had[flag.Name] = true })
	task := f.flags.Int("task", explain.AnyTask, "the `INDEX` of the map task that writes that block (default: the first that has one)")
	f.flags.Lookup("task").DefValue = "0"
	f.addShuffleFlags()
	f.addCacheFlags()
	f.edits = append(f.edits, func(*experiment.Experiment) (err error) {
		if f.flags.Changed("reducer") && f.flags.Changed("bytes") {
			return usagef("give --bytes or --reducer, not both")
		}
		f.flags.Visit(func(flag *pflag.Flag) {
			if !had[flag.Name] && !f.flags.Changed("reducer") {
				err = usagef("--%s describes a shuffle; choose one of its blocks with --reducer", flag.Name)
			}
		})
		return err
	})
	return shuffleBlockFlags{f, task, reducer}
}

func (s shuffleBlockFlags) explain(ctx context.Context, c *console, operands []string, id string, show func(*explain.Block, error) error) error {
	return s.input.withRequest(ctx, c, operands, func(r *request) error {
		if id != "" {
			r.experiment.Codecs = []string{id}
			r.experiment = shuffle.Chosen(r.experiment)
		}
		l, err := r.openToScan(ctx, c)
		if err != nil {
			return err
		}
		return show(l.ExplainShuffle(ctx, id, *s.task, *s.reducer))
	})
}
