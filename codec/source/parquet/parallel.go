package parquet

import (
	"runtime"
	"sync"
)

// inParallel does so many tasks on all cores, or the most that are allowed. Each goroutine asks
// newWorker for its own function. The error is that of the earliest task that had one, so that
// timing cannot change it.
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
