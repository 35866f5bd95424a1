package state

import (
	"slices"
	"strings"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/wasm/protocol"
)

// namesClasses lists the inputs that mean nothing without the declarations, and namesFields those
// that mean nothing without the root.
var (
	namesFields  = []Input{"shared", leftOut, dropped, flattened, "key", "combine", salt, "after_shuffle"}
	namesClasses = append([]Input{Root, Types, project, oldGuess, register}, namesFields...)
)

// Declares reports whether the types are given, and not inferred.
func (a *App) Declares() bool { return a.work.declares() }

// Inferred returns the declarations that were inferred from these records, or "".
func (a *App) Inferred() string {
	measured := a.Measured()
	ofOthers := jobOf(a, protocol.Measure).valueOf.dataSet != a.revisions.dataSet && !measured.Pending
	if summary := measured.Get().Summary; summary.Inferred && !a.Declares() && !a.Empty() && !ofOthers {
		return summary.Types
	}
	return ""
}

// TypeTypes takes an edit of the box of types, which held shown: the types, or the inferred ones.
func (a *App) TypeTypes(shown string, t Typing) {
	if t.Undone && a.undo(Types, a.work.withTypes(t.Text)) {
		return
	}
	if t.replaces(shown) {
		a.replaceText(Types, a.work.withTypes(t.Text))
		return
	}
	if a.named == nil {
		a.named = a.summary().Roots
	}
	next := a.work.edited(func(e *experiment.Experiment) { e.Types = t.Text })
	next.mark(Chosen, Types) // Pasting an example's class over itself makes it the user's.
	a.set(next, Typed)
}

// OpenTypes replaces the types. With none, they are inferred.
func (a *App) OpenTypes(source string) {
	if source == "" {
		a.set(a.work.withTypes(""), Replaced)
	} else {
		a.set(a.work.withOwnTypes(source), Replaced)
	}
}

// withOwnTypes is withTypes for the user's files, which have nothing to do with an example's records.
func (w Work) withOwnTypes(source string) Work {
	if w.Origins[Records] == Lent {
		w = w.withRecords("", nil)
	}
	return w.withTypes(source)
}

// LeaveOut has fields measured as null, or puts them back.
func (a *App) LeaveOut(out bool, fields ...string) {
	a.Change(func(e *experiment.Experiment) { e.LeftOut = listed(e.LeftOut, out, fields...) })
}

func (w Work) withTypes(source string) Work {
	next := w.clone()
	next.drop(namesClasses...)
	next.Experiment.Types = source
	return next
}

// forgetClasses drops classes that are not the user's, and the choices that name them.
func (w *Work) forgetClasses() {
	root, source := w.Experiment.Root, w.Experiment.Types
	isDeclared := func(word string) bool { return strings.Contains(source, "class "+word) }
	if w.has(Root) && !slices.ContainsFunc(strings.FieldsFunc(root, func(r rune) bool { return strings.ContainsRune("()[],. ", r) }), isDeclared) {
		if source != "" {
			w.drop(namesClasses[1:]...)
		}
		return
	}
	w.drop(namesClasses...)
}

// followClasses keeps the registrations on their classes, once it is known what an edit of the
// types has made of the names.
func (a *App) followClasses() {
	before, after := a.named, a.summary().Roots
	a.named = nil
	if len(before) == 0 || len(after) == 0 {
		return
	}
	next := a.work.clone()
	next.Experiment.Register = slices.Clone(next.Experiment.Register)
	for i, name := range next.Experiment.Register {
		next.Experiment.Register[i] = renamed(name, before, after)
	}
	if !next.agrees(&a.work, register) {
		a.set(next, Typed)
	}
}

// renamed returns the name of a class, or of an array of it, after an edit that changed the declared
// classes from before to after: by another package, or another name for one of them.
func renamed(name string, before, after []string) string {
	if element, isArray := strings.CutPrefix(strings.TrimLeft(name, "["), "L"); name != "" && name[0] == '[' {
		if !isArray {
			return name
		}
		return name[:len(name)-len(element)] + renamed(strings.TrimSuffix(element, ";"), before, after) + ";"
	}
	only := func(these, others []string) []string {
		return slices.DeleteFunc(slices.Clone(these), func(class string) bool { return slices.Contains(others, class) })
	}
	packageOf := func(class string) string { return class[:strings.LastIndex(class, ".")+1] }
	switch gone, come := only(before, after), only(after, before); {
	case len(gone) == 1 && len(come) == 1 && name == gone[0]:
		return come[0]
	case len(gone) == len(before) && packageOf(name) == packageOf(before[0]):
		return packageOf(after[0]) + name[len(packageOf(name)):]
	}
	return name
}
