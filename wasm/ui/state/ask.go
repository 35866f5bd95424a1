package state

import (
	"cmp"
	"encoding/json"
	"reflect"
	"slices"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/wasm/protocol"
)

// Status is all of an Answer but its value.
type Status struct {
	// Problem is why the last request failed, or a field was refused. The value is then the last good one, and stale.
	Problem *experiment.Problem
	// Pending is set until the latest edit has been answered.
	Pending bool
	// Partial is set if the value comes from only some of the records.
	Partial bool
	// Progress is set while a long request runs.
	Progress *experiment.Progress
}

// Current reports whether the value answers the experiment as it now is.
func (s Status) Current() bool { return !s.Pending && s.Problem == nil }

// Answer is the latest that is known of a query.
type Answer[R any] struct {
	// Value is nil until there has been a good answer.
	Value *R
	Status
}

// Get returns the value, or the zero value until there is one.
func (a Answer[R]) Get() (value R) {
	if a.Value != nil {
		value = *a.Value
	}
	return value
}

// Ask returns the latest answer to a query. Call it at every render: a query is kept current for
// as long as it is asked, and cancelled when it no longer is.
func Ask[A, R any](app *App, query protocol.Query[A, R], args A) Answer[R] {
	return AskFile(app, query, args, nil)
}

// AskFile is Ask for a query that takes a file.
func AskFile[A, R any](app *App, query protocol.Query[A, R], args A, file *File) Answer[R] {
	value, status := app.ask(jobOf(app, query), args, file)
	typed, _ := value.(*R)
	return Answer[R]{typed, status}
}

// ask is apart from the generic functions, of which the page carries a copy for each query.
func (a *App) ask(j *job, args any, file *File) (value any, status Status) {
	a.want(j, args, file)
	if status = a.status(j); !a.outOfStep(j) {
		value = j.value
	}
	return value, status
}

// outOfStep reports whether a job's value is old, and must not pass for the last good one:
// it is of work that has been left, or of another data set or edit than the sizes beside it.
func (a *App) outOfStep(j *job) bool {
	sizes := jobOf(a, protocol.Measure)
	switch {
	case !j.query.Scope.FollowsEdits() || j.valueOf.core == a.revisions.core:
		return false
	case (j.shownProblem != nil || a.work.InParts()) && j.valueOf.opened != a.revisions.opened:
		return true
	case j != sizes && (sizes.value == nil || a.Empty()): // Given bytes need no records.
		return j.valueOf.dataSet != a.revisions.dataSet
	}
	return j.valueOf.dataSet != sizes.valueOf.dataSet || sizes.shownProblem != nil && j.valueOf.core != sizes.valueOf.core
}

// Do asks a query once, with its file if it takes one, in place of any earlier Do of it. The download is the parts of a Blob
// that the engine sent beside the answer.
func Do[A, R any](app *App, query protocol.Query[A, R], args A, file *File, done func(answer Answer[R], download any)) {
	j := jobOf(app, query)
	app.want(j, args, file)
	j.answered = nil
	j.once = func(download any) {
		value, _ := j.value.(*R)
		done(Answer[R]{value, Status{Problem: j.problem, Partial: j.partial}}, download)
	}
}

// Measured returns the summary, which every part of the page draws on.
func (a *App) Measured() Answer[protocol.Measured] {
	return Ask(a, protocol.Measure, protocol.MeasureArgs{SummaryOnly: a.work.IsTable()})
}

// Sized is Measured with the sizes. Those of a table are worked out only for the views that show them.
func (a *App) Sized() Answer[protocol.Measured] {
	measured := a.Measured()
	if a.work.IsTable() {
		return Ask(a, protocol.TableSizes, protocol.MeasureArgs{})
	}
	if m := measured.Get(); m.Summary.Records > 0 && m.Sizes.Codecs == nil { // It is of a table that has been left.
		measured.Value = nil
	}
	return measured
}

// summary is how the last good experiment was understood.
func (a *App) summary() report.Summary { return a.Measured().Get().Summary }

// Codecs lists all that the user can choose, once the engine has started.
func (a *App) Codecs() []report.Codec { return Ask(a, protocol.Codecs, protocol.None{}).Get() }

// Frame runs build, which asks for all that is on screen, and then sets the engine to work.
func (a *App) Frame(build func()) {
	for _, j := range a.jobs {
		j.wanted = j.once != nil
	}
	a.wantDerived()
	build()
	a.dispatch()
}

func jobOf[A, R any](app *App, query protocol.Query[A, R]) *job {
	return app.jobOf(protocol.Query[any, any](query), (*R)(nil))
}

func (a *App) jobOf(query protocol.Query[any, any], noValue any) *job {
	if i := slices.IndexFunc(a.jobs, func(j *job) bool { return j.query == query }); i >= 0 {
		return a.jobs[i]
	}
	j := &job{query: query, valueType: reflect.TypeOf(noValue).Elem()}
	a.jobs = append(a.jobs, j)
	return j
}

func (a *App) want(j *job, args any, file *File) {
	text, err := json.Marshal(args)
	if err != nil {
		text = nil // The engine refuses this, and the view shows its Problem.
	}
	j.wanted, j.args, j.file = true, string(text), file
}

func (a *App) status(j *job) Status {
	problem, last := j.problem, j
	if a.waits(j) {
		if last, problem = jobOf(a, protocol.Derive), nil; a.isAnswered(last) {
			problem = last.problem
		}
	}
	if j.query.Scope.FollowsEdits() {
		problem = cmp.Or(a.Refusal(j.query.UsesScale || j.query.ScaleInArgs), problem)
	}
	if !a.Typing() || problem == nil {
		j.shownProblem = problem
	}
	status := Status{Problem: j.shownProblem, Partial: j.partial}
	status.Pending = !a.isAnswered(last) || j.shownProblem != problem
	if running := a.engine.running; running != nil && running.job == j {
		status.Progress = running.progress
	}
	return status
}
