package broadcasting

import (
	"cmp"
	"context"
	"io"

	"github.com/kryoscope/kryoscope/codec/job/broadcast"
	"github.com/kryoscope/kryoscope/codec/jvm/heap"
	"github.com/kryoscope/kryoscope/codec/measure"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/source"
	"github.com/kryoscope/kryoscope/codec/wire"
)

// driver takes the partitions in order, as collect does.
type driver struct {
	subject
	rows int64
	held measure.Form
	made record.Batch
	collected
}

// collected is what the tasks so far have sent.
type collected struct {
	err                   error
	result                *measure.Stream
	inTask                int64
	results, inexactTasks int64
	// relation is a Dataset's. The rest is an RDD's.
	relation *broadcast.Builder
	array    wire.ArrayEncoder
	blocks   *measure.Stream
	objects  *heap.Partition
}

func (s subject) run(ctx context.Context, partitions source.Partitions, rows int64) (o outcome, err error) {
	d := &driver{subject: s, rows: rows, held: s.Heap(s.scale.WideReferences, false)}
	d.Start(0) // There may be no partition.
	size, _ := s.Data.Source.Bytes()
	_, err = partitions.Scan(source.InOrder(ctx), func() source.Sink { return d }, func(done int64) { s.Data.Progress("Collecting the partitions", done, size) })
	if err != nil || d.err != nil {
		return outcome{err: d.err}, err
	}
	if o.rows, o.results = rows, exactly(d.results); d.relation != nil {
		table := d.relation.Table()
		built, held := table.Sizes(s.scale.WideReferences)
		o.rows, o.relation, o.sent, o.heap = table.Rows, table.Relation, exactly(built), exactly(held)
	} else {
		blocks, _ := d.blocks.Close() // It is written to nowhere.
		o.sent, o.heap = exactly(blocks), exactly(d.objects.Estimate(int(rows)))
	}
	s.loosen(&o, d.inexactTasks)
	return o, nil
}

func (d *driver) Start(task int) {
	if task == 0 {
		d.collected = collected{}
		if d.result, d.err = d.Result.NewStream(io.Discard); d.Route != nil {
			d.relation = d.NewBuilder(d.pageSize)
		} else {
			blocks := d.Blocks()
			d.array, blocks.NewEncoder = d.NewArray(int(d.rows)), func() wire.Encoder { return d.array }
			d.blocks, _ = blocks.NewStream(io.Discard) // The plan and the settings were checked.
			d.objects = d.held.Heap().NewPartition()
		}
	}
	if d.result.Restart(); d.objects != nil {
		d.objects.Unshare(d.ByJava)
		d.array.NextResult()
	}
	d.inTask = 0
}

func (d *driver) Add(b *record.Batch, records []record.Value) {
	if d.err != nil {
		return
	}
	part := *b
	part.Records, d.inTask = records, d.inTask+int64(len(records))
	if d.err = d.result.Add(&part); d.relation != nil {
		for _, v := range records {
			d.err = cmp.Or(d.err, d.relation.Add(b, v))
		}
		return
	}
	d.err = cmp.Or(d.err, d.blocks.Add(&part))
	for _, v := range records {
		if d.made.Reset(); d.held.Make != nil {
			d.objects.Add(&d.made, d.held.Make(&d.made, b, v))
		} else {
			d.objects.Add(b, v)
		}
	}
}

func (d *driver) Finish() {
	size, _ := d.result.Close()
	counted, exact := d.Counted(d.inTask, size)
	if d.results += counted; !exact {
		d.inexactTasks++
	}
}
