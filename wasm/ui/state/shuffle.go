package state

import "github.com/kryoscope/kryoscope/codec/experiment"

// ChooseKey makes the shuffle's key of the fields that are not blank. Without one nothing is combined.
// A salt goes, since it was for the hot values of the last key.
func (a *App) ChooseKey(fields ...string) {
	a.Change(func(e *experiment.Experiment) {
		e.Shuffle.Key, e.Shuffle.Salt = listed(fields, false, ""), nil
		e.Shuffle.Combine = e.Shuffle.Combine && e.Shuffle.Key != nil
	})
}

// showsShuffle reports whether the open view may depend on the shuffle.
func (a *App) showsShuffle() bool {
	e := &a.work.Experiment
	return e.Cache.AfterShuffle || e.View.Tab == string(experiment.InShuffle) || e.View.Tab == string(experiment.InBytes) && e.View.Reducer != nil
}
