package source

import (
	"context"
	"runtime"
)

type inOrder struct{}

// InOrder returns a context under which Scan asks for one Sink, and gives it the partitions in their
// order. If it starts one again, it starts again from the first.
func InOrder(ctx context.Context) context.Context { return context.WithValue(ctx, inOrder{}, true) }

// Cores returns how many a Scan may use.
func Cores(ctx context.Context) int {
	if ctx.Value(inOrder{}) != nil {
		return 1
	}
	return runtime.GOMAXPROCS(0)
}
