package service

import (
	"cmp"
	"context"

	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/wasm/protocol"
)

func predictCache(ctx context.Context, call *Call, args protocol.CacheArgs) (report.Cache, error) {
	call.Experiment.Cache, call.Experiment.Shuffle = args.Inputs, args.Shuffle
	l, err := call.Lab(ctx)
	if err != nil {
		return report.Cache{}, err
	}
	answer, err := l.Cache(ctx)
	if err != nil {
		return report.Cache{}, err
	}
	for _, row := range answer.Rows() {
		keepBlock(&row.Placement, args.Block)
	}
	return *answer, nil
}

// keepBlock leaves only the selected block in p, or none if p does not have it.
func keepBlock(p *report.Placement, index int) {
	if len(p.Blocks) == 0 {
		return
	}
	if index == protocol.NoBlock || index >= p.Partitions {
		index = *cmp.Or(p.FirstShortage, p.FirstWarning, &p.Blocks[0].Index)
	}
	b, ok := p.Block(index)
	if p.Blocks = nil; ok {
		p.Blocks = []report.Block{b}
	}
}
