package service

import (
	"io"
	"sync"
)

// Each read of a file is a round trip to another process, so a slice grows to the most while the
// reads follow on one another. It starts small, since a table's are scattered.
const leastSliceBytes, mostSliceBytes = 64 << 10, 1 << 20

// Blob is a file that the browser holds.
type Blob struct {
	Size int64
	// Read returns the bytes from one offset up to another, in buffer if they fit.
	Read func(buffer []byte, from, to int64) ([]byte, error)
}

// Open reads the file while holding only one slice of it. It returns nil for a nil Blob.
func (b *Blob) Open() *io.SectionReader {
	if b == nil {
		return nil
	}
	return b.section(0, b.Size)
}

func (b *Blob) section(start, size int64) *io.SectionReader {
	return io.NewSectionReader(&slicedFile{blob: b, first: start, end: start + size}, start, size)
}

type slicedFile struct {
	blob       *Blob
	first, end int64

	mu    sync.Mutex
	start int64
	slice []byte
}

func (f *slicedFile) ReadAt(p []byte, offset int64) (n int, err error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	for n < len(p) {
		at := offset + int64(n)
		if at < f.start || at >= f.start+int64(len(f.slice)) {
			if err := f.load(at, len(p)-n); err != nil {
				f.slice = nil
				return n, err
			}
		}
		n += copy(p[n:], f.slice[at-f.start:])
	}
	return n, nil
}

// load reaches back from the file's end, which brings a footer along with its length.
func (f *slicedFile) load(at int64, wanted int) (err error) {
	if at == f.start+int64(len(f.slice)) {
		wanted = max(wanted, 4*len(f.slice))
	}
	end := min(at+int64(min(max(wanted, leastSliceBytes), mostSliceBytes)), f.end)
	f.start = min(at, max(end-leastSliceBytes, f.first))
	if f.slice, err = f.blob.Read(f.slice, f.start, end); err == nil && f.start+int64(len(f.slice)) <= at {
		err = io.ErrUnexpectedEOF
	}
	return err
}
