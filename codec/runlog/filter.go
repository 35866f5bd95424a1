package runlog

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"strings"
)

var (
	cacheLoggers = []string{"MemoryStore", "BlockManagerInfo"}
	logLevels    = []string{"TRACE", "DEBUG", "INFO", "WARN", "ERROR"}
)

// Filter copies the lines that MemoryStore and BlockManagerInfo logged, and counts them.
func Filter(ctx context.Context, w io.Writer, source Source) (kept int64, err error) {
	out := bufio.NewWriter(w)
	_, err = eachLine(ctx, source, func(line []byte) error {
		for _, logger := range cacheLoggers {
			if bytes.Contains(line, []byte(logger)) && loggedBy(tidy(line), logger) {
				kept++
				_, _ = out.Write(line) // the next write reports a failure too
				return out.WriteByte('\n')
			}
		}
		return nil
	})
	if flushErr := out.Flush(); err == nil {
		err = flushErr
	}
	return kept, problemOf(err)
}

// loggedBy tells a line of this logger from a stack trace, or another's message, that names it.
// Layouts differ, but in all of them the logger is a word of its own before the message.
func loggedBy(line []byte, logger string) bool {
	l := parseLine(line)
	if l.logger != "" {
		return l.logger == logger || strings.HasSuffix(l.logger, "."+logger)
	}
	before, after, _ := strings.Cut(l.message, logger)
	if before != "" && !strings.ContainsAny(before[len(before)-1:], " .[$\"") ||
		after == "" || !strings.ContainsAny(after[:1], ": ]\"") {
		return false
	}
	level := -1
	for _, name := range logLevels {
		level = max(level, strings.LastIndex(before, name))
	}
	return !strings.Contains(before[max(level, 0):], ": ")
}
