package shuffle

import "github.com/kryoscope/kryoscope/codec/record"

// Dealer hands the records of one map task after another to their reducers, in the order that each
// reads them. With a combine it hands on only the first of each key, from all the tasks.
type Dealer struct {
	task *Task
	to   func(reducer int, b *record.Batch, v record.Value)
	// Err says why Spark would throw.
	Err error
	// InRuns is as in Written.
	InRuns bool
}

// NewDealer returns one for a plan whose route has no error. The batch that it hands on is not to be kept.
func (p *Plan) NewDealer(to func(reducer int, b *record.Batch, v record.Value)) *Dealer {
	t := &Task{plan: p, router: p.NewRouter(), keys: map[string]struct{}{}}
	if p.SortsRows() {
		t.blocks = &blocks{shared: p.NewEncoder()}
	}
	return &Dealer{task: t, to: to}
}

// Start implements source.Sink.
func (d *Dealer) Start(task int) { d.task.router.Start(task) }

// Add implements source.Sink.
func (d *Dealer) Add(b *record.Batch, records []record.Value) {
	t := d.task
	if d.Err == nil && t.plan.SortsRows() {
		if len(t.rows.Bytes)+t.firsts.Footprint() >= MostSorted/2 {
			d.Finish()
			d.InRuns = true
		}
		for _, v := range records {
			t.firsts.Records = append(t.firsts.Records, t.firsts.Copy(b, t.plan.Root, v))
		}
		d.Err = t.holdRows(b, records)
		return
	}
	b = t.router.Own(b)
	for i := 0; i < len(records) && d.Err == nil; i++ {
		var p Pair
		if p, d.Err = t.router.Pair(b, records[i]); d.Err == nil && (!t.plan.Combine || t.isFirst(b, p)) {
			d.to(p.Reducer, b, records[i])
		}
	}
}

// Finish implements source.Sink.
func (d *Dealer) Finish() {
	t := d.task
	t.dealSorted(func(reducer, index int, _ []byte) { d.to(reducer, &t.firsts, t.firsts.Records[index]) })
	t.firsts.Reset()
}
