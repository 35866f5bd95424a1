package state

import (
	"maps"
	"reflect"
	"time"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/wasm/protocol"
)

// StartBytes is how much of the records the first answer reads: little enough for it to come at once.
const StartBytes = 256 << 10

// typingPause is how long after a key the user is taken to have stopped typing.
const typingPause = 400 * time.Millisecond

// Cause says what kind of edit was made.
type Cause int

// The causes of an edit. The last two lose something, so they are steps that can be undone.
const (
	Changed  Cause = iota // by a control
	Typed                 // by a key, with more likely to follow
	Followed              // by the engine, from other inputs
	Pasted                // over the text of a box
	Replaced              // by an example, a file, a link or advice
)

// Edit tells an observer of a change that has just been made.
type Edit struct {
	Cause  Cause
	Before Work
}

// Work returns all the inputs.
func (a *App) Work() Work { return a.work }

// Experiment returns the experiment. Its slices and map are never changed: do not change them.
func (a *App) Experiment() experiment.Experiment { return a.work.Experiment }

// Empty reports whether there are no records at all.
func (a *App) Empty() bool { return a.work.Empty() }

// Large reports whether the first answers come from only some of the records. A small table may have many.
func (a *App) Large() bool {
	return a.work.IsTable() || a.work.File != nil && a.work.File.Size > StartBytes || len(a.work.Experiment.Records) > StartBytes
}

// Typing reports whether more keys are likely to follow the last edit.
func (a *App) Typing() bool { return a.stopTyping != nil }

// Observe has f called after every edit.
func (a *App) Observe(f func(Edit)) { a.observers = append(a.observers, f) }

// Change edits a copy of the experiment, whose Conf is never nil, and makes that the experiment.
func (a *App) Change(change func(*experiment.Experiment)) { a.set(a.work.edited(change), Changed) }

// Type is Change for a keystroke. Errors and slow queries then wait for a pause, since half a line
// is usually wrong.
func (a *App) Type(change func(*experiment.Experiment)) { a.set(a.work.edited(change), Typed) }

// Apply is Change for many inputs at once, as a step that can be undone.
func (a *App) Apply(change func(*experiment.Experiment)) { a.set(a.work.edited(change), Replaced) }

// Open shows other work.
func (a *App) Open(w Work) {
	a.taking = nil
	a.show(w, Replaced)
}

// OpenExample shows an example, with the file of its records if it has one. A log stays, since it
// is there to be set beside any prediction. The job that was taken from it goes.
func (a *App) OpenExample(e experiment.Experiment, records *File) {
	next := Lend(e)
	if next.File = records; records != nil {
		next.mark(Lent, append(next.Own(), Records)...)
	}
	if next.Log = a.work.Log; next.Log != nil {
		next.mark(Carried, Log)
	}
	a.Open(next)
}

// Borrow takes some inputs and the view from a lesson, and leaves the others. Text of the user's that this
// overwrites is one undo away.
func (a *App) Borrow(lesson experiment.Experiment, borrowed []Input) {
	next, lent, cause := a.work.clone(), Lend(lesson), Changed
	next.copy(&lent, borrowed...)
	if next.Experiment.View = lesson.View; !next.Covers(a.work) {
		cause = Pasted
	}
	a.set(next, cause)
}

// Mark sets the origin of inputs.
func (a *App) Mark(origin Origin, marked ...Input) {
	next := a.work.clone()
	if next.mark(origin, marked...); !maps.Equal(next.Origins, a.work.Origins) {
		a.set(next, Changed)
	}
}

// Attach gives the work its Bytes or its Log, or with nil takes that away.
func (a *App) Attach(in Input, f *File, origin Origin) {
	next, cause := a.work.clone(), Changed
	next.field(in).Set(reflect.ValueOf(f))
	next.mark(origin, in)
	if old, _ := a.work.field(in).Interface().(*File); old != nil && old.Size > fewKeys && a.work.Origins[in] != Detected &&
		(f == nil || !f.Pasted || !old.Pasted || (Typing{Text: f.Text}).replaces(old.Text)) {
		cause = Pasted
	}
	if in == Log && a.taking != nil && a.taking.run != nil {
		a.taking = nil
	}
	if in == Log && a.work.Run != nil && !a.work.Run.isOf(f) {
		cause = Pasted
	}
	a.set(next, cause)
}

// set makes an edit. The marks of w must be its own.
func (a *App) set(w Work, cause Cause) {
	w.follow(&a.work)
	a.show(w, cause)
}

func (a *App) show(w Work, cause Cause) {
	edit := Edit{cause, a.work}
	a.work = w
	if cause >= Pasted {
		a.named = nil
	}
	a.revisions.count(edit, w)
	if cause != Followed {
		a.setTyping(cause == Typed || cause == Pasted)
	}
	if w.Unread && !edit.Before.Unread { // It may have read the same text before.
		jobOf(a, protocol.Registrator).answered = nil
	}
	a.wantDerived()
	for _, observe := range a.observers {
		observe(edit)
	}
	if a.Typing() {
		a.dispatch() // The engine need not wait for a render.
	}
}

func (a *App) setTyping(on bool) {
	if a.stopTyping != nil {
		a.stopTyping()
		a.stopTyping = nil
	}
	if on {
		a.stopTyping = a.host.After(typingPause, func() { a.stopTyping = nil })
	}
}
