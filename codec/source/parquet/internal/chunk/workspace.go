package chunk

import (
	"fmt"
	"unsafe"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
)

const (
	// MaxPageBytes limits a page, packed or not, and the values that it decodes to.
	MaxPageBytes = 256 << 20
	// MaxMemory limits the pages and dictionaries that one Workspace holds for all its columns.
	MaxMemory = 1 << 30
	// padding is the spare capacity of every buffer, in elements. Bit-packed numbers are read in
	// whole groups and words.
	padding = 64
)

// Workspace is what the cursors of one goroutine share. The zero value is ready to use.
type Workspace struct {
	taken  int
	zstd   *zstd.Decoder
	gzip   gzip.Reader
	brotli brotli.Reader
	// indices serves each cursor in turn.
	indices [step]int32
}

// grow returns a buffer of n elements, whose contents may be anything.
func grow[T any](w *Workspace, buffer []T, n int) []T {
	if n+padding <= cap(buffer) {
		return buffer[:n]
	}
	var element T
	room := n + n/8 + padding // The next page is likely to be a little longer or shorter.
	if w.taken += (room - cap(buffer)) * int(unsafe.Sizeof(element)); w.taken > MaxMemory {
		panic(&Fault{fmt.Errorf("one page of each column would take over %d MiB, which is the limit; choose fewer columns, or write the table with smaller pages", MaxMemory>>20)})
	}
	return make([]T, n, room)
}
