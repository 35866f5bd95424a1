package eventlog

import (
	"bufio"
	"cmp"
	"compress/gzip"
	"io"
	"iter"

	"github.com/kryoscope/kryoscope/codec/compress"
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/runlog"
	"github.com/kryoscope/kryoscope/codec/source/plain"
)

// text is a file, unpacked and in UTF-8.
type text struct {
	*bufio.Reader
	// start is its first window, which lasts until it is read.
	start   []byte
	content io.ReadCloser
}

// openText takes Spark's codecs, inside gzip or not. A failure after the first bytes is left for
// the reading to meet.
func openText(f File, decode plain.Decoder) (*text, error) {
	content, err := f.Open()
	if err != nil {
		return nil, unreadable(f.Name, err)
	}
	r, err := unpack(bufio.NewReaderSize(content, 64<<10))
	if err == nil {
		r, _, err = plain.Open(&stickyReader{r: r}, "", decode)
	}
	if err != nil {
		content.Close()
		return nil, unreadable(f.Name, err)
	}
	t := &text{Reader: bufio.NewReaderSize(r, window), content: content}
	if mark, _ := t.Peek(len(plain.Mark)); string(mark) == plain.Mark {
		_, _ = t.Discard(len(mark))
	}
	t.start, _ = t.Peek(window)
	return t, nil
}

func unpack(r *bufio.Reader) (io.Reader, error) {
	if magic, _ := r.Peek(2); string(magic) == "\x1f\x8b" {
		unzipped, err := gzip.NewReader(r)
		if err != nil {
			return nil, err
		}
		r = bufio.NewReader(unzipped)
	}
	return compress.NewReader(r)
}

// stickyReader repeats its first error, which a Peek would otherwise swallow.
type stickyReader struct {
	r   io.Reader
	err error
}

func (s *stickyReader) Read(p []byte) (n int, err error) {
	if s.err == nil {
		n, s.err = s.r.Read(p)
	}
	return n, s.err
}

func unreadable(name string, err error) error {
	return experiment.Problemf(experiment.InLog, "%s cannot be read: %v", cmp.Or(baseName(name), "the log"), err)
}

// texts opens the files one after another.
func texts(parts []part, decode plain.Decoder) iter.Seq2[runlog.Source, error] {
	return func(yield func(runlog.Source, error) bool) {
		for _, p := range parts {
			t, err := openText(p.File, decode)
			if err != nil {
				yield(runlog.Source{}, err)
				return
			}
			goOn := yield(runlog.Source{Reader: t, Name: p.Name}, nil)
			if t.content.Close(); !goOn {
				return
			}
		}
	}
}
