package service

import (
	"context"
	"encoding/json"
	"errors"
	"io"

	"github.com/kryoscope/kryoscope/codec/lab"
	"github.com/kryoscope/kryoscope/codec/source/text"
	"github.com/kryoscope/kryoscope/wasm/protocol"
)

// mostHelpers bounds their memory, since one engine still weighs all that they read.
const mostHelpers = 8

// errand is the query that an engine asks of its helpers.
var errand = protocol.Query[lab.Errand, text.SegmentRead]{Name: "errand"}

// Helper passes a request to another engine, with the records of the call that it serves. It waits
// for the reply and its download, and fails if that engine has ended.
type Helper func(protocol.Request) (protocol.Reply, io.Reader, error)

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

func (c *crew) ask(e lab.Errand) (wait func() (text.SegmentRead, error)) {
	var read text.SegmentRead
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
		read, err = c.send(helper, e)
	}()
	return func() (text.SegmentRead, error) {
		<-done
		return read, errors.Join(c.ctx.Err(), err)
	}
}

func (c *crew) send(helper Helper, e lab.Errand) (read text.SegmentRead, err error) {
	request := protocol.Request{Query: errand.Name, Source: c.call.Source, Folder: c.call.Folder}
	if request.Args, err = json.Marshal(e); err != nil {
		return read, err
	}
	reply, download, err := helper(request)
	switch read.Batches = download; {
	case err != nil:
		return read, err
	case reply.Problem != nil:
		return read, reply.Problem
	}
	return read, json.Unmarshal(reply.Result, &read)
}

func runErrand(_ context.Context, call *Call, e lab.Errand) (text.SegmentRead, error) {
	o, err := call.options()
	if err != nil {
		return text.SegmentRead{}, err
	}
	return call.service.records.helper.Run(e, o, call.Download)
}
