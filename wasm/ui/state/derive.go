package state

import (
	"slices"
	"strings"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/wasm/protocol"
)

// Three inputs can follow from others: the types from a project, made-up records from the types, and
// the registrations from a registrator. An edit marks what it has outdated, and the engine's answer
// then becomes a further edit.

// Derivation is what the engine told of the types when it last worked them, or the records, out.
type Derivation struct {
	Files         int
	Roots, Rivals []string
	// asked is the root as the user wrote it, and spelled as the types need it.
	asked, spelled string
}

// follow marks what an edit has outdated, and ends the ties that it has broken.
func (w *Work) follow(before *Work) {
	changed := func(among ...Input) bool {
		return slices.ContainsFunc(among, func(in Input) bool { return !w.agrees(before, in) })
	}
	if changed(Types) && !changed(project) {
		w.drop(project)
	}
	switch {
	case before.has(madeUp) && changed(Records, file):
		w.drop(madeUp)
	case w.has(madeUp) && !w.declares():
		w.dropMadeUp()
		w.drop(Records)
	}
	rooted := changed(Types, Root, leftOut, project) || w.guessesRoot() != before.guessesRoot()
	if rooted || w.has(madeUp) && changed(madeUp, "api") || w.has(project) && w.guessesRoot() && !w.Empty() && changed(Records, file) {
		w.Outdated, w.Derived.Rivals = w.has(project) || w.has(madeUp), nil
	}
	if !w.has(project) {
		w.Derived.Files, w.Derived.Roots = 0, nil
	}
	if changed(Log) && w.Run != nil && !w.Run.isOf(w.Log) {
		w.drop(run)
	}
	if w.Run == nil {
		w.Logged = nil
	}
	if changed(Types, Records, file, project) {
		w.keepRegistrations(before)
	}
	listWent := !w.has(register) && (changed(project) || changed(register) && changed(Types, Records, file))
	// A text that names its classes as code does may have waited for their declarations.
	namedAnew := !w.has(Registrator) && (w.Settings != before.Settings || changed(Types) && !w.has(register))
	if changed(Registrator) || listWent || namedAnew {
		w.Unread = w.registrations() != ""
	} else if changed(register) {
		w.Unread = false // The user's own list stands.
	}
}

// registrations returns the text that has the job's own, or "".
func (w *Work) registrations() string {
	if w.Registrator == "" && w.Settings != nil && w.Settings.registers {
		return w.Settings.Text
	}
	return w.Registrator
}

func (w *Work) guessesRoot() bool { return !w.has(Root) || w.Origins[Root] == Detected }

func (w *Work) dropMadeUp() { w.drop(append(w.readingChoices(), madeUp)...) }

// outdated reports whether the experiment is waiting for its types or its records, so that no query may read it.
func (w *Work) outdated() bool { return w.Outdated && (w.has(project) || w.has(madeUp)) }

// wantDerived asks for what is outdated, whether or not it is on screen.
func (a *App) wantDerived() {
	j := jobOf(a, protocol.Derive)
	if j.wanted = false; a.work.outdated() {
		a.want(j, protocol.DeriveArgs{Project: a.revisions.project, Guessed: a.work.guessesRoot()}, a.work.Project)
	}
	a.ReadRegistrator()
	a.wantTaken()
}

// waits reports whether a job has to wait for Derive.
func (a *App) waits(j *job) bool {
	return a.work.outdated() && j.query.Scope.FollowsEdits() && j.query.Name != protocol.Derive.Name
}

// takeAnswer makes an edit of a job's good and current answer, if it calls for one.
func (a *App) takeAnswer(j *job) {
	switch value := j.value.(type) {
	case *protocol.Measured:
		if a.named != nil {
			a.followClasses()
		}
	case *protocol.Derived:
		if j.answered = nil; a.work.outdated() {
			a.show(a.work.derived(value), Followed)
		}
	case *protocol.Taken:
		if j.answered = nil; j.wanted {
			a.take(value)
		}
	case *report.Registrator:
		if next := a.work.clone(); next.Unread {
			if next.Unread = false; value.Obstacle() == nil {
				next.Experiment.Register = value.Register
				next.mark(Chosen, register)
			}
			a.show(next, Followed)
		}
	}
}

func (w Work) derived(d *protocol.Derived) Work {
	next := w.clone()
	e := &next.Experiment
	next.Outdated, next.Derived = false, Derivation{d.Files, d.Roots, d.Rivals, w.RootText(), d.Root}
	if !w.guessesRoot() && slices.Contains(w.Derived.Roots, d.Root) {
		next.Derived.Roots = w.Derived.Roots // A choice does not move the others under the keyboard.
	}
	if e.Types != d.Types {
		next.mark(Chosen, Types, project)
		if w.Derived.spelled != d.Root {
			next.drop(namesFields...)
		}
	}
	if e.Types, e.Root = d.Types, d.Root; w.guessesRoot() {
		next.drop(Root)
		if e.Root = d.Root; d.Root != "" {
			next.mark(Detected, Root)
		}
	}
	if d.Records != "" {
		e.Records, e.Reading = d.Records, experiment.Reading{Format: "json", EmptyCells: e.Reading.EmptyCells}
		next.mark(Detected, madeUpInputs...)
	}
	return next
}

// madeUpInputs lists what made-up records set.
var madeUpInputs = []Input{Records, madeUp, "format"}

// OpenProject replaces the types with what the root reaches in a project's packed sources.
func (a *App) OpenProject(sources *File) {
	next := a.work.withOwnTypes("")
	next.Project = sources
	a.set(next, Replaced)
}

// MakeUp fills the empty box of records from the types, and keeps it so.
func (a *App) MakeUp() {
	if next := a.work.clone(); a.TypesOnly() {
		next.Experiment.MadeUp = true
		next.mark(Detected, madeUp)
		a.set(next, Changed)
	}
}

// TypesOnly reports whether there are types, and no records.
func (a *App) TypesOnly() bool { return a.Empty() && a.Declares() }

// Caveats says how the records of the figures on show differ from a job's.
func (a *App) Caveats() report.Caveats { return a.summary().Job.Caveats }

// TypeRegistrator takes an edit of the box for a job's own registrations.
func (a *App) TypeRegistrator(t Typing) {
	next := a.work.clone()
	next.Registrator = t.Text
	next.mark(Chosen, Registrator)
	if t.replaces(a.work.Registrator) {
		a.replaceText(Registrator, next)
	} else {
		a.set(next, Typed)
	}
}

// ReadRegistrator returns what the engine makes of that box.
func (a *App) ReadRegistrator() Answer[report.Registrator] {
	if strings.TrimSpace(a.work.registrations()) == "" || a.Empty() && !a.Declares() {
		jobOf(a, protocol.Registrator).wanted = false
		return Answer[report.Registrator]{}
	}
	return Ask(a, protocol.Registrator, a.work.registrations())
}
