package broadcasting

import (
	"cmp"
	"context"
	"io"

	"github.com/kryoscope/kryoscope/codec/job/broadcast"
	"github.com/kryoscope/kryoscope/codec/jvm"
	"github.com/kryoscope/kryoscope/codec/jvm/heap"
	"github.com/kryoscope/kryoscope/codec/measure"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/source"
)

// driver takes the partitions in order, as collect does.
type driver struct {
	subject
	rows  int64
	model *jvm.Model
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
	blocks   *measure.Stream
	objects  *heap.Partition
	// hasCached says that Java's serializer makes each task its own copy of an object that all of them had.
	hasCached bool
}

func (s subject) run(ctx context.Context, partitions source.Partitions, rows int64) (o outcome, err error) {
	d := &driver{subject: s, rows: rows, model: jvm.New(s.Data.Schema(), s.Settings.Spark)}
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
	s.loosen(&o, d.inexactTasks, s.API.ClassTags && d.model.ComesBackAlike() && (!d.hasCached || partitions.Count() == 1))
	return o, nil
}

func (d *driver) Start(task int) {
	if task == 0 {
		d.collected = collected{}
		if d.result, d.err = d.Result.NewStream(io.Discard); d.Route != nil {
			d.relation = d.NewBuilder(d.pageSize)
		} else {
			d.blocks, _ = d.Blocks(d.rows).NewStream(io.Discard) // The plan and the settings were checked.
			d.objects = d.Heap(d.scale.WideReferences).Heap().NewPartition()
		}
	}
	d.result.Restart()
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
		d.objects.Add(b, v)
		d.hasCached = d.hasCached || d.ByJava && !d.model.Root.Raw && d.model.Root.HasCached(b, v)
	}
}

func (d *driver) Finish() {
	size, _ := d.result.Close()
	counted, exact := d.Counted(d.inTask, size)
	if d.results += counted; !exact {
		d.inexactTasks++
	}
}
