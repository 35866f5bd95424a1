package parquet

import (
	"fmt"
	"runtime"
	"sync"

	"github.com/kryoscope/kryoscope/codec/source/folder"
	"github.com/kryoscope/kryoscope/codec/source/parquet/internal/chunk"
	"github.com/kryoscope/kryoscope/codec/source/parquet/internal/footer"
)

// fail abandons the records that are being read, for blame to report.
func fail(format string, args ...any) { panic(&chunk.Fault{Err: fmt.Errorf(format, args...)}) }

// blame is deferred around all reading. It makes an error of any panic, and names the file in it.
func blame(err *error, part *folder.Part) {
	switch cause := recover().(type) {
	case nil:
	case *chunk.Fault:
		*err = cause.Err
	default:
		*err = footer.Corrupt("the reader stumbled over it (%v)", cause)
	}
	if *err != nil {
		*err = fmt.Errorf("%s: %w", part.Path, *err)
	}
}

// inParallel does so many tasks on all cores, or the most that are allowed. Each goroutine asks newWorker for its own function.
// The error is that of the earliest task that had one, so that timing cannot change it.
func inParallel(tasks, most int, newWorker func() func(task int) error) (first error) {
	var (
		mu      sync.Mutex
		workers sync.WaitGroup
		next    int
	)
	failedAt := tasks
	take := func(done int, err error) (task int, ok bool) {
		mu.Lock()
		defer mu.Unlock()
		if err != nil && done < failedAt {
			first, failedAt = err, done
		}
		next++
		return next - 1, next <= failedAt
	}
	for range min(runtime.GOMAXPROCS(0), tasks, most) {
		work := newWorker()
		workers.Go(func() {
			for task, ok := take(0, nil); ok; {
				task, ok = take(task, work(task))
			}
		})
	}
	workers.Wait()
	return first
}
