package eventlog

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/source/plain/charset"
)

func tasksDone(log *report.Log) (done int) {
	for _, s := range log.Application.Stages {
		done += s.Done
	}
	return done
}

func TestACutLogIsReadAsFarAsItGoes(t *testing.T) {
	text := textOf(t, "rdd-4.1.zstd")
	for cut := 100; cut < len(text)-2; cut += 997 {
		whole := text[:strings.LastIndex(text[:cut+1], "\n")+1]
		log := read(t, inMemory("", text[:cut]))
		if want := strings.Count(whole, `"SparkListenerTaskEnd"`); tasksDone(log) != want || log.Application.Ending.Finished {
			t.Fatalf("cut at %d, %d tasks of %d are read", cut, tasksDone(log), want)
		}
		if cut > len(whole) {
			says(t, log, fmt.Sprintf("The log breaks off in line %d,", strings.Count(whole, "\n")+1))
		}
		if fits := len(log.RDDs) > 0 && log.RDDs[0].Fits; fits != (strings.Count(whole, `"Block ID":"rdd_`) == 4) {
			t.Errorf("cut at %d, fits is %v", cut, fits)
		}
	}
}

func TestACutStreamIsReadAsFarAsItGoes(t *testing.T) {
	for _, codec := range codecs {
		packed := bytesOf(t, "forms/app."+codec)
		log := read(t, inMemory("", packed[:len(packed)*9/10]))
		if tasksDone(log) < 4 || tasksDone(log) >= 11 {
			t.Errorf("%s: %d tasks are read", codec, tasksDone(log))
		}
		says(t, log, "The log breaks off in line")
	}
	packed := bytesOf(t, "forms/app.lz4")
	packed[len(packed)*3/4]++
	says(t, read(t, inMemory("", packed)), "Nothing could be read after line", "damaged")
}

func TestAMixedLog(t *testing.T) {
	text, other := textOf(t, "rdd-4.1.zstd"), textOf(t, "dataset-3.5.zstd")
	lines := strings.SplitAfter(text, "\n")
	update := slices.IndexFunc(lines, func(line string) bool { return strings.Contains(line, `"rdd_2_3"`) })
	without := func(i int, instead string) string {
		return strings.Join(lines[:i], "") + instead + strings.Join(lines[i+1:], "")
	}
	for _, c := range []struct {
		name, text, note string
		fits             bool
	}{
		{"text before it", "Container: 7\nLogType: events\n" + text, "Skipped as no whole event: 2 lines, from line 1 on.", true},
		{"another after it", text + other, fmt.Sprintf("Another application starts at line %d,", len(lines)), true},
		{"another after a cut", text[:len(text)-9] + other, "Another application starts", false},
		{"itself again", text + text, "Another application starts", true},
		{"no start", strings.Join(lines[5:], "")[20:], "The log lacks its start", true},
		{"a broken event", without(update, lines[update]+lines[update][:90]+"\n"), fmt.Sprintf("1 line, from line %d on.", update+2), false},
	} {
		t.Run(c.name, func(t *testing.T) {
			log := read(t, inMemory("", c.text))
			if says(t, log, c.note); tasksDone(log) != 11 || log.RDDs[0].Fits != c.fits {
				t.Errorf("%d tasks are read, and the RDD is %+v", tasksDone(log), log.RDDs[0])
			}
		})
	}
}

func TestAMissingPart(t *testing.T) {
	log := read(t, slices.DeleteFunc(onDisk(t, "forms/eventlog_v2_app"), func(f File) bool { return strings.Contains(f.Name, "events_2_") })...)
	says(t, log, "The rolling log lacks 1 file before events_3_app.zstd.")
	if log.RDDs[0].Fits || log.Application.Leads[0].Ran.Stored != nil {
		t.Errorf("the missing part may have removed the blocks of %+v", log.RDDs[0])
	}
}

func TestRefusals(t *testing.T) {
	var pretty bytes.Buffer
	must(t, json.Indent(&pretty, []byte(logStart), "", "  "))
	zipped := bytesOf(t, "forms/download.zip")
	for want, files := range map[string][]File{
		"try again later":                        {inMemory("app.lz4.inprogress", "")},
		"no event yet":                           {inMemory("appstatus_app.inprogress", ""), inMemory("events_1_app.lz4", "")},
		"holds no log":                           {inMemory(".DS_Store", ""), inMemory("appstatus_app", "")},
		"one event on each":                      {inMemory("", pretty.String())},
		"tar file":                               {inMemory("", strings.Repeat("\x00", 257)+"ustar"+strings.Repeat("\x00", 250)+logStart+"\n"+logStart)},
		"was reformatted":                        {inMemory("", logStart+"\r"+logStart)},
		"with bzip2":                             {inMemory("driver.log.bz2", "BZh91AY&SY\x8b\x01")},
		"with xz":                                {inMemory("driver.log.xz", "\xfd7zXZ\x00\x00\x04")},
		"b.zip was not read: this is a zip file": {inMemory("a.zip", zipped), inMemory("b.zip", zipped)},
		"download it again":                      {inMemory("", zipped[:len(zipped)/2])},
		"unpack it first":                        {streamed(bytes.NewBuffer(zipped))},
	} {
		_, err := Read(t.Context(), files, nil)
		if p, ok := errors.AsType[*experiment.Problem](err); !ok || p.In != experiment.InLog || !strings.Contains(p.Message, want) {
			t.Errorf("%q is not in %v", want, err)
		}
	}
}

func TestAnArchiveAmongTextLogsIsNamed(t *testing.T) {
	const stored = "INFO MemoryStore: Block rdd_1_0 stored as values in memory (estimated size 1.0 MiB, free 9.0 MiB)"
	log := read(t, inMemory("executor.log", stored), inMemory("others.zip", bytesOf(t, "forms/download.zip")))
	if says(t, log, "others.zip was not read: this is a zip file"); len(log.RDDs) != 1 || log.RDDs[0].InMemory != 1 {
		t.Errorf("the text log gives %+v", log.RDDs)
	}
}

func TestReadingStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	log := newLongLog(t, 1<<40, 1000)
	log.watch = cancel
	if _, err := Read(ctx, []File{streamed(log)}, nil); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}

func FuzzRead(f *testing.F) {
	for _, codec := range codecs {
		f.Add(bytesOf(f, "forms/app."+codec))
	}
	f.Add(bytesOf(f, "forms/download.zip"))
	// One event of each kind makes a seed that is small enough to mutate quickly.
	for _, name := range []string{"cluster-3.5.zstd", "dataset-4.1.zstd"} {
		var seed []byte
		for line := range strings.Lines(textOf(f, name)) {
			if kind, _, _ := strings.Cut(line, ","); !bytes.Contains(seed, []byte(kind)) {
				seed = append(seed, line...)
			}
		}
		f.Add(seed)
	}
	f.Add([]byte(strings.Join([]string{logStart, stageEvent("Submitted", 0, 0, 1, 1, ""), taskEnd(0, 0, 0, 0, "Success", 10, 0), stageEvent("Completed", 0, 0, 1, 1, ""),
		stageEvent("Submitted", 1, 0, 1, 1, "0"), taskEnd(1, 0, 0, -1, "Success", 0, 10),
		`{"Event":"SparkListenerBlockUpdated","Block ID":"rdd_1_0","Storage Level":{"Use Memory":true},"Memory Size":5}`}, "\n")))
	f.Fuzz(func(t *testing.T, data []byte) {
		log, err := Read(t.Context(), []File{inMemory("", data)}, charset.Decode)
		if _, isProblem := errors.AsType[*experiment.Problem](err); isProblem {
			return
		}
		must(t, err)
		if _, err := json.Marshal(log); err != nil || log.Text == "" {
			t.Fatalf("the verdict is %q: %v", log.Text, err)
		}
		if log.Application == nil {
			return
		}
		for _, s := range log.Application.Stages {
			if s.Done > s.Tasks || s.Write.Median > s.Write.Largest || s.Write.Largest > s.Write.Bytes || s.Read.Median > s.Read.Largest {
				t.Fatalf("%+v", s)
			}
		}
		for _, lead := range log.Application.Leads {
			if lead.Cost < 0 || lead.Job.Rows < 0 {
				t.Fatalf("%+v", lead)
			}
		}
		report.StageTable(log.Application.Stages)
	})
}
