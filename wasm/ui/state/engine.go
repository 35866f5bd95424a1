package state

import (
	"encoding/json"
	"reflect"
	"time"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/wasm/protocol"
)

// cancelPatience is how long a cancelled request may run on before the engine is replaced.
const cancelPatience = 2 * time.Second

// engine is what the App knows of the worker.
type engine struct {
	ready bool
	// failure says why the engine could not start.
	failure string
	lastID  int
	running *task
	// abandoned is the ID of the oldest cancelled request that has not ended.
	abandoned    int
	stopWatching func()
	// fatal is the task on which the last engine died.
	fatal task
}

// Failure returns why the engine could not start, or "".
func (a *App) Failure() string { return a.engine.failure }

// StartEngine starts the engine, in place of any other.
func (a *App) StartEngine() {
	a.unwatch()
	a.engine.ready, a.engine.running, a.engine.failure = false, nil, ""
	a.host.StartEngine()
}

// EngineReady is told that the engine takes requests.
func (a *App) EngineReady() { a.engine.ready = true }

// EngineDied is told that the engine has ended. Another takes over, and is given the same request
// once more.
func (a *App) EngineDied(cause string) {
	if !a.engine.ready {
		a.engine.failure = cause
		return
	}
	a.Notice = "The engine stopped (" + cause + "). Your input is kept, and a new engine has taken over."
	if t, fatal := a.engine.running, a.engine.fatal; t != nil {
		if t.job == fatal.job && t.question == fatal.question {
			t.job.finish(t, &experiment.Problem{Message: "The engine stopped twice on this input, perhaps for lack " +
				"of memory. Try fewer records, or the kryoscope command."}, nil)
		}
		a.engine.fatal = *t
	}
	a.StartEngine()
}

// EngineReplied is given each reply. It reports whether the page has anything new to show.
func (a *App) EngineReplied(reply protocol.Reply, download any) (news bool) {
	if reply.Progress == nil && reply.ID >= a.engine.abandoned {
		a.unwatch()
	}
	t := a.engine.running
	if t == nil || t.id != reply.ID {
		return false
	}
	if reply.Progress != nil {
		t.progress = reply.Progress
		return true
	}
	a.engine.running = nil
	if reply.NeedsReader {
		a.reader.neededAt = t.inputs.source
		a.FetchReader()
		return true
	}
	if reply.Problem == nil {
		reply.Problem = t.take(reply.Result)
	}
	t.job.finish(t, reply.Problem, download)
	if a.isAnswered(t.job) && reply.Problem == nil && !a.waits(t.job) {
		a.takeAnswer(t.job)
	}
	return true
}

func (t *task) take(result json.RawMessage) *experiment.Problem {
	value := reflect.New(t.job.valueType).Interface()
	if err := json.Unmarshal(result, value); err != nil {
		return &experiment.Problem{Message: "The engine's answer could not be read: " + err.Error()}
	}
	t.job.value, t.job.valueOf, t.job.partial = value, t.inputs, t.limit > 0
	return nil
}

func (j *job) finish(t *task, problem *experiment.Problem, download any) {
	j.answered, j.problem = &t.question, problem
	if once := j.once; once != nil && t.question.args == j.args {
		j.once, j.wanted = nil, false
		once(download)
	}
}

// start gives the engine a task, or none, in place of the one that it has.
func (a *App) start(t *task) {
	if running := a.engine.running; running != nil && a.engine.stopWatching == nil {
		a.engine.abandoned = running.id
		a.engine.stopWatching = a.host.After(cancelPatience, a.StartEngine)
	}
	a.engine.lastID++
	a.engine.running = t
	message := Message{Request: protocol.Request{ID: a.engine.lastID}}
	if t != nil {
		t.id = message.ID
		a.fill(&message, t)
	}
	a.host.Send(message)
}

func (a *App) fill(m *Message, t *task) {
	query := t.job.query
	m.Query, m.Args, m.File = query.Name, json.RawMessage(t.question.args), t.question.file
	if query.Scope != protocol.Nothing {
		m.Experiment, m.Text, m.Records = relevant(a.work.Experiment, query.UsesScale), a.work.Experiment.Records, a.work.File
		m.Source, m.Limit = a.revisions.source, t.limit
		if f := a.work.File; a.work.InParts() {
			m.Folder = &protocol.Folder{Name: f.Name, ListBytes: f.Parts.ListBytes}
		}
	}
}

func (a *App) unwatch() {
	if a.engine.stopWatching != nil {
		a.engine.stopWatching()
		a.engine.stopWatching = nil
	}
}
