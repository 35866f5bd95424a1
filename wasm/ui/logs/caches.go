package logs

import (
	"slices"
	"strconv"

	"github.com/vugu/vugu"

	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/wasm/protocol"
	"github.com/kryoscope/kryoscope/wasm/ui/dom"
	"github.com/kryoscope/kryoscope/wasm/ui/state"
)

// Caches shows one of the log's RDDs, block by block, over the prediction.
type Caches struct {
	state.Wired
	view       *View
	log        *protocol.LogPart
	args       *protocol.LogArgs
	prediction state.Answer[report.Cache]
	codec      string
}

// Compute is called before each render.
func (c *Caches) Compute() {
	c.log, c.args, c.prediction = c.view.log.Value, &c.view.args, state.Answer[report.Cache]{}
	if c.predicts() {
		c.prediction = state.Ask(c.App, protocol.Cache, protocol.CacheOf(c.App.Experiment(), c.args.Block))
	}
}

// drawn is false where the log has no block of the RDD, so that there are only words for it.
func (c *Caches) drawn() bool {
	return c.log.Cached == nil || c.log.Executors != nil || len(c.log.Shown.Runs) > 0
}

// predicts is true of an event log only for the RDD that is the job, since any other's blocks are not alike.
func (c *Caches) predicts() bool {
	w := c.App.Work()
	if c.log.Application == nil {
		return !w.Empty()
	}
	return w.HasSample() && w.Run != nil && c.log.Cached != nil && w.Run.Lead.Title() == c.log.Cached.Title()
}

func (c *Caches) chooseRDD(event vugu.DOMEvent) {
	c.args.RDD, _ = strconv.Atoi(dom.Value(event))
	c.args.Executor, c.args.Block = -1, protocol.NoBlock
}

func (c *Caches) chooseExecutor(event vugu.DOMEvent) {
	c.args.Executor, _ = strconv.Atoi(dom.Value(event))
	c.args.Block = protocol.NoBlock
}

// candidates lists the predicted rows that have blocks.
func (c *Caches) candidates() []*report.CacheRow {
	if c.prediction.Value == nil {
		return nil
	}
	return slices.DeleteFunc(c.prediction.Value.Rows(), func(row *report.CacheRow) bool { return row.Error != "" })
}

// predicted returns the row that stands beside the log, or nil.
func (c *Caches) predicted() *report.CacheRow {
	rows := c.candidates()
	if len(rows) == 0 {
		return nil
	}
	return rows[max(0, slices.IndexFunc(rows, func(row *report.CacheRow) bool { return row.ID == c.codec }))]
}
