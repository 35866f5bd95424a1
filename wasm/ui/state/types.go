package state

import (
	"slices"
	"strings"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/wasm/protocol"
)

// namesClasses lists the inputs that mean nothing without the declarations.
var namesClasses = []Input{Types, Root, "shared", register}

// Declares reports whether the types are given, and not inferred.
func (a *App) Declares() bool {
	return strings.TrimSpace(a.work.Experiment.Types+a.work.Experiment.Root) != ""
}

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
func (a *App) OpenTypes(source string) { a.set(a.work.withTypes(source), Replaced) }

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
			w.drop(Types, "shared", register)
		}
		return
	}
	w.drop(namesClasses...)
}

// TypeRoot sets the root. With one, blank types are no longer inferred, so it holds the inferred
// ones for as long as there is a root.
func (a *App) TypeRoot(root string) {
	next := a.work.edited(func(e *experiment.Experiment) { e.Root = root })
	switch {
	case root == "" && next.Origins[Types] == Detected:
		next.drop(Types)
	case root != "" && a.Inferred() != "":
		next.Experiment.Types = a.Inferred()
		next.mark(Detected, Types)
	}
	a.set(next, Typed)
}

// followClasses keeps the registrations on their classes, once it is known what an edit of the
// types has made of the names.
func (a *App) followClasses() {
	before, after := a.named, a.summary().Roots
	a.named = nil
	if len(before) == 0 || len(after) == 0 {
		return
	}
	next := a.work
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
