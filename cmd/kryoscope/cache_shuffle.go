package main

import "github.com/kryoscope/kryoscope/codec/experiment"

// addCachedShuffleFlags adds those of a shuffle. Any of them says that the cache comes after it.
func (f *experimentFlags) addCachedShuffleFlags() {
	f.addShuffleFlags()
	f.edits = append(f.edits, func(_ *console, e *experiment.Experiment) error {
		e.Cache.AfterShuffle = e.Cache.AfterShuffle || f.flags.Changed("key") || f.flags.Changed("reducers") || f.flags.Changed("combine") && e.Shuffle.Combine
		return nil
	})
}
