package service

import (
	"context"

	"github.com/kryoscope/kryoscope/codec/lab"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/wasm/protocol"
)

func predictShuffle(ctx context.Context, call *Call, args protocol.CacheArgs) (s protocol.Shuffled, err error) {
	call.Experiment.Cache, call.Experiment.Shuffle = args.Inputs, args.Shuffle
	l, err := call.Lab(ctx)
	if err != nil {
		return s, err
	}
	answer, err := l.Shuffle(ctx)
	if err != nil {
		return s, err
	}
	s = protocol.Shuffled{
		Verdict: answer.Verdict, Job: answer.Job.Words, Scale: answer.Scale(), Inputs: answer.Inputs, Records: answer.Records, Tasks: answer.Tasks,
		Own: answer.Codecs[0], Codecs: answer.Table(), Notes: answer.Remarks(),
	}
	if s.Own.Error == "" {
		s.Bars, s.Figures = s.Own.Bars(protocol.MostBars), s.Own.Figures()
	}
	s.Own.Reducers, s.Own.TaskBytes = nil, nil
	return s, nil
}

func adviseShuffle(ctx context.Context, l *lab.Lab, _ protocol.None) (report.Advice, error) {
	return l.AdviseShuffle(ctx)
}

func broadcast(ctx context.Context, l *lab.Lab, _ protocol.None) (report.Broadcast, error) {
	answer, err := l.Broadcast(ctx)
	if err != nil {
		return report.Broadcast{}, err
	}
	return *answer, nil
}

func keyFields(_ context.Context, l *lab.Lab, _ protocol.None) ([]string, error) {
	return l.KeyFields()
}
