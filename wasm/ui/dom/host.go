package dom

import (
	"encoding/json"
	"time"

	"github.com/vugu/vugu/js"

	"github.com/kryoscope/kryoscope/site/later"
	"github.com/kryoscope/kryoscope/wasm/protocol"
	"github.com/kryoscope/kryoscope/wasm/ui/state"
)

// Host runs an App's engine in a Web Worker.
type Host struct {
	App *state.App

	onMessage *js.Func
	// text is the records of one Source, as the worker is sent them.
	text   js.Value
	source int
}

// StartEngine implements state.Host.
func (h *Host) StartEngine() {
	if h.onMessage == nil {
		onMessage := js.FuncOf(func(_ js.Value, args []js.Value) any {
			h.receive(args[0])
			return nil
		})
		h.onMessage = &onMessage
	}
	glue().Call("startEngine", *h.onMessage)
}

// FetchReader implements state.Host.
func (*Host) FetchReader(done func(error)) {
	fetching := glue().Call("fetchEngine", later.Reader)
	go func() {
		_, err := Wait(fetching)
		Update(func() { done(err) })
	}()
}

func (h *Host) receive(message js.Value) {
	switch {
	case message.Get("ready").Truthy():
		Update(h.App.EngineReady)
	case message.Get("died").Truthy():
		Update(func() { h.App.EngineDied(message.Get("died").String()) })
	default:
		var reply protocol.Reply
		if err := json.Unmarshal([]byte(message.Get("reply").String()), &reply); err != nil {
			Update(func() { h.App.EngineDied(err.Error()) })
			return
		}
		UpdateIf(func() bool { return h.App.EngineReplied(reply, message.Get("download")) })
	}
}

// Send implements state.Host.
func (h *Host) Send(m state.Message) {
	request, _ := json.Marshal(m.Request) // It holds only text, whole numbers and valid JSON.
	text := js.Undefined()
	if m.Text != "" {
		if h.source != m.Source || !h.text.Truthy() {
			h.source, h.text = m.Source, Bytes(m.Text)
		}
		text = h.text
	}
	glue().Call("send", string(request), text, blobOf(m.Records), blobOf(m.File))
}

// After implements state.Host.
func (*Host) After(delay time.Duration, f func()) (stop func()) { return After(delay, f) }

// After calls Update with f after a delay, unless stop is called first, under the page's lock.
func After(delay time.Duration, f func()) (stop func()) {
	stopped := false
	timer := time.AfterFunc(delay, func() {
		Update(func() {
			if !stopped {
				f()
			}
		})
	})
	return func() {
		stopped = true
		timer.Stop()
	}
}
