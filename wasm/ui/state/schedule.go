package state

import (
	"reflect"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/wasm/protocol"
)

// job is one query and the latest answer to it.
type job struct {
	query     protocol.Query[any, any]
	valueType reflect.Type
	once      func(download any)

	wanted bool
	args   string
	file   *File

	answered *question
	value    any
	// valueOf is the revision of the inputs that value was worked out from.
	valueOf revisions
	partial bool
	problem *experiment.Problem
	// shownProblem trails problem while the user types.
	shownProblem *experiment.Problem
}

// question is all that an answer depends on.
type question struct {
	revision int
	args     string
	file     *File
}

type urgency int

const (
	needless urgency = iota
	refining         // a second answer, from all the records
	leading          // the same, for the open view
	timing           // one that would keep the other later ones waiting
	later
	prompt
)

// task is a job's turn on the engine.
type task struct {
	id       int
	job      *job
	question question
	urgency  urgency
	limit    int64
	inputs   revisions
	progress *experiment.Progress
}

func (a *App) question(j *job) question {
	q := question{args: j.args, file: j.file}
	switch {
	case !j.query.Scope.FollowsEdits():
	case j.query.UsesScale:
		q.revision = a.revisions.scale
	default:
		q.revision = a.revisions.core
	}
	return q
}

func (a *App) isAnswered(j *job) bool { return j.answered != nil && *j.answered == a.question(j) }

// plan returns what is next to do for a job.
func (a *App) plan(j *job) task {
	t := task{job: j, question: a.question(j), inputs: a.revisions}
	scope := j.query.Scope.For(a.work.IsTable())
	awaitsReader, _ := a.AwaitsReader()
	switch {
	case !j.wanted || a.waits(j) || awaitsReader && scope != protocol.Nothing:
	case !a.isAnswered(j):
		if a.Large() && scope.FollowsEdits() && (scope != protocol.All || a.stopped()) {
			t.limit = StartBytes
		}
		switch {
		case !j.query.Later:
			t.urgency = prompt
		case a.Typing():
		case j.query.Timed && t.limit > 0 && a.soonCounted():
			t.limit, t.urgency = 0, refining // Timing the start too would hold up the exact sizes by seconds.
		case j.query.Timed:
			t.urgency = timing
		default:
			t.urgency = later
		}
	case j.partial && j.problem == nil && scope != protocol.Start && !a.stopped():
		if t.urgency = refining; j.query.Leads && a.work.IsTable() {
			t.urgency = leading
		}
	}
	return t
}

// next returns the most urgent task: among equals, that of the query which was first asked.
func (a *App) next() (best task) {
	for _, j := range a.jobs {
		if t := a.plan(j); t.urgency > best.urgency {
			best = t
		}
	}
	return best
}

// Settled reports whether all that is on screen has its first answer, but for what has to be timed.
func (a *App) Settled() bool { return a.next().urgency < later || a.Failure() != "" }

// worthFinishing lets a short task end although its arguments have moved on, so that a dragged
// slider sees answers on the way.
func (a *App) worthFinishing(running *task) bool {
	now := a.plan(running.job)
	if short := running.limit > 0 || !a.Large(); short {
		now.question.args = running.question.args
	}
	return now.urgency != needless && now.question == running.question && now.limit == running.limit
}

func (a *App) dispatch() {
	if !a.engine.ready {
		return
	}
	next, running := a.next(), a.engine.running
	switch {
	case running != nil && running.urgency >= next.urgency && a.worthFinishing(running):
	case next.urgency != needless:
		a.start(&next)
	case running != nil:
		a.start(nil)
	}
}

// Counting reports whether a pass over all of a large input is running or due, and how far it is.
func (a *App) Counting() (counting bool, progress experiment.Progress) {
	for _, j := range a.jobs {
		t := a.plan(j)
		if a.Large() && t.urgency != needless && t.limit == 0 && j.query.Scope.FollowsEdits() {
			counting = true
		}
	}
	if running := a.engine.running; counting && running != nil && running.limit == 0 && running.progress != nil {
		progress = *running.progress
	}
	return counting, progress
}

// SetCounting stops or resumes the passes over all of a large input. While they are stopped, every
// answer comes from its start, or from records that are drawn from a table.
func (a *App) SetCounting(on bool) {
	if a.stoppedAt = a.revisions.source; on {
		a.stoppedAt = -1
	}
}

// soonCounted reports whether a pass over all the records is a matter of seconds.
func (a *App) soonCounted() bool {
	const mostBytes = 64 << 20
	return !a.work.IsTable() && !a.stopped() && (a.work.File == nil || a.work.File.Size <= mostBytes)
}

func (a *App) stopped() bool { return a.stoppedAt == a.revisions.source }
