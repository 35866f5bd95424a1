package main

import "github.com/kryoscope/kryoscope/codec/experiment"

// addAfterShuffleFlag adds the flag that puts the cache after the shuffle, as these others do too.
func (f *experimentFlags) addAfterShuffleFlag(impliedBy ...string) {
	after := f.flags.Bool("after-shuffle", false, "the job caches what its shuffle gives, in one partition for each reducer")
	f.edits = append(f.edits, func(_ *console, e *experiment.Experiment) error {
		for _, name := range impliedBy {
			e.Cache.AfterShuffle = e.Cache.AfterShuffle || f.flags.Changed(name)
		}
		if f.flags.Changed("after-shuffle") {
			e.Cache.AfterShuffle = *after
		}
		return nil
	})
}
