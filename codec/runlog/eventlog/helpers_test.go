package eventlog

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/source/plain/charset"
)

const recorded = "../../../testdata/eventlogs/"

var versions = []string{"3.5", "4.1"}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// onDisk lists a recorded file, or the files of a recorded folder.
func onDisk(t testing.TB, name string) (files []File) {
	t.Helper()
	must(t, filepath.WalkDir(recorded+name, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files = append(files, File{path, func() (io.ReadCloser, error) { return os.Open(path) }})
		}
		return err
	}))
	return files
}

func bytesOf(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(recorded + name)
	must(t, err)
	return data
}

// textOf unpacks a recorded log.
func textOf(t testing.TB, name string) string {
	t.Helper()
	opened, err := openText(onDisk(t, name)[0], nil)
	must(t, err)
	defer opened.content.Close()
	text, err := io.ReadAll(opened)
	must(t, err)
	return string(text)
}

type seekable struct{ *bytes.Reader }

func (seekable) Close() error { return nil }

func inMemory[T string | []byte](name string, content T) File {
	return File{name, func() (io.ReadCloser, error) { return seekable{bytes.NewReader([]byte(content))}, nil }}
}

func streamed(r io.Reader) File {
	return File{Open: func() (io.ReadCloser, error) { return io.NopCloser(r), nil }}
}

func read(t testing.TB, files ...File) *report.Log {
	t.Helper()
	log, err := Read(t.Context(), files, charset.Decode)
	must(t, err)
	return log
}

func readRecorded(t testing.TB, name string) *report.Log {
	t.Helper()
	return read(t, onDisk(t, name)...)
}

func readLines(t testing.TB, lines ...string) *report.Log {
	t.Helper()
	return read(t, inMemory("", strings.Join(lines, "\n")+"\n"))
}

// says fails unless the verdict or a note has each of the phrases.
func says(t *testing.T, log *report.Log, phrases ...string) {
	t.Helper()
	all := log.Text + "\n" + strings.Join(log.Notes, "\n")
	for _, phrase := range phrases {
		if !strings.Contains(all, phrase) {
			t.Errorf("%q is not in:\n%s", phrase, all)
		}
	}
}

// The rest writes events with only the members that are read.

const logStart = `{"Event":"SparkListenerLogStart","Spark Version":"3.5.5"}`

// stageEvent is of a stage whose RDD has its ID, and reads the shuffles of its parents.
func stageEvent(kind string, id, attempt, tasks, partitions int, parents string) string {
	return fmt.Sprintf(`{"Event":"SparkListenerStage%s","Stage Info":{"Stage ID":%d,"Stage Attempt ID":%d,"Stage Name":"map at Job.scala:1","Number of Tasks":%d,`+
		`"RDD Info":[{"RDD ID":%[2]d,"Parent IDs":[%[6]s],"Number of Partitions":%[5]d}],"Parent IDs":[%[6]s]}}`, kind, id, attempt, tasks, partitions, parents)
}

// taskEnd is of a task that writes and reads records of ten bytes. A partition of -1 is left out, as before Spark 3.3.
func taskEnd(stage, attempt, index, partition int, reason string, written, read int) string {
	return strings.Replace(fmt.Sprintf(`{"Event":"SparkListenerTaskEnd","Stage ID":%d,"Stage Attempt ID":%d,"Task End Reason":{"Reason":%q},"Task Info":{"Partition ID":%d,"Index":%d},`+
		`"Task Metrics":{"Shuffle Write Metrics":{"Shuffle Bytes Written":%d,"Shuffle Records Written":%d},"Shuffle Read Metrics":{"Local Bytes Read":%d,"Total Records Read":%d}}}`,
		stage, attempt, reason, partition, index, written, written/10, read, read/10), `"Partition ID":-1,`, "", 1)
}
