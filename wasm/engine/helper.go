//go:build js && wasm

package engine

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"syscall/js"

	"github.com/kryoscope/kryoscope/wasm/engine/service"
	"github.com/kryoscope/kryoscope/wasm/protocol"
)

// helper is another engine, in a worker that this one owns.
type helper struct {
	worker, records js.Value
	alive           context.Context
	ready           chan struct{}
	// answers has room for one, since a callback that waits would stop the event loop.
	answers chan answer
}

type answer struct {
	reply    protocol.Reply
	download js.Value
}

// hire starts a helper that lasts as long as ctx.
func hire(ctx context.Context, records js.Value) service.Helper {
	alive, end := context.WithCancelCause(ctx)
	h := &helper{records: records, alive: alive, ready: make(chan struct{}), answers: make(chan answer, 1)}
	onMessage := js.FuncOf(func(_ js.Value, args []js.Value) any {
		if err := h.hear(args[0]); err != nil {
			end(err)
		}
		return nil
	})
	h.worker = js.Global().Call("startHelper", onMessage)
	context.AfterFunc(alive, func() {
		h.worker.Call("end")
		onMessage.Release()
	})
	return h.ask
}

func (h *helper) hear(message js.Value) error {
	if died := message.Get("died"); died.Truthy() {
		return errors.New(died.String())
	}
	if message.Get("ready").Truthy() {
		close(h.ready)
		return nil
	}
	var reply protocol.Reply
	must(json.Unmarshal([]byte(message.Get("reply").String()), &reply))
	if reply.Progress == nil {
		h.answers <- answer{reply, message.Get("download")}
	}
	return nil
}

func (h *helper) ask(request protocol.Request) (protocol.Reply, io.Reader, error) {
	for unsent := h.ready; ; {
		select {
		case <-unsent:
			text, err := json.Marshal(request)
			must(err)
			h.worker.Call("send", map[string]any{"request": string(text), "records": h.records})
			unsent = nil
		case a := <-h.answers:
			return a.reply, &received{parts: a.download}, nil
		case <-h.alive.Done():
			return protocol.Reply{}, nil, context.Cause(h.alive)
		}
	}
}
