package state

import (
	"slices"
	"strings"

	"github.com/kryoscope/kryoscope/codec/experiment"
)

// TypeRecords takes an edit of the box of records.
func (a *App) TypeRecords(t Typing) {
	switch {
	case t.Undone && a.undo(Records, a.work.withRecords(t.Text, nil)):
	case a.Empty() || t.replaces(a.work.Experiment.Records):
		a.replaceText(Records, a.work.withRecords(t.Text, nil))
	case a.work.has(madeUp): // The edit makes them the user's, which the browser's undo takes back.
		a.replaceText(Records, a.work.edited(func(e *experiment.Experiment) { e.Records = t.Text }))
	default:
		a.Type(func(e *experiment.Experiment) { e.Records = t.Text })
	}
}

// OpenRecords replaces the records with a text, or else a file. With neither, it clears them.
// A sample opens beside its run, and any other table on what it takes in the cache.
func (a *App) OpenRecords(text string, f *File) {
	next := a.work.withRecords(text, f)
	if next.Run != nil && !next.Empty() {
		next.Experiment.View.Tab = next.Run.Tab()
	} else if next.IsTable() {
		next.Experiment.View.Tab = string(experiment.InCache)
	}
	a.set(next, Replaced)
}

// Reread gives the same records again, as another encoding makes them.
func (a *App) Reread(text string, f *File) {
	next := a.work.edited(func(e *experiment.Experiment) { e.Records = text })
	next.File = f
	delete(next.Refused, Encoding)
	a.set(next, Changed)
}

// withRecords returns the work for other records. What was lent or detected goes with the old
// ones. The user's choices are carried over, except those that were about the old text alone.
func (w Work) withRecords(text string, f *File) Work {
	next := w.clone()
	next.Experiment.Records, next.File = text, f
	next.mark(Chosen, Records, file)
	delete(next.Refused, Encoding)
	if next.drop(table); w.has(madeUp) {
		next.dropMadeUp()
	}
	if origin := w.Origins[Types]; origin == Lent || origin == Detected || !w.has(Types) && !w.has(project) {
		next.forgetClasses()
	}
	for in, origin := range next.Origins {
		if origin != Carried && (in != Root || !next.Empty()) { // A guess holds until other records suggest another.
			next.drop(in)
		}
	}
	if !w.Empty() && !w.has(madeUp) { // Otherwise the choices were made for these records.
		next.drop("title", Bytes, dropped, flattened, salt)
		next.setReadingAside(w.layout())
		next.mark(Carried, slices.DeleteFunc(next.Own(), func(in Input) bool {
			return in == Records || in == file || in == Rows && w.scalesAsRun()
		})...)
		view := &next.Experiment.View
		*view = experiment.View{Tab: view.Tab, Codecs: view.Codecs}
	}
	if !next.Empty() && !next.IsTable() && next.layout() == next.Layout && next.readingChoices() == nil {
		next.takeReadingBack(Carried)
	}
	return next
}

// readingChoices lists the choices that the user has made about how the text is written. What an
// empty cell is belongs to the job.
func (w Work) readingChoices() []Input {
	chosen := Work{}
	chosen.Experiment.Reading = w.Experiment.Reading
	chosen.Experiment.Reading.EmptyCells = ""
	if choices := chosen.Own(); len(choices) > 0 {
		return choices
	}
	return nil
}

func (w *Work) setReadingAside(layout string) {
	if choices := w.readingChoices(); choices != nil {
		w.SetAside, w.Layout = w.Experiment.Reading, layout
		w.SetAside.EmptyCells = ""
		w.drop(choices...)
	}
}

func (w *Work) takeReadingBack(origin Origin) {
	w.SetAside.EmptyCells = w.Experiment.Reading.EmptyCells
	w.Experiment.Reading, w.SetAside, w.Layout = w.SetAside, experiment.Reading{}, ""
	w.mark(origin, w.readingChoices()...)
}

// layout is the same for two texts whose first lines have the same separators, with numbers in
// the same cells.
func (w Work) layout() string {
	const longest = 1 << 10
	text := w.Experiment.Records
	if w.File != nil {
		text = w.File.Preview
	}
	line, _, _ := strings.Cut(strings.TrimLeft(text[:min(len(text), longest)], " \r\n"), "\n")
	layout, inCell := []byte{':'}, false
	for _, c := range []byte(line) {
		switch separates := strings.IndexByte("\t,;|\x01{[(", c) >= 0; {
		case separates:
			layout, inCell = append(layout, c), false
		case !inCell && c != '"' && c != ' ' && c != '-':
			if inCell = true; c >= '0' && c <= '9' {
				layout = append(layout, '9')
			}
		}
	}
	return string(layout)
}
