package service

import (
	"context"
	"strings"

	"github.com/kryoscope/kryoscope/codec/lab"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/wasm/protocol"
)

// previewBytes is as much of an export as the page shows. A program that holds its records is longer.
const previewBytes = 12 << 10

func advise(ctx context.Context, l *lab.Lab, _ protocol.None) (report.Advice, error) {
	return l.Advise(ctx)
}

func exports(_ context.Context, l *lab.Lab, _ protocol.None) ([]report.Export, error) {
	return l.Exports(), nil
}

func previewExport(ctx context.Context, l *lab.Lab, id string) (protocol.Preview, error) {
	export, err := l.Export(ctx, id)
	start := string(export.Content[:min(len(export.Content), previewBytes)])
	return protocol.Preview{ID: id, Text: strings.ToValidUTF8(start, ""), Cut: len(start) < len(export.Content)}, err
}

func export(ctx context.Context, call *Call, id string) (report.Export, error) {
	l, err := call.Lab(ctx)
	if err != nil {
		return report.Export{}, err
	}
	export, err := l.Export(ctx, id)
	if err == nil {
		_, err = call.Download.Write(export.Content)
	}
	export.Content = nil
	return export, err
}
