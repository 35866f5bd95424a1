package eventlog

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/kryoscope/kryoscope/codec/report"
)

var codecs = []string{"lz4", "lzf", "snappy", "zstd"}

func gzipped(t *testing.T, data []byte) []byte {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, err := w.Write(data)
	must(t, err)
	must(t, w.Close())
	return packed.Bytes()
}

func sameRun(t *testing.T, name string, got, want *report.Log) {
	t.Helper()
	if got.Application == nil {
		t.Errorf("%s is read as no event log: %s", name, got.Text)
		return
	}
	got.Application.Ending.File, got.Application.Ending.Line, got.Lines = "", want.Application.Ending.Line, want.Lines
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s reads as\n%+v\n%+v", name, got, got.Application)
	}
}

func TestEveryFormReadsTheSame(t *testing.T) {
	text, want := textOf(t, "rdd-4.1.zstd"), readRecorded(t, "rdd-4.1.zstd")
	if end := want.Application.Ending; !end.Finished || end.Text != "" || end.Line != int64(strings.Count(text, "\n")) || want.Notes != nil || want.Spark != "4.1.2" {
		t.Fatalf("the plain log ends at %+v, with %q", end, want.Notes)
	}
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	must(t, err)
	var sorted bytes.Buffer // as jq -cS writes it
	for line := range strings.Lines(text) {
		var event map[string]json.RawMessage
		must(t, json.Unmarshal([]byte(line), &event))
		must(t, json.NewEncoder(&sorted).Encode(event))
	}
	backward := onDisk(t, "forms/eventlog_v2_app")
	slices.Reverse(backward)
	forms := map[string][]File{
		"plain":                {inMemory("", text)},
		"gzip":                 {inMemory("", gzipped(t, []byte(text)))},
		"lz4 inside gzip":      {inMemory("", gzipped(t, bytesOf(t, "forms/app.lz4")))},
		"Windows":              {inMemory("", "\ufeff"+strings.ReplaceAll(text, "\n", "\r\n\r\n"))},
		"UTF-16":               {inMemory("", utf16)},
		"numbers with a point": {inMemory("", regexp.MustCompile(`(":\d+)([,}])`).ReplaceAllString(text, "$1.0$2"))},
		"no last newline":      {inMemory("", strings.TrimSpace(text))},
		"sorted keys":          {inMemory("", sorted.String())},
		"spaces":               {inMemory("", strings.NewReplacer(`\":`, `\":`, `\",\"`, `\",\"`, `,"`, `, "`, `":`, `": `).Replace(text))},
		"unknown events":       {inMemory("", strings.ReplaceAll(text, "\n", "\n"+`{"Event":"com.example.Audit","Stage ID":"x","Stage Info":[{"RDD ID":2}]}`+"\n"))},
		"rolling":              append(backward, inMemory("eventlog_v2_app/.appstatus_app.crc", "crc")),
		"zip":                  onDisk(t, "forms/download.zip"),
	}
	for _, codec := range codecs {
		forms[codec] = onDisk(t, "forms/app."+codec)
	}
	for name, files := range forms {
		sameRun(t, name, read(t, files...), want)
	}
}

func TestALogInProgress(t *testing.T) {
	for _, codec := range []string{"snappy", "zstd"} { // The other two had written nothing at that point.
		log := readRecorded(t, "forms/running."+codec+".inprogress")
		if app := log.Application; app.Ending.Finished || len(app.Stages) != 1 || app.Stages[0].Done == 0 {
			t.Errorf("%s: %+v", codec, app)
		}
		says(t, log, "before the application's end")
	}
}

func TestRollingPartsGoByNumber(t *testing.T) {
	var files []File
	text := textOf(t, "rdd-4.1.zstd")
	for line := range strings.Lines(text) {
		files = append(files, inMemory(`C:\logs\eventlog_v2_app_1\events_`+strconv.Itoa(len(files)+1)+"_app_1", line))
	}
	sameRun(t, "a line in each part", read(t, files...), read(t, inMemory("", text)))
}

func TestACompactedLog(t *testing.T) {
	// A part that compaction replaced may not have been deleted yet.
	files := append(onDisk(t, "forms/eventlog_v2_compacted"), inMemory(recorded+"forms/eventlog_v2_compacted/events_1_compacted.zstd", bytesOf(t, "rdd-4.1.zstd")))
	log := read(t, files...)
	if app := log.Application; !app.Ending.Finished || len(app.Stages) != 2 || app.Stages[0].Write.Bytes != 8164 || log.Spark != "4.1.2" {
		t.Errorf("%+v", app)
	}
	if log.RDDs[0].Fits || log.RDDs[0].Storage().Cached != nil {
		t.Errorf("the log does not prove %+v", log.RDDs[0])
	}
	says(t, log, "compacted")
}

func TestAFolderOfSeveralLogs(t *testing.T) {
	driverLog := "25/01/01 10:00:00 INFO MemoryStore: Block rdd_3_0 stored as values in memory (estimated size 1.0 KiB, free 1.0 MiB)\n"
	log := read(t, inMemory("app-2", bytesOf(t, "rdd-3.5.zstd")), inMemory("stderr", driverLog), inMemory("app-1", bytesOf(t, "rdd-4.1.zstd")))
	if log.Spark != "3.5.5" {
		t.Errorf("Spark %s was read", log.Spark)
	}
	says(t, log, "Of the 3 logs here, only the last event log by name was read: app-2.")

	log = read(t, inMemory("a", driverLog), inMemory("b.gz", gzipped(t, []byte(strings.ReplaceAll(driverLog, "rdd_3_0", "rdd_3_1")))))
	if log.Application != nil || len(log.RDDs) != 1 || len(log.RDDs[0].Blocks) != 2 {
		t.Errorf("two text logs read as %+v", log)
	}
}
