package runlog

import (
	"maps"
	"slices"

	"github.com/kryoscope/kryoscope/codec/report"
)

// job gives what the log knows of the version and the cluster.
func (a *application) job() report.RealJob {
	job, executors := report.RealJob{Spark: a.app.Spark}, slices.Clone(a.executors)
	if a.stores[driverID] != nil && len(executors) == 1 {
		job.Executors = 1
	} else if a.started > 0 {
		job.Executors = a.mostAtOnce(executors)
	}
	limits := map[int64]bool{}
	for _, id := range slices.AppendSeq(executors, maps.Keys(a.stores)) {
		if limit := a.limitOf(id); limit > 0 {
			limits[limit], job.StorageBytes = true, limit
		}
	}
	if len(limits) > 1 {
		job.StorageBytes = 0
	}
	return job
}

// mostAtOnce counts executors so that one which replaces another adds nothing.
func (a *application) mostAtOnce(executors []string) (most int) {
	var joins, losses []moment
	for _, id := range executors {
		joins = append(joins, a.members[id].joined[0])
		if loss := a.finalLoss(id); loss > 0 {
			losses = append(losses, loss)
		}
	}
	slices.Sort(joins)
	slices.Sort(losses)
	for i, at := range joins {
		gone, _ := slices.BinarySearch(losses, at)
		most = max(most, i+1-gone)
	}
	return most
}
