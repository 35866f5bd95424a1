// Package firstscreen draws what a new visitor sees, at build time: the page's own components,
// answered by the page's own engine. site/static/first-screen.js shows it.
package firstscreen

import (
	"errors"
	"time"

	"github.com/kryoscope/kryoscope/wasm/engine/service"
	"github.com/kryoscope/kryoscope/wasm/protocol"
	"github.com/kryoscope/kryoscope/wasm/ui/dom"
	"github.com/kryoscope/kryoscope/wasm/ui/examples"
	"github.com/kryoscope/kryoscope/wasm/ui/route"
	"github.com/kryoscope/kryoscope/wasm/ui/shell"
	"github.com/kryoscope/kryoscope/wasm/ui/state"
)

// Markup returns the page as HTML, with the first example answered but for the times that a browser measures.
func Markup() (string, error) {
	v := &visit{engine: service.New(func() {}, nil)}
	v.app = state.New(v)
	route.Page = route.Start(v.app, route.Options{Browser: v, Store: v, Examples: examples.Experiments()})
	v.app.EngineReady()
	page, err := dom.Draw(new(shell.Page), v.app, v.answer)
	if err != nil {
		return "", err
	}
	e := v.app.Experiment()
	return markupOf(page, map[string]string{"records": e.Records, "types": e.Types})
}

// visit stands for a browser with a plain address and nothing stored, in which no one does
// anything. Such a visit calls only the methods below.
type visit struct {
	route.Browser
	route.Store

	app    *state.App
	engine *service.Service
	// asked is the last request, which cancels any before it.
	asked state.Message
}

func (*visit) Entry() (fragment, names string, fresh bool) { return "", "", false }
func (*visit) SetTitle(string)                             {}
func (*visit) Go(func())                                   {}
func (*visit) Labels() ([]string, error)                   { return nil, nil }
func (*visit) StartEngine()                                {}
func (*visit) FetchReader(func(error))                     {}
func (*visit) After(time.Duration, func()) (stop func())   { return func() {} }
func (v *visit) Send(m state.Message)                      { v.asked = m }

func (*visit) Load(string) (label, settings string, parts route.Parts, err error) {
	return "", "", nil, errors.New("nothing is stored")
}

func (v *visit) answer() error {
	replies := make(chan protocol.Reply)
	call := &service.Call{Request: v.asked.Request, Reply: func(reply protocol.Reply) {
		if reply.Progress == nil {
			replies <- reply
		}
	}}
	call.Experiment.Records = v.asked.Text
	v.engine.Submit(call)
	switch reply := <-replies; {
	case reply.Problem != nil:
		return reply.Problem
	case !v.app.EngineReplied(reply, nil):
		return errors.New("the page waits for an answer that it has not asked for")
	default:
		return nil
	}
}
