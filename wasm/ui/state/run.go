package state

import (
	"slices"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/report"
)

// Run is the cache or the shuffle of a real run that the job was taken from.
type Run struct {
	Lead report.Lead `json:"lead"`
	// Log and LogBytes tell which file it came from.
	Log      string `json:"log"`
	LogBytes int64  `json:"log_bytes"`
	// Known lists the inputs that the log knew, and Job has their values.
	Known []Input               `json:"known"`
	Job   experiment.Experiment `json:"job"`
}

// Tab names the view that predicts it.
func (r *Run) Tab() string {
	if r.Lead.Kind == report.ShuffleLead {
		return string(experiment.InShuffle)
	}
	return string(experiment.InCache)
}

// follows makes a run the one that the job, as it now is, stands for.
func (w *Work) follows(r *Run, job *report.RealJob, known []Input) {
	if job.Whole { // What it did not set had its default.
		known = append(known, settings, current)
	}
	if job.Spark != "" {
		known = append(known, "spark")
	}
	if r.Lead.Kind == report.ShuffleLead {
		w.drop(salt) // It is a remedy, which the run did not have.
		known = append(known, salt)
	}
	taken := Work{}.clone()
	taken.copy(w, known...)
	r.Known, r.Job = known, taken.Experiment
	w.Run, w.Experiment.View.Tab = r, r.Tab()
	w.mark(Chosen, run)
}

// isOf reports whether a log is the run's, as when its file is opened again after a reload.
func (r *Run) isOf(log *File) bool {
	return log != nil && !log.Pasted && log.Name == r.Log && log.Size == r.LogBytes
}

// Strayed reports whether the job has been changed in something that its run's log knew.
func (a *App) Strayed() bool {
	w := a.work
	if w.Run == nil {
		return false
	}
	if !w.has(Rows) && !w.has(FileSize) && a.HasAllOfRun() {
		w.Experiment.Cache.Rows = w.Run.Job.Cache.Rows
	}
	return slices.ContainsFunc(w.Differences(Work{Experiment: w.Run.Job}), func(in Input) bool { return slices.Contains(w.Run.Known, in) })
}

// HasAllOfRun reports whether the records are as many as the run's, and so need no projection.
func (a *App) HasAllOfRun() bool {
	summary := a.summary()
	return a.work.Run != nil && a.work.HasSample() && !summary.Partial && summary.Records > 0 && summary.Records == a.work.Run.Job.Cache.Rows
}

// HasSample reports whether the records may be those of the user's own job.
func (w Work) HasSample() bool {
	return !w.Empty() && !w.has(madeUp) && w.Origins[Records] != Lent && w.Origins[file] != Lent
}

// scalesAsRun reports whether the rows are the run's, which hold for any sample of its records.
func (w Work) scalesAsRun() bool {
	return w.Run != nil && w.Experiment.Cache.Rows == w.Run.Job.Cache.Rows
}

// BackToRun makes the job the run's again.
func (a *App) BackToRun() {
	r := a.work.Run
	next := a.work.clone()
	next.copy(&Work{Experiment: r.Job}, r.Known...)
	for _, in := range r.Known {
		delete(next.Refused, in)
	}
	if slices.Contains(r.Known, Rows) {
		next.drop(FileSize)
	}
	if r.Job.Cache.StorageBytes > 0 && !slices.Contains(r.Known, heap) {
		next.drop(heap)
	}
	a.set(next, Replaced)
}

// ForgetRun ends the comparison, and leaves the job as it is.
func (a *App) ForgetRun() {
	next := a.work.clone()
	next.drop(run)
	a.set(next, Replaced)
}
