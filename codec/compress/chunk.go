package compress

import "io"

// framing is a stream of chunks that are compressed each on its own.
type framing interface {
	appendHeader(dst []byte) []byte
	appendChunk(dst, raw []byte) []byte
	appendTrailer(dst []byte) []byte
	flushEndsChunk() bool
}

// chunkWriter cuts its input into chunks of one size. Its buffers grow only as far as the input
// needs, so a large block size costs nothing on a small sample.
type chunkWriter struct {
	framing framing
	size    int
	raw     []byte
	framed  []byte // not yet written to w
	w       io.Writer
}

func newChunkWriter(w io.Writer, size int, f framing) *chunkWriter {
	c := &chunkWriter{framing: f, size: size}
	c.Reset(w)
	return c
}

func (c *chunkWriter) Reset(w io.Writer) {
	c.w, c.raw, c.framed = w, c.raw[:0], c.framing.appendHeader(c.framed[:0])
}

func (c *chunkWriter) Write(p []byte) (int, error) {
	for taken := 0; taken < len(p); {
		// A full chunk waits for one more byte, as in lz4-java. Unrolling sees the difference.
		if len(c.raw) == c.size {
			c.endChunk()
			if err := c.emit(); err != nil {
				return taken, err
			}
		}
		n := min(len(p)-taken, c.size-len(c.raw))
		c.raw = append(c.raw, p[taken:taken+n]...)
		taken += n
	}
	return len(p), nil
}

func (c *chunkWriter) Flush() error {
	if !c.framing.flushEndsChunk() {
		return nil
	}
	c.endChunk()
	return c.emit()
}

func (c *chunkWriter) Close() error {
	c.endChunk()
	c.framed = c.framing.appendTrailer(c.framed)
	return c.emit()
}

func (c *chunkWriter) endChunk() {
	if len(c.raw) > 0 {
		c.framed, c.raw = c.framing.appendChunk(c.framed, c.raw), c.raw[:0]
	}
}

func (c *chunkWriter) emit() error {
	_, err := c.w.Write(c.framed)
	c.framed = c.framed[:0]
	return err
}
