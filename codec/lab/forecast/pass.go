package forecast

import (
	"context"
	"errors"
	"io"
	"runtime"
	"sort"
	"sync"

	"github.com/kryoscope/kryoscope/codec/job/cache"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/source/text"
)

// stretchBytes is about the least text that is worth a reader of its own.
const stretchBytes = 4 << 20

// pass reads a file once, on all cores, and profiles each split in several forms. Workers take
// stretches of consecutive splits.
type pass struct {
	data   *Data
	splits cache.Splits
	forms  []form
	// stretch is the number of splits in a stretch.
	stretch int
	// profiles is by form and split. Each element is written by one worker.
	profiles [][]cache.Profile

	mu       sync.Mutex
	next     int
	done     int64
	records  int64
	skipped  *text.Reader // gathers the notes of all the readers
	failure  fault
	refusals []fault // by form
}

// fault is the error of the earliest split that had one, so that timing cannot change it.
type fault struct {
	err   error
	split int
}

func (f *fault) note(err error, split int) {
	if err != nil && (f.err == nil || split < f.split) {
		*f = fault{err, split}
	}
}

func newPass(d *Data, splits cache.Splits, forms []form, parallel bool) *pass {
	p := &pass{data: d, splits: splits, forms: forms, stretch: int(splits.Count), refusals: make([]fault, len(forms))}
	if parallel {
		p.stretch = int(max(1, stretchBytes/splits.Size))
	}
	for range forms {
		p.profiles = append(p.profiles, make([]cache.Profile, splits.Count))
	}
	return p
}

func (p *pass) run(ctx context.Context) error {
	var workers sync.WaitGroup
	stretches := (int(p.splits.Count) + p.stretch - 1) / p.stretch
	for range min(runtime.GOMAXPROCS(0), stretches) - 1 {
		workers.Go(func() { p.work(ctx) })
	}
	p.work(ctx)
	workers.Wait()
	return p.failure.err
}

func (p *pass) notes() []string { return p.skipped.Notes() }

func (p *pass) work(ctx context.Context) {
	w := &worker{pass: p, meters: make([]meter, len(p.forms))}
	for i, f := range p.forms {
		var err error
		w.meters[i], err = newMeter(p.data, f)
		w.check(i, err)
	}
	for first, ok := p.take(); ok; first, ok = p.take() {
		if err := w.read(ctx, first, min(first+p.stretch, int(p.splits.Count))); err != nil {
			p.mu.Lock()
			p.failure.note(err, first)
			p.mu.Unlock()
		}
	}
}

// take returns the first split of a stretch that no worker has, unless one has failed.
func (p *pass) take() (first int, ok bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	first = p.next
	p.next += p.stretch
	return first, first < int(p.splits.Count) && p.failure.err == nil
}

func (p *pass) open(first, end int) (r *text.Reader, start int64, err error) {
	if p.stretch >= int(p.splits.Count) {
		r, err = p.data.File.Records(p.data.Schema)
		return r, 0, err
	}
	start, _ = p.splits.At(first)
	lastStart, lastLength := p.splits.At(end - 1)
	r, err = p.data.File.Split(p.data.Schema, start, lastStart+lastLength-start)
	return r, start, err
}

func (p *pass) advance(bytes int64, records int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.done, p.records = p.done+bytes, p.records+int64(records)
	p.data.Progress("Encoding the partitions", min(p.done, p.data.FileBytes), p.data.FileBytes)
}

func (p *pass) gatherNotes(r *text.Reader) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.skipped == nil {
		p.skipped = r
	} else {
		p.skipped.AddNotes(r)
	}
}

// worker is one core's share of a pass.
type worker struct {
	*pass
	// meters has nil for a form that Spark would throw on.
	meters []meter
	batch  record.Batch
	split  int
}

// read profiles the splits from first up to end.
func (w *worker) read(ctx context.Context, first, end int) error {
	reader, offset, err := w.open(first, end)
	if err != nil {
		return err
	}
	w.startSplit(first)
	for {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := reader.Next(&w.batch); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return err
		}
		w.deal(reader.Starts())
		w.advance(reader.Offset()-offset, len(w.batch.Records))
		offset = reader.Offset()
	}
	w.skipTo(end - 1)
	w.finishSplit()
	w.gatherNotes(reader)
	return nil
}

// deal gives each record of the batch to the split in which its line starts.
func (w *worker) deal(starts []int64) {
	for records := w.batch.Records; len(records) > 0; {
		w.skipTo(w.splits.Owner(starts[0]))
		n := sort.Search(len(records), func(i int) bool { return w.splits.Owner(starts[i]) > w.split })
		for i, m := range w.meters {
			if m != nil {
				w.check(i, m.add(&w.batch, records[:n]))
			}
		}
		records, starts = records[n:], starts[n:]
	}
}

// skipTo finishes the splits before this one. Even an empty split is a block.
func (w *worker) skipTo(split int) {
	for w.split < split {
		w.finishSplit()
		w.startSplit(w.split + 1)
	}
}

func (w *worker) startSplit(split int) {
	w.split = split
	for _, m := range w.meters {
		if m != nil {
			m.start()
		}
	}
}

func (w *worker) finishSplit() {
	for i, m := range w.meters {
		if m != nil {
			var err error
			w.profiles[i][w.split], err = m.finish()
			w.check(i, err)
		}
	}
}

// check gives up a form on its first error. The others go on.
func (w *worker) check(form int, err error) {
	if err != nil {
		w.meters[form] = nil
		w.mu.Lock()
		defer w.mu.Unlock()
		w.refusals[form].note(err, w.split)
	}
}
