package state

import (
	"slices"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/words"
)

// Question asks about a choice that was made for earlier records.
type Question struct {
	ID, Text string
	// Change and Keep word the two answers.
	Change, Keep string
	change, keep func(*Work)
}

// Questions lists those that are open.
func (a *App) Questions() (open []Question) {
	w, measured := a.work, a.Measured()
	if a.Empty() || measured.Pending {
		return nil
	}
	carried := func(among ...Input) []Input {
		return slices.DeleteFunc(among, func(in Input) bool { return w.Origins[in] != Carried })
	}
	// about asks whether inputs should go.
	about := func(id, text, change string, inputs []Input, along ...Input) {
		if len(inputs) > 0 {
			open = append(open, Question{id, text, change, "Keep", func(w *Work) { w.drop(append(inputs, along...)...) }, func(w *Work) { w.mark(Chosen, inputs...) }})
		}
	}
	misfit := measured.Problem == nil && measured.Get().Summary.Misfit
	unread := measured.Problem != nil && measured.Problem.In == experiment.InRecords
	switch {
	case w.Origins[Records] == Lent && w.has(Types) && w.Origins[Types] == Chosen && (misfit || unread):
		open = append(open, Question{"example", "These records are the example's, and do not fit your types.", "Go on without records", "Keep",
			func(w *Work) { *w = w.withRecords("", nil) }, func(w *Work) { w.mark(Chosen, Records) }})
	case w.has(project) && w.Origins[Root] == Carried && (misfit || unread):
		about("root", "The root was chosen for earlier records, and does not fit these.", "Find their class in the sources", []Input{Root}, namesFields...)
	case w.IsTable() && measured.Problem != nil && measured.Problem.In == experiment.InTypes:
		about("types", "The types were given for earlier records, and this table does not fill them.", "Use the table’s own schema", carried(Types, Root), namesClasses...)
	case misfit:
		about("types", "The types were given for earlier records. They name other fields than these records have.",
			"Infer the types from these records", carried(Types, Root), namesClasses...)
	}
	about("reading", "These records are read as you chose for your earlier ones.", "Detect how to read them", carried(w.readingChoices()...))
	if w.SetAside != (experiment.Reading{}) && !w.IsTable() {
		open = append(open, Question{"set-aside", "These records are laid out unlike your earlier ones, so your choices of how to read them are set aside.",
			"Use those choices", "Forget them", func(w *Work) { w.takeReadingBack(Chosen) }, func(w *Work) { w.SetAside, w.Layout = experiment.Reading{}, "" }})
	}
	size := words.Count(w.Experiment.Cache.Rows, "row")
	if w.has(FileSize) {
		size = conf.FormatSize(w.Experiment.Cache.FileBytes)
	}
	about("size", "The size of the data set, "+size+", was given for your earlier records.", "Cache only these records", carried(Rows, FileSize))
	return open
}

// Answer closes a question.
func (a *App) Answer(q Question, change bool) {
	next := a.work.clone()
	if change {
		q.change(&next)
		a.set(next, Replaced)
	} else {
		q.keep(&next)
		a.set(next, Changed)
	}
}
