package state

import (
	"reflect"

	"github.com/kryoscope/kryoscope/codec/experiment"
)

// revisions count the changes to what the queries depend on.
type revisions struct {
	// opened counts the records that came with a file, a link or an example, and dataSet all
	// replacements of the records. Each of these five includes the one before it.
	opened, dataSet, source, core, scale int
	// attached counts the changes of the bytes and the log, and project those of the sources.
	attached, project int
}

func (r *revisions) count(edit Edit, w Work) {
	before := edit.Before
	differs := func(withScale bool) bool {
		return !reflect.DeepEqual(relevant(before.Experiment, withScale), relevant(w.Experiment, withScale))
	}
	if before.Project != w.Project {
		r.project++
	}
	switch {
	case before.Project != w.Project && w.Project != nil, before.File != w.File || before.Experiment.Records != w.Experiment.Records:
		if r.source++; edit.Cause >= Pasted {
			r.dataSet++
		}
		if edit.Cause == Replaced {
			r.opened++
		}
		fallthrough
	case differs(false):
		r.core++
		fallthrough
	case differs(true):
		r.scale++
	}
	if before.Bytes != w.Bytes || before.Log != w.Log {
		r.attached++
	}
}

// Attachments is a number that changes whenever the bytes or the log do, and is never 0.
func (a *App) Attachments() int { return a.revisions.attached + 1 }

// Job returns the experiment as the engine is shown it.
func (a *App) Job() experiment.Experiment { return relevant(a.work.Experiment, true) }

// relevant returns the part of e that goes into a request.
func relevant(e experiment.Experiment, withScale bool) experiment.Experiment {
	e.Title, e.Records, e.View = "", "", experiment.View{}
	e.Reading.Encoding = "" // The page has decoded the records already.
	if !withScale {
		e.Cache, e.Shuffle = experiment.CacheInputs{Level: e.Cache.Level}, experiment.ShuffleInputs{}
	}
	return e
}
