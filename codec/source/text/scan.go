package text

import (
	"context"
	"errors"
	"io"
	"sort"
	"sync"

	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/source"
)

// stretchBytes is about the least text that is worth a reader of its own.
const stretchBytes = 4 << 20

// Scan reads the splits side by side, or in order if a record may take several lines.
func (p *partitions) Scan(ctx context.Context, newSink func() source.Sink, progress func(int64)) ([]string, error) {
	size, _ := p.Bytes()
	if p.file.Splittable() {
		s := &scan{count: p.Count(), stretch: int(max(1, stretchBytes/p.splits.Size)), size: size, progress: progress, read: p.read}
		if notes, err := s.run(ctx, newSink); !errors.Is(err, ErrSpansLines) {
			return notes, err
		}
	}
	return (&scan{count: p.Count(), stretch: p.Count(), size: size, progress: progress, read: p.read}).run(ctx, newSink)
}

// scan reads so many partitions once. Its workers take stretches of consecutive ones.
type scan struct {
	count, stretch int
	size           int64
	progress       func(int64)
	// read passes the partitions from first up to end to a worker's sink.
	read func(ctx context.Context, w *worker, first, end int) (notes, error)

	mu      sync.Mutex
	next    int
	done    int64
	skipped notes
	// err is that of the earliest stretch that had one, so that timing cannot change it.
	err      error
	failedAt int
}

func (s *scan) run(ctx context.Context, newSink func() source.Sink) ([]string, error) {
	var workers sync.WaitGroup
	stretches := (s.count + s.stretch - 1) / s.stretch
	for range min(source.Cores(ctx), stretches) - 1 {
		workers.Go(func() { s.work(ctx, newSink()) })
	}
	s.work(ctx, newSink())
	workers.Wait()
	return s.skipped.list(), s.err
}

func (s *scan) work(ctx context.Context, sink source.Sink) {
	w := &worker{scan: s, sink: sink}
	for first, ok := s.take(); ok; first, ok = s.take() {
		skipped, err := s.read(ctx, w, first, min(first+s.stretch, s.count))
		s.mu.Lock()
		if s.skipped.merge(skipped); err != nil && (s.err == nil || first < s.failedAt) {
			s.err, s.failedAt = err, first
		}
		s.mu.Unlock()
	}
}

// take returns the first split of a stretch that no worker has, unless one has failed.
func (s *scan) take() (first int, ok bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	first = s.next
	s.next += s.stretch
	return first, first < s.count && s.err == nil
}

func (s *scan) advance(bytes int64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.done += bytes
	s.progress(min(s.done, s.size))
}

// worker is one core's share of a scan.
type worker struct {
	*scan
	sink  source.Sink
	batch record.Batch
	split int
}

// drain calls use for each batch of a reader that starts at an offset.
func (w *worker) drain(ctx context.Context, r source.Reader, offset int64, use func()) error {
	for {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := r.Next(&w.batch); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		use()
		w.advance(r.Offset() - offset)
		offset = r.Offset()
	}
}

func (p *partitions) open(first, end int) (r *Reader, start int64, err error) {
	if end-first == p.Count() {
		r, err = p.file.Records(p.schema)
		return r, 0, err
	}
	start, _ = p.splits.At(first)
	lastStart, lastLength := p.splits.At(end - 1)
	r, err = p.file.Split(p.schema, start, lastStart+lastLength-start)
	return r, start, err
}

func (p *partitions) read(ctx context.Context, w *worker, first, end int) (notes, error) {
	reader, offset, err := p.open(first, end)
	if err != nil {
		return notes{}, err
	}
	reader.help, w.split = p.help, first
	w.sink.Start(first)
	if err := w.drain(ctx, reader, offset, func() { w.deal(p.splits, reader.Starts()) }); err != nil {
		return notes{}, err
	}
	w.skipTo(end - 1)
	w.sink.Finish()
	return reader.builder.notes, nil
}

// deal gives each record of the batch to the split in which its line starts.
func (w *worker) deal(splits source.Splits, starts []int64) {
	for records := w.batch.Records; len(records) > 0; {
		w.skipTo(splits.Owner(starts[0]))
		n := sort.Search(len(records), func(i int) bool { return splits.Owner(starts[i]) > w.split })
		w.sink.Add(&w.batch, records[:n])
		records, starts = records[n:], starts[n:]
	}
}

func (w *worker) skipTo(split int) {
	for w.split < split {
		w.sink.Finish()
		w.split++
		w.sink.Start(w.split)
	}
}
