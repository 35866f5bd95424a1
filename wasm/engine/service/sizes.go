package service

import (
	"context"

	"github.com/kryoscope/kryoscope/codec/lab"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/wasm/protocol"
)

func codecs(context.Context, *Call, protocol.None) ([]report.Codec, error) {
	return lab.Codecs(), nil
}

func measure(ctx context.Context, l *lab.Lab, args protocol.MeasureArgs) (m protocol.Measured, err error) {
	if m.Summary = l.Summary(); m.Summary.Records > 0 && !args.SummaryOnly {
		m.Sizes, err = l.Sizes(ctx)
	}
	return m, err
}

func registrations(_ context.Context, l *lab.Lab, _ protocol.None) (report.Registrations, error) {
	return l.Registrations(), nil
}

func timings(ctx context.Context, l *lab.Lab, _ protocol.None) (report.Timings, error) {
	return l.Timings(ctx)
}

func compression(ctx context.Context, l *lab.Lab, _ protocol.None) (report.Compression, error) {
	return l.Compression(ctx, true)
}
