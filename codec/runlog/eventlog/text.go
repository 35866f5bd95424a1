package eventlog

import (
	"bufio"
	"bytes"
	"cmp"
	"compress/gzip"
	"io"
	"iter"
	"path"
	"strings"

	"github.com/kryoscope/kryoscope/codec/compress"
	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/runlog"
	"github.com/kryoscope/kryoscope/codec/source/plain"
	"github.com/kryoscope/kryoscope/codec/words"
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

// Looks reports whether a file that starts so is an event log, in any form, or a zip file. It wants
// up to LookBytes.
func Looks(start []byte, decode plain.Decoder) bool {
	t, err := openText(File{Open: func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(start)), nil }}, decode)
	return bytes.HasPrefix(start, []byte(ZipMagic)) || err == nil && (hasEvents(t.start) || t.refusal(part{}) != nil)
}

// LookBytes is how far into a file its first event is looked for.
const LookBytes = window

// hasEvents reports whether a text holds Spark's events, perhaps among other lines.
func hasEvents(start []byte) bool {
	for line := range bytes.Lines(start) {
		if bytes.HasPrefix(bytes.TrimSpace(plain.TrimMark(line)), []byte("{")) && namesEvent(line) {
			return true
		}
	}
	return false
}

func namesEvent(line []byte) bool {
	_, value, _ := bytes.Cut(line, []byte(`"Event":`))
	value = bytes.TrimLeft(value, " ")
	return bytes.HasPrefix(value, []byte(`"SparkListener`)) || bytes.HasPrefix(value, []byte(`"org.apache.spark.`))
}

// refusal names the cause where a file holds a log in a form that is not read.
func (t *text) refusal(p part) error {
	const tarMagicAt = 257
	switch start := bytes.TrimSpace(t.start); {
	case len(start) == 0 && (p.index > 0 || strings.HasSuffix(p.Name, ".inprogress")):
		return experiment.Problemf(experiment.InLog, "this event log has no event yet, since Spark's codec holds them back until a chunk is full; try again later")
	case bytes.HasPrefix(t.start[min(tarMagicAt, len(t.start)):], []byte("ustar")):
		return experiment.Problemf(experiment.InLog, "this is a tar file; unpack it, and give the log or its folder")
	case bytes.IndexAny(start, "{[") == 0 && namesEvent(start) && !hasEvents(start):
		return experiment.Problemf(experiment.InLog, "this event log was reformatted; give it as Spark wrote it, with one event on each line")
	}
	return nil
}

func unreadable(name string, err error) error {
	return experiment.Problemf(experiment.InLog, "%s cannot be read: %v", cmp.Or(baseName(name), "the log"), err)
}

func baseName(name string) string {
	_, name = path.Split(strings.ReplaceAll(name, `\`, "/"))
	return words.Clip(name, 80)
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
