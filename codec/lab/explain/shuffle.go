package explain

import (
	"cmp"
	"context"
	"fmt"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/job"
	"github.com/kryoscope/kryoscope/codec/job/shuffle"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/source"
	"github.com/kryoscope/kryoscope/codec/words"
)

// AnyTask stands for the first map task that writes to a reducer.
const AnyTask = -1

// Shuffled encodes what one map task writes for one reducer, and indexes it. Where the data set is
// projected it has no partitions, and the records at hand stand for the task's.
func Shuffled(ctx context.Context, p *shuffle.Plan, partitions source.Partitions, task, reducer int) (*Block, error) {
	if p.Form.Err != nil {
		return nil, experiment.Problemf(experiment.InShuffle, "%v", p.Form.Err)
	}
	if p.Salt != nil && p.Work.API.SQL {
		return nil, experiment.Problemf(experiment.InShuffle, "a Dataset's rows with a salt column are not explained; take the salt off to see a block")
	}
	scanning, stop := context.WithCancel(source.InOrder(ctx))
	defer stop()
	s, d := &blockSink{plan: p, wanted: task, reducer: reducer, stop: stop}, p.Work.Data
	var err error
	if partitions == nil {
		s.Start(max(task, 0))
		err = d.All(ctx, "Shuffling")(func(b *record.Batch) error {
			s.Add(b, b.Records)
			return nil
		})
		s.Finish()
	} else {
		size, _ := d.Source.Bytes()
		_, err = partitions.Scan(scanning, func() source.Sink { return s }, func(done int64) { d.Progress("Shuffling", done, size) })
	}
	switch {
	case err != nil && (!s.done || partitions == nil):
		return nil, err
	case s.err != nil:
		return nil, experiment.Problemf(experiment.InShuffle, "%v", s.err)
	case s.data == nil:
		from := "no map task"
		if partitions == nil {
			from = "none of the sample's records"
		} else if task != AnyTask {
			from = fmt.Sprint("map task ", task, " writes no block, as none of its records")
		}
		return nil, experiment.Problemf(experiment.InShuffle, "%s reaches reducer %d; choose another", from, reducer)
	}

	decoder, pairs := p.NewDecoder()
	block, err := New(ctx, s.data, decoder, pairs)
	if err != nil {
		return nil, err
	}
	note := fmt.Sprintf("This is the block from map task %d to reducer %d", s.index, reducer)
	if partitions == nil {
		note += ", were the sample that task's records"
	}
	if s.full {
		note += fmt.Sprintf(", up to %s, the limit for bytes to explain", conf.FormatSize(MaxBytes))
	}
	if note += "."; p.Form.Compression != "" {
		note += fmt.Sprintf(" These are its bytes before %s makes them %s.", p.Form.Compression, p.Form.Basis().Mark(words.Number(s.size)))
	}
	block.Report.Codec, block.Report.Notes = job.Describe(p.Format), []string{note}
	return block, nil
}

// blockSink runs map tasks until it has the block, and then stops the scan.
type blockSink struct {
	plan            *shuffle.Plan
	wanted, reducer int
	stop            func()

	// task is nil for one that is passed over.
	task       *shuffle.Task
	index      int
	full, done bool
	data       []byte
	size       int64
	err        error
}

func (s *blockSink) Start(task int) {
	if s.task = nil; !s.done && (task == s.wanted || s.wanted == AnyTask) {
		s.task, s.index, s.full, s.err = s.plan.NewBlockTask(task, s.reducer), task, false, nil
	}
}

func (s *blockSink) Add(b *record.Batch, records []record.Value) {
	if s.task != nil && s.err == nil {
		if s.full = s.task.Kept() >= MaxBytes; !s.full {
			s.err = s.task.Add(b, records)
		}
	}
}

func (s *blockSink) Finish() {
	if s.task == nil {
		return
	}
	var err error
	s.data, s.size, err = s.task.FinishBlock()
	s.err = cmp.Or(s.err, err)
	if s.done = s.data != nil || s.err != nil || s.wanted != AnyTask; s.done {
		s.stop()
	}
}
