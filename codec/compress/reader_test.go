package compress

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"strings"
	"testing"
)

func unpack(stream []byte) ([]byte, error) {
	r, err := NewReader(bufio.NewReader(bytes.NewReader(stream)))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(r)
}

func TestStreamsFollowOneAnotherAndMayBeCut(t *testing.T) {
	text := []byte(strings.Repeat("a chunk ends in the middle of a line\n", 10_000))
	for _, method := range []string{LZ4, Snappy, Zstd} {
		var stream bytes.Buffer
		for range 2 {
			w := newWriter(t, &stream, method, nil)
			_, err := w.Write(text)
			must(t, errors.Join(err, w.Close()))
		}
		if got, err := unpack(stream.Bytes()); err != nil || !bytes.Equal(got, bytes.Repeat(text, 2)) {
			t.Errorf("%s: %d bytes, and %v", method, len(got), err)
		}
		if got, err := unpack(stream.Bytes()[:stream.Len()-3]); !errors.Is(err, io.ErrUnexpectedEOF) || len(got) <= len(text) {
			t.Errorf("%s, cut: %d bytes, and %v", method, len(got), err)
		}
	}
}

func TestLZF(t *testing.T) {
	for stream, want := range map[string]string{
		"ZV\x00\x00\x02hi":                        "hi",
		"ZV\x01\x00\x05\x00\x05\x01ab\x20\x01":    "ababa",
		"ZV\x01\x00\x05\x00\x0b\x00a\xe0\x01\x00": "aaaaaaaaaaa",
		"ZV\x01\x00\x05\x00\x05\x01ab\x20\x02":    "", // from before the start
		"ZV\x01\x00\x05\x00\x04\x01ab\x20\x01":    "", // past the end
		"ZV\x01\x00\x03\x00\x03\x02ab":            "", // too few literals
	} {
		if got, err := unpack([]byte(stream)); string(got) != want || errors.Is(err, ErrDamaged) != (want == "") {
			t.Errorf("%q gives %q, and %v", stream, got, err)
		}
	}
}
