package runlog

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/source/plain"
)

// maxLine is how much of a line is looked at. A cache line is a few hundred bytes.
const maxLine = 64 << 10

// Source is the text of a log, unpacked and in UTF-8.
type Source struct {
	io.Reader
	// Name is for messages, and may be empty.
	Name string
}

func (s Source) title() string { return strings.TrimSpace("the log " + label(s.Name)) }

// eachLine visits the start of every line, without its ending, and counts the lines.
func eachLine(ctx context.Context, source Source, visit func(line []byte) error) (lines int64, err error) {
	text := bufio.NewReaderSize(source, maxLine)
	// Where lines end in line feeds, a carriage return is a progress bar's.
	ending := byte('\n')
	if start, _ := text.Peek(maxLine); bytes.IndexByte(start, '\n') < 0 && bytes.IndexByte(start, '\r') >= 0 {
		ending = '\r'
	}
	for continued := false; ; {
		if err := ctx.Err(); err != nil {
			return lines, err
		}
		line, err := text.ReadSlice(ending)
		if !continued && len(line) > 0 {
			lines++
			if err := visit(bytes.TrimRight(plain.TrimMark(line), "\r\n")); err != nil {
				return lines, err
			}
		}
		if continued = errors.Is(err, bufio.ErrBufferFull); errors.Is(err, io.EOF) {
			return lines, nil
		} else if err != nil && !continued {
			return lines, cmp.Or(ctx.Err(), error(&damage{source.title(), lines, err}))
		}
	}
}

// damage is a failure to read on.
type damage struct {
	source string
	after  int64
	cause  error
}

func (d *damage) Error() string {
	return fmt.Sprintf("%s cannot be read after line %d: %v; if it is gzipped, it may be cut short or damaged", d.source, d.after, d.cause)
}

// problemOf blames damage on the log.
func problemOf(err error) error {
	if cut := (*damage)(nil); errors.As(err, &cut) {
		return &experiment.Problem{In: experiment.InLog, Message: cut.Error()}
	}
	return err
}
