// Package runlog reads what a real run cached from a driver's or an executor's log, of Spark
// 1.x to 4.x: plain or JSON, gzipped or not. It keeps the blocks and never the lines, so a log
// of any length passes in constant memory.
package runlog

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/source/plain"
)

// maxLine is how much of a line is looked at. A cache line is a few hundred bytes.
const maxLine = 64 << 10

// Source is a log.
type Source struct {
	io.Reader
	// Decode is called for UTF-16 with a byte order mark, as PowerShell's redirection writes it.
	Decode plain.Decoder
}

// eachLine visits the start of every line, without its ending, and counts the lines.
func eachLine(ctx context.Context, source Source, visit func(line []byte) error) (lines int64, err error) {
	unwrapped, _, err := plain.Open(source.Reader, "", source.Decode)
	if err != nil {
		return 0, unreadable(0, err)
	}
	text := bufio.NewReaderSize(unwrapped, maxLine)
	for continued := false; ; {
		if err := ctx.Err(); err != nil {
			return lines, err
		}
		line, more, err := text.ReadLine()
		if errors.Is(err, io.EOF) {
			return lines, nil
		} else if err != nil {
			return lines, unreadable(lines, err)
		}
		if !continued {
			lines++
			if err := visit(plain.TrimMark(line)); err != nil {
				return lines, err
			}
		}
		continued = more
	}
}

func unreadable(after int64, err error) error {
	return &experiment.Problem{In: experiment.InLog, Message: fmt.Sprintf(
		"the log cannot be read after line %d: %v; if it is gzipped, it may be cut short or damaged", after, err)}
}

// structured is a line of Spark 4's JSON log. Its context holds the same rounded sizes as the
// message, under misleading keys.
type structured struct {
	Message string `json:"msg"`
	Logger  string `json:"logger"`
}

func parseStructured(line []byte) (s structured, ok bool) {
	line = bytes.TrimSpace(line)
	ok = bytes.HasPrefix(line, []byte("{")) && json.Unmarshal(line, &s) == nil && s.Message != ""
	return s, ok
}
