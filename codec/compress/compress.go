// Package compress writes the streams that spark.rdd.compress wraps a block in.
//
// The framing is Spark's own, so Spark reads these streams. So are the matches of lz4. Those of the
// other methods are chosen by Go libraries and not by the native ones, so their sizes are estimates.
package compress

import (
	"fmt"
	"io"
	"math"
	"strings"

	"compress/gzip"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/wire"
	"github.com/kryoscope/kryoscope/codec/words"
)

// The methods. Spark caches with the first three; Gzip is there for comparison.
const (
	LZ4    = "lz4"
	Snappy = "snappy"
	Zstd   = "zstd"
	Gzip   = "gzip"
)

// Methods lists every method, in the order that users see.
var Methods = []string{LZ4, Snappy, Zstd, Gzip}

// Exact reports whether a method writes the very stream that Spark's does, given the same bytes.
func Exact(method string) bool { return method == LZ4 }

// ErrorBound is how far an estimate lies from Spark's at most in the recorded runs, as a fraction of
// it. Other records can lie a little further. A size that is closer than this to one is a tie.
const ErrorBound = 0.08

// Ties reports whether two sizes lie within ErrorBound of each other.
func Ties(a, b int64) bool { return math.Abs(float64(a-b)) < ErrorBound*float64(max(a, b)) }

// TieNote says which compressed sizes are estimates, and how far they can be trusted.
var TieNote = "Compressed sizes are estimates, but for lz4 on bytes that are all Spark's, such as those with no stand-in serialVersionUID. " +
	"An estimate is usually within " + words.Percent(ErrorBound) + " of Spark's size; a smaller gap is a tie."

// LeastBytes is two of Spark's default chunks. A shorter stream is mostly the start, where a
// compressor has seen nothing to refer to, and TooSmallNote says so.
const (
	LeastBytes   = 64 << 10
	TooSmallNote = "This sample is too small to tell how the whole data set compresses: a large block usually does better. Give some thousands of real records; repeated ones compress far too well."
)

// Window returns how far back a method that Spark caches with looks for a match.
func Window(method string, s conf.Settings) int64 {
	return map[string]int64{LZ4: min(s.LZ4BlockSize, 64<<10), Snappy: min(s.SnappyBlockSize, 64<<10), Zstd: int64(zstdWindow(s.ZstdLevel))}[method]
}

// Writer compresses one block at a time. It is not safe for concurrent use.
type Writer interface {
	// Close ends the stream, and leaves the underlying writer open.
	io.WriteCloser
	// Flush does what Spark's stream does on flush(): it ends a chunk of snappy or a block of
	// zstd. It does nothing to lz4 or gzip.
	Flush() error
	// Reset starts another stream on w, and reuses the buffers and tables.
	Reset(w io.Writer)
}

// NewWriter starts a stream on w, with the block size and level that s gives the method.
func NewWriter(w io.Writer, method string, s conf.Settings) (Writer, error) {
	switch method {
	case LZ4:
		return newChunkWriter(w, int(s.LZ4BlockSize), newLZ4Framing(int(s.LZ4BlockSize))), nil
	case Snappy:
		return newChunkWriter(w, int(s.SnappyBlockSize), snappyFraming{}), nil
	case Zstd:
		return newZstdWriter(w, s)
	case Gzip:
		return gzipWriter{gzip.NewWriter(w)}, nil
	}
	return nil, fmt.Errorf("%q is not a compression method; choose from %s", method, strings.Join(Methods, ", "))
}

// WriteOutput writes the bytes that out holds, and flushes wherever Spark's serializer would.
// The caller drains out afterwards.
func WriteOutput(w Writer, out *wire.Output) error {
	written := 0
	for _, offset := range out.Flushes {
		end := max(int(offset-out.Start), written)
		if _, err := w.Write(out.Bytes[written:end]); err != nil {
			return err
		}
		if err := w.Flush(); err != nil {
			return err
		}
		written = end
	}
	_, err := w.Write(out.Bytes[written:])
	return err
}

// Counter is an io.Writer that keeps only the number of bytes written to it.
type Counter int64

func (c *Counter) Write(p []byte) (int, error) {
	*c += Counter(len(p))
	return len(p), nil
}

// gzipWriter ignores flushes, as java.util.zip.GZIPOutputStream does by default.
type gzipWriter struct{ *gzip.Writer }

func (gzipWriter) Flush() error { return nil }
