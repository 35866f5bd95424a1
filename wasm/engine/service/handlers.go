package service

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/kryoscope/kryoscope/codec/lab"
	"github.com/kryoscope/kryoscope/wasm/protocol"
)

// handlers lists every query that the engine answers.
var handlers = []handler{
	onCall(protocol.Codecs, codecs),
	onLab(protocol.Measure, measure),
	onLab(protocol.Registrations, registrations),
	onCall(protocol.Derive, derive),
	onCall(protocol.Rivals, rivals),
	onLab(protocol.Registrator, readRegistrator),
	onLab(protocol.Timings, timings),
	onLab(protocol.Compression, compression),
	onLab(protocol.Advise, advise),
	onLab(protocol.Exports, exports),
	onLab(protocol.PreviewExport, previewExport),
	onCall(protocol.Export, export),
	onCall(protocol.OpenBlock, openBlock),
	onCall(protocol.LookAtBlock, lookAtBlock),
	onCall(protocol.CopyBlock, copyBlock),
	onCall(protocol.Cache, predictCache),
	onCall(protocol.Shuffle, predictShuffle),
	onLab(protocol.AdviseShuffle, adviseShuffle),
	onLab(protocol.Broadcast, broadcast),
	onLab(protocol.KeyFields, keyFields),
	onCall(protocol.Log, readLog),
	onCall(protocol.Take, take),
	onCall(protocol.Rewrite, rewrite),
	onCall(protocol.Compare, compare),
	onCall(protocol.Link, link),
	onCall(protocol.SampleLink, sampleLink),
	onCall(protocol.SaveLink, saveLink),
	onCall(errand, runErrand),
}

type handler struct {
	name string
	run  func(context.Context, *Call) (any, error)
}

// onCall answers a query from the call itself, with its file, download and progress.
func onCall[A, R any](query protocol.Query[A, R], answer func(context.Context, *Call, A) (R, error)) handler {
	return handler{query.Name, func(ctx context.Context, call *Call) (any, error) {
		var args A
		if err := call.readArgs(&args); err != nil {
			return nil, err
		}
		return answer(ctx, call, args)
	}}
}

func (c *Call) readArgs(into any) error {
	if err := json.Unmarshal(c.Args, into); err != nil {
		return fmt.Errorf("the arguments of %s: %w", c.Query, err)
	}
	return nil
}

// onLab answers a query from the opened experiment.
func onLab[A, R any](query protocol.Query[A, R], answer func(context.Context, *lab.Lab, A) (R, error)) handler {
	return onCall(query, func(ctx context.Context, call *Call, args A) (result R, err error) {
		opened, err := call.Lab(ctx)
		if err != nil {
			return result, err
		}
		return answer(ctx, opened, args)
	})
}
