package compress

import (
	"bufio"
	"io"

	"github.com/klauspost/compress/zstd"

	"github.com/kryoscope/kryoscope/codec/conf"
)

// zstdWriter is one frame with no checksum, behind a buffer, as in Spark's ZStdCompressionCodec.
type zstdWriter struct {
	*bufio.Writer
	frame *zstd.Encoder
}

func newZstdWriter(w io.Writer, s conf.Settings) (Writer, error) {
	frame, err := zstd.NewWriter(w,
		zstd.WithEncoderLevel(zstd.EncoderLevelFromZstd(s.ZstdLevel)),
		zstd.WithWindowSize(zstdWindow(s.ZstdLevel)),
		zstd.WithAllLitEntropyCompression(true), // as libzstd codes text in which it finds no match
		zstd.WithEncoderCRC(false),
		zstd.WithZeroFrames(true),
		zstd.WithEncoderConcurrency(1),
		zstd.WithLowerEncoderMem(true))
	if err != nil {
		return nil, err
	}
	return zstdWriter{bufio.NewWriterSize(frame, int(s.ZstdBufferSize)), frame}, nil
}

// zstdWindow is the window that libzstd gives a stream of unknown length, up to the 8 MiB of
// level 19. The levels above that would take more memory than a browser tab should.
func zstdWindow(level int) int {
	switch {
	case level <= 1:
		return 512 << 10
	case level == 2:
		return 1 << 20
	case level <= 8:
		return 2 << 20
	case level <= 16:
		return 4 << 20
	}
	return 8 << 20
}

func (z zstdWriter) Flush() error {
	if err := z.Writer.Flush(); err != nil {
		return err
	}
	return z.frame.Flush()
}

func (z zstdWriter) Close() error {
	if err := z.Writer.Flush(); err != nil {
		return err
	}
	return z.frame.Close()
}

func (z zstdWriter) Reset(w io.Writer) {
	z.frame.Reset(w)
	z.Writer.Reset(z.frame)
}
