package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"github.com/kryoscope/kryoscope/codec/experiment"
	"github.com/kryoscope/kryoscope/codec/job"
	"github.com/kryoscope/kryoscope/codec/lab/check"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/words"
)

// maxBaseline is far more bytes than the baseline of the widest schema has.
const maxBaseline = 64 << 20

var checkCommand = command{
	name:     "check",
	operands: "[RECORDS]",
	summary:  "Fail if a class is not registered, Spark would throw, or the records have grown",
	setup: func(flags *pflag.FlagSet) action {
		sizeFlags := addLimitFlags(flags)
		asJSON := flags.Bool("json", false, "print JSON")
		input := addExperimentFlags(flags)
		input.text("codec", "the codec `ID` that the job caches with (default: kryo-registered with registrations, and otherwise the API's own)",
			func(e *experiment.Experiment) *string { return &e.Current })
		input.edits = append(input.edits, func(e *experiment.Experiment) error {
			if e.Current == "" && (e.Register != nil || flags.Changed("registrator")) {
				e.Current = job.Registering.ID
			}
			if flags.Changed("codec") {
				return checkCodecs(e.Current)
			}
			return nil
		})
		return func(ctx context.Context, c *console, operands []string) error {
			limits, err := sizeFlags.read(c)
			if err != nil {
				return err
			}
			input.recordsOptional = true
			return input.withRequest(ctx, c, operands, func(r *request) error {
				answer, err := runCheck(ctx, c, r, limits)
				if err != nil {
					return err
				}
				if *asJSON {
					err = c.printJSON(answer)
				} else {
					printCheck(c, answer)
				}
				if err == nil && answer.Passed && limits.Saving {
					err = saveBaseline(c, *sizeFlags.save, answer.Measured)
				}
				return errors.Join(err, checkFailure(answer))
			})
		}
	},
}

func runCheck(ctx context.Context, c *console, r *request, limits check.Limits) (answer report.Check, err error) {
	r.takesOwnSerializers = !limits.Measures()
	hadList := r.experiment.Register != nil
	l, err := r.open(ctx, c)
	if err != nil {
		return answer, err
	}
	if r.read.OnlyTraces && !hadList {
		return answer, usagef("a trace does not say what the job registers; give its registrator too")
	}
	limits.OwnSerializers = r.read.Obstacle() != nil
	switch answer, err = l.Check(ctx, limits); {
	case errors.Is(err, check.ErrNeedsRecords):
		err = usagef("%v; give a file of them", err)
	case errors.Is(err, check.ErrNothing):
		err = usagef("%v; give --types, --registrator, --register, --max-bytes-per-record or --baseline, and a level that serializes", err)
	}
	return answer, err
}

// limitFlags are the flags that hold the size to something.
type limitFlags struct {
	flags                             *pflag.FlagSet
	budget, baseline, tolerance, save *string
}

func addLimitFlags(flags *pflag.FlagSet) limitFlags {
	return limitFlags{
		flags,
		flags.String("max-bytes-per-record", "", "fail if a record takes more than this `NUMBER` of bytes, on average"),
		flags.String("baseline", "", "fail if a record takes more than it did in this `FILE`"),
		flags.String("tolerance", "", "the `PERCENT` by which a record may pass the baseline (default 0)"),
		flags.String("save-baseline", "", "write the size to `FILE`, unless a check fails"),
	}
}

func (f limitFlags) read(c *console) (limits check.Limits, err error) {
	number := func(text string) float64 {
		n, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
		if err != nil || math.IsInf(n, 0) || math.IsNaN(n) {
			return -1
		}
		return n
	}
	if f.flags.Changed("max-bytes-per-record") {
		if limits.MaxPerRecord = number(*f.budget); limits.MaxPerRecord <= 0 {
			return limits, usagef("--max-bytes-per-record takes a number above 0, such as 120 or 64.5")
		}
	}
	if f.flags.Changed("tolerance") {
		if limits.Tolerance = number(strings.TrimSuffix(*f.tolerance, "%")) / 100; limits.Tolerance < 0 || !f.flags.Changed("baseline") {
			return limits, usagef("--tolerance takes a percentage, such as 5, and goes with --baseline")
		}
	}
	if limits.Saving = f.flags.Changed("save-baseline"); !f.flags.Changed("baseline") {
		return limits, nil
	}
	text, err := readFile(c, *f.baseline, maxBaseline)
	if err == nil {
		limits.Baseline, err = check.ReadBaseline(text)
	}
	if err != nil {
		return limits, fmt.Errorf("--baseline %s: %w; write one with --save-baseline", *f.baseline, err)
	}
	return limits, nil
}

// saveBaseline replaces only a baseline, since a slip could name the records or a source.
func saveBaseline(c *console, path string, b *report.Baseline) error {
	if info, err := os.Stat(path); err == nil && info.Size() > 0 {
		text, _ := readFile(c, path, maxBaseline) // What cannot be read is no baseline.
		if _, err := check.ReadBaseline(text); err != nil {
			return fmt.Errorf("%s is there already, and is not a baseline; remove it, or name another file", path)
		}
	}
	text, err := json.MarshalIndent(b, "", "  ")
	if err == nil {
		err = os.WriteFile(path, append(text, '\n'), 0o666)
	}
	if err == nil {
		c.warn("saved the baseline in " + path)
	}
	return err
}

var statusMarks = map[report.Status]string{report.Passed: "ok  ", report.Failed: "FAIL", report.Skipped: "skip"}

func printCheck(c *console, answer report.Check) {
	c.printf("Job: %s\n\n", answer.Job.Words)
	for _, f := range answer.Findings {
		c.printf("%s  %s: %s\n", statusMarks[f.Status], f.ID, f.Message)
		for _, detail := range f.Details {
			c.println("        " + detail)
		}
	}
	c.printNotes(answer.Notes.Texts())
}

func checkFailure(answer report.Check) error {
	var failed []string
	for _, f := range answer.Findings {
		if f.Status == report.Failed {
			failed = append(failed, f.ID)
		}
	}
	if failed == nil {
		return nil
	}
	return errors.New("the check failed: " + words.List(failed))
}
