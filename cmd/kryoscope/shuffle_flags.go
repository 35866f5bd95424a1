package main

import "github.com/kryoscope/kryoscope/codec/experiment"

func (f *experimentFlags) addShuffleFlags() {
	f.list("key", "the `FIELDS` of the key, such as id or address.city; _1 is a pair's own (default: none, a round robin)",
		func(e *experiment.Experiment) *[]string { return &e.Shuffle.Key })
	f.toggle("combine", "send one pair for each key from each map task, as reduceByKey does",
		func(e *experiment.Experiment) *bool { return &e.Shuffle.Combine })
	f.edits = append(f.edits, func(e *experiment.Experiment) error {
		if f.flags.Changed("key") {
			e.Shuffle.Salt = nil // A link's is that of its own key.
		}
		return nil
	})
	f.edit("reducers", "the `NUMBER` of reducers (default: that of map tasks for an RDD, and spark.sql.shuffle.partitions for a Dataset)",
		func(e *experiment.Experiment, value string) error {
			n, err := experiment.ParseCount("reducers", value, experiment.MaxReducers)
			e.Shuffle.Reducers = int(n)
			return err
		})
}

// addAfterShuffleFlag adds the flag that puts the cache after the shuffle, as these others do too.
func (f *experimentFlags) addAfterShuffleFlag(impliedBy ...string) {
	f.edits = append(f.edits, func(e *experiment.Experiment) error {
		for _, name := range impliedBy {
			e.Cache.AfterShuffle = e.Cache.AfterShuffle || f.flags.Changed(name)
		}
		return nil
	})
	f.toggle("after-shuffle", "the job caches what its shuffle gives, in one partition for each reducer",
		func(e *experiment.Experiment) *bool { return &e.Cache.AfterShuffle })
}
