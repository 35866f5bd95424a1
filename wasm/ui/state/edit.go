package state

import (
	"maps"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/kryoscope/kryoscope/codec/experiment"
)

// StartBytes is how much of the records the first answer reads: little enough for it to come at once.
const StartBytes = 256 << 10

// typingPause is how long after a key the user is taken to have stopped typing.
const typingPause = 400 * time.Millisecond

// Cause says what kind of edit was made.
type Cause int

// The causes of an edit.
const (
	Changed  Cause = iota // by a control
	Typed                 // by a key, with more likely to follow
	Replaced              // whole: by an example, a file, a link or advice
)

// Edit tells an observer of a change that has just been made.
type Edit struct {
	Cause      Cause
	Before     experiment.Experiment
	BeforeFile *File
}

// revisions count the changes to what the queries depend on. Each includes the one before it.
type revisions struct{ source, core, scale int }

// Experiment returns the experiment. Its slices and map are never changed: do not change them.
func (a *App) Experiment() experiment.Experiment { return a.experiment }

// File returns the file of records, or nil if they are in the experiment.
func (a *App) File() *File { return a.file }

// Empty reports whether there are no records at all.
func (a *App) Empty() bool { return a.file == nil && strings.TrimSpace(a.experiment.Records) == "" }

// Large reports whether the first answers come from only the start of the records.
func (a *App) Large() bool {
	return a.file != nil && a.file.Size > StartBytes || len(a.experiment.Records) > StartBytes
}

// Observe has f called after every edit.
func (a *App) Observe(f func(Edit)) { a.observers = append(a.observers, f) }

// Change edits a copy of the experiment, whose Conf is never nil, and makes that the experiment.
func (a *App) Change(change func(*experiment.Experiment)) { a.set(a.changed(change), a.file, Changed) }

// Type is Change for a keystroke. Errors and slow queries then wait for a pause, since half a line
// is usually wrong.
func (a *App) Type(change func(*experiment.Experiment)) { a.set(a.changed(change), a.file, Typed) }

// Replace shows another experiment. Its records come from file, unless that is nil.
func (a *App) Replace(e experiment.Experiment, file *File) { a.set(e, file, Replaced) }

func (a *App) changed(change func(*experiment.Experiment)) experiment.Experiment {
	e := a.experiment
	e.Shared, e.Codecs, e.Register = slices.Clone(e.Shared), slices.Clone(e.Codecs), slices.Clone(e.Register)
	e.View.Codecs, e.Conf = slices.Clone(e.View.Codecs), map[string]string{}
	maps.Copy(e.Conf, a.experiment.Conf)
	change(&e)
	return e
}

func (a *App) set(e experiment.Experiment, file *File, cause Cause) {
	edit := Edit{Cause: cause, Before: a.experiment, BeforeFile: a.file}
	if len(e.Conf) == 0 {
		e.Conf = nil
	}
	a.experiment, a.file = e, file
	a.countRevisions(edit)
	a.setTyping(cause == Typed)
	for _, observe := range a.observers {
		observe(edit)
	}
	if cause == Typed {
		a.dispatch() // The engine need not wait for a render.
	}
}

func (a *App) countRevisions(edit Edit) {
	differs := func(withScale bool) bool {
		return !reflect.DeepEqual(relevant(edit.Before, withScale), relevant(a.experiment, withScale))
	}
	switch {
	case edit.BeforeFile != a.file || edit.Before.Records != a.experiment.Records:
		a.revisions.source++
		a.stopped = false
		fallthrough
	case differs(false):
		a.revisions.core++
		fallthrough
	case differs(true):
		a.revisions.scale++
	}
}

// relevant returns the part of e that goes into a request.
func relevant(e experiment.Experiment, withScale bool) experiment.Experiment {
	e.Title, e.Records, e.View = "", "", experiment.View{}
	e.Reading.Encoding = "" // The page has decoded the records already.
	if !withScale {
		e.Cache = experiment.CacheInputs{Level: e.Cache.Level}
	}
	return e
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
