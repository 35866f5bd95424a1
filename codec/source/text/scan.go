package text

import (
	"context"
	"errors"
	"io"
	"runtime"
	"sort"
	"sync"

	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/source"
)

// stretchBytes is about the least text that is worth a reader of its own.
const stretchBytes = 4 << 20

// Scan reads the splits side by side, or in order if a record may take several lines.
func (p *partitions) Scan(ctx context.Context, newSink func() source.Sink, progress func(int64)) ([]string, error) {
	if p.file.Splittable() {
		s := &scan{partitions: p, progress: progress, stretch: int(max(1, stretchBytes/p.splits.Size))}
		if notes, err := s.run(ctx, newSink); !errors.Is(err, ErrSpansLines) {
			return notes, err
		}
	}
	return (&scan{partitions: p, progress: progress, stretch: p.Count()}).run(ctx, newSink)
}

// scan reads a file once. Its workers take stretches of consecutive splits.
type scan struct {
	*partitions
	progress func(int64)
	// stretch is the number of splits in a stretch.
	stretch int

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
	stretches := (s.Count() + s.stretch - 1) / s.stretch
	for range min(runtime.GOMAXPROCS(0), stretches) - 1 {
		workers.Go(func() { s.work(ctx, newSink()) })
	}
	s.work(ctx, newSink())
	workers.Wait()
	return s.skipped.list(), s.err
}

func (s *scan) work(ctx context.Context, sink source.Sink) {
	w := &worker{scan: s, sink: sink}
	for first, ok := s.take(); ok; first, ok = s.take() {
		skipped, err := w.read(ctx, first, min(first+s.stretch, s.Count()))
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
	return first, first < s.Count() && s.err == nil
}

func (s *scan) open(first, end int) (r *Reader, start int64, err error) {
	if s.stretch >= s.Count() {
		r, err = s.file.Records(s.schema)
		return r, 0, err
	}
	start, _ = s.splits.At(first)
	lastStart, lastLength := s.splits.At(end - 1)
	r, err = s.file.Split(s.schema, start, lastStart+lastLength-start)
	return r, start, err
}

func (s *scan) advance(bytes int64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.done += bytes
	s.progress(min(s.done, s.file.text.src.Size()))
}

// worker is one core's share of a scan.
type worker struct {
	*scan
	sink  source.Sink
	batch record.Batch
	split int
}

// read passes on the splits from first up to end.
func (w *worker) read(ctx context.Context, first, end int) (notes, error) {
	reader, offset, err := w.open(first, end)
	if err != nil {
		return notes{}, err
	}
	w.split = first
	w.sink.Start(first)
	for {
		if err := ctx.Err(); err != nil {
			return notes{}, err
		}
		if err := reader.Next(&w.batch); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return notes{}, err
		}
		w.deal(reader.Starts())
		w.advance(reader.Offset() - offset)
		offset = reader.Offset()
	}
	w.skipTo(end - 1)
	w.sink.Finish()
	return reader.builder.notes, nil
}

// deal gives each record of the batch to the split in which its line starts.
func (w *worker) deal(starts []int64) {
	for records := w.batch.Records; len(records) > 0; {
		w.skipTo(w.splits.Owner(starts[0]))
		n := sort.Search(len(records), func(i int) bool { return w.splits.Owner(starts[i]) > w.split })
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
