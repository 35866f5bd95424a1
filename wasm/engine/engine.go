//go:build js && wasm

// Package engine runs codec/lab in a Web Worker.
package engine

import (
	"context"
	"encoding/json"
	"runtime/debug"
	"syscall/js"

	"github.com/kryoscope/kryoscope/wasm/engine/service"
	"github.com/kryoscope/kryoscope/wasm/protocol"
)

// gcPercent trades memory for time: the collector has no second thread here, and the heap is small.
const gcPercent = 400

// Run answers the page until the worker is ended. The reader may be nil.
func Run(reader service.Reader) {
	debug.SetGCPercent(gcPercent)
	engine := service.New(newYield(), reader)
	js.Global().Set("onmessage", js.FuncOf(func(_ js.Value, args []js.Value) any {
		engine.Submit(receive(args[0].Get("data")))
		return nil
	}))
	js.Global().Call("postMessage", map[string]any{"ready": true})
	select {}
}

// newYield returns a function that waits for one turn of the event loop. A timer would add 4 ms.
func newYield() func() {
	channel, turned := js.Global().Get("MessageChannel").New(), make(chan struct{}, 1)
	channel.Get("port1").Set("onmessage", js.FuncOf(func(js.Value, []js.Value) any {
		turned <- struct{}{}
		return nil
	}))
	return func() {
		channel.Get("port2").Call("postMessage", nil)
		<-turned
	}
}

func receive(message js.Value) *service.Call {
	saved := new(download)
	call := &service.Call{
		Records:  openBlob(message.Get("records")),
		File:     openBlob(message.Get("file")).Open(),
		Download: saved,
		Reply:    func(reply protocol.Reply) { send(reply, saved) },
		Cores:    js.Global().Get("navigator").Get("hardwareConcurrency").Int(),
		Hire:     func(ctx context.Context) service.Helper { return hire(ctx, message.Get("records")) },
	}
	must(json.Unmarshal([]byte(message.Get("request").String()), &call.Request))
	if text := message.Get("text"); text.Truthy() {
		call.Experiment.Records = string(copyBytes(nil, text))
	}
	return call
}

func send(reply protocol.Reply, saved *download) {
	text, err := json.Marshal(reply)
	must(err)
	message, handedOver := map[string]any{"reply": string(text)}, []any{}
	if reply.Result != nil {
		message["download"], handedOver = saved.parts, saved.parts
	}
	js.Global().Call("postMessage", message, handedOver)
}

// must guards the envelopes, which only this program and the page of the same release write.
func must(err error) {
	if err != nil {
		panic(err)
	}
}
