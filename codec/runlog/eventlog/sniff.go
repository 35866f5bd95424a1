package eventlog

import (
	"bytes"
	"io"
	"strings"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/source/plain"
)

// LookBytes is how far into a file its first event is looked for.
const LookBytes = window

// Looks reports whether a file that starts so is an event log, in any form, or an archive. It wants
// up to LookBytes.
func Looks(start []byte, decode plain.Decoder) bool {
	t, err := openText(File{Open: func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(start)), nil }}, decode)
	return err == nil && (hasEvents(t.start) || t.refusal(part{}) != nil)
}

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

// archives has the files that are not looked into, by their bytes at an offset. Read opens a zip
// file only where that is all that it is given.
var archives = []struct {
	at          int
	magic, name string
}{
	{0, ZipMagic, "a zip file"},
	{257, "ustar", "a tar file"},
	{4, "1AY&SY", "compressed with bzip2"},
	{0, "\xfd7zXZ\x00", "compressed with xz"},
}

// refusal names the cause where a file holds a log in a form that is not read.
func (t *text) refusal(p part) error {
	for _, archive := range archives {
		if bytes.HasPrefix(t.start[min(archive.at, len(t.start)):], []byte(archive.magic)) {
			return experiment.Problemf(experiment.InLog, "this is %s; unpack it, and give the log or its folder", archive.name)
		}
	}
	switch start := bytes.TrimSpace(t.start); {
	case len(start) == 0 && (p.index > 0 || strings.HasSuffix(p.Name, ".inprogress")):
		return experiment.Problemf(experiment.InLog, "this event log has no event yet, since Spark's codec holds them back until a chunk is full; try again later")
	case isReformatted(start):
		return experiment.Problemf(experiment.InLog, "this event log was reformatted; give it as Spark wrote it, with one event on each line")
	}
	return nil
}

// isReformatted reports whether each event is spread over lines, or all of them stand on one.
func isReformatted(start []byte) bool {
	if bytes.IndexAny(start, "{[") != 0 || !namesEvent(start) {
		return false
	}
	return !hasEvents(start) || !bytes.ContainsRune(start, '\n') && bytes.Count(start, []byte(`{"Event":`)) > 1
}
