package text

import (
	"bufio"
	"bytes"
	"errors"
	"io"

	"github.com/kryoscope/kryoscope/codec/source/plain"
)

// content is the source as UTF-8: unpacked and decoded, afresh for each reader.
type content struct {
	src *io.SectionReader
	plain.Wrapping
	decode plain.Decoder
}

func newContent(src *io.SectionReader, encoding string, decode plain.Decoder) (content, error) {
	t := content{src: src, Wrapping: plain.Wrapping{Encoding: encoding}, decode: decode}
	r, wrapping, err := t.unwrap(t.from(0))
	if err != nil {
		return t, err
	}
	t.Wrapping = wrapping
	start := make([]byte, sniffedBytes)
	n, _ := io.ReadFull(r, start) // A window meets any failure again, and reports it.
	if fault := refuseBinary(start[:n]); fault != nil {
		return t, fault
	}
	return t, nil
}

func (t content) from(offset int64) *countingReader {
	return &countingReader{r: io.NewSectionReader(t.src, offset, t.src.Size()-offset), n: offset}
}

// open returns a window on the text from an offset, which must be 0 if the text is wrapped.
func (t content) open(offset int64) (w *window, err error) {
	source := t.from(offset)
	w = &window{r: source, source: source, encoding: t.Encoding, base: offset}
	if t.None() {
		w.buf = make([]byte, 0, min(windowBytes, t.src.Size()-offset+1))
		return w, nil
	}
	w.buf = make([]byte, 0, windowBytes)
	w.r, _, err = t.unwrap(source)
	return w, err
}

func (t content) unwrap(source *countingReader) (io.Reader, plain.Wrapping, error) {
	r, wrapping, err := plain.Open(source, t.Encoding, t.decode)
	switch {
	case errors.As(err, new(*plain.EncodingError)):
		return nil, wrapping, errorf("%v", err)
	case err != nil:
		return nil, wrapping, damagedGzip(err)
	case wrapping.Gzipped:
		r = &unpacker{r: r, source: source}
	}
	return r, wrapping, nil
}

// lineAfter returns where the first line starts that starts after offset, in plain text.
func (t content) lineAfter(offset int64) (int64, error) {
	r := bufio.NewReader(t.from(offset))
	for end := offset + MaxRecordBytes; offset <= end; offset++ {
		switch c, err := r.ReadByte(); {
		case err == io.EOF:
			return offset, nil
		case err != nil:
			return 0, err
		case c == '\n':
			return offset + 1, nil
		case c == '\r':
			if next, _ := r.Peek(1); !bytes.Equal(next, []byte{'\n'}) {
				return offset + 1, nil
			}
		}
	}
	return 0, recordTooLong()
}

type countingReader struct {
	r io.Reader
	n int64
}

func (c *countingReader) Read(p []byte) (int, error) {
	n, err := c.r.Read(p)
	c.n += int64(n)
	return n, err
}

// unpacker holds a gzip stream to MaxExpansion.
type unpacker struct {
	r        io.Reader
	source   *countingReader
	unpacked int64
}

func (u *unpacker) Read(p []byte) (int, error) {
	n, err := u.r.Read(p)
	u.unpacked += int64(n)
	switch {
	case u.unpacked > FreeExpansion+MaxExpansion*u.source.n:
		return n, errorf("the gzip file unpacks to over %d times its size, which is the limit; unpack it first", MaxExpansion)
	case err != nil && err != io.EOF:
		return n, damagedGzip(err)
	}
	return n, err
}

func damagedGzip(cause error) *Error {
	return errorf("the gzip file is damaged or cut short (%v); copy it again", cause)
}
