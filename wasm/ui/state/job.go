package state

import (
	"cmp"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/job/api"
	"github.com/kryoscope/kryoscope/codec/report"
)

// Headline is a view's answer in words.
type Headline struct {
	report.Verdict
	// Job says whose answer it is, or is empty for one that holds for any job.
	Job string
	Status
}

// API returns the job's API: the chosen one, or else the one that the types imply.
func (a *App) API() *api.API {
	found, _ := api.Find(cmp.Or(a.work.Experiment.API, a.summary().Job.API))
	if a.work.Experiment.API == "" && a.work.IsTable() && a.Measured().Value == nil {
		return api.Dataset
	}
	return cmp.Or(found, api.RDD)
}

// Level returns the job's storage level. Its name is empty if the API has no such level.
func (a *App) Level() api.Level {
	level, _ := a.API().ParseLevel(a.work.Experiment.Cache.Level)
	return level
}

// ChooseAPI moves the job to another API. A chosen level goes along under its name there, if it has one.
func (a *App) ChooseAPI(to *api.API) {
	level, _ := to.LevelFor(a.Level().Storage)
	if a.Level().Name == a.API().Level {
		level.Name = ""
	}
	serializer := a.summary().Job.Serializer
	a.Change(func(e *experiment.Experiment) {
		if to.SQL != a.API().SQL { // The two hash its keys differently.
			e.Shuffle.Salt = nil
		}
		if e.API, e.Cache.Level = to.ID, level.Name; e.Current != "" && !a.Codec(e.Current).Serializer {
			e.Current = serializer
		}
	})
}

// Codec describes a codec, once the engine has started.
func (a *App) Codec(id string) report.Codec {
	for _, codec := range a.Codecs() {
		if codec.ID == id {
			return codec
		}
	}
	return report.Codec{ID: id, Family: id}
}
