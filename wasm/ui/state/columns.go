package state

import (
	"slices"

	"github.com/kryoscope/kryoscope/codec/experiment"
)

// DropColumn takes a column out of what the job selects, or puts it back.
func (a *App) DropColumn(name string, on bool) {
	a.Change(func(e *experiment.Experiment) { e.Dropped = listed(e.Dropped, on, name) })
}

// FlattenColumn has the job select each field of a struct, or the struct itself.
func (a *App) FlattenColumn(name string, on bool) {
	a.Change(func(e *experiment.Experiment) { e.Flattened = listed(e.Flattened, on, name) })
}

// SelectAll has the job select every column as it is.
func (a *App) SelectAll() {
	a.Apply(func(e *experiment.Experiment) { e.Dropped, e.Flattened = nil, nil })
}

// SelectsFromSame reports whether two pieces of work differ at most in the columns that they select.
func (w Work) SelectsFromSame(other Work) bool {
	return !slices.ContainsFunc(w.Differences(other), func(in Input) bool { return in != dropped && in != flattened })
}

// OfTable reports whether the records are a table, or a link's sample of one.
func (a *App) OfTable() bool { return a.work.IsTable() || a.work.has(table) }

// listed returns a copy of a list with or without some names. It is nil where it is empty.
func listed(list []string, with bool, names ...string) []string {
	list = slices.DeleteFunc(slices.Clone(list), func(name string) bool { return slices.Contains(names, name) })
	if with {
		return append(list, names...)
	}
	return append([]string(nil), list...)
}
