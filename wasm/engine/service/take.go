package service

import (
	"cmp"
	"context"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/job/api"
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
	taken.Registers, taken.Container = job.Registers, containerOf(taken.Experiment)
	return taken, err
}

func rewrite(_ context.Context, _ *Call, args protocol.RewriteArgs) (protocol.Rewritten, error) {
	r, err := launch.Rewrite(args.Text, args.Job, args.Settings)
	return protocol.Rewritten{Title: r.Title, Text: r.Text, Shown: launch.Redacted(r.Text), Changes: len(r.Changed), Container: containerOf(args.Job)}, err
}

// containerOf words the container around a job's heap. It returns "" where the job has none, or is at fault.
func containerOf(e experiment.Experiment) string {
	found, _ := api.Find(e.API)
	found = cmp.Or(found, api.RDD)
	settings, fault := conf.Parse(e.Spark, found.Conf(e.Spark, e.Conf))
	heap, err := conf.ParseSize(e.Cache.Heap, 1<<20)
	if fault != nil || err != nil {
		return ""
	}
	return "A heap of " + conf.SizeText(heap) + " takes " + settings.Container(heap, found == api.PySpark).String() + "."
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
