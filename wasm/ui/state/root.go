package state

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/wasm/protocol"
)

// RowRoot is the root for a DataFrame's rows as df.rdd gives them. It needs no declarations.
const RowRoot = "Row"

// RootText returns the root as the user gave it. That is "" for a guess which may yet change.
func (w Work) RootText() string {
	switch root := w.Experiment.Root; {
	case w.guessesRoot() && (w.has(project) || w.has(madeUp)):
		return ""
	case root == w.Derived.spelled && !w.guessesRoot() && !w.Outdated:
		return cmp.Or(w.Derived.asked, root)
	default:
		return root
	}
}

// Root returns the root in force, as far as it is known.
func (a *App) Root() string {
	if rivals := a.Rivals(); rivals != nil {
		return rivals[0]
	}
	if a.work.has(project) || a.Measured().Problem != nil {
		return a.work.Experiment.Root
	}
	return a.summary().Root
}

// Roots lists those to choose from: a project's, or else the box's.
func (a *App) Roots() []string {
	summary := a.summary()
	switch {
	case a.work.has(project):
		return a.work.Derived.Roots
	case summary.Language == "sql" || summary.Inferred:
		return append(slices.DeleteFunc(slices.Clone(summary.Roots), func(root string) bool { return root == RowRoot }), RowRoot)
	default:
		return summary.Roots
	}
}

// Rivals lists the roots to ask about, the guess first, or is nil where that is clear or chosen.
func (a *App) Rivals() []string {
	w, measured := &a.work, a.Measured()
	switch {
	case w.has(Root) || w.has(project):
		return w.Derived.Rivals
	case !w.has(Types) || w.Origins[Types] == Lent || w.outdated():
		return nil
	case measured.Problem != nil: // A wrong guess may be the cause.
		if rivals := Ask(a, protocol.Rivals, protocol.None{}); !rivals.Pending {
			return rivals.Get()
		}
		return nil
	default:
		return measured.Get().Summary.Rivals
	}
}

// TypeRoot sets the root. With one, blank types are no longer inferred, so it holds the inferred
// ones for as long as there is a root.
func (a *App) TypeRoot(root string) {
	if a.Inferred() != "" && a.work.Experiment.Root == RowRoot && root != RowRoot && slices.Contains(a.Roots(), root) {
		root = "" // The other choice is the class that was inferred before.
	}
	next := a.work.edited(func(e *experiment.Experiment) { e.Root = root })
	if next.mark(Chosen, Root); root != a.Root() {
		next.drop(leftOut) // Another root may not reach them.
	}
	switch infers := root == "" || root == RowRoot; {
	case infers && next.Origins[Types] == Detected:
		next.drop(Types)
	case !infers && a.Inferred() != "" && a.work.Experiment.Root == "":
		next.Experiment.Types = a.Inferred()
		next.mark(Detected, Types)
	}
	a.set(next, Typed)
}

func (w *Work) declares() bool {
	root := strings.TrimSpace(w.Experiment.Root)
	return w.has(project) || strings.TrimSpace(w.Experiment.Types) != "" || root != "" && root != RowRoot
}
