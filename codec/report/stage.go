package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/kryoscope/kryoscope/codec/words"
)

// Application is what only an event log tells of a run.
type Application struct {
	// Job is the version, the settings and the cluster. JobOf adds what one lead knows.
	Job    RealJob `json:"job"`
	Ending Ending  `json:"ending"`
	// Stages has those that were submitted, in order of ID.
	Stages []Stage `json:"stages"`
	// Leads has every cached RDD and every shuffle, with the costliest first.
	Leads []Lead `json:"leads"`
}

// Ending is where the reading of an event log stopped.
type Ending struct {
	// Finished says that the application's end is in the log. Otherwise Text says where it stops.
	Finished bool   `json:"finished"`
	Text     string `json:"text,omitempty"`
	// File is empty for a log of one file.
	File string `json:"file,omitempty"`
	Line int64  `json:"line"`
}

// StageStatus is how a stage's last attempt ended.
type StageStatus string

// The statuses of a stage.
const (
	Complete    StageStatus = "complete"
	StageFailed StageStatus = "failed"
	Unfinished  StageStatus = "unfinished" // the log ends first
)

// Stage is all the attempts at one stage. Its figures count one successful task for each partition.
type Stage struct {
	ID       int         `json:"id"`
	Name     string      `json:"name"`
	Status   StageStatus `json:"status"`
	Attempts int         `json:"attempts"`
	// Tasks is how many it had to run, and Done how many of them succeeded. Uncounted is the tasks
	// that failed, were killed, or did another's work again.
	Tasks     int `json:"tasks"`
	Done      int `json:"done"`
	Uncounted int `json:"uncounted_tasks"`

	Input Load    `json:"input"`
	Write Traffic `json:"shuffle_write"`
	Read  Traffic `json:"shuffle_read"`
	// MemorySpill is what the spilled records took in memory, and DiskSpill what they took on disk.
	MemorySpill int64 `json:"memory_spill_bytes"`
	DiskSpill   int64 `json:"disk_spill_bytes"`
}

// Traffic is what a stage's tasks wrote to a shuffle, or read from shuffles.
type Traffic struct {
	Load
	PerRecord float64 `json:"bytes_per_record"`
	// Largest and Median are one task's bytes.
	Largest int64 `json:"largest_task_bytes"`
	Median  int64 `json:"median_task_bytes"`
}

// Moved is the bytes that a stage shuffled and spilled.
func (s *Stage) Moved() int64 { return s.Write.Bytes + s.Read.Bytes + s.DiskSpill }

// Busiest returns up to n of the stages that moved most, in order of ID.
func (a *Application) Busiest(n int) []Stage {
	stages := slices.Clone(a.Stages)
	slices.SortStableFunc(stages, func(a, b Stage) int { return cmp.Compare(b.Moved(), a.Moved()) })
	stages = stages[:min(n, len(stages))]
	slices.SortFunc(stages, func(a, b Stage) int { return cmp.Compare(a.ID, b.ID) })
	return stages
}

// StageTable lists stages: a heading, and then a line for each. Its first column has their IDs.
func StageTable(stages []Stage) [][]string {
	table := [][]string{{"Stage", "Name", "Tasks", "Shuffle", "Size", "Records", "Per record", "Largest task", "Median", "Spill (disk)"}}
	for _, s := range stages {
		start, spill := []string{strconv.Itoa(s.ID), words.Clip(s.Name, 40), s.progress()}, amountOrNone(s.DiskSpill)
		if s.Read.Bytes > 0 {
			table = append(table, s.Read.line(start, "read", spill))
			start, spill = []string{start[0], "", ""}, ""
		}
		if s.Write.Bytes > 0 {
			table = append(table, s.Write.line(start, "write", spill))
		} else if s.Read.Bytes == 0 {
			table = append(table, append(start, None, None, None, None, None, None, spill))
		}
	}
	return table
}

func (s *Stage) progress() string {
	if s.Status == Complete && s.Done == s.Tasks {
		return words.Number(s.Tasks)
	}
	return fmt.Sprintf("%s of %s, %s", words.Number(s.Done), words.Number(s.Tasks), s.Status)
}

func (t Traffic) line(start []string, side, spill string) []string {
	largest := Amount(t.Largest)
	if t.Median > 0 {
		largest += ", " + times(float64(t.Largest)/float64(t.Median))
	}
	return append(start, side, Amount(t.Bytes), words.Number(t.Records), Bytes(t.PerRecord), largest, Amount(t.Median), spill)
}

func times(ratio float64) string { return words.Tenths(ratio) + "×" }

func amountOrNone(bytes int64) string {
	if bytes == 0 {
		return None
	}
	return Amount(bytes)
}
