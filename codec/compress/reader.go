package compress

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"
	"slices"

	"github.com/klauspost/compress/s2"
	"github.com/klauspost/compress/zstd"
	"github.com/pierrec/lz4/v4"
	"github.com/pierrec/xxHash/xxHash32"
)

// ErrDamaged is the error of a chunk that is not what its header says.
var ErrDamaged = errors.New("its compressed data is damaged")

const (
	zstdMagic = "\x28\xb5\x2f\xfd"
	// maxChunk is lz4-java's limit, and maxWindow that of zstd's highest level.
	maxChunk  = 32 << 20
	maxWindow = 128 << 20
)

// NewReader unpacks a stream of any of Spark's codecs, which it tells by the first bytes, and
// returns any other as it is. A stream that stops inside a chunk gives all the chunks before that
// one, and then io.ErrUnexpectedEOF.
func NewReader(r *bufio.Reader) (io.Reader, error) {
	switch {
	case startsWith(r, lz4Magic):
		return &chunkReader{r: r, next: (*chunkReader).nextLZ4}, nil
	case startsWith(r, snappyHeader):
		return &chunkReader{r: r, next: (*chunkReader).nextSnappy}, nil
	case startsWith(r, lzfStored), startsWith(r, lzfCompressed):
		return &chunkReader{r: r, next: (*chunkReader).nextLZF}, nil
	case startsWith(r, zstdMagic):
		// With no concurrency, a decoder has no goroutine to close.
		return zstd.NewReader(r, zstd.WithDecoderConcurrency(1), zstd.WithDecoderLowmem(true), zstd.WithDecoderMaxWindow(maxWindow))
	}
	return r, nil
}

func startsWith(r *bufio.Reader, prefix string) bool {
	start, _ := r.Peek(len(prefix))
	return string(start) == prefix
}

// chunkReader reads chunks that are compressed each on its own. Streams may follow one another.
type chunkReader struct {
	r *bufio.Reader
	// next returns the next chunk, which lies in packed or in raw.
	next                func(*chunkReader) ([]byte, error)
	packed, raw, unread []byte
}

func (c *chunkReader) Read(p []byte) (int, error) {
	for len(c.unread) == 0 {
		if _, err := c.r.Peek(1); err != nil {
			return 0, err
		}
		chunk, err := c.next(c)
		if err != nil {
			return 0, err
		}
		c.unread = chunk
	}
	n := copy(p, c.unread)
	c.unread = c.unread[n:]
	return n, nil
}

// take reads n bytes, which last until the next call.
func (c *chunkReader) take(n uint32) ([]byte, error) {
	if n > 2*maxChunk {
		return nil, ErrDamaged
	}
	c.packed = slices.Grow(c.packed[:0], int(n))[:n]
	_, err := io.ReadFull(c.r, c.packed)
	if errors.Is(err, io.EOF) {
		err = io.ErrUnexpectedEOF
	}
	return c.packed, err
}

func (c *chunkReader) room(n int) []byte {
	c.raw = slices.Grow(c.raw[:0], n)[:n]
	return c.raw
}

func (c *chunkReader) nextLZ4() ([]byte, error) {
	header, err := c.take(uint32(lz4HeaderSize))
	if err != nil {
		return nil, err
	}
	word := func(i int) uint32 { return binary.LittleEndian.Uint32(header[len(lz4Magic)+1+4*i:]) }
	method, size, rawSize, checksum := header[len(lz4Magic)], word(0), word(1), word(2)
	if string(header[:len(lz4Magic)]) != lz4Magic || rawSize > maxChunk {
		return nil, ErrDamaged
	}
	chunk, err := c.take(size)
	if err != nil || size == 0 {
		return nil, err
	}
	if method&lz4Compressed != 0 {
		n, err := lz4.UncompressBlock(chunk, c.room(int(rawSize)))
		if err != nil {
			return nil, ErrDamaged
		}
		chunk = c.raw[:n]
	}
	if xxHash32.Checksum(chunk, lz4Seed)&lz4ChecksumMask != checksum {
		return nil, ErrDamaged
	}
	return chunk, nil
}

func (c *chunkReader) nextSnappy() ([]byte, error) {
	if startsWith(c.r, snappyHeader) {
		_, err := c.r.Discard(len(snappyHeader))
		return nil, err
	}
	header, err := c.take(4)
	if err != nil {
		return nil, err
	}
	packed, err := c.take(binary.BigEndian.Uint32(header))
	if err != nil {
		return nil, err
	}
	size, err := s2.DecodedLen(packed)
	if err != nil || size > maxChunk {
		return nil, ErrDamaged
	}
	chunk, err := s2.Decode(c.room(size), packed)
	if err != nil {
		return nil, ErrDamaged
	}
	return chunk, nil
}
