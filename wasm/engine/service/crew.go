package service

import (
	"context"
	"encoding/json"
	"errors"
	"io"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/lab"
	"github.com/kryoscope/kryoscope/wasm/protocol"
)

// mostHelpers bounds their memory, since one engine still weighs all that they read.
const mostHelpers = 8

// errand is the query that an engine asks of its helpers.
var errand = protocol.Query[lab.Errand, lab.Outcome]{Name: "errand"}

// Helper passes a request to another engine, with the records of the call that it serves. It waits
// for the last reply and its download, and fails if that engine has ended.
type Helper func(protocol.Request, func(experiment.Progress)) (protocol.Reply, io.Reader, error)

// crew is one call's helpers. They start when they are first needed, and end with the call.
type crew struct {
	ctx  context.Context
	call *Call
	// idle has a nil for each that has not started.
	idle chan Helper
}

func newCrew(ctx context.Context, call *Call) *crew {
	c := &crew{ctx, call, make(chan Helper, call.helpers())}
	for range cap(c.idle) {
		c.idle <- nil
	}
	return c
}

// helpers has one for each core, though the engine needs one too: it mostly waits for them, or they for it.
func (c *Call) helpers() int {
	if c.Cores < 2 || c.Records == nil {
		return 0
	}
	return min(c.Cores, mostHelpers)
}

func (c *crew) ask(e lab.Errand, progress func(experiment.Progress)) (wait func() (lab.Outcome, error)) {
	var outcome lab.Outcome
	var err error
	done := make(chan struct{})
	go func() {
		defer close(done)
		helper := <-c.idle
		defer func() { c.idle <- helper }()
		if c.ctx.Err() != nil {
			return
		}
		if helper == nil {
			helper = c.call.Hire(c.ctx)
		}
		outcome, err = c.send(helper, e, progress)
	}()
	return func() (lab.Outcome, error) {
		<-done
		return outcome, errors.Join(c.ctx.Err(), err)
	}
}

func (c *crew) send(helper Helper, e lab.Errand, progress func(experiment.Progress)) (outcome lab.Outcome, err error) {
	request := protocol.Request{Query: errand.Name, Source: c.call.Source, Folder: c.call.Folder}
	if request.Args, err = json.Marshal(e); err != nil {
		return outcome, err
	}
	reply, download, err := helper(request, progress)
	switch outcome.Segment.Batches = download; {
	case err != nil:
		return outcome, err
	case reply.Problem != nil:
		return outcome, reply.Problem
	}
	return outcome, json.Unmarshal(reply.Result, &outcome)
}

func runErrand(ctx context.Context, call *Call, e lab.Errand) (lab.Outcome, error) {
	o, err := call.options()
	if err != nil {
		return lab.Outcome{}, err
	}
	return call.service.records.helper.Run(ctx, e, o, call.Download)
}
