package state

import (
	"slices"
	"strings"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/wasm/protocol"
)

// A real job comes from a log or from pasted settings. The engine says what it makes of the
// experiment, and that answer then becomes an edit.

// Takeover is what taking a real job did. It is never stored, since its text may have secrets.
type Takeover struct {
	report.Takeover
	// Text is the settings as they were pasted. It is empty for a log's job.
	Text string
	// Container says what the job's heap takes, if the job gave one.
	Container string

	before, after Work
	// registers is set where Text registers classes, as a registrator does.
	registers bool
}

// taking is a real job that waits for the engine, or that it has refused.
type taking struct {
	job   *report.RealJob
	run   *Run
	text  string
	cause Cause
	// then is called once it has been taken, unless it is nil.
	then func()
}

// TakeRun makes a lead of the log the job, and opens the view that predicts it.
func (a *App) TakeRun(lead report.Lead, job report.RealJob, then func()) {
	lead.Job.Settings = nil // Those that count are in the experiment.
	a.taking = &taking{job: &job, run: &Run{Lead: lead, Log: a.work.Log.Name, LogBytes: a.work.Log.Size}, cause: Replaced, then: then}
}

// TypeSettings takes an edit of the box for a job's settings, in place of what the box said before.
// Emptying the box forgets the text, and leaves the job as it is.
func (a *App) TypeSettings(t Typing) {
	switch {
	case strings.TrimSpace(t.Text) == "":
		next := a.work.clone()
		a.taking, next.Settings = nil, nil
		a.set(next, Changed)
	case a.work.Settings == nil || t.replaces(a.work.Settings.Text):
		a.taking = &taking{text: t.Text, cause: Replaced}
		a.setTyping(true)
	default:
		a.taking = &taking{text: t.Text, cause: Changed}
		a.setTyping(true)
	}
}

// OpenSettings takes settings that came from elsewhere than their box, and then calls a function.
func (a *App) OpenSettings(text string, then func()) {
	a.taking = &taking{text: text, cause: Replaced, then: then}
}

// SettingsText returns what the box for a job's settings holds.
func (a *App) SettingsText() string {
	switch {
	case a.taking != nil && a.taking.run == nil:
		return a.taking.text
	case a.work.Settings != nil:
		return a.work.Settings.Text
	default:
		return ""
	}
}

// Taking returns how far it is with taking a log's job, or else the settings.
func (a *App) Taking(ofLog bool) Status {
	if a.taking == nil || ofLog != (a.taking.run != nil) {
		return Status{}
	}
	if j := a.wantTaken(); j.wanted && a.isAnswered(j) {
		return Status{Problem: j.problem}
	}
	return Status{Pending: true}
}

// Untake undoes a takeover, and leaves whatever the user has done since.
func (a *App) Untake(t *Takeover) {
	a.taking = nil
	a.set(a.work.without(t), Replaced)
}

// wantTaken asks for the job that waits, whether or not it is on screen.
func (a *App) wantTaken() *job {
	j := jobOf(a, protocol.Take)
	if j.wanted = false; a.taking != nil && (a.taking.run != nil || !a.Typing()) {
		a.want(j, protocol.TakeArgs{Job: a.taking.job, Text: a.taking.text, Onto: relevant(a.taking.onto(a.work).withoutLentJob().Experiment, true)}, nil)
	}
	return j
}

func (t *taking) onto(w Work) Work {
	if t.run == nil && w.Settings != nil {
		return w.without(w.Settings)
	}
	return w
}

// withoutLentJob drops a lesson's settings, which would pass for the real job's.
func (w Work) withoutLentJob() Work {
	next := w.clone()
	next.drop(slices.DeleteFunc([]Input{settings, current, "codecs"}, func(in Input) bool { return w.Origins[in] != Lent })...)
	return next
}

func (a *App) take(answer *protocol.Taken) {
	t := a.taking
	a.taking = nil
	before := t.onto(a.work)
	next := before.edited(func(e *experiment.Experiment) { *e = Adopted(*e, answer.Experiment) })
	// What an example happened to have right is now the job's, and must not go with the example.
	known := Work{Experiment: answer.Alone}.Own()
	next.mark(Chosen, known...)
	done := &Takeover{Takeover: answer.Takeover, Text: t.text, before: before, registers: answer.Registers}
	if answer.Alone.Cache.Heap != "" {
		done.Container = answer.Container
	}
	if answer.Alone.Register != nil {
		next.JobClasses = answer.Alone.Register
	}
	if t.run == nil {
		next.Settings = done
	} else {
		next.follows(t.run, t.job, known)
		next.Logged = done
	}
	done.after = next
	if a.set(next, t.cause); t.then != nil {
		t.then()
	}
}

// Adopted returns an experiment that the engine has made of e, with all that the engine was not shown.
func Adopted(e, made experiment.Experiment) experiment.Experiment {
	made.Title, made.Records, made.View, made.Reading.Encoding = e.Title, e.Records, e.View, e.Reading.Encoding
	return made
}

// without returns the work with each input that is still as t left it as it was before.
func (w Work) without(t *Takeover) Work {
	next := w.edited(func(e *experiment.Experiment) {
		was, left := t.before.Experiment.Conf, t.after.Experiment.Conf
		for _, keys := range []map[string]string{was, left} {
			for key := range keys {
				if w.Experiment.Conf[key] != left[key] {
					continue
				}
				if e.Conf[key] = was[key]; was[key] == "" {
					delete(e.Conf, key)
				}
			}
		}
	})
	for _, in := range inputs {
		switch origin := t.before.Origins[in]; {
		case !w.agrees(&t.after, in), t.before.agrees(&t.after, in) && origin == t.after.Origins[in]:
		case origin == Lent && (!w.agrees(&t.before, Records) || !w.agrees(&t.before, file)):
			next.drop(in) // Its example has gone meanwhile.
		default:
			next.copy(&t.before, in)
		}
	}
	if t == w.Settings {
		next.Settings = nil
	} else {
		next.Logged = t.before.Logged
	}
	return next
}

// keepRegistrations gives a real job's list of classes to the types that take the place of others.
func (w *Work) keepRegistrations(before *Work) {
	if w.JobClasses != nil && !w.has(register) && slices.Equal(before.Experiment.Register, w.JobClasses) {
		w.Experiment.Register = w.JobClasses
	}
}
