package service

import (
	"context"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/lab/launch"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/wasm/protocol"
)

func take(_ context.Context, _ *Call, args protocol.TakeArgs) (taken protocol.Taken, err error) {
	var job report.RealJob
	if args.Job != nil {
		job = *args.Job
	} else if job, err = launch.Parse(args.Text); err != nil {
		return taken, err
	}
	if taken.Experiment, taken.Takeover, err = launch.Take(args.Onto, job); err == nil {
		taken.Alone, _, err = launch.Take(experiment.Experiment{}, job)
	}
	taken.Registers = job.Registers
	return taken, err
}

func rewrite(_ context.Context, _ *Call, args protocol.RewriteArgs) (protocol.Rewritten, error) {
	r, err := launch.Rewrite(args.Text, args.Job, args.Settings)
	return protocol.Rewritten{Title: r.Title, Text: r.Text, Changes: len(r.Changed)}, err
}

func compare(ctx context.Context, call *Call, args protocol.CompareArgs) (*report.Comparison, error) {
	call.Experiment.Cache, call.Experiment.Shuffle = args.Inputs, args.Shuffle
	l, err := call.Lab(ctx)
	if err != nil {
		return nil, err
	}
	if args.Lead.Kind == report.ShuffleLead {
		shuffle, err := l.Shuffle(ctx)
		if err != nil {
			return nil, err
		}
		return args.Lead.BesideShuffle(shuffle), nil
	}
	cache, err := l.Cache(ctx)
	if err != nil {
		return nil, err
	}
	return args.Lead.BesideCache(cache), nil
}
