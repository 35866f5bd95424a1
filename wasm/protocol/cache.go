package protocol

import (
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/report"
)

// NoBlock selects the block that says the most: the first shortage, or else the first warning.
const NoBlock = -1

// CacheArgs is a job, and the block to explain. An answer has only that one among each row's
// Blocks, so that its size does not grow with the partitions.
type CacheArgs struct {
	Inputs experiment.CacheInputs `json:"inputs"`
	// Shuffle is zero unless the question is about it.
	Shuffle experiment.ShuffleInputs `json:"shuffle"`
	Block   int                      `json:"block"`
}

// CacheOf asks about an experiment's cache.
func CacheOf(e experiment.Experiment, block int) CacheArgs {
	args := CacheArgs{Inputs: e.Cache, Block: block}
	if e.Cache.AfterShuffle {
		args.Shuffle = e.Shuffle
	}
	return args
}

// Cache predicts Spark's cache.
var Cache = Query[CacheArgs, report.Cache]{Name: "cache", Scope: DrawnThenAll, ScaleInArgs: true, Leads: true}
