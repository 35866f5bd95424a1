package route

import (
	"encoding/json"
	"errors"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/source/parquet"
	"github.com/kryoscope/kryoscope/wasm/engine/service"
	"github.com/kryoscope/kryoscope/wasm/protocol"
	"github.com/kryoscope/kryoscope/wasm/ui/examples"
	"github.com/kryoscope/kryoscope/wasm/ui/state"
)

// shelf is a Store in memory. It keeps the order of the saves, which come faster than a clock ticks.
type shelf struct {
	drafts map[string]shelved
	saves  int64
}

type shelved struct {
	label, settings string
	parts           Parts
}

func newShelf() *shelf { return &shelf{drafts: map[string]shelved{}} }

func (s *shelf) Save(id, label, settings string, changed Parts) func() (bool, error) {
	var l Label
	_ = json.Unmarshal([]byte(label), &l)
	s.saves++
	l.Saved = s.saves
	parts := Parts{}
	maps.Copy(parts, s.drafts[id].parts)
	maps.Copy(parts, changed)
	s.drafts[id] = shelved{marshal(l), settings, parts}
	return func() (bool, error) { return parts[state.Records] != nil, nil }
}

func (s *shelf) Load(id string) (label, settings string, parts Parts, err error) {
	d, found := s.drafts[id]
	if !found {
		err = errors.New("no such draft")
	}
	return d.label, d.settings, d.parts, err
}

func (s *shelf) Labels() (labels []string, err error) {
	for _, d := range s.drafts {
		labels = append(labels, d.label)
	}
	return labels, nil
}

func (s *shelf) Remove(ids []string) error {
	maps.DeleteFunc(s.drafts, func(id string, _ shelved) bool { return slices.Contains(ids, id) })
	return nil
}

func (s *shelf) Clear() error {
	clear(s.drafts)
	return nil
}

type step struct {
	fragment, names string
	written         bool
}

// tab plays a browser's tab, with the real engine. Its goroutines, timers and replies wait their turn.
type tab struct {
	*Router
	store   *shelf
	history []step
	at      int

	engine   *service.Service
	due      []func()
	requests []state.Message
	pause    *func()

	measured state.Answer[protocol.Measured]
	cache    state.Answer[json.RawMessage]
}

var lesson = experiment.Experiment{Records: "7,lesson\n8,rows\n", Types: "case class Lesson(n: Int, word: String)", Codecs: []string{"java"}}

func newTab(store *shelf, fragment string) *tab {
	t := &tab{store: store, history: []step{{fragment: fragment}}}
	t.reload()
	return t
}

func (t *tab) reload() {
	t.due, t.requests, t.pause, t.engine = nil, nil, nil, service.New(func() {}, parquet.Open)
	app := state.New(t)
	t.Router = Start(app, Options{Browser: t, Store: t.store, Examples: examples.Experiments(), Asides: map[string]Opener{
		"lesson": func(string) (experiment.Experiment, error) { return lesson, nil },
	}})
	app.EngineReady()
	t.run()
}

// follow goes to an address.
func (t *tab) follow(fragment string) {
	t.history, t.at = append(t.history[:t.at+1], step{fragment: fragment}), t.at+1
	t.Travel()
	t.run()
}

var cacheQuery = protocol.Query[protocol.CacheArgs, json.RawMessage](protocol.Cache)

// run lets the goroutines end, and renders.
func (t *tab) run() {
	for ; len(t.due) > 0; t.due = t.due[1:] {
		t.due[0]()
	}
	t.app.Frame(func() {
		t.measured = t.app.Measured()
		t.cache = state.Ask(t.app, cacheQuery, protocol.CacheArgs{Inputs: t.app.Experiment().Cache})
	})
}

// reply lets the engine answer the oldest request.
func (t *tab) reply() {
	if len(t.requests) > 0 {
		m := t.requests[0]
		t.requests = t.requests[1:]
		t.app.EngineReplied(ask(t.engine, m), nil)
	}
	t.run()
}

func (t *tab) stopTyping() {
	if t.pause != nil {
		(*t.pause)()
	}
	t.run()
}

// settle waits until nothing more happens.
func (t *tab) settle() {
	for t.stopTyping(); len(t.requests) > 0; t.stopTyping() {
		t.reply()
	}
}

func ask(engine *service.Service, m state.Message) protocol.Reply {
	replies := make(chan protocol.Reply, 1)
	call := &service.Call{Request: m.Request, Download: io.Discard, Reply: func(r protocol.Reply) {
		if r.Progress == nil {
			replies <- r
		}
	}}
	call.Experiment.Records = m.Text
	if f := m.Records; f != nil {
		call.Records = &service.Blob{Size: f.Size, Read: func(_ []byte, from, to int64) ([]byte, error) { return []byte(f.Text[from:to]), nil }}
	}
	if m.File != nil {
		call.File = io.NewSectionReader(strings.NewReader(m.File.Text), 0, m.File.Size)
	}
	engine.Submit(call)
	return <-replies
}

func (t *tab) Entry() (fragment, names string, fresh bool) {
	s := t.history[t.at]
	return s.fragment, s.names, !s.written
}

func (t *tab) Write(add bool, fragment, names string) {
	if add {
		t.history, t.at = append(t.history[:t.at+1], step{}), t.at+1
	}
	t.history[t.at] = step{fragment, names, true}
}

func (t *tab) Back() {
	if t.at > 0 {
		t.at--
		t.Travel()
	}
}

func (*tab) OpenLink(text string) (state.Work, error) {
	e, err := experiment.OpenLink(text)
	return state.Work{Experiment: e}, err
}

func (*tab) SetTitle(string)         {}
func (t *tab) Go(f func())           { t.due = append(t.due, f) }
func (*tab) Lock(f func() bool)      { f() }
func (*tab) StartEngine()            {}
func (*tab) FetchReader(func(error)) {}
func (t *tab) Send(m state.Message)  { t.requests = append(t.requests, m) }

// After keeps only the pause in typing: this engine never needs to be replaced.
func (t *tab) After(delay time.Duration, f func()) (stop func()) {
	if delay > time.Second {
		return func() {}
	}
	t.pause = &f
	return func() { t.pause = nil }
}

func (t *tab) paste(records string) {
	t.app.TypeRecords(state.Typing{Text: records, Inserted: true})
	t.run()
}

func (t *tab) records() string { return t.app.Experiment().Records }

// saved returns all the text of each entry of Saved.
func (t *tab) saved() (texts []string) {
	for _, l := range t.Drafts() {
		if d, err := t.readDraft(l.ID); err == nil {
			texts = append(texts, textOf(d.work))
		}
	}
	return texts
}

func textOf(w state.Work) string {
	w.Experiment.View = experiment.View{}
	texts := []string{marshal(w.Experiment), w.Registrator, marshal(w.Run)}
	for _, f := range []*state.File{w.Bytes, w.Log} {
		if f != nil {
			texts = append(texts, f.Text)
		}
	}
	return strings.Join(texts, " ")
}
