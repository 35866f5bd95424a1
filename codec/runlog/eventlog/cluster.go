package eventlog

import (
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/runlog"
)

// driver is the ID of the driver, which is also the one executor of local mode.
const driver = "driver"

type cluster struct {
	alive map[string]bool
	peak  int
	// lost says that an executor went before the end.
	lost bool
	// cores and storage count the executors that have each amount.
	cores, storage map[int64]int
	driverStorage  int64
	local          bool
}

func newCluster() cluster {
	return cluster{alive: map[string]bool{}, cores: map[int64]int{}, storage: map[int64]int{}}
}

func (r *run) executorAdded(e *event) error {
	c := &r.cluster
	if len(c.alive) < runlog.MaxBlocks {
		c.alive[e.executor] = true
	}
	c.peak, c.local = max(c.peak, len(c.alive)), e.executor == driver
	tally(c.cores, int64(e.cores))
	return nil
}

func (r *run) blockManagerAdded(e *event) error {
	if e.executor == driver {
		r.cluster.driverStorage = e.memory
	} else {
		tally(r.cluster.storage, e.memory)
	}
	return r.history.Add(runlog.ExecutorAdded{ID: e.executor, StorageBytes: e.memory})
}

func (r *run) executorRemoved(e *event) error {
	delete(r.cluster.alive, e.executor)
	return r.blockManagerRemoved(e)
}

func (r *run) blockManagerRemoved(e *event) error {
	r.cluster.lost = r.cluster.lost || !r.ended
	return r.history.Add(runlog.ExecutorLost{ID: e.executor})
}

func tally(counts map[int64]int, amount int64) {
	const mostAmounts = 100
	if amount > 0 && (len(counts) < mostAmounts || counts[amount] > 0) {
		counts[amount]++
	}
}

// commonest takes the least of those that tie.
func commonest(counts map[int64]int) (amount int64) {
	for other, n := range counts {
		if n > counts[amount] || n == counts[amount] && other < amount {
			amount = other
		}
	}
	return amount
}

func (c *cluster) job(executors int) report.RealJob {
	job := report.RealJob{Executors: executors, Cores: int(commonest(c.cores)), StorageBytes: commonest(c.storage)}
	if c.local {
		job.StorageBytes = c.driverStorage
	}
	return job
}

func (c *cluster) uneven() bool { return len(c.cores) > 1 || len(c.storage) > 1 }
