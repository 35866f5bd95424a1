//go:build conformance

package conformance

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/internal/runs"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/runlog/eventlog"
)

// logChoice is some of a run's logs, and the least that they must prove, so that "unknown" cannot pass for all.
type logChoice struct {
	name     string
	patterns []string
	// without leaves out the lines of these levels.
	without []string
	view    runs.View
	least   runs.Tally
}

const driverLog, executorLogs = "driver.log", "work/*/*/stderr"

var (
	driversView   = runs.View{Rounding: runs.TextRounding}
	executorsView = runs.View{Rounding: runs.TextRounding, Executors: true}
	belowInfo     = []string{" DEBUG "}
)

// The run has 17 RDDs, and so 85 figures. Whether some fit depends on how the tasks are shared out.
var logChoices = []logChoice{
	{"the driver's", []string{driverLog}, nil, driversView, runs.Tally{Proven: 79, Fit: 3}},
	{"all", []string{executorLogs, driverLog}, nil, executorsView, runs.Tally{Proven: 79, Fit: 3}},
	{"all at INFO", []string{driverLog, executorLogs}, belowInfo, executorsView, runs.Tally{Proven: 60, Fit: 3}},
	{"the driver's at INFO", []string{driverLog}, belowInfo, driversView, runs.Tally{Proven: 2}},
	{"the executors'", []string{executorLogs}, nil, executorsView, runs.Tally{Floors: 35}},
	{"executor 0's", []string{"work/*/0/stderr"}, nil, executorsView, runs.Tally{Floors: 25}},
	{"executor 1's", []string{"work/*/1/stderr"}, nil, executorsView, runs.Tally{Floors: 25}},
	{"all at WARN", []string{driverLog, executorLogs}, []string{" DEBUG ", " INFO "}, executorsView, runs.Tally{Floors: 5}},
	{"the event log", []string{"*app-*"}, nil, runs.View{}, runs.Tally{Proven: 85, Fit: 4}},
	{"the event log without block updates", []string{"*without-blocks"}, nil, runs.View{}, runs.Tally{Proven: 17}},
}

var jsonLogs = logChoice{"all in JSON", []string{"log.json", "work/*/*/log.json"}, nil, executorsView, runs.Tally{Proven: 79, Fit: 3}}

// TestLogs has two executors drop, spill, replicate, shuffle and lose blocks, and reads what they logged.
func TestLogs(t *testing.T) {
	for _, version := range conf.Versions {
		t.Run(string(version), func(t *testing.T) {
			dir, choices := runLogged(t, version), logChoices
			run := runs.LoadLogged(t, filepath.Join(dir, "answer.json"))
			if version == conf.Spark41 {
				choices = append(slices.Clone(choices), jsonLogs)
			}
			for _, choice := range choices {
				t.Run(choice.name, func(t *testing.T) {
					log, err := eventlog.Read(t.Context(), choice.files(t, dir), nil)
					if err != nil {
						t.Fatal(err)
					}
					got, least := run.Check(t, log, choice.view), choice.least
					if t.Logf("%+v", got); got.Proven < least.Proven || got.Floors < least.Floors || got.Fit < least.Fit {
						t.Errorf("the logs prove less than %+v", least)
					}
					if choice.view.Rounding == 0 {
						checkStages(t, log.Application, run.Stages)
					}
				})
			}
		})
	}
}

func (c logChoice) files(t *testing.T, dir string) (files []eventlog.File) {
	add := func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := os.ReadFile(path)
		lines := slices.DeleteFunc(strings.SplitAfter(string(content), "\n"), func(line string) bool {
			return slices.ContainsFunc(c.without, func(level string) bool { return strings.Contains(line, level) })
		})
		files = append(files, eventlog.File{Name: filepath.ToSlash(path), Open: func() (io.ReadCloser, error) {
			return io.NopCloser(strings.NewReader(strings.Join(lines, ""))), nil
		}})
		return err
	}
	for _, pattern := range c.patterns {
		paths, _ := filepath.Glob(filepath.Join(dir, pattern))
		if len(paths) == 0 {
			t.Fatalf("the run left no %s", pattern)
		}
		for _, path := range paths {
			if err := filepath.WalkDir(path, add); err != nil {
				t.Fatal(err)
			}
		}
	}
	return files
}

func checkStages(t *testing.T, app *report.Application, want []runs.LoggedStage) {
	var got []runs.LoggedStage
	for _, s := range app.Stages {
		got = append(got, runs.LoggedStage{
			ID: s.ID, Tasks: s.Done, WriteBytes: s.Write.Bytes, WriteRecords: s.Write.Records,
			ReadBytes: s.Read.Bytes, ReadRecords: s.Read.Records, MemorySpill: s.MemorySpill, DiskSpill: s.DiskSpill,
		})
	}
	if !slices.Equal(got, want) || !slices.ContainsFunc(want, func(s runs.LoggedStage) bool { return s.ReadBytes > 0 && s.DiskSpill > 0 }) {
		t.Errorf("the stages are\n%+v\nand Spark says, with a shuffle that spills,\n%+v", got, want)
	}
}
